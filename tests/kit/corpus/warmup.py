"""Stage 0: what a first attempt gets wrong, and other ways to get it right."""

from .program import Define, Program, Swap, mistake

BALL, DOG, BOWL = "ex01_class.py", "ex02_state.py", "ex03_method.py"
CATS, PARROT, LISTS = "ex04_two_objects.py", "ex05_self.py", "ex06_two_names.py"
FISH, RABBIT, CAGE = "ex07_str.py", "ex08_property.py", "ex09_raise.py"
BASKET, HAMSTER = "ex10_type_hints.py", "ex11_class_attribute.py"
DUCK, OWL = "ex12_subclass.py", "ex13_which_method.py"
REFUSAL = 'raise ValueError("a cage needs room for at least 1 animal")'
FISH_TEXT = 'f"{self.name} the fish"'

MISTAKES = [
    mistake(
        "def for class", "function-in-place-of-a-class", Swap(BALL, "class Ball", "def Ball()")
    ),
    mistake(
        "self comes last",
        "self-is-not-first",
        Define(PARROT, "Parrot.learn", "def learn(word, self):\n    self.word = word"),
    ),
    mistake("None in quotes", "wrong-kind-of-value", Swap(BASKET, "return None", 'return "None"')),
    mistake("a small b", "misnamed-member", Swap(BALL, "class Ball", "class ball")),
    mistake("_init_", "misspelt-special-method", Swap(DOG, "__init__", "_init_")),
    mistake("age is not kept", "assigned-to-a-local", Swap(DOG, "self.age = age", "age = age")),
    mistake("kept backwards", "assigned-to-a-local", Swap(DOG, "self.age = age", "age = self.age")),
    mistake("kept on the class", "state-on-the-class", Swap(DOG, "self.name =", "Dog.name =")),
    mistake("fill replaces", "assigns-for-adding", Swap(BOWL, "+= count", "= count")),
    mistake(
        "fill lacks self",
        "self-missing-from-signature",
        Swap(BOWL, "fill(self, ", "fill("),
    ),
    mistake("sum thrown away", "result-thrown-away", Swap(BOWL, "+= count", "+ count")),
    mistake("Cat is not called", "class-is-not-called", Swap(CATS, 'Cat("Tom", 3)', "Cat")),
    mistake(
        "one cat, renamed",
        "two-names-for-one-cat",
        Swap(CATS, 'Cat("Luna", 5)', 'tom\nluna.name = "Luna"\nluna.age = 5'),
    ),
    mistake("age in quotes", None, Swap(CATS, ", 5)", ', "5")')),
    mistake(
        "only learn is fixed", "self-missing-before-a-name", Swap(PARROT, "{self.word}", "{word}")
    ),
    mistake(
        "only talk is fixed", "self-missing-from-signature", Swap(PARROT, "learn(self, ", "learn(")
    ),
    mistake("= copies", None, Swap(LISTS, "length = 4", "length = 2")),
    mistake(
        "the code is changed to suit the prediction",
        None,
        Swap(LISTS, "length = 4", "length = 2"),
        Swap(LISTS, "yours = mine", "yours = list(mine)"),
    ),
    mistake(
        "__str__ prints",
        "nothing-returned",
        Swap(FISH, f"return {FISH_TEXT}", f"print({FISH_TEXT})"),
    ),
    mistake("one text", "wrong-value", Swap(FISH, FISH_TEXT, '"Goldie the fish"')),
    mistake("print for raise", "error-not-raised", Swap(CAGE, "raise ValueError", "print")),
    mistake(
        "only count is fixed",
        "no-first-toy",
        Define(BASKET, "Basket.first", "def first(self):\n    return self.toys[0]"),
    ),
    mistake("no f", "braces-without-an-f", Swap(FISH, 'f"{', '"{')),
    mistake("no @property", "property-not-marked", Swap(RABBIT, "    @property\n", "")),
    mistake(
        "property reads itself",
        "endless-recursion",
        Swap(RABBIT, "return self._name", "return self.name"),
    ),
    mistake(
        "a plain attribute",
        "writable-attribute",
        Define(RABBIT, "Rabbit.name", ""),
        Swap(RABBIT, "self._name = name", "self.name = name"),
    ),
    mistake("error is not raised", "error-not-raised", Swap(CAGE, "raise ", "")),
    mistake("a cage of 1 is refused", "boundary", Swap(CAGE, "< 1", "<= 1")),
    mistake("None as text", None, Swap(BASKET, "return None", 'return "None"')),
    mistake("each has its own toys", None, Swap(HAMSTER, "toys = 3", "toys = 1")),
    mistake("no parent", "wrong-parent", Swap(DUCK, "Duck(Animal)", "Duck")),
    mistake("every animal quacks", None, Swap(DUCK, '"..."', '"Quack"')),
    mistake("the parent answers", None, Swap(OWL, 'sound = "Hoot"', 'sound = "Tweet"')),
]

DESIGNS = [
    Program(
        "other ways to say the same",
        Define(BALL, "Ball", 'class Ball():\n    """A ball."""'),
        Swap(
            BOWL,
            "self.biscuits += count",
            "self.biscuits = self.biscuits + count\n        return self.biscuits",
        ),
        Swap(CATS, '("Tom", 3)', '(age=3, name="Tom")'),
        Swap(FISH, FISH_TEXT, 'self.name + " the fish"'),
        Swap(CAGE, "< 1", "<= 0"),
        Swap(CAGE, REFUSAL, "raise ValueError"),
        Define(
            BASKET,
            "Basket.first",
            "def first(self):\n    for toy in self.toys:\n        return toy",
        ),
    ),
    Program(
        "predictions in quotes, and with no capital",
        Swap(LISTS, "length = 4", 'length = "4"'),
        Swap(OWL, 'sound = "Hoot"', 'sound = "hoot"'),
    ),
]
