"""A decision belongs to the work that it was made on. This finds those whose work has changed."""

from collections.abc import Callable, Sequence

from ..candidates import Candidate
from ..intake.fingerprint import NO_WORK, fingerprint
from ..intake.hand_in import HandIn
from ..output.history import RunHistory
from .adjustments import Adjustment

UNKNOWN_WORK = "w00000000"


class WorkTracker:
    """A row with no `work` was made on the work that the latest report showed.

    `is_new` says of a hand-in that it differs, for a folder from before there was a history.
    """

    def __init__(self, history: RunHistory, is_new: Callable[[HandIn], bool] | None = None) -> None:
        self.decided_on: dict[str, str] = {}  # for the rows of this run
        self._history = history
        self._is_new = is_new

    def made_on(self, row: Adjustment, candidate: Candidate) -> str:
        """The code of the work that the row was decided on."""
        author = candidate.author
        current = work_of(author)
        made_on = row.work or self._history.decided_on.get(row.signature)
        if not made_on:
            made_on = current if row.is_only_days_late else self._last_shown(author)
        if made_on == NO_WORK and row.total is None:  # points or a comment, ahead of the work
            made_on = current
        if not row.work:
            self.decided_on[row.signature] = made_on
        return made_on

    def displaces_new_work(self, row: Adjustment, taker: Candidate) -> bool:
        """Whether a partner's own work, which `same_as` sets aside, came after that decision."""
        key = f"partner {row.signature}"
        made_on = self._history.decided_on.get(key) or self._last_shown(taker)
        self.decided_on[key] = made_on
        return bool(taker.own) and made_on != work_of(taker)

    def _last_shown(self, candidate: Candidate) -> str:
        for key in _keys(candidate):
            if key in self._history.shown:
                return self._history.shown[key]
        if self._is_new and candidate.own and self._is_new(candidate.own):
            return UNKNOWN_WORK
        return work_of(candidate)


def work_of(candidate: Candidate) -> str:
    """The code of what they handed in themselves."""
    hand_in = candidate.own
    if not hand_in:
        return NO_WORK
    hand_in.fingerprint = hand_in.fingerprint or fingerprint(hand_in.uploads)
    return hand_in.fingerprint


def remember_shown(history: RunHistory, candidates: Sequence[Candidate]) -> None:
    for candidate in candidates:
        history.shown |= dict.fromkeys(_keys(candidate), work_of(candidate))


def is_timed_for_other_work(history: RunHistory, candidate: Candidate) -> bool:
    """Whether the roster, which has the times, is older than the work."""
    author, when = candidate.author, candidate.status.when
    if not (when and author.lms.times_are_in):
        return False
    current = work_of(author)
    return history.timed.setdefault(f"{_keys(author)[0]} {when}", current) != current


def _keys(candidate: Candidate) -> list[str]:
    """In the download, and then on the roster."""
    student, person = candidate.student, candidate.person
    keys = [f"{candidate.lms.name}: {student.id or student.name}"]
    if person:
        keys.append(f"roster: {person.name} {person.id} {' '.join(person.aliases)}")
    return keys
