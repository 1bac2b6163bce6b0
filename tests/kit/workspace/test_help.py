import re

import pytest

from oopdeck import __version__

from ..support import ROOT, oopdeck
from .tools import read

COMMANDS = "init status watch play hint trace try solution borrow reset update submit".split()


def test_version():
    assert oopdeck("--version").stdout == f"oopdeck {__version__}\n"


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example_and_the_manual_has_every_option(command):
    output = oopdeck(command, "--help").stdout
    assert f"Example: oopdeck {command}" in output
    manual = read(ROOT / "docs/students.md")
    row = next(line for line in manual.splitlines() if line.startswith(f"| `oopdeck {command}"))
    for option in set(re.findall(r"--[a-z]+", output)) - {"--help"}:
        assert option in row or (option == "--yes" and option in manual)


@pytest.mark.parametrize(("typed", "offered"), [("su", "submit"), ("hint sn", "snap")])
def test_the_shell_completes_commands_and_stages(typed, offered):
    asking = {"COMP_WORDS": f"oopdeck {typed}", "COMP_CWORD": str(len(typed.split()))}
    run = oopdeck(env=asking | {"_OOPDECK_COMPLETE": "complete_bash"})
    assert run.stdout.split() == [offered]
