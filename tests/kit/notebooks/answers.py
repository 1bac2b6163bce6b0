"""Right and wrong answers to the lessons' exercises, each an edit of the lesson's own answer.

They are model-written. A wrong one names words that its diagnosis must have, and if the fault is
on one line, a piece of that line.
"""

from typing import NamedTuple


class Answer(NamedTuple):
    name: str
    edits: tuple[str, ...]  # old, new, old, new...
    says: str | None = None  # a pattern; None if the answer is right
    line: str = ""


def right(name, *edits):
    return Answer(name, edits)


def wrong(name, *edits, says, line=""):
    return Answer(name, edits, says, line)


WATER = "self.height = self.height + 2"
PLANT = [
    right("adds in place", WATER, "self.height += 2"),
    right("returns the height too", WATER, f"{WATER}\n        return self.height"),
    right(
        "starts from a class attribute",
        *("        self.height = 0\n", ""),
        *("class Plant:\n", "class Plant:\n    height = 0\n"),
    ),
    right("prints", WATER, f"print('glug')\n        {WATER}"),
    wrong("name is a local", "self.name = name", "name = name", says="self", line="name = name"),
    wrong("height is a local", "self.height = 0", "height = 0", says="self", line="height = 0"),
    wrong("the sum is a local", WATER, "height = self.height + 2", says="self", line="+ 2"),
    wrong("no self before height", WATER, "self.height = height + 2", says="self"),
    wrong("the sum is thrown away", WATER, "self.height + 2", says="away|nothing", line="+ 2"),
    wrong("the sum is returned", WATER, "return self.height + 2", says="own height 2 more"),
    wrong("=+", WATER, "self.height =+ 2", says="sign", line="=+"),
    wrong("set to 2", WATER, "self.height = 2", says="2 more than it was"),
    wrong("water has no self", "water(self)", "water()", says="self", line="def water()"),
    wrong("_init_", "__init__", "_init_", says="underscores", line="_init_"),
    wrong("one name for all", "= name", '= "Fern"', says="name"),
    wrong("height is on the class", "self.height", "Plant.height", says="its own|shared|every"),
    wrong("this", "self.name", "this.name", says="self", line="this.name"),
    wrong("the class is renamed", "class Plant", "class plant", says="nothing called Plant"),
]

TOTAL = "self.total = minutes * 60 + seconds"
EQUAL = "return isinstance(other, Duration) and self.total == other.total"
AS_GIVEN = (
    *(TOTAL, "self.minutes = minutes\n        self.seconds = seconds"),
    *("return self.total\n", "return self.minutes * 60 + self.seconds\n"),
    *(".total", ".in_seconds()"),
)
DURATION = [
    right("keeps both parts", *AS_GIVEN),
    right(
        "NotImplemented",
        EQUAL,
        "if not isinstance(other, Duration):\n            return NotImplemented\n"
        "        return self.total == other.total",
    ),
    right("the total is the hash", "hash(self.total)", "self.total"),
    wrong(
        "minutes for self.minutes",
        *AS_GIVEN,
        *("self.minutes * 60", "minutes * 60"),
        says="self",
        line="return minutes",
    ),
    wrong("100 seconds", "* 60", "* 100", says="60 for each minute"),
    wrong("no isinstance", "isinstance(other, Duration) and ", "", says="isinstance|anything"),
    wrong("eq has no return", EQUAL, EQUAL.removeprefix("return "), says="return"),
    wrong("is", "== other", "is other", says="`is`|so they are equal"),
    wrong("at least", "== other", ">= other", says="not equal"),
    wrong("itself", "other.total", "self.total", says="not equal|itself|same"),
    wrong("not called", *AS_GIVEN, "other.in_seconds()", "other.in_seconds", says="not call"),
    wrong(
        "hashes the parts",
        *AS_GIVEN,
        *("hash(self.in_seconds())", "hash((self.minutes, self.seconds))"),
        says="equal hashes",
    ),
    wrong("hashes itself", "hash(self.total)", "hash(self)", says="itself", line="hash(self)"),
    wrong("compares hashes", EQUAL, "return hash(self) == hash(other)", says="not a Duration"),
    wrong("no hash", "def __hash__", "def hash", says="hash"),
]

HAND_OUT, KEEP = "return self._dogs.copy()", "self._dogs = dogs.copy()"
TOO_MANY = '        if len(dogs) > places:\n            raise ValueError("too many dogs")\n'
ADMIT = "        self._dogs.append(dog)\n"
IS_FULL = "        if len(self._dogs) == self._places:\n"
READ = "        return self._places\n"
KENNEL = [
    right("hands out a tuple", HAND_OUT, "return tuple(self._dogs)"),
    right("list() and a slice", HAND_OUT, "return self._dogs[:]", "dogs.copy()", "list(dogs)"),
    right("admit returns a copy", ADMIT, f"{ADMIT}        return self.get_dogs()\n"),
    right(
        "keeps a tuple",
        *(HAND_OUT, "return self._dogs", KEEP, "self._dogs = tuple(dogs)"),
        *(ADMIT, "        self._dogs += (dog,)\n"),
    ),
    right(
        "admits the first dogs one by one",
        *(TOO_MANY, ""),
        *(KEEP, "self._dogs = []\n        for dog in dogs:\n            self.admit(dog)"),
    ),
    right(
        "has a setter that keeps the promise",
        READ,
        f"{READ}\n    @places.setter\n    def places(self, places):\n"
        "        if places < len(self._dogs):\n            raise ValueError('too few')\n"
        "        self._places = places\n",
    ),
    right(
        "raises its own kind of ValueError",
        *("class Kennel", "class Full(ValueError):\n    pass\n\n\nclass Kennel"),
        *("raise ValueError", "raise Full"),
    ),
    wrong(
        "assigns to the property",
        *("self._places = places", "self.places = places"),
        says="another name|underscore|_places",
        line="self.places = places",
    ),
    wrong("copy is not called", HAND_OUT, HAND_OUT[:-2], says="not call", line="_dogs.copy"),
    wrong(
        "copy is never called",
        *(HAND_OUT, HAND_OUT[:-2], KEEP, "self._dogs = dogs"),
        says="not call",
        line="_dogs.copy",
    ),
    wrong("places counts the dogs", READ, "        return len(self._dogs)\n", says="the places"),
    wrong("the list is public", "_dogs = ", "dogs = ", "._dogs", ".dogs", says="no underscore"),
    wrong(
        "admit returns the list", ADMIT, f"{ADMIT}        return self._dogs\n", says="not return"
    ),
    wrong(
        "admit goes by a public limit",
        *("== self._places", "== self.limit", KEEP, f"{KEEP}\n        self.limit = places"),
        says="no underscore",
    ),
    wrong(
        "a setter that lets one place too few through",
        READ,
        f"{READ}\n    @places.setter\n    def places(self, places):\n"
        "        if places < max(0, len(self._dogs) - 1):\n            raise ValueError('few')\n"
        "        self._places = places\n",
        says="fewer places than dogs",
    ),
    wrong("takes too many dogs", TOO_MANY, "", says="more dogs than places"),
    wrong("refuses a full start", "> places", ">= places", says="may be full"),
    wrong("leaks outwards", HAND_OUT, "return self._dogs", says="get_dogs handed out"),
    wrong("leaks inwards", KEEP, "self._dogs = dogs", says="__init__ was given"),
    wrong("one too many", "== self._places", "> self._places", says="every place is taken"),
    wrong("one too few", "== self._places", "== self._places - 1", says="even the last"),
    wrong("always two places", "== self._places", "== 2", says="even the last"),
    wrong(
        "changes first",
        *(ADMIT, "", IS_FULL, ADMIT + IS_FULL.replace("==", ">")),
        says="Check first",
    ),
    wrong("admits under the raise", ADMIT, f"    {ADMIT}", says="never", line="append"),
    wrong(
        "admits to the copy",
        "self._dogs.append",
        "self.get_dogs().append",
        says="takes the dog|copy",
    ),
    wrong("no raise", 'raise ValueError("the', 'ValueError("the', says="raise", line="is full"),
    wrong("the wrong error", 'ValueError("the', 'Exception("the', says="with ValueError"),
    wrong("no @property", "    @property\n", "", says="no brackets|@property"),
    wrong("the property reads itself", READ, READ.replace("_", ""), says="itself", line="places"),
    wrong(
        "places can be set",
        *(f"    @property\n    def places(self):\n{READ}", "", "_places", "places"),
        says="no setter",
    ),
    wrong(
        "copies for ever",
        *(KEEP, "self._dogs = dogs\n        for dog in dogs:\n            self._dogs.append(dog)"),
        says="for ever|never ends",
        line="for dog in dogs",
    ),
    wrong(
        "waits for a place",
        *(
            IS_FULL,
            IS_FULL.replace("if", "while"),
            'raise ValueError("the kennel is full")',
            "pass",
        ),
        says="never ends",
        line="while",
    ),
]

SET_UP, GREETING = "super().__init__(name)", "{super().greet()}"
GUIDE_DOG = [
    right("joins with +", f'f"{GREETING} and', 'super().greet() + f" and'),
    right("the long form of super", "super()", "super(GuideDog, self)"),
    right("names the argument", SET_UP, "super().__init__(name=name)"),
    wrong("keeps the name itself", SET_UP, "self.name = name", says=r"super\(\)"),
    wrong("writes the greeting again", GREETING, "{self.name} says {self.sound()}", says="Ask it"),
    wrong("writes Woof again", GREETING, "{self.name} says Woof", says="Ask it"),
    wrong(
        "throws the parent's answer away",
        *('return f"', 'super().greet()\n        return f"'),
        *(GREETING, "{self.name} says {self.sound()}"),
        says="new greeting|away",
    ),
    wrong(
        "extends Pet",
        *("GuideDog(Dog):", "GuideDog(Pet):\n    def sound(self):\n        return 'Woof'\n"),
        says="extends Dog",
    ),
    wrong("names the parent", GREETING, "{Dog.greet(self)}", says=r"with super\(\)"),
    wrong("the parent is not set up", f"        {SET_UP}\n", "", says=r"super\(\)"),
    wrong(
        "passes self", SET_UP, "super().__init__(self, name)", says="self", line="__init__(self,"
    ),
    wrong("passes the owner", SET_UP, "super().__init__(name, owner)", says="argument|value"),
    wrong("super has no brackets", SET_UP, "super.__init__(name)", says="brackets", line="super."),
    wrong("greets for ever", GREETING, "{self.greet()}", says=r"super\(\)", line="self.greet()"),
    wrong("greet is not called", GREETING, "{super().greet}", says="not call", line="greet}"),
    wrong("no f", 'f"{super', '"{super', says=r"\bf\b", line="works for"),
    wrong("no self before owner", "{self.owner}", "{owner}", says="self", line="{owner}"),
    wrong("prints", 'return f"', 'print(f"', '{self.owner}"', '{self.owner}")', says="return"),
    wrong("always Ada", "{self.owner}", "Ada", says="these words"),
]

ASK = "return self._inner.ask(prompt.upper(), timeout)"
LOUD = [
    right("names the timeout", ASK, ASK.replace("timeout", "timeout=timeout")),
    right("its own name for the inner console", "_inner", "console"),
    right("returns what show gives", "self._inner.show(", "return self._inner.show("),
    wrong("prints", "self._inner.show(", "print(", says="inner console's show"),
    wrong("upper is not called", "text.upper()", "text.upper", says="not call", line="text.upper"),
    wrong(
        "calls itself",
        "self._inner.show(",
        "self.show(",
        says="itself|inside show",
        line="self.show(",
    ),
    wrong("no show_card", "def show_card", "def card", says="show_card"),
    wrong("shouts the card", "show_card(card)", "show_card(card.upper())", says="just as it is"),
    wrong("drops the reply", ASK, ASK.removeprefix("return "), says="return"),
    wrong("shouts the reply", ASK, f"{ASK}.upper()", says="just as it is"),
    wrong("a quiet prompt", "prompt.upper()", "prompt", says="prompt in capitals"),
    wrong("drops the timeout", "upper(), timeout)", "upper())", says="timeout"),
    wrong("no timeout, ever", "upper(), timeout)", "upper(), timeout=None)", says="timeout"),
    wrong("a timeout of its own", "timeout=None", "timeout=2", says="None if it was left out"),
    wrong("needs a timeout", "timeout=None", "timeout", says="timeout"),
]

WEEKEND = 'day in ("Saturday", "Sunday")'
TICKET = [
    right("two comparisons", WEEKEND, 'day == "Saturday" or day == "Sunday"'),
    right("other bounds", "< 3", "<= 2", "age < 16 or age >= 65", "not 16 <= age <= 64"),
    wrong("or a bare text", WEEKEND, 'day == "Saturday" or "Sunday"', says="always", line="or"),
    wrong("and for or", "16 or age", "16 and age", says="never|From 3 to 15"),
    wrong("3 is free", "< 3", "<= 3", says="3 is not under 3"),
    wrong("16 is a child", "< 16", "<= 16", says="From 16 to 64 pays 9"),
    wrong("65 pays in full", ">= 65", "> 65", says="65 itself"),
    wrong("only Saturday", WEEKEND, 'day == "Saturday"', says="both days"),
    wrong("equal to a pair", "day in", "day ==", says="both days|never"),
    wrong("small letters", "Saturday", "saturday", says="both days"),
    wrong("Wednesday too", WEEKEND, 'day[0] in "SW"', says="five weekdays"),
    wrong("babies pay at weekends", "age < 3", 'age < 3 and day != "Saturday"', says="any day"),
    wrong(
        "the wide test comes first",
        *("if age < 3:\n        return 0", "if age < 16:\n        return 5"),
        *("age < 16 or age >= 65:\n        return 5", "age < 3:\n        return 0"),
        says="never|first true test",
    ),
    wrong("prints", "return 9", "print(9)", says="return"),
    wrong("a price as text", "return 0", 'return "free"', says="number"),
]

DEFEND = "return super().defend(min(size, 4))"
WALRUS = [
    right(
        "an if", DEFEND, "if size > 4:\n            size = 4\n        return super().defend(size)"
    ),
    right("names the parent", DEFEND, "return Fighter.defend(self, min(size, 4))"),
    wrong(
        "adds up the wetness itself",
        *(
            DEFEND,
            'size = min(size, 4)\n        self.wetness += size\n        return f"{size} wetter"',
        ),
        says="Leave it to Fighter",
    ),
    wrong(
        "reports all the wetness",
        *(DEFEND, f'{DEFEND[7:]}\n        return f"{{self.wetness}} wetter"'),
        says="parent's report|answer that super|away",
    ),
    wrong("max", "min(", "max(", says="4 or less counts in full"),
    wrong("always 4", "min(size, 4)", "4", says="4 or less counts in full|size"),
    wrong("5 gets through", "min(size, 4)", "4 if size > 5 else size", says="bigger one"),
    wrong("drops the report", "return ", "", says="return"),
    wrong("defends for ever", "super().", "self.", says=r"super\(\)", line="self.defend"),
    wrong("adds as well", DEFEND, f"self.wetness += 1\n        {DEFEND}", says="once"),
    wrong("twice", DEFEND, f"{DEFEND[7:]}\n        {DEFEND}", says="once|twice"),
    wrong(
        "only big ones",
        DEFEND,
        "if size > 4:\n            return super().defend(4)",
        says="Fighter",
    ),
    wrong("misnamed", "def defend", "def defence", says="defence|bigger one"),
]

# The first changed line of each mutant that is still a right answer.
HARMLESS_MUTANTS = {
    "01_abstraction.ipynb": ["return self.total"],
    "02_encapsulation.ipynb": [
        "raise ValueError('too many dog')",
        "raise ValueError('the kennel is ful')",
        "if len(self._dogs) >= self._places:",
        "raise ValueError()",
        "raise ValueError()",
    ],
    "03_inheritance.ipynb": ["if True:"],  # which calls super().__init__ twice
    "04_interfaces.ipynb": ["self.inner = inner"],
    "06_polymorphism.ipynb": ["return super().defend(min(4, size))"],
}

ANSWERS = {
    "00_start_here.ipynb": PLANT,
    "01_abstraction.ipynb": DURATION,
    "02_encapsulation.ipynb": KENNEL,
    "03_inheritance.ipynb": GUIDE_DOG,
    "04_interfaces.ipynb": LOUD,
    "05_conditionals.ipynb": TICKET,
    "06_polymorphism.ipynb": WALRUS,
}
