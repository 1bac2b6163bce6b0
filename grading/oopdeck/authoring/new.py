"""`oopdeck new`: a stage from a solution and its ordinary tests."""

import ast
import keyword
import re
import sys
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ..course import Course, Stage, load_course
from ..course.decoding import read_text
from ..course.outline_skeleton import definitions
from ..course.overlay import MARKS_FILE, PRIVATE, SETTINGS_FILE, files_under
from ..course.scratch import scratch_folder
from ..course.skeleton import SUPPLIED
from ..errors import OopdeckError
from . import stage_text
from .planning import Plan, PlannedTask, plan_tasks
from .verify import grading_faults

FIRST_NUMBER = 20  # which leaves room for the installed course to grow
COURSE_FOLDERS = ("grading/rubrics", "solutions", "tests/graded", PRIVATE)
SETTINGS = """\
# The numbers of the built-in stages that this course has too, such as [0, 1, 2].
# Delete the line to have them all.
built_in_stages = []
"""
HAS_TESTS = re.compile(r"(?m)^\s*(async )?def test")


@dataclass(frozen=True)
class Made:
    stage: Stage
    files: list[str]  # by their paths in the course's folder
    untested: list[str]
    in_the_tests: list[str]  # the functions whose code the public tests have too


def make_stage(name: str, folder: Path, solutions: Sequence[Path], tests: Sequence[Path]) -> Made:
    """Nothing is written until the stage has been proved, and no file is ever replaced."""
    if folder.exists() and not folder.is_dir():
        raise OopdeckError(f"{folder} is a file. Give --course the name of a folder.")
    if (folder / "solutions" / "given").is_dir() or (folder / ".oopdeck" / "state.json").is_file():
        raise OopdeckError(
            f"{folder} is a workspace or a clone, which students may get with your solution in "
            "it. Give --course a folder of its own."
        )
    solution_texts, test_texts = _read_all(solutions, tests)
    existing = _course_files(folder)
    name = _as_a_name(name)
    number = _free_number(existing, name, folder)
    stage_id = f"s{number}_{name}"
    files = {f"solutions/{stage_id}/{file}": text for file, text in solution_texts.items()}
    files |= _placed_tests(stage_id, test_texts)
    if not existing:
        files[SETTINGS_FILE] = SETTINGS

    trees = {file: ast.parse(text) for file, text in solution_texts.items()}
    title = stage_text.title_of(name, next(iter(trees.values())))
    builds_on = _stages_imported([*solution_texts.values(), *test_texts.values()])
    rubric = f"grading/rubrics/{stage_id}.toml"
    everything = [each for tree in trees.values() for each, _ in definitions(tree.body)]
    if not everything:
        raise OopdeckError("The solution defines nothing, so there is no task to set.")
    draft = Plan([PlannedTask(list(dict.fromkeys(everything)), {"*": ""})], [], [])
    files[rubric] = stage_text.rubric(number, title, list(trees), builds_on, draft)
    with _trial(folder, existing, files) as course:
        plan = plan_tasks(course, course.stage(stage_id), list(test_texts.values()))
    files[rubric] = stage_text.rubric(number, title, list(trees), builds_on, plan)
    files[f"stages/{stage_id}/README.md"] = stage_text.readme(number, title, trees, plan)
    with _trial(folder, existing, files) as course:
        stage = course.stage(stage_id)
        if faults := grading_faults(course, stage):
            raise OopdeckError(f"This would not be graded soundly: {faults[0]}")

    for path in files:
        if (folder / path).exists():
            raise OopdeckError(f"{folder / path} is there already. Move it, or use another name.")
    _write(folder, {path: text.encode("utf-8") for path, text in files.items()})
    return Made(stage, sorted(files), plan.untested, _in_the_tests(stage, trees, test_texts))


def _in_the_tests(
    stage: Stage, trees: Mapping[str, ast.Module], tests: Mapping[str, str]
) -> list[str]:
    """As when the tests compare the student's answer with a copy of the solution's."""
    public = {_code(node) for text in tests.values() for node in ast.walk(ast.parse(text))}
    asked = {name for task in stage.tasks for name in task.writes}
    defined = (each for tree in trees.values() for each in definitions(tree.body))
    return [name for name, node in defined if name in asked and _code(node) in public - {""}]


def _code(node: ast.AST) -> str:
    if not isinstance(node, ast.FunctionDef):
        return ""
    return "".join(map(ast.dump, node.body[1:] if ast.get_docstring(node) else node.body))


@contextmanager
def _trial(folder: Path, existing: Mapping[str, bytes], new: Mapping[str, str]) -> Iterator[Course]:
    """The course as it would be, in a scratch folder that no message names."""
    scratch = scratch_folder()
    _write(scratch, {**existing, **{path: text.encode("utf-8") for path, text in new.items()}})
    try:
        yield load_course(None, scratch)
    except OopdeckError as error:
        words = str(error).replace(str(scratch), str(folder))
        if "No module named" in words:
            words += "\nIf that is a file of yours, give it with --solution or --tests too."
        if "FileNotFoundError" in words:
            words += "\nA stage has no data files. A test can write one, in `tmp_path`."
        raise OopdeckError(f"{words}\nNothing was written.") from None


def _read_all(
    solutions: Sequence[Path], tests: Sequence[Path]
) -> tuple[dict[str, str], dict[str, str]]:
    """The texts of each kind, by the names that the files will have."""
    beside = [file.with_name("conftest.py") for file in tests]
    test_texts = _read([*tests, *(file for file in beside if file.is_file())])
    solution_texts = _read(solutions)
    if both := solution_texts.keys() & test_texts.keys():
        raise OopdeckError(f"{min(both)} is given as both a solution and a file of tests.")
    if not any(map(HAS_TESTS.search, test_texts.values())):
        raise OopdeckError(f"{tests[0]} has no tests: no function's name begins with `test`.")

    imported = {name for text in test_texts.values() for name in _modules_imported(text)}
    unknown = {
        name for name in imported - sys.stdlib_module_names if f"{name}.py" not in test_texts
    }
    unknown -= {"pytest", "oopdeck", "stages"}
    stem = re.escape(solutions[0].stem)  # which may be imported from a package, as a module
    is_used = re.search(rf"\b{stem}\.(?!py\b)\w", "".join(test_texts.values())) is not None
    is_named = solutions[0].stem in imported or is_used
    if len(solution_texts) == 1 == len(unknown) and not is_named:
        solution_texts = {f"{unknown.pop()}.py": solution_texts[solutions[0].name]}
    for name in solution_texts:
        stem = name.removesuffix(".py")
        if not stem.isidentifier() or keyword.iskeyword(stem) or not name.endswith(".py"):
            raise OopdeckError(f"Python cannot import a file called {name}. Name it like bank.py.")
        if name in (*SUPPLIED, "__init__.py", "conftest.py"):
            raise OopdeckError(f"The name {name} has another use in a stage. Rename that file.")
    return solution_texts, test_texts


def _read(files: Sequence[Path]) -> dict[str, str]:
    texts: dict[str, str] = {}
    for file in files:
        if not file.is_file():
            fault = "is a folder. Name each file in it" if file.is_dir() else "does not exist"
            raise OopdeckError(f"{file} {fault}.")
        text = re.sub(r"\A((?:.*\n)?)#.*coding[:=].*", r"\1#", read_text(file))  # now it is UTF-8
        try:
            compile(text, str(file), "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError) as error:
            raise OopdeckError(f"{file} is not valid Python: {error}") from None
        if texts.setdefault(file.name, text) != text:
            raise OopdeckError(f"Two different files are called {file.name}. Rename one.")
    return texts


def _modules_imported(text: str) -> set[str]:
    names: set[str] = set()
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import):
            names.update(alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            top = node.module.partition(".")[0]
            is_ours = top not in (*sys.stdlib_module_names, "oopdeck", "stages")
            names.add(node.module.rpartition(".")[2] if is_ours else top)
    return names


def _stages_imported(texts: Sequence[str]) -> list[str]:
    pattern = r"(?m)^\s*from (?:\.\.|stages\.)(s\d+_\w+)"
    return sorted(set(re.findall(pattern, "\n".join(texts))))


def _placed_tests(stage_id: str, texts: Mapping[str, str]) -> dict[str, str]:
    """The first file of tests is the stage's suite. The others keep their names, in its folder."""
    with_tests = [name for name, text in texts.items() if HAS_TESTS.search(text)]
    imported = {f"{name}.py" for text in texts.values() for name in _modules_imported(text)}
    first = next((name for name in with_tests if name not in imported), with_tests[0])
    files = {f"tests/graded/{stage_id}/{name}": text for name, text in texts.items()}
    files[f"tests/graded/test_{stage_id}.py"] = files.pop(f"tests/graded/{stage_id}/{first}")
    return files


def _course_files(folder: Path) -> dict[str, bytes]:
    files = {name: folder / name for name in (MARKS_FILE, SETTINGS_FILE)}
    for part in COURSE_FOLDERS:
        files |= files_under(folder, part)
    return {path: file.read_bytes() for path, file in files.items() if file.is_file()}


def _as_a_name(typed: str) -> str:
    letters = unicodedata.normalize("NFKD", typed).encode("ascii", "ignore").decode().lower()
    name = "_".join(re.findall("[a-z0-9]+", letters.removesuffix(".py")))[:60]
    if not name or name.isdigit():
        raise OopdeckError(
            f"A stage's name needs some of the letters a to z, and {typed!r} has none."
        )
    return name


def _free_number(existing: Mapping[str, bytes], name: str, folder: Path) -> int:
    numbers = [FIRST_NUMBER - 1]
    for path in existing:
        if found := re.fullmatch(r"grading/rubrics/s(\d+)_(\w+)\.toml", path):
            numbers.append(int(found[1]))
            if found[2] == name:
                raise OopdeckError(
                    f"{folder} has a stage called {name} already. To change it, edit its files "
                    f"there. To make it again, delete all that is named s{found[1]}_{name} first."
                )
    return max(numbers) + 1


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
