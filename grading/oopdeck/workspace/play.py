"""`oopdeck play`."""

import json
import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from ..course import Course, Stage
from ..course.skeleton import RUN_BUTTON
from ..errors import OopdeckError
from .borrow import borrowed_stages

STAND_INS = "OOPDECK_STAND_INS"  # read by given/package.py


def play_stage(
    code: Path, stage: Stage, arguments: Sequence[str], stand_ins: Mapping[str, Path] | None = None
) -> int:
    """Run the stage's play.py from `code`. `stand_ins` gives other folders for some stages."""
    if not stage.has_game:
        raise OopdeckError(
            f"Stage {stage.number} has no game. To try your code: oopdeck try {stage.number}"
        )
    script = code / stage.id / "play.py"
    for needed in (script, code / "given" / "launch.py"):
        if not needed.is_file():
            raise OopdeckError(f"{needed} is missing. `oopdeck update` brings it back.")
    folders = json.dumps({name: str(folder) for name, folder in (stand_ins or {}).items()})
    command = [sys.executable, "-B", str(script), *arguments]
    environment = os.environ | {STAND_INS: folders}
    if stand_ins and not script.with_name(RUN_BUTTON).is_file():  # which the stand-ins import
        environment["PYTHONPATH"] = str(next(iter(stand_ins.values())))
    with subprocess.Popen(command, env=environment) as game:
        while True:
            try:
                return game.wait()
            except KeyboardInterrupt:
                continue  # the game has had it too, and says goodbye


def play_in_workspace(
    course: Course, workspace: Path, stage: Stage, arguments: Sequence[str]
) -> int:
    """Play on the student's code, with the reference standing in for what they have borrowed."""
    borrowed = borrowed_stages(course, workspace)
    lent = [each for each in course.with_foundations([stage]) if each.id in borrowed]
    if lent:
        print(
            f"Borrowed: this game uses the reference's {', '.join(s.id for s in lent)}, which is "
            "the course's finished version, in place of yours.\n"
            f"To use yours: oopdeck borrow {lent[-1].number} --undo",
            file=sys.stderr,
        )
    stand_ins = {each.id: each.solution for each in lent}
    if lent:  # they need today's supplied code, and the workspace's may be older
        stand_ins["given"] = course.solutions / "given"
    return play_stage(workspace / "stages", stage, arguments, stand_ins)
