"""Generates cases for the laws of a fair mark, and judges each under both kinds of credit."""

import ast
import random
import shutil
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from ..support import COURSE
from . import changes
from .programs import made_slips, write

CREDITS = "tasks", "checks"
RUNAWAYS = [
    "while True: pass",
    "n = 0\nwhile n >= 0: n += 1",
    "xs = []\nwhile True: xs.append(' ' * 9999)",
]
WEIGHTS = {0: 2, 10: 1, 11: 2}  # the stages in which no part stands in for another are tried less
SLOW = "for _ in range(1_500_000): pass"


class Finding(NamedTuple):
    law: str
    holds: bool
    story: str


class Marks:
    """By task: its points, and the share of its checks that passed."""

    def __init__(self, stages, is_held=False):
        self.is_held = is_held
        self.shares = {}
        for stage in stages:
            for task in stage.tasks:
                passes = [c.status == "passed" for c in stage.checks if c.task == task.id]
                self.shares[task.id] = task.max_score, Fraction(sum(passes), len(passes))

    @property
    def lost(self):
        return [task for task, (_, share) in self.shares.items() if share < 1]

    def loss(self, credit):
        shares = [self.shares[task] for task in self.lost]
        return sum(points * (1 - share * (credit == "checks")) for points, share in shares)

    def __str__(self):
        return " ".join(f"{task}({self.shares[task][1]})" for task in self.lost) or "nothing"


class Round:
    """Twenty cases on one stage of one program. They share their slips, to save grading."""

    def __init__(self, seed, bases, grader, scratch):
        self.chance = chance = random.Random(seed)
        self._grader, self._folder = grader, scratch / "stages"
        stages = [stage for stage in COURSE.stages if any(stage in b.stages for b in bases)]
        self.stage = chance.choices(stages, [WEIGHTS.get(s.number, 10) for s in stages])[0]
        self.base = chance.choice([base for base in bases if self.stage in base.stages])
        self._graded, self._tried = {}, set()
        self._pool = self._costly_slips(self.stage, 6)
        self._beneath = []
        if foundations := COURSE.foundations(self.stage):
            self._beneath = self._costly_slips(chance.choice(foundations), 2)

    def findings(self, only=""):
        for slip in self._pool + self._beneath:
            single = self.marks(self.base.having([slip]), [slip.stage])
            name = "one task, optional" if slip.stage.optional else "one task"
            yield Finding(name, len(single.lost) == 1, self.tell([slip], single))
        for kind in KINDS:
            if only in kind.__name__:
                yield from kind(self)

    def marks(self, files, stages=None):
        stages = stages or [self.stage]
        needed = {stage.id for stage in COURSE.with_foundations(stages)}
        files = {path: text for path, text in files.items() if path.partition("/")[0] in needed}
        key = (*stages, *files.items())
        if key not in self._graded:
            shutil.rmtree(self._folder, ignore_errors=True)
            result = self._grader.grade(write(files, self._folder), stages, quick=True)
            self._graded[key] = Marks(result.stages, result.needs_review)
        return self._graded[key]

    def _costly_slips(self, stage, count):
        """Each costs something alone, and leaves its file one that Python can read."""
        written = [slip for slip in self.base.written if slip.stage == stage]
        made, found = made_slips(self.base, stage), []
        for _ in range(3 * count):
            slip = self.chance.choice(self.chance.choice([written or made, made]))
            files = self.base.having([slip])
            if slip not in found and _is_python(files) and self.marks(files, [stage]).lost:
                found.append(slip)
            if len(found) == count:
                break
        return found

    def slips(self, count):
        """The first is in this stage, and the others may be in one that it builds on."""
        others = self._pool + self._beneath
        chosen = []
        for slip in self.chance.sample(self._pool, 1) + self.chance.sample(others, len(others)):
            fits = not any(map(slip.overlaps, chosen))
            if len(chosen) < count and fits and _is_python(self.base.having([*chosen, slip])):
                chosen.append(slip)
        return chosen

    def tell(self, slips, *lines):
        return "\n    ".join([self.base.name, *map(self.base.describe, slips), *map(str, lines)])

    def form(self):
        slips = self.slips(self.chance.choice([1, 1, 2, 3]))
        files = self.base.having(slips)
        if self.chance.random() < 0.2:
            files = changes.unfinished(files, self.stage, [self.chance.choice(self.stage.tasks)])
        change = self.chance.choice([changes.renamed, changes.renamed, changes.with_leftovers])
        before, after = self.marks(files), self.marks(change(files, self.stage, self.chance))
        story = self.tell(slips, change.__name__, before, after)
        yield Finding("1", before.shares == after.shares, story)

    def alone(self):
        slips = self.slips(self.chance.choice([1, 2]))
        files = self.base.having(slips)
        others = [s for s in self.base.stages if s.number < self.stage.number and not s.optional]
        other = self.chance.choice(others or [s for s in COURSE.required if s != self.stage])
        if other not in self.base.stages:
            return
        runaway = self.chance.choices(RUNAWAYS, [8, 1, 2])[0]
        hurt = self._with_code(files, other, runaway)
        if other not in COURSE.foundations(self.stage):
            files = hurt = self._with_code(
                hurt, self.stage, self.chance.choice(["pass"] * 9 + [SLOW])
            )
        alone = self.marks(hurt)
        together = self.marks(hurt, COURSE.select([other.id, self.stage.id]))
        holds = alone.shares.items() <= together.shares.items()
        yield Finding("2", holds, self.tell(slips, f"{runaway!r} in {other.id}", alone, together))

    def _with_code(self, files, stage, code):
        path = f"{stage.id}/{stage.files[-1]}"
        tree = ast.parse(files[path])
        if functions := [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]:
            self.chance.choice(functions).body[:0] = ast.parse(code).body
        return files | {path: ast.unparse(tree)}

    def several(self):
        slips = self.slips(self.chance.choice([2, 2, 3]))
        for _ in range(10):
            if frozenset(slips) in self._tried:
                slips = self.slips(self.chance.choice([2, 3]))
        if len(slips) < 2 or frozenset(slips) in self._tried:
            return
        self._tried.add(frozenset(slips))
        stages = COURSE.select(slip.stage.id for slip in slips)
        whole = self.marks(self.base.having(slips), stages)
        singles = [self.marks(self.base.having([slip]), stages) for slip in slips]
        fewer = [self.base.having(some) for some in combinations(slips, len(slips) - 1)]
        fewer = [self.marks(files, stages) for files in fewer if _is_python(files)]
        story = self.tell(slips, *singles, f"together: {whole}", *fewer[: 3 * (len(slips) - 2)])
        for credit in CREDITS:
            loss = whole.loss(credit)
            yield Finding(f"3 by {credit}", all(m.loss(credit) <= loss for m in fewer), story)
            yield Finding(f"4 by {credit}", loss <= sum(m.loss(credit) for m in singles), story)
        yield Finding("5", all(single.lost[0] in whole.lost for single in singles), story)

    def more_work(self):
        slips = self.slips(self.chance.choice([0, 1, 1, 2]))
        files, tasks = self.base.having(slips), self.stage.tasks
        left = tasks[self.chance.randrange(len(tasks)) :]
        if self.chance.random() < 0.3:
            left = self.chance.sample(tasks, len(left))
        before = self.marks(changes.unfinished(files, self.stage, left))
        after = self.marks(changes.unfinished(files, self.stage, left[1:]))
        story = self.tell(slips, f"left: {[task.id for task in left]}", before, after)
        for credit in CREDITS:
            yield Finding(f"3 by {credit}", after.loss(credit) <= before.loss(credit), story)

    def bad_import(self):
        slips = self.slips(self.chance.choice([0, 0, 1]))
        files, line = self.base.having(slips), self.chance.choice(changes.BAD_IMPORTS)
        stage = self.chance.choice([self.stage] * 6 + [*COURSE.foundations(self.stage)])
        path = f"{stage.id}/{self.chance.choice(stage.files)}"
        stages = COURSE.select([stage.id, self.stage.id])
        stopped = self.marks(changes.with_a_line(files, path, line, self.chance), stages)
        unread = self.marks(changes.with_a_line(files, path, "def (", self.chance), stages)
        story = self.tell(slips, f"{line} in {path}", stopped, unread)
        yield Finding("6", all(stopped.loss(c) <= unread.loss(c) for c in CREDITS), story)

    def pause(self):
        slips = self.slips(self.chance.choice([0, 1]))
        files = self.base.having(slips)
        if paused := changes.with_a_pause(files, self.stage, self.chance):
            before, after = self.marks(files), self.marks(paused)
            how = next(
                t.rpartition("pause_a_moment():")[2] for p, t in paused.items() if t != files[p]
            )
            holds = before.shares == after.shares and after.is_held <= before.is_held
            yield Finding("7", holds, self.tell(slips, how, before, after))


KINDS = [Round.form] * 5 + [Round.several] * 7 + [Round.more_work] * 2
KINDS += [Round.bad_import] * 3 + [Round.pause] * 2 + [Round.alone]


def _is_python(files):
    try:
        return all(compile(text, path, "exec") for path, text in files.items())
    except SyntaxError:
        return False
