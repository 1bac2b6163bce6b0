"""A plugin that prints what plain pytest made of each check, as lines of JSON on stderr."""

import json
import sys

COMPARED = "status", "where", "misconception", "diagnosis"
PASSED = ["passed", None, None, None]


def pytest_runtest_logreport(report):
    if report.when == "call":
        told = dict(report.user_properties).get("oopdeck")
        facts = [told[key] for key in COMPARED] if told else PASSED if report.passed else ["error"]
        print("\n" + json.dumps({report.nodeid.partition("::")[2]: facts}), file=sys.__stderr__)
