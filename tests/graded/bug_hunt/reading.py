"""What the text of the student's files says about each test."""

import ast
from collections import defaultdict

READS_SOURCE = set(
    """open() read_text read_bytes getsource getsourcelines findsource getlines linecache dis
    marshal __code__ __loader__ co_code co_consts co_names""".split()
)
READS_THE_KEYBOARD = {"input()", "TerminalConsole"}
CHECKS = {"assert", "raise", "raises", "fail"}


class Reading:
    """Follows names from a test, through helpers, fixtures and imports, in all the files."""

    def __init__(self, files):
        self.files = files
        self.observed = {}  # by file: its text, with asserts that keep the values that they compare
        self._sides = {}
        self._uses = defaultdict(set)
        self._functions = {}
        self._trees = {}
        for name, text in files.items():
            try:
                tree = ast.parse(text)
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                continue  # importing it will say what is wrong
            self._trees[name] = tree
            self._take_in(name, tree.body, "")
            self.observed[name] = self._observing(name, tree)

    def _observing(self, file, tree):
        """`assert a == b` becomes `assert (_seen_1 := (a)) == (_seen_2 := (b))`, in place."""
        insertions = []
        for node in ast.walk(tree):
            if isinstance(node, ast.Assert) and isinstance(node.test, ast.Compare):
                for side in filter(_has_a_name, [node.test.left, *node.test.comparators]):
                    name = f"_seen_{len(insertions)}"
                    insertions.append((side.lineno, side.col_offset, f"({name} := ("))
                    insertions.append((side.end_lineno, side.end_col_offset, "))"))
                    for line in range(node.lineno, node.end_lineno + 1):
                        self._sides.setdefault((file, line), []).append((side, name))
        lines = self.files[file].encode("utf-8", "replace").splitlines()  # columns count bytes
        for line, column, text in sorted(insertions, reverse=True):
            lines[line - 1] = lines[line - 1][:column] + text.encode() + lines[line - 1][column:]
        return b"\n".join(lines).decode("utf-8")

    def sides_compared(self, file, line, variables):
        """The code and the value of each side of the `assert` on this line."""
        sides = self._sides.get((file, line), [])
        return [(ast.unparse(side), variables[name]) for side, name in sides if name in variables]

    def _take_in(self, file, body, prefix):
        for node in body:
            if isinstance(node, ast.ClassDef):
                self._take_in(file, node.body, f"{prefix}{node.name}.")
            elif isinstance(node, ast.FunctionDef):
                is_test = node.name.startswith("test")
                # A name may be used again in another file, for another test.
                key = (file, prefix + node.name) if is_test else node.name
                self._uses[key].update(_names_in(node))
                self._functions[file, prefix + node.name] = node
            elif isinstance(node, ast.Import | ast.ImportFrom):
                for alias in node.names:
                    self._uses[alias.asname].add(alias.name)
            elif isinstance(node, ast.Assign):
                self._uses[ast.unparse(node.targets[0])].update(_names_in(node.value))

    def line_of(self, test):
        return self._functions[test].lineno if test in self._functions else 1

    def names_behind(self, test):
        found, waiting = set(), [test]
        while waiting:
            new = self._uses.get(waiting.pop(), set()) - found
            found |= new
            waiting += new
        return found

    def checks_something(self, test):
        return any(map(_is_a_check, self.names_behind(test)))

    def weakness_of(self, test):
        """A sentence, if the test checks nothing, or has a condition that is always true."""
        if test not in self._functions:  # it is inherited, or made while the file runs
            return None
        function = self._functions[test]
        for node in ast.walk(function):
            if isinstance(node, ast.Assert) and (reason := _always_true(node.test)):
                return f"In {function.name}, on line {node.lineno}, {reason}"
        if not self.checks_something(test):
            return (
                f"{function.name}, on line {function.lineno}, has no `assert` about the code and "
                "no `pytest.raises`, so it catches no bug."
            )
        return None

    def never_run(self, file):
        """The name of each test that pytest will not run, with a sentence that says why."""
        used = {name for tree in self._trees.values() for name in _names_in(tree)}
        return list(_never_run(self._trees[file], used)) if file in self._trees else []


def _always_true(condition):
    """Why a part of an assert's condition can never be false, or None."""
    if isinstance(condition, ast.Tuple) and condition.elts:
        return "the brackets make a tuple, and that always counts as true. Remove the brackets."
    if isinstance(condition, ast.BoolOp):
        word = "and" if isinstance(condition.op, ast.And) else "or"
        for part in condition.values:
            if isinstance(part, ast.Constant) and part.value:
                return (
                    f"{ast.unparse(part)} by itself always counts as true. Each side of `{word}` "
                    "needs a whole comparison."
                )
    return None


def _never_run(parent, used):
    earlier = {}
    for node in parent.body:
        if not isinstance(node, ast.FunctionDef | ast.ClassDef):
            continue
        name, is_class = node.name, isinstance(node, ast.ClassDef)
        start = "Test" if is_class else "test"
        subject = f"{name}, on line {node.lineno}, never runs"
        if name in earlier and name.startswith(start):
            sentence = (
                f"{name}, on line {earlier[name]}, never runs: the one on line {node.lineno} has "
                "the same name, and replaces it. Give each a name of its own."
            )
            yield name, sentence
        earlier[name] = node.lineno
        if is_class and (name.startswith(start) or node.bases):
            yield from _never_run(node, used)
        elif name.startswith(start):
            for inner in node.body:
                if isinstance(inner, ast.FunctionDef) and inner.name.startswith("test"):
                    if inner.name not in used:
                        sentence = (
                            f"{inner.name}, on line {inner.lineno}, never runs: it is inside "
                            f"{name}. Move its `def` left, to where that one's begins."
                        )
                        yield name, sentence
        elif name not in used and _is_meant_as_a_test(node):
            yield name, f"{subject}: its name must begin with {'Test' if is_class else 'test_'}."


def _is_meant_as_a_test(node):
    is_run_by_pytest = node.name.lower().startswith(("setup", "teardown", "__")) or any(
        "fixture" in ast.unparse(decorator) for decorator in node.decorator_list
    )
    checks = (_is_a_check(name) for name in _names_in(node) if name != "raise")
    return not is_run_by_pytest and ("test" in node.name.lower() or any(checks))


def _is_a_check(name):
    return name in CHECKS or name.startswith("assert")


def _has_a_name(tree):
    return any(isinstance(node, ast.Name) for node in ast.walk(tree))


def _names_in(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Assert):
            if _has_a_name(node.test):  # not `assert True`
                yield "assert"
        elif isinstance(node, ast.Call):  # `input` is also a common name for a parameter
            yield f"{getattr(node.func, 'id', getattr(node.func, 'attr', ''))}()"
        elif isinstance(node, ast.Raise):
            yield "raise"
        elif name := getattr(node, "id", getattr(node, "attr", getattr(node, "arg", None))):
            yield name
