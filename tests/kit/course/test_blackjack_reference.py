import json
import os
from pathlib import Path

import pytest
from graded.test_s6_blackjack import DEALS, course_first_turn
from solutions.s6_blackjack import strategy

from ..support import ROOT

DEFAULT_CASES = ROOT.parent / "shared" / "data" / "exercism_blackjack_cases.json"
CASES = Path(os.environ.get("OOPDECK_BLACKJACK_CASES", DEFAULT_CASES))


def test_the_supplied_first_turn_is_the_one_that_grades():
    graded_first_turn = course_first_turn()
    assert len(DEALS) == 2197
    for *cards, decision in DEALS:
        assert strategy.first_turn(*cards) == graded_first_turn(*cards) == decision


@pytest.mark.skipif(not CASES.is_file(), reason="Exercism's cases are not part of the project")
def test_the_reference_agrees_with_exercisms_cases():
    cases = json.loads(CASES.read_text(encoding="utf-8"))["cases"]
    assert len(cases) == 115
    for case in cases:
        assert getattr(strategy, case["function"])(*case["inputs"]) == case["expected"], case
