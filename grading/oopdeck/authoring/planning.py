"""Divides a solution into tasks, by which of its functions each test runs."""

import ast
import inspect
import re
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from types import CodeType, FrameType
from typing import Any

from ..checks.showing import show_error
from ..checks.signals import Blocked, Mismatch, Missing
from ..course import Course, Stage
from ..course.outline_skeleton import definitions, names_of
from ..engine.history import History
from ..engine.sandbox.context import Context
from ..errors import OopdeckError
from ..submission import Source, read_given, read_reference

Function = ast.FunctionDef | ast.AsyncFunctionDef
NO_CODE = ("pass", "...", "raise NotImplementedError")
MOST_FAILURES = 5
SIMPLE_CALLS = {"range", "frozenset", "auto", "enum.auto", "object", "namedtuple", "field"}


@dataclass
class Usage:
    """What one test does with the solution, over all its cases."""

    title: str
    mentions: set[str]  # the names in the test's own code
    ran: set[str] = field(default_factory=set)
    called: set[str] = field(default_factory=set)  # by the test itself, and not by the solution


@dataclass
class PlannedTask:
    writes: list[str]
    tests: dict[str, str] = field(default_factory=dict)  # each one's title, by its name


@dataclass
class Plan:
    tasks: list[PlannedTask]
    supplied: list[str]
    untested: list[str]  # documented, and run by no test


def plan_tasks(course: Course, stage: Stage, test_texts: list[str]) -> Plan:
    """Raises OopdeckError unless the solution passes every test."""
    trees = [ast.parse(source.text) for source in read_reference(course, stage).values()]
    defined = {name: node for tree in trees for name, node in definitions(tree.body)}
    usages = _run_tests(course, stage)
    mentioned = {name for text in test_texts for name in _names_in(ast.parse(text))}
    patched = _patched(stage, test_texts)
    mentioned |= patched
    ran = {name for usage in usages.values() for name in usage.ran}
    called = {name for usage in usages.values() for name in usage.called}

    functions = [name for name, node in defined.items() if isinstance(node, Function)]
    documented = [name for name in functions if _is_documented(name, defined[name])]
    asked = [
        name
        for name in functions
        if name in called
        or name in patched
        or (name in ran and name in documented)
        or (name in ran and set(name.split(".")) <= mentioned and not name.endswith("__"))
    ]
    for name in functions:  # such as the constructor of an exception that the solution raises
        owner = name.rpartition(".")[0]
        if (
            name in ran
            and name.endswith("__")
            and owner in mentioned
            and not _has_any(owner, asked)
        ):
            asked.append(name)
    supplied: list[str] = []
    for name, node in defined.items():
        is_at_the_top = "." not in name and not isinstance(node, Function)
        if is_at_the_top and name in mentioned and not _has_any(name, asked):
            if _is_only_a_name(node):
                supplied.append(name)
            elif _extends(node, "Enum|Flag"):  # with methods, which are the students' to design
                supplied += [n for n, part in definitions([node]) if _is_a_member(part)]
            elif _extends(node, "Error|Exception"):
                supplied.append(f"{name}.__doc__")
            else:
                asked.append(name)
    for name, node in defined.items():
        owner, _, last = name.rpartition(".")
        if owner and not {owner, name} & {*asked, *supplied}:
            is_named = (
                last in mentioned and not isinstance(node, Function) and _is_only_a_name(node)
            )
            is_part = is_named or _is_a_field(node, defined[owner])
            if _is_abstract(node) or (is_part and _has_any(owner, asked)):
                supplied.append(name)
    supplied += _imports_that_tests_reach(stage, trees, test_texts)
    if not asked:
        raise OopdeckError("The tests call nothing in the solution, so there is no task to set.")

    in_order = [name for name in defined if name in asked]
    variables = set(in_order) - set(functions)
    needs = {
        test: (usage.ran & set(in_order)) | (usage.mentions & variables)
        for test, usage in usages.items()
    }
    untested = [name for name in documented if name not in ran and name not in supplied]
    return Plan(_in_tasks(in_order, needs, usages), supplied, untested)


def _in_tasks(
    names: list[str], needs: Mapping[str, set[str]], usages: Mapping[str, Usage]
) -> list[PlannedTask]:
    """Each task is the least that makes the file's next test pass, or an easier one like it.

    So no test needs a later task's code. A test that only waits for an error does not set the
    size of a task, since it says little about whether the code works.
    """
    tasks: list[PlannedTask] = []
    written: set[str] = set()
    waiting = list(needs)
    while new := {test: needs[test] - written for test in waiting if needs[test] - written}:
        working = [
            each for test, each in new.items() if "expect_error" not in usages[test].mentions
        ]
        first = (working or list(new.values()))[0]
        least = min((each for each in [first, *working] if each <= first), key=len)
        written |= least
        done = [test for test in waiting if needs[test] <= written]
        waiting = [test for test in waiting if test not in done]
        writes = [name for name in names if name in least]
        writes.sort(key=lambda name: name.endswith(".__init__"))  # a failure points at the first
        tasks.append(PlannedTask(writes, {test: usages[test].title for test in done}))
    if not tasks:
        return [PlannedTask(names, {test: usage.title for test, usage in usages.items()})]
    tasks[-1].writes += [name for name in names if name not in written]
    return tasks


def _run_tests(course: Course, stage: Stage) -> dict[str, Usage]:
    sources: dict[str, Source] = {}
    for each in course.with_foundations([stage]):
        sources |= read_reference(course, each)
    places = {}
    for module in stage.modules:
        for name, node in _functions(ast.parse(sources[module].text)):
            first = min(part.lineno for part in [node, *node.decorator_list])
            places[sources[module].filename, first] = name
    usages: dict[str, Usage] = {}
    failures: dict[str, str] = {}
    with Context(course, read_given(course)) as context:
        for check, run in context.suites.plain_cases(stage) or []:
            listed = vars(run)["listed"]
            name, code = listed.name, inspect.unwrap(listed.test.function).__code__
            usage = usages.setdefault(name, Usage(listed.title, _names_in_code(code)))
            context.guard.history = History()
            context.loader.use(sources)
            error = context.run(partial(_import, context, stage))
            error = error or context.run(partial(_follow, run, places, usage), check.seconds)
            if isinstance(error, Blocked):
                raise OopdeckError(_cannot_run(error))
            if error is not None:
                failures.setdefault(name, _in_words(error))
    if failures:
        lines = [f"  {name}: {words}" for name, words in failures.items()]
        raise OopdeckError(
            f"The solution fails {len(failures)} of the {len(usages)} tests. Each test is run by "
            "itself, so it cannot rely on an earlier one.\n" + "\n".join(lines[:MOST_FAILURES])
        )
    return usages


def _import(context: Context, stage: Stage) -> None:
    for module in stage.modules:
        context.module(module)


def _follow(run: Callable[[], object], places: Mapping[tuple[str, int], str], usage: Usage) -> None:
    files = {filename for filename, _ in places}

    def on_event(frame: FrameType, event: str, _: Any) -> None:
        name = places.get((frame.f_code.co_filename, frame.f_code.co_firstlineno))
        if event == "call" and name:
            usage.ran.add(name)
            caller = frame.f_back
            while caller and caller.f_code.co_filename not in files:
                caller = caller.f_back
            if caller is None:
                usage.called.add(name)

    sys.setprofile(on_event)
    try:
        run()
    finally:
        sys.setprofile(None)


def _cannot_run(error: Blocked) -> str:
    return (
        f"The solution cannot be loaded, at {error.problem.where}: {error.problem.message}\n"
        "It may import only the standard library and the files given with --solution."
    )


def _in_words(error: BaseException) -> str:
    if isinstance(error, Missing):
        return f"{error.module.partition('.')[2]}.py has no {error.name}"
    return str(error) if isinstance(error, Mismatch) else show_error(error)


def _functions(tree: ast.Module) -> list[tuple[str, Function]]:
    return [(name, node) for name, node in definitions(tree.body) if isinstance(node, Function)]


def _names_in(tree: ast.AST) -> set[str]:
    words = (getattr(node, key, None) for node in ast.walk(tree) for key in ("id", "attr"))
    imported = (node.name for node in ast.walk(tree) if isinstance(node, ast.alias))
    return {word for word in [*words, *imported] if word}


def _names_in_code(code: CodeType) -> set[str]:
    inner = (_names_in_code(each) for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*inner)


def _is_documented(name: str, node: Any) -> bool:
    """A public function with a docstring is part of what is asked for. Any other is a helper."""
    return bool(ast.get_docstring(node)) and not re.search(r"(^|\.)_[^_]", name)


def _has_any(cls: str, names: list[str]) -> bool:
    return any(name.startswith(f"{cls}.") for name in names)


def _is_a_field(node: ast.stmt, owner: Any) -> bool:
    """Of a dataclass, a named tuple or an enum, which has no constructor to say what it holds."""
    header = " ".join(map(ast.unparse, [*owner.decorator_list, *owner.bases]))
    is_public = not any(name.startswith("_") for name in names_of(node))
    is_listed = bool(re.search("dataclass|NamedTuple|Enum|Flag", header))
    return is_listed and is_public and isinstance(node, ast.Assign | ast.AnnAssign)


def _extends(node: ast.stmt, pattern: str) -> bool:
    return bool(re.search(pattern, " ".join(map(ast.unparse, getattr(node, "bases", [])))))


def _is_a_member(node: ast.stmt) -> bool:
    return isinstance(node, ast.Assign) and not names_of(node)[0].startswith("_")


def _is_abstract(node: ast.stmt) -> bool:
    if not isinstance(node, Function):
        return False
    return _is_empty(node) and any("abstract" in ast.unparse(each) for each in node.decorator_list)


def _is_empty(node: ast.ClassDef | Function) -> bool:
    body = node.body[1:] if ast.get_docstring(node) else node.body
    return all(ast.unparse(part).partition("(")[0] in NO_CODE for part in body)


def _is_only_a_name(node: ast.stmt) -> bool:
    """An exception, an enum or a constant: what tests need in order to say what they expect."""
    if isinstance(node, ast.ClassDef):
        has_code = any(isinstance(part, Function | ast.Lambda) for part in ast.walk(node))
        return _is_empty(node) or (_extends(node, "Error|Exception|Enum|Flag") and not has_code)
    if not all(name.isupper() for name in names_of(node)):
        return False
    calls = (ast.unparse(part.func) for part in ast.walk(node) if isinstance(part, ast.Call))
    has_code = any(isinstance(part, ast.Lambda | ast.comprehension) for part in ast.walk(node))
    return set(calls) <= SIMPLE_CALLS and not has_code


def _patched(stage: Stage, texts: list[str]) -> set[str]:
    """What a test replaces by its name, as in `patch("bank.fetch")`, and so must be there."""
    stems = "|".join(name.removesuffix(".py") for name in stage.files)
    pattern = rf"""(?:patch|object|setattr)\(\s*['"]?(?:{stems})(?:\.|, *['"])(\w+)['"]"""
    return set(re.findall(pattern, "\n".join(texts)))


def _imports_that_tests_reach(stage: Stage, trees: list[ast.Module], texts: list[str]) -> list[str]:
    """Such as `random`, for a test that patches "dice.random.randint"."""
    stems = "|".join(name.removesuffix(".py") for name in stage.files)
    reached = set(re.findall(rf"\b(?:{stems})(?:\.|, ['\"])(\w+)", "\n".join(texts)))
    imports = (n for tree in trees for n in tree.body if isinstance(n, ast.Import | ast.ImportFrom))
    return list(dict.fromkeys(name for n in imports for name in names_of(n) if name in reached))
