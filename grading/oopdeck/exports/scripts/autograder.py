"""Classroom 50 runs this in a student's checkout. The grader itself is in grader.zip."""

import json
import os
import subprocess
import sys
import tempfile
import traceback
import zipfile
from datetime import datetime, timezone
from importlib import import_module
from pathlib import Path
from typing import Any

FAULT = "The grader itself failed, so this is not your grade. Please tell your instructor."


def grade(bundle: Path) -> Any:
    with zipfile.ZipFile(Path(__file__).with_name("grader.zip")) as archive:
        archive.extractall(bundle)
    install = "-m pip install --quiet --target site-packages --requirement requirements.txt"
    subprocess.run([sys.executable, *install.split()], cwd=bundle, check=True)
    sys.path[:0] = [str(bundle), str(bundle / "site-packages")]
    return import_module("oopdeck.exports.classroom50").run(bundle, Path.cwd())


def write(name: str, text: str) -> None:
    Path(name).unlink(missing_ok=True)  # a student may have committed one, or a link
    Path(name).write_bytes(text.encode("utf-8", "replace"))


def write_result(tests: list[dict[str, Any]], page: str) -> None:
    setting = os.environ.get
    result = {
        "schema": "classroom50/result/v1",
        "classroom": setting("CLASSROOM", ""),
        "assignment": setting("ASSIGNMENT", ""),
        "assignment_type": setting("ASSIGNMENT_TYPE") or "individual",
        "owner": setting("OWNER") or setting("USERNAME", ""),
        "submission": setting("SUBMISSION_TAG", ""),
        "commit": setting("COMMIT_URL", ""),
        "release": setting("RELEASE_URL") or setting("COMMIT_URL", ""),
        "review": setting("REVIEW_URL") or setting("COMMIT_URL", ""),
        "datetime": datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "score": sum(test["score"] for test in tests),
        "max-score": sum(test["max-score"] for test in tests),
        "tests": tests,
    }
    write("result.json", json.dumps(result, indent=1))
    write("release-body.md", page)


def main() -> None:
    # Written first, so that there is a result however the grader ends.
    write_result([{"test-name": FAULT, "passed": False, "score": 0, "max-score": 0}], FAULT)
    try:
        with tempfile.TemporaryDirectory() as bundle:
            write_result(*grade(Path(bundle)))
    except Exception:
        # The exit code stays 0: after any other, Classroom 50 puts a bare 0/0 in place of FAULT.
        traceback.print_exc()
        print(f"::error::{FAULT}")


if __name__ == "__main__":
    main()
