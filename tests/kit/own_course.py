"""An instructor's own course folder, with private checks, an extra stage and assignments."""

import re

from .support import COURSE

# Each is found only in the private suite, so that any copy of one is a leak.
SECRETS = ["zqx_secret_source", "Wombat", "987654"]
PRIVATE = '''\
"""Private checks of stage 6."""

from oopdeck.checks import StudentCode, check, expect

student = StudentCode("s6_blackjack", strategy="parse_card")


@check("6.1")
def test_another_unknown_card():
    """An unknown card is worth nothing"""
    zqx_secret_source = student.parse_card("Wombat")  # 987654
    expect(zqx_secret_source, 0)
'''
MARKS = """\
format = 1

[assignments.week1]
stages = [6]

[assignments.scoring]
stages = [20]
"""
STAGE = "s20_scoring"
GUIDE = (COURSE.root / "docs" / "authoring.md").read_text(encoding="utf-8")
NUMBER, EXTRA_FILE = re.search(r"(?m)^`solutions/s(\d+)_scoring/(\w+\.py)`:", GUIDE).groups()


def write_own_course(folder, marks=MARKS):
    """The extra stage is the one that the authoring guide builds."""
    guide = GUIDE.replace(f"s{NUMBER}_scoring", STAGE).replace(f"{NUMBER}.1", "20.1")
    shown = re.findall(r"^`(\S+)`:\n\n(`{3,})\w+\n(.*?)^\2$", guide, re.MULTILINE | re.DOTALL)
    files = {path: text for path, _, text in shown if STAGE in path}
    files |= {f"solutions/{STAGE}/__init__.py": "", "tests/private/test_s6_blackjack.py": PRIVATE}
    button = COURSE.required[0].solution / "run_button.py"
    files[f"solutions/{STAGE}/{button.name}"] = button.read_text(encoding="utf-8")
    for path, text in (files | {"marks.toml": marks}).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    return folder
