"""The corpus still gets the results that the snapshot records, and those are good enough."""

import pytest

from .entries import entries
from .snapshot import MARKS, read_snapshot, row_of

SNAPSHOT = read_snapshot()
HOW = "To see all that has moved, and to accept it: python -m tests.kit.corpus.snapshot [--write]"


def test_every_entry_has_an_id_of_its_own_and_a_row():
    assert sorted(entry.id for entry in entries()) == sorted(SNAPSHOT), HOW


def test_a_mistake_costs_something_and_nearly_always_one_task():
    lost = [SNAPSHOT[entry.id]["lost"].split() for entry in entries() if entry.is_wrong]
    assert sum(len(tasks) == 1 for tasks in lost) >= 0.94 * len(lost)
    assert [e.id for e in entries() if e.is_wrong != bool(SNAPSHOT[e.id]["lost"])] == []


def test_no_honest_program_is_held_for_review():
    assert [id for id, row in SNAPSHOT.items() if row["review"]] == []


@pytest.mark.parametrize("entry", entries()[::60], ids=lambda entry: entry.id)
def test_an_entry_gets_its_marks(entry, grader):
    row = row_of(entry, grader, quick=True)
    assert [row[key] for key in MARKS] == [SNAPSHOT[entry.id][key] for key in MARKS], HOW
