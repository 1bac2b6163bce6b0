import pytest

from ..corpus.test_corpus import DESIGNS, MISTAKES
from .hosts import differences


@pytest.mark.thorough
def test_a_sample_of_the_corpus_gets_the_same_from_every_host():
    assert list(differences(MISTAKES[::60] + DESIGNS[::50])) == []
