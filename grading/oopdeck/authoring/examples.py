"""Runs a README's `>>>` examples on the reference: `examples.py SOLUTIONS README < TEXT`."""

import doctest
import re
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType


def main(solutions: str, readme: str, *modules: str) -> int:
    """The examples can use the names in `modules` of `stages`, and import them by plain name."""
    sys.modules["stages"] = package = ModuleType("stages")
    package.__path__ = [solutions]
    sys.modules["run_button"] = ModuleType("run_button")
    names = {}
    for module in modules:
        folder, stem = module.split(".")
        sys.path.append(str(Path(solutions, folder)))
        has_dots = re.search(r"(?m)^from \.", Path(sys.path[-1], f"{stem}.py").read_text("latin-1"))
        names.update(vars(import_module(f"stages.{module}" if has_dots else stem)))
    # A fence would be taken for expected output. A blank line keeps the numbering.
    text = re.sub(r"(?m)^```.*$", "", sys.stdin.read())
    examples = doctest.DocTestParser().get_doctest(text, names, "its examples", readme, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.REPORT_ONLY_FIRST_FAILURE)
    return runner.run(examples).failed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
