"""The first two layers, and syntax errors, on programs with no stage. `#!` marks the fault."""

import textwrap

import pytest

from oopdeck.submission import Source, read_given
from oopdeck.submission.compiling import compile_source
from oopdeck.tutor.errors import explain_error
from oopdeck.tutor.lint import lint_file

from ..support import COURSE
from .fresh import DATA

CAT = """
class Cat:
    def __init__(self, name):
        self._name = name
        self.toys = []

    @property
    def name(self):
        return self._name

    def purr(self):
        return "prr"

tom = Cat("Tom")
"""


def cell(text):
    text = CAT + textwrap.dedent(text)
    marked = [n for n, line in enumerate(text.split("\n"), start=1) if line.endswith("#!")]
    return Source("", "cell.py", "<cell>", text), marked[0] if marked else None


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("tom.toys.push(1) #!", "append"),
        ("tom.nmae #!", "the object has name"),
        ("tom.name() #!", "is a property"),
        ("tom.name = 'Tim' #!", "read-only"),
        ("tom.purr.upper() #!", "has not been called"),
        ("tom.purr[0] #!", "round brackets"),
        ("tom.purr(1) #!", "is given 1 argument, and takes 0"),
        ("Cat() #!", "needs a value for name"),
        ("Cat.purr() #!", "on the class Cat itself"),
        ("tom + 1 #!", "`tom` is a Cat object"),
        ("age = 3\n'age ' + age #!", "`age` is the number 3"),
        ("tom.toys[2] #!", "an empty list, so it has nothing at position 2"),
        ("ages = {'a': 1}\nages['b'] #!", "no key 'b'"),
        ("n = 3\nfor i in n: #!\n    pass", "range"),
        ("n = 6 / 2 #!\nrange(n)", "Dividing with /"),
        ("int('two') #!", "'two'"),
        ("sorted([tom, tom]) #!", "which is smaller"),
        ("random.choice([1]) #!", "not imported"),
        ("Cat(Fluffy) #!", "quotes"),
        ("def f(a):\n    if a:\n        b = 1\n    return b #!\nf(0)", "has not happened yet"),
        ("class Dog:\n    def bark(): #!\n        pass\nDog().bark()", "Add `self` as its first"),
        ("class Dog:\n    def _init_(self, a): #!\n        pass\nDog(1)", "two underscores"),
        ("class Kit(Cat):\n    def __init__(self): #!\n        pass\nKit().toys", "super()"),
        ("a, b = 1, 0\na / b #!", "`b` is the number 0"),
    ],
)
def test_an_error_is_explained_by_its_line_and_values(text, words):
    source, line = cell(text)
    with pytest.raises(Exception) as raised:
        exec(compile(source.text, source.filename, "exec"), {"__name__": "__main__"})

    found = explain_error(raised.value, {source.filename: source})
    assert words in found.text
    assert (found.line.number if found.line else raised.traceback[-1].lineno + 1) == line


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("def f(a):\n    a.strip() #!\n    return a", "result-thrown-away"),
        ("def f(a):\n    return a\n    a.pop() #!", "line-never-runs"),
        ("def f(a):\n    a = a.sort() #!\n    return a", "none-from-changing-in-place"),
        ("def f(a):\n    return '{a}' #!", "braces-without-an-f"),
        ("def f(a):\n    return a != 1 or a != 2 #!", "always-the-same-answer"),
        ("def f(a):\n    return a.lower() == 'Yes' #!", "always-the-same-answer"),
        ("def f(a):\n    return a == (1 or 2) #!", "or-with-a-bare-value"),
        ("def f(a):\n    a[0] = a[1] #!\n    a[1] = a[0]", "swap-loses-a-value"),
        ("def f(a):\n    a =+ 1 #!\n    return a", "sign-after-the-equals"),
        ("class Kit(Cat):\n    def pur(self): #!\n        return 1", "misnamed-override"),
        (
            "class Box:\n    kept = [] #!\n    def add(self):\n        self.kept.append(1)",
            "state-on-the-class",
        ),
    ],
)
def test_code_that_cannot_do_what_it_seems_to_is_found(text, name):
    source, line = cell(text)
    found = lint_file(source)[0]
    assert (found.name, found.line.number) == (name, line)


def test_no_correct_program_is_said_to_hold_a_sure_fault():
    folders = [COURSE.solutions, *(DATA / "solutions").iterdir()]
    for folder in folders:
        files = [file for stage in COURSE.stages[1:8] for file in (folder / stage.id).glob("*.py")]
        sources = [Source("", file.name, str(file), file.read_text("utf-8")) for file in files]
        assert sources
        others = [*read_given(COURSE).values(), *sources]
        for source in sources:
            assert [f.text for f in lint_file(source, others) if f.is_cause] == [], source.filename


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('throw new ValueError("no") #!', "`raise`"),
        ("text = `${tom}` #!", "Backticks"),
        ("tom.wins++ #!", "+="),
        ("if tom && tom: #!\n    pass", "`and`"),
        ("if !tom: #!\n    pass", "`not`"),
        ("if tom:\n    pass\nelse if tom: #!\n    pass", "`elif`"),
        ("if tom:\n    pass\nelse tom: #!\n    pass", "takes no test"),
        ("if (tom) { #!\n    a = 1\n    b = 2\n}", "no braces"),
        ("tim = new Cat('Tim') #!", "no `new`"),
        ("class Kit extends Cat: #!\n    pass", "brackets"),
        ("Class Kit: #!\n    pass", "`class`"),
        ("class Kit:\n    purr(self): #!\n        pass", "`def`"),
        ("// a comment #!", "starts with #"),
        ("if tom.name = 'Tom': #!\n    pass", "=="),
        ("if tom.name == 'throw new!' #!\n    pass", "colon"),
    ],
)
def test_a_syntax_error_is_put_in_plain_words(text, words):
    source, line = cell(text)
    problem = compile_source(source.text, source.path, source.filename)
    assert words in problem.message.rpartition("\n")[2]
    assert problem.where == f"cell.py:{line}"
