"""Checks that try seeded sequences of operations, and fail with the shortest that goes wrong."""

import random
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import lru_cache
from itertools import chain, product
from types import CodeType
from typing import Any

from .signals import Mismatch
from .story_lines import Action, line_for, variables_of
from .student import standing_in
from .transcript_names import Names

LINE = "<a line of the check> "  # and then its text: the file name of a compiled line
MOST_TRIES = 80  # at finding a shorter sequence

Operation = tuple[Any, ...]  # the name of a method of the story, and its arguments


class Story:
    """One object, taken through operations and compared with the rules after each.

    A subclass makes the object in `begin`, and has a method for each operation. These reach the
    student's code only by `do` and `look`, so what a failure shows is exactly what ran.
    """

    def __init__(self, names: Names, runs_as_typed: bool = False) -> None:
        self.is_over = False  # set it when the rules allow nothing more
        self._names = names
        self._runs_as_typed = runs_as_typed  # slower, but a trace can follow it
        self._done: list[tuple[Action | str, dict[str, Any]]] = []
        self._looking: Action | str | None = None

    def begin(self, *arguments: Any) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        """Called after the last operation."""

    def do(self, action: Action | str) -> Any:
        """Call a lambda, and return its value. A failure shows its code as a line.

        In that line `self.game` is `game`, and any other variable is its value.
        The action may also be the line itself, as text.
        """
        self._looking = None
        self._done.append((action, _variables(action)))
        return self._run(action)

    def look(self, action: Action | str) -> Any:
        """The same, for code that should change nothing. It is shown only if it is the last."""
        self._looking = action
        return self._run(action)

    def _run(self, action: Action | str) -> Any:
        if not (self._runs_as_typed or isinstance(action, str)):
            return action()
        line = _line(action, _variables(action))
        value = eval(_compiled(line), self._names)
        return eval(_target(line), self._names) if _target(line) else value

    @property
    def lines(self) -> list[str]:
        """What has run so far, as a student would type it."""
        lines = [_line(action, variables) for action, variables in self._done]
        if self._looking:
            lines.append(_line(self._looking, _variables(self._looking)))
        return lines


def _variables(action: Action | str) -> dict[str, Any]:
    return {} if isinstance(action, str) else variables_of(action)


def _line(action: Action | str, variables: dict[str, Any]) -> str:
    return action if isinstance(action, str) else line_for(action, variables)


@lru_cache(maxsize=2048)
def _compiled(line: str) -> CodeType:
    return compile(line, LINE + line, "exec" if _target(line) else "eval", dont_inherit=True)


def _target(line: str) -> str:
    """What the line assigns to, or "" if it is an expression."""
    return line.partition("(")[0].rpartition(" = ")[0]


def told_by(error: BaseException) -> list[str] | None:
    """The lines of the story that `error` ended, if it ended one."""
    traceback = error.__traceback__
    while traceback:
        if traceback.tb_frame.f_code is _play.__code__:
            story: Story = traceback.tb_frame.f_locals["story"]
            return story.lines
        traceback = traceback.tb_next
    return None


def explore(
    kind: type[Story],
    operations: Sequence[Operation],
    beginnings: Sequence[tuple[Any, ...]] = ((),),
    others: Sequence[Operation] = (),
    length: int = 8,
) -> None:
    """Try sequences of up to `length` until each operation has come straight after each other.

    `beginnings` are arguments for `begin`, and each is used. `others` are the operations of
    earlier tasks: they are mixed in, but what goes wrong with them alone does not fail this check.
    """
    suite = sys._getframe(1).f_globals
    with _unobserved():
        search = _Search(kind, suite, beginnings, length, operations, others)
        shortest = search.shortest_failure()
        if shortest and others and not any(step in operations for step in shortest):
            search = _Search(kind, suite, beginnings, length, operations, ())
            shortest = search.shortest_failure()
        if not shortest:
            return
        needs_fresh_code = search.may_have_changed_a_class
        steps = search.on_fresh_code(shortest) if needs_fresh_code else shortest
    with standing_in({}) if needs_fresh_code else nullcontext():
        _replay(kind(Names(suite), runs_as_typed=True), steps)
    raise search.error  # it fails only now and then


def _play(story: Story, steps: Iterable[Operation]) -> None:
    is_open = False
    for name, *arguments in chain(steps, [("finish",)]):
        if name in ("begin", "finish"):
            if is_open:
                story.finish()
            is_open, story.is_over = name == "begin", False
        if is_open and not story.is_over:
            getattr(story, name)(*arguments)


def _replay(story: Story, steps: Sequence[Operation]) -> None:
    random.seed(0)  # as at a new prompt, where a shuffle then gives the same order
    _play(story, steps)


class _Search:
    error: BaseException

    def __init__(
        self,
        kind: type[Story],
        suite: dict[str, Any],
        beginnings: Sequence[tuple[Any, ...]],
        length: int,
        own: Sequence[Operation],
        others: Sequence[Operation],
    ) -> None:
        self._kind = kind
        self._names = Names(suite)
        self._suite = suite
        self._beginnings = beginnings
        self._length = length
        self._operations = [*own, *others]
        # The first story comes back to the task's own operation after each of the others.
        self._opening = [n for other in range(len(others)) for n in (0, len(own) + other, 0)]
        self._history: list[Operation] = []

    def shortest_failure(self) -> list[Operation] | None:
        found = self._first_failure(is_reseeded=False)
        if found and not self._fails(found):  # it came by chance: find one that can be repeated
            history = self._history
            if again := self._first_failure(is_reseeded=True):
                return self._shortened(again)
            self._history = history
        return found and self._shortened(found)

    def _first_failure(self, is_reseeded: bool) -> list[Operation] | None:
        story, self._history = self._kind(self._names), []
        try:
            _play(story, self._choose(story, is_reseeded))
        except (Exception, Mismatch) as error:
            self.error = error
            return self._stories()[-1]
        return None

    def _choose(self, story: Story, is_reseeded: bool) -> Iterator[Operation]:
        chance = random.Random(self._kind.__name__).random  # the one method that never changes
        count = len(self._operations)
        untried = [list(range(count)) for _ in range(count)]  # what has yet to follow each
        opening = list(self._opening)
        for begun in range(len(self._beginnings) + count * count):
            if begun >= len(self._beginnings) and not any(untried):
                return
            if is_reseeded:
                random.seed(0)
            story._done.clear()
            self._history.append(("begin", *self._beginnings[begun % len(self._beginnings)]))
            yield self._history[-1]
            last: int | None = None
            for turn in range(max(self._length, len(opening))):
                following: list[int] = [] if last is None else untried[last]
                choices = following or [n for n in range(count) if untried[n]] or range(count)
                last = opening.pop(0) if opening else choices[int(chance() * len(choices))]
                if last in following:
                    following.remove(last)
                self._history.append(self._operations[last])
                yield self._history[-1]
                if story.is_over:
                    if not turn:  # it ends even a new story, so nothing can follow it
                        untried[last].clear()
                    break
            yield ("finish",)

    def _stories(self) -> list[list[Operation]]:
        stories: list[list[Operation]] = []
        for step in self._history:
            if step[0] == "begin":
                stories.append([])
            stories[-1].append(step)
        return stories

    def _fails(self, steps: Sequence[Operation], names: Names | None = None) -> bool:
        try:
            _replay(self._kind(self._names if names is None else names), steps)
        except (Exception, Mismatch) as error:
            return isinstance(error, Mismatch) == isinstance(self.error, Mismatch)
        return False

    def _fails_afresh(self, steps: Sequence[Operation]) -> bool:
        with standing_in({}):
            return self._fails(steps, Names(self._suite))

    def _shortened(self, steps: list[Operation]) -> list[Operation]:
        steps = _without_needless(steps, self._fails)
        for size in range(1, len(steps) - 1):  # other operations may get there sooner
            if len(self._operations) ** size > MOST_TRIES:
                break
            for rest in product(self._operations, repeat=size):
                if self._fails([steps[0], *rest]):
                    return [steps[0], *rest]
        return steps

    @property
    def may_have_changed_a_class(self) -> bool:
        """False if the very first story crashed, as it does on a class that is not written."""
        return isinstance(self.error, Mismatch) or len(self._stories()) > 1

    def on_fresh_code(self, steps: list[Operation]) -> list[Operation]:
        """These steps; or more, if they fail only by what an earlier story left on a class."""
        if self._fails_afresh(steps):
            return steps
        for earlier in self._stories()[:MOST_TRIES]:
            if self._fails_afresh(earlier + steps):
                return _without_needless(earlier + steps, self._fails_afresh)
        return self._history


def _without_needless(
    steps: list[Operation], fails: Callable[[Sequence[Operation]], bool]
) -> list[Operation]:
    """Leave out one step, or two together, for as long as the rest still fail."""
    for _ in range(MOST_TRIES):
        shorter = (
            steps[:start] + steps[start + size :]
            for size in (2, 1)
            for start in range(1, len(steps) - size + 1)
        )
        if (better := next(filter(fails, shorter), None)) is None:
            break
        steps = better
    return steps


@contextmanager
def _unobserved() -> Iterator[None]:
    """A trace, and the tutor's record of what ran, should hold only the sequence that is shown."""
    observer = sys.gettrace()
    sys.settrace(None)
    try:
        yield
    finally:
        sys.settrace(observer)
