"""The built-in suites use only what a teacher's own suite may use, and the guide lists it."""

import ast
import re

from oopdeck import checks

from ..support import ROOT

# It draws a trace, which is a layer above oopdeck.checks.
USES_THE_TOOL = {"prediction_tools.py"}


def imports_from_oopdeck(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                if (prefix + alias.name).startswith("oopdeck"):
                    yield prefix + alias.name


def test_the_suites_import_only_public_names():
    files = [f for f in (ROOT / "tests/graded").rglob("*.py") if f.name not in USES_THE_TOOL]
    imported = {name for file in files for name in imports_from_oopdeck(file)}

    assert "oopdeck.checks.expect" in imported
    assert imported <= {f"oopdeck.checks.{name}" for name in checks.__all__}


def test_the_guide_names_everything_that_is_public():
    guide = (ROOT / "docs/authoring.md").read_text(encoding="utf-8")
    in_code = " ".join(re.findall(r"`([^`\n]+)`", guide))

    assert set(checks.__all__) - set(re.findall(r"\w+", in_code)) == set()
