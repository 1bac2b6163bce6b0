"""Code that is too deep for Python's compiler is named by its line and its real cause."""

import pytest

from oopdeck.submission.compiling import compile_source


@pytest.mark.parametrize("value", ["1" + " * x" * 50_000, "(\n" + "-\n" * 50_000 + "x)"], ids=len)
def test_a_vast_expression_is_not_a_missing_bracket(value):
    problem = compile_source(f'"""A card."""\n\n# next\ntotal = {value}\nx = 1\n', "a.py", "a.py")
    assert problem.where == "a.py:4"
    assert "too long" in problem.message and "bracket" not in problem.message
