import gc

import pytest

from oopdeck.engine.scoring.marking import Marking

from ..corpus.test_corpus import DESIGNS, MISTAKES
from ..support import COURSE
from .hosts import differences


@pytest.mark.thorough
def test_a_sample_of_the_corpus_gets_the_same_from_every_host():
    assert list(differences(MISTAKES[::60] + DESIGNS[::50])) == []


def test_nothing_of_a_submission_waits_for_the_collector(grader, code):
    """A class's worker seldom collects, so a circle of references would add up over a class."""
    gc.collect()
    gc.disable()
    try:
        grader.grade(code, COURSE.select(["1"]))
        markings = [each for each in gc.get_objects() if type(each) is Marking]
    finally:
        gc.enable()
    assert not [each for each in markings if each._submission.root == code.resolve()]
