"""Turns the TypeScript in web/ into the site's scripts. This is all that needs Node.js."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from ..course.catalogue import PACKAGE
from ..errors import OopdeckError

OLDEST_NODE = 20
SOURCES = "*.mjs", "*.json"
HOW_TO_INSTALL = (
    f"Install Node.js {OLDEST_NODE} or newer, with npm, from https://nodejs.org or your system's "
    "packages, and run this again. Only this build needs it: the site's visitors do not."
)


def bundle(web: Path) -> dict[str, bytes]:
    """Every file that web/build.mjs makes, by its name."""
    node = _program("node")
    version = _run([node, "--version"], web, "Node.js does not start.").strip()
    if int(re.sub(r"\D*(\d*).*", r"0\1", version)) < OLDEST_NODE:
        raise OopdeckError(f"This Node.js, {version}, is too old. {HOW_TO_INSTALL}")
    with tempfile.TemporaryDirectory(prefix="oopdeck-", ignore_cleanup_errors=True) as scratch:
        out = Path(scratch, "out")
        if not _has_its_packages(web):
            web = _installed_copy(web, Path(scratch, "web"))
        _run([node, "build.mjs", str(out), str(PACKAGE)], web, "The site could not be built.")
        return {file.name: file.read_bytes() for file in sorted(out.iterdir())}


def _has_its_packages(web: Path) -> bool:
    """True in a clone where `npm ci` has been run."""
    try:
        wanted = json.loads((web / "package.json").read_bytes())["dependencies"]
        return all(
            json.loads((web / "node_modules" / name / "package.json").read_bytes())["version"]
            == pin
            for name, pin in wanted.items()
        )
    except FileNotFoundError:
        return False


def _installed_copy(web: Path, copy: Path) -> Path:
    """An installed package may not be written to, so npm works on a copy."""
    npm = _program("npm")
    shutil.copytree(web / "src", copy / "src")
    for pattern in SOURCES:
        for file in web.glob(pattern):
            shutil.copyfile(file, copy / file.name)
    print("Fetching the site's packages with npm…", file=sys.stderr, flush=True)
    _run(
        [npm, "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"],
        copy,
        "npm could not fetch the site's packages. See that this computer is online.",
    )
    return copy


def _program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise OopdeckError(f"Building the site needs `{name}`, and there is none. {HOW_TO_INSTALL}")


def _run(command: list[str], folder: Path, complaint: str) -> str:
    done = subprocess.run(
        command, cwd=folder, input="", capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        lines = (done.stderr or done.stdout).strip().splitlines()
        last_lines = [line[:200] for line in lines[-15:]]  # Node quotes a whole minified file
        raise OopdeckError("\n  ".join([f"{complaint} It said:", *last_lines]))
    return done.stdout
