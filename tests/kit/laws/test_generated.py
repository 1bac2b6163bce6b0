"""A seeded sample of the cases that `python -m tests.kit.laws.run` generates."""

import pytest

from .cases import Round
from .programs import own_bases

USUAL = [3001]
THOROUGH = [pytest.param(seed, marks=pytest.mark.thorough) for seed in (3002, 3003)]


@pytest.fixture(scope="module")
def bases(tmp_path_factory):
    return own_bases(tmp_path_factory.mktemp("bases"))


@pytest.mark.parametrize("seed", [*USUAL, *THOROUGH])
def test_the_laws_hold(seed, bases, grader, tmp_path):
    found = list(Round(seed, bases, grader, tmp_path).findings())
    assert {"1", "2", "3", "4", "5", "6"} <= {finding.law[0] for finding in found}
    assert [
        f"{law}: {story}" for law, holds, story in found if law[0].isdigit() and not holds
    ] == []
