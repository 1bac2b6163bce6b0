"""Drives a menu with a roster of new fighters, and reads back what it did."""

from oopdeck.checks import Halt

from .combat_tools import kind_of_fighter
from .console_tools import NUMBER, ScriptedConsole, plain

NAMES = "Troll Gnome Djinn Harpy Golem Kraken Wisp Yeti Sphinx Imp Naga".split()


class MenuConsole(ScriptedConsole):
    """A console with these replies. It stops a menu that asks for more."""

    def ask(self, prompt, timeout=None):
        if not self.replies:
            self.record("refused", prompt)
            raise Halt(
                f"one question more, {prompt!r}, after {self.prompts[:12]}",
                "the menu to end, since its last reply was 2",
            )
        return super().ask(prompt, timeout)

    @property
    def replies_left(self):
        return [reply.text for reply in self.replies]


def new_roster(log, size=3, attack=12):
    """A roster of new fighter classes: Troll, Gnome, Djinn and so on. Their moves go in `log`."""
    return tuple(kind_of_fighter(name, attack, log=log) for name in NAMES[:size])


def _fighters(log):
    return [who for move, who in log if move in ("attack", "defend")]


def battles(log):
    """For each battle: who attacked first, and whom."""
    openings, fought = [], set()
    fighters = _fighters(log)
    for attacker, defender in zip(fighters[::2], fighters[1::2], strict=False):
        if id(attacker) not in fought:
            openings.append(f"{attacker.name} v {defender.name}")
        fought |= {id(attacker), id(defender)}
    return openings


def different_fighters(log):
    """How many different objects fought."""
    return len(set(map(id, _fighters(log))))


def rollers_of_those_who_fought(roster, log):
    """The roller that each fighter in a battle was made with."""
    fought = set(map(id, _fighters(log)))
    return [roller for kind in roster for made, roller in kind.script.made if id(made) in fought]


def _events_before(console, method, times):
    for name, value in console.events:
        yield name, value
        times -= name == method
        if times == 0:
            return


def said_before(console, method, times=1):
    """All the texts and prompts up to that many calls of `method`."""
    events = _events_before(console, method, times)
    return [str(value) for name, value in events if name in ("show", "ask")]


def questions_before_the_battle(console):
    """How many times the console was asked before the first attack."""
    return [name for name, _ in _events_before(console, "attack", 1)].count("ask")


def misnumbered(texts):
    """The lines that show a fighter with the wrong number."""
    wrong = []
    for line in plain(texts).split("\n"):
        named = [name for name in NAMES if name in line]
        numbers = NUMBER.findall(line.partition(named[0])[0]) if len(named) == 1 else []
        if numbers and int(numbers[-1]) != NAMES.index(named[0]) + 1:
            wrong.append(line)
    return wrong


def repeated_in_silence(console, numbers):
    """Of the questions with these numbers, those that came again with no message before them."""
    questions = [[]]
    for method, value in console.events:
        if method in ("show", "ask"):
            questions[-1].append(value)
        if method == "ask":
            questions.append([])
    pairs = ((questions[number - 2], questions[number - 1]) for number in numbers)
    return [again[-1] for before, again in pairs if before[-len(again) :] == again]
