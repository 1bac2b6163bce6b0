import re

import pytest

from oopdeck.engine.prompt import open_prompt

from ..corpus.rare_faults import MISTAKES as RARE_FAULTS
from ..corpus.test_corpus import MISTAKES
from ..support import COURSE, edit, oopdeck
from .pasting import faults_in

SAMPLE = [program for program in MISTAKES[::40] if program not in RARE_FAULTS] + RARE_FAULTS[::4]


@pytest.mark.parametrize("program", SAMPLE, ids=repr)
def test_a_pasted_transcript_gives_what_the_failure_showed(program, code, grader):
    assert list(faults_in(program, code, grader)) == []


def typed(prompt, text):
    for line in text.split("\n"):
        prompt.push(line)
    prompt.finish()


def test_it_takes_blocks_imports_and_a_whole_failure(code, capsys):
    with open_prompt(COURSE, code, COURSE.stage("3")) as prompt:
        assert "Snap" in prompt.banner
        typed(prompt, "class Quiet(Snap):\n    pass\n\nQuiet(ScriptedConsole()).on_snap()")
        typed(
            prompt, ">>> from stages.s1_deck.card import SUITS\n>>> for s in SUITS[:1]:\n...     s"
        )
        typed(prompt, "  >>> got = 3\n  >>> got\n  expected  4 or\n            more\n  got       3")
        typed(
            prompt,
            ">>> 1 + 1\n2\n>>> 1 / 0\nTraceback (most recent call last):\nZeroDivisionError: no",
        )
        typed(prompt, "object()\n[].clear()")

    assert (
        capsys.readouterr().out
        == "None\n'♥'\n3\n2\nZeroDivisionError: division by zero\n<an object>\n"
    )


@pytest.mark.parametrize("stage", COURSE.stages, ids=lambda stage: stage.id)
def test_a_readmes_examples_can_be_pasted_with_their_answers(stage, capsys):
    examples = re.findall(r"(?s)```pycon\n(.*?)```", stage.readme.read_text(encoding="utf-8"))
    with open_prompt(COURSE, COURSE.solutions, stage) as prompt:
        typed(prompt, "\n".join(examples))

    errors = re.findall(r"(?m)^\w+Error", capsys.readouterr().out)
    assert errors == re.findall(r"(?m)^(?:\w+\.)*(\w+Error)", "\n".join(examples))


def test_an_error_names_the_students_line_and_a_loop_is_stopped(code, capsys):
    edit(code, "dealing.py", "random.shuffle(self._deck_of_cards)", "while True: pass")
    with open_prompt(COURSE, code, COURSE.stage("2")) as prompt:
        typed(prompt, "game = CardGame('x', [])\ngame.deal_card()\ngame.shuffle_deck()\n1 +\n2")
        with pytest.raises(SystemExit):
            prompt.push("exit()")

    output = capsys.readouterr().out
    for words in "s2_dealing/dealing.py:", "EmptyDeckError", "an endless loop", "SyntaxError":
        assert words in output
    assert output.endswith("\n2\n") and "Traceback" not in output


def test_a_broken_file_is_explained_and_reload_takes_in_the_fix(code, capsys):
    edit(code, "card.py", "class Card:", "class Card")
    with open_prompt(COURSE, code, COURSE.stage("1")) as prompt:
        assert "s1_deck/card.py" in prompt.banner
        typed(prompt, "Card")
        edit(code, "card.py", "class Card\n", "class Card:\n")
        typed(prompt, "reload()\nCard('♥', 'A').value")

    output = capsys.readouterr().out
    assert output.startswith("This cannot run until s1_deck/card.py") and output.endswith("\n14\n")


def test_the_command_reads_piped_lines_on_the_foundation_that_the_checks_use(solved_workspace):
    edit(solved_workspace / "stages", "card.py", "+ 2", "+ 1")
    edit(solved_workspace / "stages", "card_game.py", "= list(cards)", "= []")

    assert oopdeck("try", cwd=solved_workspace, typed="Card('♥', 'A').value").stdout == "13\n"
    run = oopdeck("try", "2.1", cwd=solved_workspace, typed=">>> Card('♥', 'A').value\n")
    assert (run.returncode, run.stdout) == (0, "14\n")
