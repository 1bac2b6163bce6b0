"""A sample of the fresh mistakes, in programs that are not the reference."""

import pytest

from .fresh import read_mistake, read_mistakes

SAMPLE = list(read_mistakes().values())[::123]
# By the name of the diagnosis that each must get, at the very line.
KINDS = {
    "card-53": "wrong-number",  # and not the getter, which could make up for it
    "card_game-28": "question-changes-the-object",
    "snap-57": "list-shrinks-in-its-loop",
    "two_player_snap-34": "loop-too-many",  # a return inside the loop would only switch it off
    "character-49": "fixed-attribute-changed",
    "character-55": "done-twice",
    "dice-21": "not-combined",
    "timer-11": "wrong-order",  # in the helper, which mends the later task too
    "timed_snap-42": "line-too-many",  # a harmless call in its place passes as well
    "card-74": "wrong-kind-of-value",  # where the value is made, and not where it is read
    "card-76": "wrong-moment",  # with the line removed, the next task still fails
    "two_player_snap-57": "wrong-operator",
    "character-78": "lethal-is-an-ordinary-hit",  # a second floor would make the first one needless
    "card_game-48": "none-from-changing-in-place",
    "menu-60": "wrong-keyword",
    "menu-65": "text-not-tidied",
    "card-112": "wrong-condition",  # a second test of the symbol would hide the first
    "dealing-120": "error-not-raised",
    "snap-138": "wrong-value",
    "two_player_snap-88": "fixed-attribute-changed",
    "character-112": "line-too-many",  # a test that is never true passes as well
    "player-64": "mixed-kinds",  # the getter could give text instead, and fail its own task
    "card-127": "self-missing-before-a-name",
    "player-75": "assigned-to-a-local",
    "timed_snap-89": "in-for-equals",
    "battle-80": "line-too-many",  # too unlikely to be among the first tries
}


@pytest.fixture(scope="module")
def results(grader, tmp_path_factory):
    folder = tmp_path_factory.mktemp("fresh")
    shown = [(mistake, mistake.shown(grader, folder / mistake.id)) for mistake in SAMPLE]
    return [(mistake, told) for mistake, told in shown if told]


@pytest.mark.parametrize(("id", "name"), KINDS.items())
def test_the_fault_is_named_and_not_a_way_round_it(grader, tmp_path, id, name):
    mistake = read_mistake(id)
    told = mistake.shown(grader, tmp_path / id)
    assert (told.name, mistake.is_at(told.where)) == (name, True)


def test_code_that_has_a_console_is_told_to_ask_it(grader, tmp_path):
    assert "ask(...)" in read_mistake("snap-69").shown(grader, tmp_path / "code").diagnosis


def test_most_get_a_diagnosis_at_the_very_line(results):
    found = [mistake for mistake, told in results if told.name and mistake.is_at(told.where)]
    assert len(found) >= 0.8 * len(SAMPLE)


def test_no_diagnosis_gives_away_the_line_to_write(results):
    for mistake, told in results:
        mended = {line.strip() for line in mistake.old.split("\n")}
        mended -= {line.strip() for line in mistake.new.split("\n")}
        assert [line for line in mended if len(line) > 15 and line in (told.diagnosis or "")] == []
