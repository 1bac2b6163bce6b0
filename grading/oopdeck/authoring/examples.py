"""Runs a README's `>>>` examples on the reference: `python examples.py SOLUTIONS README`."""

import doctest
import re
import sys
from pathlib import Path
from types import ModuleType


def main(solutions: str, readme: str) -> int:
    sys.modules["stages"] = package = ModuleType("stages")
    package.__path__ = [solutions]
    sys.modules["run_button"] = ModuleType("run_button")
    # A fence would be taken for expected output. A blank line keeps the numbering.
    text = re.sub(r"(?m)^```.*$", "", Path(readme).read_text(encoding="utf-8"))
    examples = doctest.DocTestParser().get_doctest(text, {}, "its examples", readme, 0)
    if not examples.examples:
        print(f"{readme} has no >>> examples")
        return 1
    runner = doctest.DocTestRunner(optionflags=doctest.REPORT_ONLY_FIRST_FAILURE)
    return runner.run(examples).failed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
