"""Makes questions on a solution, and has plain Python answer them in another process."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
SOLUTIONS = ROOT / "tests" / "data" / "solutions"


def lay_out(solution, folder):
    """A workspace's `stages`, with this solution in it."""
    code = folder / "stages"
    shutil.copytree(solution, code, ignore=shutil.ignore_patterns("__pycache__", "*.starter"))
    shutil.copytree(ROOT / "solutions" / "given", code / "given", dirs_exist_ok=True)
    return code


def disagreements(questions, code, hash_seed=0):
    """Each question whose answer plain Python does not give, with what it gives."""
    answers = subprocess.run(
        [sys.executable, "-B", Path(__file__).with_name("plain_python.py"), code.parent],
        input=json.dumps([question.to_json() for question in questions]),
        env=os.environ | {"PYTHONHASHSEED": str(hash_seed)},
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    ).stdout
    pairs = zip(questions, json.loads(answers), strict=True)
    return [(question, answer) for question, answer in pairs if not _agrees(question, answer)]


def _agrees(question, answer):
    choices = dict(question.lettered)
    if question.form == "value":
        return answer == question.answer
    if question.form == "line":
        return answer in [f"line {line}" for line in [question.answer, *question.also_right]]
    if question.kind == "identity":
        return choices[question.answer].startswith(answer)
    return answer == " | ".join(choices[letter] for letter in question.answer.split())
