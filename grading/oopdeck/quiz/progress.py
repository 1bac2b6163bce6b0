"""What a student has shown in quizzes, and what is due to come back. Plain data, in any host."""

from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from ..errors import OopdeckError
from ..result import Result
from .question import IDEAS, Question

FORMAT = 1
ENOUGH = 2  # right answers on one idea, since one may be a guess
MOST_REMEMBERED = 500


@dataclass
class Due:
    """A question that was missed, or a mistake that the tutor named."""

    stage: str
    task: str
    kind: str = ""
    idea: str = ""
    diagnosis: str = ""


@dataclass
class Evidence:
    right: list[str] = field(default_factory=list)  # the stage of each right answer
    was_missed_last: bool = False


class Standing(NamedTuple):
    idea: str
    is_shown: bool
    words: str


@dataclass
class Progress:
    ideas: dict[str, Evidence] = field(default_factory=dict)
    due: dict[str, Due] = field(default_factory=dict)  # the oldest first
    answered: list[str] = field(default_factory=list)  # fingerprints

    def record(self, question: Question, is_right: bool) -> None:
        """A question whose answer the student has been told before shows nothing."""
        if question.fingerprint in self.answered:
            return
        self.answered = [*self.answered[-MOST_REMEMBERED:], question.fingerprint]
        evidence = self.ideas.setdefault(question.idea, Evidence())
        evidence.was_missed_last = not is_right
        returned = self.due.pop(question.returns_to, None)
        if is_right:
            evidence.right.append(question.stage)
        elif returned:
            self.due[question.returns_to] = returned
        else:
            missed = Due(question.stage, question.task, question.kind, question.idea)
            self.due[f"{question.stage} {question.kind}"] = missed

    def note_mistakes(self, result: Result) -> bool:
        """Keep the first mistake that the tutor names in each task. Return whether any is new."""
        before = len(self.due)
        for stage in result.stages:
            for check in stage.checks:
                if check.misconception:
                    self.note(Due(stage.id, check.task, diagnosis=check.diagnosis or ""))
        return len(self.due) > before

    def note(self, mistake: Due) -> None:
        self.due.setdefault(f"{mistake.stage} {mistake.task}", mistake)

    def is_shown(self, idea: str) -> bool:
        evidence = self.ideas.get(idea, Evidence())
        return len(evidence.right) >= ENOUGH and not evidence.was_missed_last

    def has_asked_about(self, stage: str) -> bool:
        return any(stage in evidence.right for evidence in self.ideas.values())

    def standings(self) -> list[Standing]:
        standings = []
        for idea, title in IDEAS.items():
            evidence = self.ideas.get(idea, Evidence())
            count = len(evidence.right)
            right = f"{count} right answer{'' if count == 1 else 's'}"
            if self.is_shown(idea):
                words = f"shown: {right}"
            elif evidence.was_missed_last:
                words = "to try again: your last answer was wrong"
            else:
                words = f"partly shown: {right}" if count else "not shown yet"
            standings.append(Standing(title, self.is_shown(idea), words))
        return standings

    def to_json(self) -> dict[str, Any]:
        return {"format": FORMAT} | asdict(self)

    @classmethod
    def from_json(cls, data: Any) -> "Progress":
        """Raises ValueError if it is damaged."""
        try:
            if data["format"] > FORMAT:
                raise OopdeckError(
                    f"Your quiz answers were saved by a newer oopdeck, in format {data['format']}, "
                    f"and this one reads {FORMAT}. Nothing was changed. Upgrade oopdeck."
                )
            ideas = {
                idea: Evidence(list(map(str, each["right"])), bool(each["was_missed_last"]))
                for idea, each in data["ideas"].items()
            }
            due = {
                key: Due(*(str(each[name]) for name in Due.__dataclass_fields__))
                for key, each in data["due"].items()
            }
            return cls(ideas, due, list(map(str, data["answered"])))
        except (TypeError, KeyError, AttributeError) as error:
            raise ValueError("not a record of quizzes") from error
