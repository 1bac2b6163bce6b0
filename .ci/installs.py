"""Installs the project as its users do, outside the checkout, and uses it.

A built wheel goes on the oldest and the newest Python here, from 3.10 up; the git URL on this one.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
STRAYS = "tests", "stages", "solutions", "grading", "graded"


def run(*command: object, cwd: Path = ROOT, exit_code: int = 0) -> str:
    words = list(map(str, command))
    done = subprocess.run(words, cwd=cwd, input="", capture_output=True, encoding="utf-8")
    if done.returncode != exit_code:
        sys.exit(f"{' '.join(words)} exited with {done.returncode}\n{done.stdout}\n{done.stderr}")
    return done.stdout


def require(holds: object, claim: str) -> None:
    if not holds:
        sys.exit(f"Not so: {claim}")


def pythons() -> list[str]:
    """One of each version, the oldest first."""
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    on_path = (shutil.which(f"python3.{minor}") for minor in range(10, 30))
    found = {}
    for python in [*map(str, pyenv.glob("versions/3.*/bin/python")), *on_path, sys.executable]:
        if python:
            command = [python, "-c", "import sys, ensurepip; print(sys.version_info[1])"]
            minor = subprocess.run(command, capture_output=True, encoding="utf-8").stdout.strip()
            if minor and int(minor) >= 10:
                found[int(minor)] = python
    return [found[minor] for minor in sorted(found)]


def install_and_use(python: str, source: object, folder: Path) -> None:
    run(python, "-m", "venv", folder / "venv")
    installed, oopdeck = folder / "venv/bin/python", folder / "venv/bin/oopdeck"
    run(installed, "-m", "pip", "install", "--quiet", source)
    for name in STRAYS:
        run(installed, "-c", f"import {name}", cwd=folder, exit_code=1)

    workspace = folder / "my course"
    run(oopdeck, "init", workspace, cwd=folder)
    untouched = json.loads(run(oopdeck, "check", "--all", "--json", cwd=workspace, exit_code=1))
    require((untouched["score"], untouched["max_score"]) == (0, 100), "a skeleton scores 0/100")
    require("Task 1." in run(oopdeck, "play", "1", cwd=workspace), "play names the task to do")
    require("A♠" in run(oopdeck, "play", "1", "--reference", cwd=folder), "the reference plays")
    shutil.copytree(ROOT / "solutions", workspace / "stages", dirs_exist_ok=True)
    run(oopdeck, "check", "--all", cwd=workspace)
    summary = run(installed, "-m", "pytest", "-q", cwd=workspace).splitlines()[-1]
    print(f"{run(installed, '-V').strip()}, from {Path(str(source)).name}: {summary}", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        run(sys.executable, "-m", "build", "--outdir", scratch)  # the wheel is built from the sdist
        wheel = next(Path(scratch).glob("*.whl"))
        versions = pythons()
        trials = [(python, wheel) for python in dict.fromkeys([versions[0], versions[-1]])]
        for number, (python, source) in enumerate(
            [*trials, (sys.executable, f"git+{ROOT.as_uri()}")]
        ):
            install_and_use(python, source, Path(scratch, str(number)))


if __name__ == "__main__":
    main()
