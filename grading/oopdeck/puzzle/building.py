"""Makes the puzzle for one task, where the student's code can be run."""

import re
from collections.abc import Callable, Iterator
from random import Random

from ..course import Stage, Task
from ..engine.job import Guarded, Job
from ..engine.suites import Case
from .blocks import Block, Line, definitions, read_block
from .fitting import Fitted, blocks_of, fit
from .judging import Judge
from .keeping import nearest_right_version, one_step_from, positions_kept, variants
from .model import Part, Placed, Puzzle
from .renaming import attribute_mappings, likeness, with_attributes, with_their_variables

MOST_WRONG_LINES, MOST_TRIES_AT_THEM = 2, 8
MOST_FUNCTIONS_TO_MEND = 5
LONGEST_PART = 30
SLIPS = (
    (r"^return (?=.*\()", ""),
    (r"\bself\.", ""),
    (r"(?<=\w)\(\)", ""),
    (r"\bself\._(?=[a-z])", "self."),
)
ON_ITS_OWN = (
    "These lines are checked in the course's version of the rest of this stage, because they do "
    "not pass in yours yet. In your file they may need another task, or other names."
)
ALL_RIGHT = "Your own lines for this task are right, so the puzzle is made from them."


def build(
    task: Task,
    reference: dict[str, str],
    seed: int,
    keeps_the_attempt: bool,
    job: Job,
    cases: list[Case],
    guarded: Guarded,
) -> dict[str, object]:
    """Empty if the task has no lines to arrange."""
    judge, stage = Judge(task.id, cases, guarded), job.stage
    theirs = {m: job.sources[m].text if m in job.sources else "" for m in reference}
    fitted, note = None, ""
    if keeps_the_attempt and not judge.passes(theirs):
        fitted = _mended_in_one_line(stage, task, reference, theirs, judge)
    if fitted is None:
        fittings = _fittings(stage, task, reference, theirs)
        fitted, note = next((each for each in fittings if judge.passes(each[0].texts)), (None, ""))
    elif not {fitted.blocks[0].name, fitted.blocks[0].name.partition(".")[0]} & set(task.writes):
        note = f"The checks of this task pass after a change to {fitted.blocks[0].name}."
    if fitted is None:
        return {}

    def passes(block: Block) -> bool:
        return judge.passes(fitted.with_block(block))

    attempts = {b.name: read_block(b.module, theirs[b.module], b.name) for b in fitted.blocks}
    for block in fitted.blocks:
        if (attempt := attempts[block.name]) and keeps_the_attempt:
            fitted.put(nearest_right_version(block, attempt, passes))
    needed = _still_needed(fitted.blocks, task) or fitted.blocks
    to_write = [block for block in needed if block != attempts[block.name]]
    if not to_write:
        attempts, note = {}, f"{ALL_RIGHT} {note}".strip()
    chance = Random(f"{task.id} {seed}")
    parts, additions = [], []
    for block in to_write or needed:
        if 0 < len(block.body) <= LONGEST_PART:
            parts.append(_part(block, attempts.get(block.name), passes, chance))
        elif block.body:
            return {}
        elif to_write:
            additions.append(f"The first lines of {block.name}:\n\n{_indented(block.header)}")
    words = set(re.findall(r"\w+", "\n".join(block.text for block in needed)))
    for name, addition in reversed(fitted.additions.items()):  # each comes after those it uses
        if name in words and addition not in additions:
            additions.insert(0, addition)
            words |= set(re.findall(r"\w+", addition))
    if not parts:
        return {}
    return Puzzle(stage.id, task.id, parts, additions, note, fitted.texts, False).to_json()


def _mended_in_one_line(
    stage: Stage, task: Task, reference: dict[str, str], theirs: dict[str, str], judge: Judge
) -> Fitted | None:
    """Their own program, if one step puts it right. That may be in another method of the class."""
    names = next(attribute_mappings(reference, theirs, "\n".join(reference.values())))
    owners = {name.partition(".")[0] for name in task.writes}
    attempts = [
        block
        for module, text in theirs.items()
        for name in definitions(text)
        if name.partition(".")[0] in owners and (block := read_block(module, text, name))
    ]
    if any(block.name in task.writes and not block.body for block in attempts):
        return None
    attempts.sort(key=lambda block: block.name not in task.writes)
    for attempt in [each for each in attempts if each.body][:MOST_FUNCTIONS_TO_MEND]:
        text = with_attributes(reference[attempt.module], names)
        right = read_block(attempt.module, text, attempt.name)
        lines = with_their_variables(right, attempt).body if right else ()
        for body in one_step_from(attempt, lines):
            fitted = Fitted(theirs, [attempt], {})
            fitted.put(attempt._replace(body=body))
            if judge.passes(fitted.texts) and not judge.breaks_another_task(fitted.texts, theirs):
                return fitted
    return None


def _indented(text: str) -> str:
    return "\n".join(f"    {row}" for row in text.split("\n"))


def _fittings(
    stage: Stage, task: Task, reference: dict[str, str], theirs: dict[str, str]
) -> Iterator[tuple[Fitted, str]]:
    """Programs that may pass, those with the most of the student's own first, each with a note."""
    blocks = blocks_of(stage, task, reference)
    if not blocks or _needs_the_rest_of_its_design(stage, blocks, reference, theirs):
        return
    own = [read_block(block.module, theirs[block.module], block.name) for block in blocks]
    yield Fitted(theirs, [block for block in own if block], {}), ""
    mappings = list(attribute_mappings(reference, theirs, "\n".join(b.text for b in blocks)))
    for is_in_their_program in (True, False):
        for names in mappings:
            renamed = {module: with_attributes(text, names) for module, text in reference.items()}
            plain = blocks_of(stage, task, renamed)
            named = list(map(with_their_variables, plain, own))
            for each in map(list, dict.fromkeys([tuple(named), tuple(plain)])):
                if is_in_their_program:
                    yield fit(each, renamed, theirs), ""
                else:
                    yield fit(each, renamed, renamed), ON_ITS_OWN


def _needs_the_rest_of_its_design(
    stage: Stage, blocks: list[Block], reference: dict[str, str], theirs: dict[str, str]
) -> bool:
    """Whether the lines use a class or a function that only the reference has any need of."""
    expected = {name.partition(".")[0] for task in stage.tasks for name in task.writes}
    expected |= {block.name for block in blocks}
    for block in blocks:
        used = set(re.findall(r"\w+", block.text)) & definitions(reference[block.module]).keys()
        if any(name not in theirs[block.module] for name in used - expected):
            return True
    return False


def _still_needed(blocks: list[Block], task: Task) -> list[Block]:
    """Without the reference's helpers that the student's own lines do not call."""
    needed = [
        b for b in blocks if not re.search(r"(^|\.)_[^_]\w*$", b.name) or b.name in task.writes
    ]
    for block in needed:  # which grows
        words = re.findall(r"\w+", block.text)
        needed += [b for b in blocks if b not in needed and b.name.rpartition(".")[2] in words]
    return [block for block in blocks if block in needed]


def _part(
    block: Block, attempt: Block | None, passes: Callable[[Block], bool], chance: Random
) -> Part:
    theirs = attempt.body if attempt else ()
    kept = positions_kept(block.body, theirs)
    if len(kept) == len(block.body):  # a line too many or the header was wrong, so ask for all
        kept = []
    wrong: list[str] = []
    right = {line.code for line in block.body}
    candidates = [c for c in _wrong_lines(block, theirs, kept, chance) if c[1].code not in right]
    for position, line in candidates[:MOST_TRIES_AT_THEM]:
        body = (*block.body[:position], line, *block.body[position + 1 :])
        if len(wrong) < MOST_WRONG_LINES and line.text not in wrong:
            if not passes(block._replace(body=body)):
                wrong.append(line.text)
    texts = [*(line.text for line in block.body), *wrong]
    order = list(range(len(texts)))
    while len(order) > 1 and order == sorted(order):
        chance.shuffle(order)
    solution = [Placed(order.index(n), line.depth) for n, line in enumerate(block.body)]
    pieces = [texts[n] for n in order]
    return Part(
        block.module, block.name, block.header, pieces, [solution[n] for n in kept], solution
    )


def _wrong_lines(
    block: Block, theirs: tuple[Line, ...], kept: list[int], chance: Random
) -> Iterator[tuple[int, Line]]:
    """Each with the position of the line that it could be taken for. One of their own is first."""
    body = block.body
    wanted = [position for position in range(len(body)) if position not in kept]
    dropped = [line for line in theirs if line.code not in {each.code for each in body}]
    pairs = [(position, line) for position in wanted for line in dropped]
    pairs.sort(key=lambda pair: -likeness(body[pair[0]].code, pair[1].code))
    for position, line in pairs[:1]:
        if line.text.endswith(":") == body[position].text.endswith(":"):
            yield position, Line(body[position].depth, line.text)
    slips = list(variants(block))
    for position, (depth, text) in enumerate(body):
        slips += [(position, Line(depth, re.sub(old, new, text, count=1))) for old, new in SLIPS]
    chance.shuffle(slips)
    yield from sorted(slips, key=lambda slip: slip[0] in kept)
