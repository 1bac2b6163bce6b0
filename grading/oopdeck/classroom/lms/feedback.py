"""What an adapter is given, and gives back, to name each student's page in a zip."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ...reports.class_rows import Row
from ..decisions.grade import Decision
from ..intake.hand_in import HandIn
from ..name_matching import is_group_name
from ..output.folder import FEEDBACK_ZIP

if TYPE_CHECKING:
    from ..candidates import Candidate
    from ..roster import Roster

PAGE = "feedback.html"


@dataclass
class FeedbackZip:
    path: str = FEEDBACK_ZIP
    entries: dict[str, str] = field(default_factory=dict)  # the stem of each one's page
    left_out: dict[str, list[Row]] = field(default_factory=lambda: defaultdict(list))  # by reason
    remarks: list[str] = field(default_factory=list)

    def add(self, name: str, row: Row) -> None:
        self.entries[name] = row.stem

    def leave_out(self, row: Row, reason: str) -> None:
        self.left_out[reason].append(row)


@dataclass(frozen=True)
class Returning:
    everybody: list[tuple[Candidate, Row]]
    withheld: dict[str, str]  # why a page is not to go back, by its stem
    hand_ins: list[HandIn]  # those that the LMS labelled
    roster: Roster | None

    @property
    def ready(self) -> list[tuple[Candidate, Row]]:
        return [pair for pair in self.everybody if pair[1].stem not in self.withheld]

    def is_private_to_one_member(self, candidate: Candidate) -> bool:
        """Whether the upload may be a group's, and its page is not for all of the members."""
        if candidate.real_name:  # the roster shows that it is one student's
            return False
        partners = [c for c, _ in self.everybody if c.partner and c.author is candidate]
        if any(partner.decision.as_shown != Decision() for partner in partners):
            return True
        is_group = partners or candidate.person or is_group_name(candidate.student.name)
        return bool(is_group) and candidate.decision.has_comments

    def new_zip(self) -> FeedbackZip:
        feedback = FeedbackZip()
        for _, row in self.everybody:
            if row.stem in self.withheld:
                feedback.leave_out(row, self.withheld[row.stem])
        return feedback
