"""A sample of the fresh mistakes, in programs that are not the reference."""

import pytest

from .fresh import SETS, read_mistake, read_set

SAMPLE = [mistake for name in "ABCDEFGHIJ" for mistake in read_set(SETS / name)][::41]
# By the name of the diagnosis that each must get, at the very line.
KINDS = {
    "D12": "wrong-number",  # and not the getter, which could make up for it
    "D24": "question-changes-the-object",
    "D49": "list-shrinks-in-its-loop",
    "D68": "loop-too-many",  # a return inside the loop would only switch it off
    "D126": "fixed-attribute-changed",
    "D132": "done-twice",
    "D140": "not-combined",
    "B72": "wrong-order",  # in the helper, which mends the later task too
    "E133": "line-too-many",  # a harmless call in its place passes as well
    "F3": "wrong-kind-of-value",  # where the value is made, and not where it is read
    "F5": "wrong-moment",  # with the line removed, the next task still fails
    "F34": "wrong-operator",
    "F63": "lethal-is-an-ordinary-hit",  # a second floor would make the first one needless
    "G11": "none-from-changing-in-place",
    "G83": "wrong-keyword",
    "H73": "text-not-tidied",
    "H77": "wrong-condition",  # a second test of the symbol would hide the first
    "H87": "error-never-raised",
    "H105": "wrong-value",
    "H113": "fixed-attribute-changed",
    "H137": "line-too-many",  # a test that is never true passes as well
    "I33": "mixed-kinds",  # the getter could give text instead, and fail its own task
    "I86": "self-missing-before-a-name",
    "J116": "assigned-to-a-local",
    "J129": "in-for-equals",
    "H148": "line-too-many",  # too unlikely to be among the first tries
}


@pytest.fixture(scope="module")
def results(grader, tmp_path_factory):
    folder = tmp_path_factory.mktemp("fresh")
    return [(mistake, mistake.told(grader, folder / mistake.id)) for mistake in SAMPLE]


@pytest.mark.parametrize(("id", "name"), KINDS.items())
def test_the_fault_is_named_and_not_a_way_round_it(grader, tmp_path, id, name):
    mistake = read_mistake(id)
    told = mistake.told(grader, tmp_path / id)
    assert (told.name, mistake.is_at(told.where)) == (name, True)


def test_code_that_has_a_console_is_told_to_ask_it(grader, tmp_path):
    assert "ask(...)" in read_mistake("E25").told(grader, tmp_path / "code").diagnosis


def test_most_get_a_diagnosis_at_the_very_line(results):
    found = [mistake for mistake, told in results if told.name and mistake.is_at(told.where)]
    assert len(found) >= 0.85 * len(SAMPLE)


def test_no_diagnosis_gives_away_the_line_to_write(results):
    for mistake, told in results:
        mended = {line.strip() for line in mistake.old.split("\n")}
        mended -= {line.strip() for line in mistake.new.split("\n")}
        assert [line for line in mended if len(line) > 15 and line in (told.diagnosis or "")] == []
