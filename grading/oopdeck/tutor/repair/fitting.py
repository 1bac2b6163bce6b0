"""Judges edits to a plain function by the reference's answers to many inputs.

With so many inputs an accident is rare, so far more edits can be tried, and two at once.
"""

from collections.abc import Callable, Iterator, Sequence
from time import process_time
from typing import Any, NamedTuple

from ..inputs import Inputs, is_same
from ..lab import Edit
from ..recording import FAILED, answer_of
from ..variations import is_small
from . import pairs
from .kinds import ARITHMETIC, MOVING, NEEDING_PROOF, RETURNING
from .masking import is_an_accident, switches_code_off
from .pruning import is_out_of_reach, is_pointless
from .ranking import Candidate
from .trials import LONG_SECONDS, nearness_of

MOST_SINGLES = 450
TRIES_TO_DO_BETTER = 80
MOST_FIRSTS, MOST_NEAREST, MOST_SECONDS = 3, 3, 240
MOST_RUNAWAYS = 40
# How many inputs, or different answers, show an edit to be no accident.
LEAST_MENDED, MANY = 3, 8
FEW, MOST = 5, 0.75  # a number of inputs, and a share of them
TURNING_ROUND = "wrong-comparison", "test-is-inverted"


class Score(NamedTuple):
    candidate: Candidate
    wrong: frozenset[int]  # the inputs, by number. 0 is that of the check in hand
    nearness: float = 0  # of its answer to that one


class Fitting:
    def __init__(
        self, inputs: Inputs, is_a_mask: Callable[[Candidate], bool], has_hints: bool
    ) -> None:
        self._has_hints = has_hints
        self._inputs, self._rows, self._is_a_mask = inputs, inputs.rows, is_a_mask
        self._wrong = frozenset(n for n, row in enumerate(self._rows) if row.is_wrong)
        self._small = frozenset(n for n, row in enumerate(self._rows) if is_small(row.arguments))
        self._scores: list[Score] = []  # of the edits that change the answer in hand
        self._seconds: list[Candidate] = []
        self._runaways = 0

    def proven(self, candidates: list[Candidate]) -> tuple[Candidate, ...]:
        """The edit that the check needs, or both; if the function is right after one or two."""
        if 0 not in self._wrong:
            return ()  # the check is about something other than the answer
        candidates = [each for each in candidates if not is_pointless(each, self._inputs)]
        if found := self._single(candidates[:MOST_SINGLES]):
            return (found,)
        for first, second in self._pairs():
            enough = (s for s in self._scores if s.candidate in (first.candidate, second))
            alone = next((score for score in enough if 0 not in score.wrong), None)
            if alone and self._stands_alone(alone):
                return (alone.candidate,)
            # With two such steps a function can be written afresh, round the fault that is seen.
            kinds = {first.candidate.change.kind, second.change.kind}
            is_doubtful = self._has_hints or not kinds.isdisjoint(MOVING)
            if not alone and not (is_doubtful and "value-needs-a-step" in kinds):
                return first.candidate, second
        return ()

    def _stands_alone(self, score: Score) -> bool:
        """Whether one of two edits does good without the other, and goes round no code."""
        spoilt = self._spoilt(score.wrong)
        # Almost any edit mends some inputs where the answer is True or False.
        allowed = 0 if type(self._rows[0].right) is bool else len(self._wrong - score.wrong) // 5
        is_better = len(spoilt) <= allowed or score.candidate.change.kind == "boundary"
        return is_better and not is_an_accident(score.candidate, self._inputs.evidence)

    def _spoilt(self, wrong: frozenset[int]) -> frozenset[int]:
        """Two faults may cancel on a few small inputs, so those do not count."""
        spoilt = wrong - self._wrong
        return spoilt if len(spoilt) > FEW else spoilt - self._small

    def likely(self) -> Candidate | None:
        """An edit that spoils little, and gives many different answers that are right."""
        if self._rows[0].own is FAILED:
            return None  # whatever gets past the error is right for many inputs
        for candidate, wrong, _ in sorted(self._scores, key=self._distance):
            kind = candidate.change.kind
            # A test that is turned round often helps only because it switches faulty code off.
            if kind in NEEDING_PROOF or (0 in wrong and kind in TURNING_ROUND):
                continue
            mended = self._wrong - wrong - self._small
            # To do nothing at all is right for these.
            mended -= {n for n in mended if self._rows[n].right in self._rows[n].arguments}
            answers = {repr(self._rows[number].right) for number in mended}
            # A small number is often right by chance, and a list or a text seldom.
            is_varied = len(answers) >= (MANY if type(self._rows[0].right) is int else LEAST_MENDED)
            if is_varied and len(mended) >= max(MANY, MOST * len(self._wrong - self._small)):
                spoilt = self._spoilt(wrong)
                if 5 * len(spoilt) <= len(mended) and not self._is_a_mask(candidate):
                    return candidate
        return None

    def _single(self, candidates: list[Candidate]) -> Candidate | None:
        nearly, last = list[Score](), len(candidates)
        for number, candidate in enumerate(candidates):
            if number > last:
                break
            runaways = self._runaways
            score = None if is_out_of_reach(candidate, self._inputs) else self._score(candidate)
            if runaways == self._runaways:
                self._seconds.append(candidate)
            if score is None:
                continue
            self._scores.append(score)
            if self._is_enough(score.wrong) and not self._is_a_mask(candidate):
                if not score.wrong:
                    return candidate
                nearly.append(score)
                last = min(last, number + TRIES_TO_DO_BETTER)
        return min(nearly, key=self._distance).candidate if nearly else None

    def _is_enough(self, wrong: frozenset[int]) -> bool:
        """Small inputs may have a fault of their own, if many others are mended."""
        is_shown = len(self._wrong - self._small) >= LEAST_MENDED and not self._spoilt(wrong)
        return not wrong or (is_shown and wrong <= self._small - {0})

    def _score(self, candidate: Candidate) -> Score | None:
        (_, right, own), answers = self._rows[0], []

        def is_new(number: int, answer: Any) -> bool:
            answers.append(answer)
            return number > 0 or not (answer is FAILED or is_same(answer, own))

        wrong = self._wrong_with(candidate.edit, range(len(self._rows)), is_new)
        return None if wrong is None else Score(candidate, wrong, nearness_of(answers[0], right))

    def _distance(self, score: Score) -> tuple[int, int]:
        return len(score.wrong - self._small), len(score.wrong)

    def _pairs(self) -> Iterator[tuple[Score, Candidate]]:
        """Those that leave no more than small inputs wrong."""
        scores = {score.candidate.edit: score for score in self._scores}
        for one, two in pairs.twins(self._seconds):
            score = scores.get(one.edit, Score(one, self._wrong))
            if self._finishes(score, two):
                yield score, two
        # Where another layer has something to say, a long search is seldom worth the wait.
        for first in self._firsts()[: MOST_FIRSTS if self._has_hints else None]:
            is_a_sum = first.candidate.change.kind in ARITHMETIC
            for second in self._seconds[:MOST_SECONDS]:
                # Two changes to a calculation can be made to fit almost anything.
                if not (is_a_sum and second.change.kind in ARITHMETIC and 0 in first.wrong):
                    if self._finishes(first, second):
                        yield first, second

    def _firsts(self) -> list[Score]:
        """Those that mend most, each in its own way; then those that come nearest."""
        firsts: dict[frozenset[int], Score] = {}
        for score in sorted(self._scores, key=lambda s: (len(s.wrong), 0 in s.wrong)):
            if len(firsts) < MOST_FIRSTS and self._wrong - score.wrong:
                if score.wrong not in firsts and not switches_code_off(score.candidate):
                    firsts[score.wrong] = score
        others = [score for score in self._scores if score not in firsts.values()]
        nearest = sorted(
            others,
            key=lambda s: (
                s.candidate.change.kind not in RETURNING or self._rows[0].own is not None,
                -s.nearness,
            ),
        )[:MOST_NEAREST]
        return [*firsts.values(), *(s for s in nearest if not switches_code_off(s.candidate))]

    def _finishes(self, first: Score, second: Candidate) -> bool:
        edit = pairs.joined((first.candidate, second))
        if edit is None or second.change.kind == "case-is-missing":
            return False
        if first.candidate.change.node is second.change.node:
            return False  # there are no plain words for two changes to one thing

        def may_stand(number: int, answer: Any) -> bool:
            return is_same(answer, self._rows[number].right) or (number in self._small - {0})

        # Most pairs fail at once on what the first edit leaves wrong.
        order = sorted(
            range(len(self._rows)), key=lambda n: (n in self._small, n not in first.wrong)
        )
        wrong = self._wrong_with(edit, order, may_stand)
        if wrong is None or not self._is_enough(wrong) or switches_code_off(second):
            return False
        alone = self._wrong_with(second.edit, order, may_stand)
        return alone is None  # or else the first edit has no part in it

    def _wrong_with(
        self, edit: Edit, order: Sequence[int], goes_on: Callable[[int, Any], bool]
    ) -> frozenset[int] | None:
        """None as soon as an answer is of no interest."""
        if self._runaways >= MOST_RUNAWAYS:
            return None

        def run() -> list[frozenset[int]]:
            function, wrong = self._inputs.function(), set()
            for number in order:
                answer = answer_of(function, self._rows[number].arguments)
                if not goes_on(number, answer):
                    return []
                if not is_same(answer, self._rows[number].right):
                    wrong.add(number)
            return [frozenset(wrong)]

        began = process_time()
        with self._inputs.lab.edited(edit):
            found = self._inputs.lab.attempt(run)
        if found is None:
            self._runaways += MOST_RUNAWAYS // 2 if process_time() - began > LONG_SECONDS else 1
        return found[0] if found else None
