"""A sample of the fresh mistakes, in programs that are not the reference."""

import pytest

from .fresh import SETS, read_set

SAMPLE = [mistake for name in "ABC" for mistake in read_set(SETS / name)][::12]


@pytest.fixture(scope="module")
def results(grader, tmp_path_factory):
    folder = tmp_path_factory.mktemp("fresh")
    return [(mistake, mistake.told(grader, folder / mistake.id)) for mistake in SAMPLE]


def test_most_get_a_diagnosis_at_the_very_line(results):
    found = [mistake for mistake, told in results if told.name and mistake.is_at(told.where)]
    assert len(found) >= 0.8 * len(SAMPLE)


def test_no_diagnosis_gives_away_the_line_to_write(results):
    for mistake, told in results:
        mended = {line.strip() for line in mistake.old.split("\n")}
        mended -= {line.strip() for line in mistake.new.split("\n")}
        assert [line for line in mended if len(line) > 15 and line in (told.diagnosis or "")] == []
