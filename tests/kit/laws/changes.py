"""Changes to a program that should leave its mark alone, and ways to leave work unfinished."""

import ast
import random as random_module
import re
import time
from collections import deque
from functools import cache

from oopdeck.course.skeleton import render

from ..grading.waits import PAUSES
from ..support import COURSE

BAD_IMPORTS = [
    "import colorama",
    "import Time",
    "from dice import Dice",
    "from given.console import Console",
    "from .nowhere import thing",
    "from random import shufle",
    "from ..given.console import console",
]
NAMES_OF_PYTHON = {
    n for each in (list, str, dict, set, deque, time, random_module) for n in dir(each)
}


def renamed(files, stage, chance):
    """The student's own attributes and helpers get other names, some of them the reference's."""
    trees = {path: ast.parse(text) for path, text in files.items()}
    nodes = [node for tree in trees.values() for node in ast.walk(tree)]
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    words = {word for text in files.values() for word in re.findall(r"\w+", text)}
    own = {n.attr for n in nodes if isinstance(n, ast.Attribute) and _is_on_self(n)}
    own -= _fixed_names(stage) | NAMES_OF_PYTHON | {n for n in own if n.endswith("__")}
    own -= {word for n in nodes if isinstance(n, ast.Constant) for word in str(n.value).split()[:1]}
    own -= {n.attr for n in nodes if isinstance(n, ast.Attribute) and not _is_on_self(n)}
    own -= {n.name for tree in trees.values() for n in tree.body if hasattr(n, "name")}
    for node in (node for cls in classes for node in cls.body):
        parts = getattr(node, "decorator_list", [node])
        own -= {n.id for part in parts for n in ast.walk(part) if isinstance(n, ast.Name)}
    theirs = [name for name in _private_names(stage) if name not in words]
    names = {}
    for number, name in enumerate(sorted(own)):
        users = [c for c in classes if any(getattr(n, "attr", "") == name for n in ast.walk(c))]
        bare = name.lstrip("_")
        choices = [f"_{bare}", bare, f"my_{bare}", f"x{number}", *theirs[:2]]
        if len(users) == 1:
            definers = [c for c in classes if name in [getattr(n, "name", "") for n in c.body]]
            choices += [f"__{bare}"] * (definers in ([], users))
        if name.startswith("__") and len(users) > 1:
            continue  # each class has its own
        taken = words | {*names.values()} | _fixed_names(stage) | NAMES_OF_PYTHON
        names[name] = chance.choice([each for each in choices if each not in taken] or [name])
        chance.shuffle(theirs)
    for node in nodes:
        if isinstance(node, ast.Attribute):
            node.attr = names.get(node.attr, node.attr)
        elif isinstance(node, ast.ClassDef):
            for method in (n for n in node.body if isinstance(n, ast.FunctionDef)):
                method.name = names.get(method.name, method.name)
    return {path: ast.unparse(tree) for path, tree in trees.items()}


def with_leftovers(files, stage, chance):
    """The skeleton's markers as comments and as dead code, and helpers that nothing calls."""
    changed = {}
    for path, text in files.items():
        tree = ast.parse(text)
        tasks = COURSE.stage(path.partition("/")[0]).tasks
        markers = [f'raise NotImplementedError("{task.marker}")' for task in tasks]
        for node in list(ast.walk(tree)):
            marker = chance.choice(markers)
            if isinstance(node, ast.FunctionDef) and isinstance(node.body[-1], ast.Return):
                node.body += ast.parse(chance.choice([marker, "print(self.old)"])).body
            elif isinstance(node, ast.FunctionDef):
                node.body += ast.parse(f"if False:\n    self.old = self.older\n    {marker}").body
            elif isinstance(node, ast.ClassDef) and "Enum" not in ast.unparse(node):
                unused = "def old_try(self):\n    self.tried = self.before\n    return self.tried"
                node.body += ast.parse(unused).body
        changed[path] = "\n".join([ast.unparse(tree), *(f"# {marker}" for marker in markers)])
    return changed


def with_a_pause(files, stage, chance):
    """In one of the stage's functions that shows or asks something."""
    pause = chance.choice(sorted(PAUSES))
    lines = PAUSES[pause].format(s=chance.choice([0.1, 0.3, 1])).strip().split("\n")
    trees = {f"{stage.id}/{n}": ast.parse(files[f"{stage.id}/{n}"]) for n in stage.files}
    functions = [
        (path, node)
        for path, tree in trees.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef) and re.search(r"\.show", ast.unparse(node))
    ]
    if not functions:
        return None
    path, function = chance.choice(functions)
    helper = "\n    ".join(["def pause_a_moment():", *lines])
    function.body.insert(0, ast.parse("pause_a_moment()").body[0])
    return files | {path: f"{ast.unparse(trees[path])}\n{helper}\n"}


def with_a_line(files, path, line, chance):
    """Among the file's imports."""
    tree = ast.parse(files[path])
    imports = [n for n in tree.body if isinstance(n, ast.Import | ast.ImportFrom)]
    place = chance.choice(imports).end_lineno if imports else 0
    lines = files[path].split("\n")
    return files | {path: "\n".join([*lines[:place], line, *lines[place:]])}


def unfinished(files, stage, tasks, body="raise NotImplementedError({marker!r})"):
    """These tasks are as the skeleton has them, or have another `body`."""
    changed = dict(files)
    kept = {name for task in stage.tasks if task not in tasks for name in task.writes}
    for path in (f"{stage.id}/{name}" for name in stage.files):
        tree = ast.parse(files[path])
        named = [(getattr(node, "name", ""), node) for node in tree.body]
        for cls in (node for node in tree.body if isinstance(node, ast.ClassDef)):
            named += [(f"{cls.name}.{getattr(node, 'name', '')}", node) for node in cls.body]
        for name, node in named:
            for task in (task for task in tasks if name in task.writes and name not in kept):
                text = "pass" if isinstance(node, ast.ClassDef) else body.format(marker=task.marker)
                node.body = ast.parse(text).body
        changed[path] = ast.unparse(tree)
    return changed


def _is_on_self(attribute):
    return getattr(attribute.value, "id", "") == "self"


@cache
def _fixed_names(stage):
    """Every word of code that the students are given, in skeletons and READMEs."""
    names = set()
    for each in COURSE.with_foundations([stage]):
        code = re.findall(r"`+([^`]+)`+", each.readme.read_text(encoding="utf-8"))
        for name, text in render(COURSE, each).items():
            reference = ast.parse((each.solution / name).read_text(encoding="utf-8"))
            public = [getattr(node, "attr", "_") for node in ast.walk(reference)]
            code += [*re.findall(r"def (\w+)|`(\w+)`", text), *(n for n in public if n[0] != "_")]
        names.update(re.findall(r"\w+", str(code)))
    return frozenset(names)


@cache
def _private_names(stage):
    stages = COURSE.with_foundations([stage])
    texts = [(s.solution / name).read_text(encoding="utf-8") for s in stages for name in s.files]
    return sorted({*re.findall(r"self\.(_[a-z]\w+)", "".join(texts))} - _fixed_names(stage))
