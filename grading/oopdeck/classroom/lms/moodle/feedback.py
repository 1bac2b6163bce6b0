"""Names each page so that Moodle gives it to its owners alone.

In group work, some releases take a number for a participant's, and others for a group's. So a
number is used only if either way it leads to the page's owners, or nowhere.
"""

import re

from ...name_matching import is_group_name
from ...output.folder import FEEDBACK_ZIP
from ..adapter import Lms
from ..feedback import PAGE, FeedbackZip, Returning

GROUPS_ZIP = "feedback-groups.zip"


class MoodleFeedback:
    def __init__(self, moodle: Lms, returning: Returning) -> None:
        self._moodle = moodle
        self._returning = returning
        hand_ins, roster = returning.hand_ins, returning.roster
        self._worksheet = roster if roster and roster.has_ids_of(moodle) else None
        has_groups = self._worksheet and self._worksheet.layout.has_groups
        self._groups = {h.student.id: h for h in hand_ins} if has_groups else {}
        self._may_be_groups = any(is_group_name(h.student.name) for h in hand_ins)
        # Before 4.1, Moodle both wrote and wanted one more underscore.
        is_old = any(u.entry.name.endswith("_file_") for h in hand_ins for u in h.uploads)
        self._ending = "assignsubmission_file_" if is_old else "assignsubmission_file"

    def zips(self) -> list[FeedbackZip]:
        participants, groups = self._by_participant(), self._by_group()
        if not groups.entries:
            return [participants]
        participants.remarks.append(
            f"This is group work. Upload {GROUPS_ZIP}, which has {len(groups.entries)} of the "
            f"groups, first; and {FEEDBACK_ZIP} only if Moodle finds nobody in that."
        )
        return [participants, groups]

    def _by_participant(self) -> FeedbackZip:
        feedback, roster = self._returning.new_zip(), self._returning.roster
        for candidate, row in self._returning.ready:
            number = candidate.student.id if candidate.lms is self._moodle else ""
            if self._worksheet:
                number = candidate.person.id if candidate.person else ""
            elif self._may_be_groups or (roster and not candidate.person):
                feedback.leave_out(row, "it may be group work: give the worksheet as --roster")
                continue
            if not number.isdecimal():
                feedback.leave_out(row, "no participant's number is known for them")
            elif self._groups.get(number, candidate.own) is not candidate.own:
                feedback.leave_out(row, "their number is also another group's")
            elif number in self._groups and candidate.decision.has_comments:
                feedback.leave_out(row, "their number is also their group's, and it has a comment")
            else:
                feedback.add(self._name(row.student.name, number), row)
        if feedback.entries and not roster:
            feedback.remarks.append("If this was group work, first grade it with the worksheet.")
        return feedback

    def _by_group(self) -> FeedbackZip:
        """Only the groups whose members all have the same page."""
        feedback, withheld = FeedbackZip(GROUPS_ZIP), self._returning.withheld
        people = {person.id: person for person in self._worksheet.people} if self._worksheet else {}
        for number, hand_in in self._groups.items():
            members = [
                (c, row) for c, row in self._returning.everybody if c.own is hand_in and c.group
            ]
            if not members or any(c.partner or row.stem in withheld for c, row in members):
                continue
            first, row = members[0]
            is_safe = number not in people or people[number].group == first.group
            if is_safe and len({c.decision.as_shown for c, _ in members}) == 1:
                feedback.add(self._name(first.group, number), row)
        return feedback

    def _name(self, name: str, number: str) -> str:
        plain = " ".join(re.sub(r"[\W_]+", " ", name).split())[:60] or "Student"
        return f"{plain}_{number}_{self._ending}/{PAGE}"
