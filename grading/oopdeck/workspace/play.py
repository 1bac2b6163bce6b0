"""`oopdeck play`."""

import json
import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from ..course import Stage
from ..errors import OopdeckError

STAND_INS = "OOPDECK_STAND_INS"  # read by given/launch.py


def play_stage(
    code: Path, stage: Stage, arguments: Sequence[str], stand_ins: Mapping[str, Path] | None = None
) -> int:
    """Run the stage's play.py from `code`. `stand_ins` gives other folders for some stages."""
    script = code / stage.id / "play.py"
    for needed in (script, code / "given" / "launch.py"):
        if not needed.is_file():
            raise OopdeckError(f"{needed} is missing. `oopdeck update` brings it back.")
    folders = json.dumps({name: str(folder) for name, folder in (stand_ins or {}).items()})
    command = [sys.executable, "-B", str(script), *arguments]
    with subprocess.Popen(command, env=os.environ | {STAND_INS: folders}) as game:
        while True:
            try:
                return game.wait()
            except KeyboardInterrupt:
                continue  # the game has had it too, and says goodbye
