"""Installs the project as its users do, outside the checkout, and uses it.

A built wheel goes on the oldest Python here, from 3.10 up, with the lowest version of each package
that pyproject.toml allows; and on the newest, with the newest. The git URL goes on this one.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import tomli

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


def lowest_versions() -> list[str]:
    project = tomli.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [requirement.replace(">=", "==", 1) for requirement in project["dependencies"]]


def install_and_use(python: str, source: object, pins: list[str], folder: Path) -> None:
    run(python, "-m", "venv", folder / "venv")
    installed, oopdeck = folder / "venv/bin/python", folder / "venv/bin/oopdeck"
    run(installed, "-m", "pip", "install", "--quiet", source, *pins)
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
    require("trace" in run(oopdeck, "--help", cwd=folder), "the help lists the commands")
    run(oopdeck, "sample-class", "class", "--students=6", cwd=folder)
    download, roster = "class/submissions.zip", "class/roster.csv"
    run(oopdeck, "grade", download, "--out=class/graded", f"--roster={roster}", cwd=folder)
    require((folder / "class/graded/import.csv").is_file(), "a class is graded")
    summary = run(installed, "-m", "pytest", "-q", cwd=workspace).splitlines()[-1]
    origin = Path(str(source)).name + " with the lowest versions" * bool(pins)
    print(f"{run(installed, '-V').strip()}, from {origin}: {summary}", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        run(sys.executable, "-m", "build", "--outdir", scratch)  # the wheel is built from the sdist
        wheel = next(Path(scratch).glob("*.whl"))
        versions = pythons()
        trials = [
            (versions[0], wheel, lowest_versions()),
            (versions[-1], wheel, []),
            (sys.executable, f"git+{ROOT.as_uri()}", []),
        ]
        for number, trial in enumerate(trials):
            install_and_use(*trial, Path(scratch, str(number)))


if __name__ == "__main__":
    main()
