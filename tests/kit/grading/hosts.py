"""Grades the corpus on every host, and lists any check on which they differ.

    python -m tests.kit.grading.hosts [EVERY]

EVERY takes only every so-manyth program. The site's tests do the same for Pyodide.
"""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

from oopdeck.engine.local import LocalGrader
from oopdeck.grader import Grader

from ..corpus.test_corpus import DESIGNS, MISTAKES
from ..support import COURSE, ROOT, copy_reference
from .pytest_outcomes import COMPARED

STARTS = ["fork", "spawn", "portable"] if sys.platform == "linux" else ["spawn"]
RECORDER = "tests.kit.grading.pytest_outcomes"


def under_pytest(code, stage):
    command = [sys.executable, "-m", "pytest", "-s", "-p", RECORDER, "-p", "no:cacheprovider"]
    command += ["--disable-plugin-autoload", "-p", "pytest_timeout", f"--code={code}", stage.suite]
    env = os.environ | {"PYTHONHASHSEED": "0"}
    run = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, encoding="utf-8")
    lines = [json.loads(line) for line in run.stderr.splitlines() if line.startswith("{")]
    return {check: facts for line in lines for check, facts in line.items()}


def differences(programs):
    with ExitStack() as stack:
        graders = {}
        for start in STARTS:
            with patch.dict(os.environ, OOPDECK_START=start):
                graders[start] = stack.enter_context(Grader(COURSE))
        graders["local"] = LocalGrader(COURSE)
        for program in programs:
            with tempfile.TemporaryDirectory() as folder:
                code = program.apply(copy_reference(Path(folder, "stages")))
                found = {"pytest": under_pytest(code, program.stage)}
                for host, grader in graders.items():
                    checks = grader.grade(code, [program.stage]).stages[0].checks
                    found[host] = {c.id: [getattr(c, key) for key in COMPARED] for c in checks}
            first = found.pop(STARTS[0])
            for host, outcomes in found.items():
                for check in first:
                    if outcomes.get(check) != first[check]:
                        both = f"{STARTS[0]}: {first[check]}\n  {host}: {outcomes.get(check)}"
                        yield f"{program}, {check}\n  {both}"


if __name__ == "__main__":
    chosen = (MISTAKES + DESIGNS)[:: int(sys.argv[1]) if sys.argv[1:] else 1]
    count = 0
    for count, difference in enumerate(differences(chosen), start=1):  # noqa: B007
        print(difference, flush=True)
    print(f"{len(chosen)} programs, {count} differences")
    sys.exit(bool(count))
