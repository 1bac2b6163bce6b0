"""The buttons for a question, read from its words. So any game has them, a student's own too."""

import re

# A button's label, and the text that it types. A text that ends in a space is not sent yet.
Reply = dict[str, str]
WORDS = {"y": "yes", "n": "no"}
MOST = 12


def usual_replies(prompt: str, shown: str, timed_reply: str | None) -> list[Reply]:
    """`shown` is the text above the question. `timed_reply` is for a question with a timeout."""
    letters = _marked_letters(prompt)
    last_paragraph = shown.rstrip().rpartition("\n\n")[2]
    pairs = (
        (letters and _listed(prompt, last_paragraph) + letters)
        or _alternatives(prompt)
        or re.findall(r"\b(\d) to (?!\d)(\w+(?: (?!or\b|and\b)[a-z]+){0,2})", prompt)
        or _listed(prompt, shown)
        or _cards_held(prompt, shown)
        or _numbers(prompt)
    )
    if re.search(r"such as \d+ \d+", prompt):
        pairs = [(f"{text} ", label) for text, label in pairs]
    replies = [{"label": label[:1].upper() + label[1:], "text": text} for text, label in pairs]
    word = re.search(r"(?i)\btype [\"'‘“]?(\w+)[\"'’”]?(?=[:.!]| for | and | now|\s*$)", prompt)
    if not replies and (wanted := timed_reply or (word and word[1])):
        return [*_enter(prompt, "No"), {"label": f"{wanted.capitalize()}!", "text": wanted}]
    return _enter(prompt, "Go on") + replies[:MOST]


def wants_text(prompt: str, replies: list[Reply]) -> bool:
    """Whether the buttons leave out something that the question asks for."""
    if any(reply["text"] for reply in replies):
        return False
    return not replies or bool(re.search(r"(?i)\b(type|name|write|what|which|how)\b", prompt))


def _enter(prompt: str, label: str) -> list[Reply]:
    """`label` is for a question that does not say what Enter does."""
    if re.search(r"(?i)\band (then )?(press|hit) (enter|return)", prompt):
        return []
    found = re.search(
        r"(?i)(?:(?:press|hit) (?:enter|return)|\bEnter(?= to ))(?: (?:to|for) ([\w ]+))?", prompt
    )
    return [{"label": (found[1] or label).strip().capitalize(), "text": ""}] if found else []


def _marked_letters(prompt: str) -> list[tuple[str, str]]:
    """Such as "(h)it or s(p)lit?"."""
    found = re.findall(r"(\w*)\((\w)\)(\w+(?: \w+(?=,| or ))?)", prompt)
    return [(letter.lower(), before + letter + after) for before, letter, after in found]


def _alternatives(prompt: str) -> list[tuple[str, str]]:
    """Such as "(y/n)", or "(10H)" where one card is left."""
    found = re.search(r"[(\[](\w+(?:/\w+)+|(?:10|[2-9JQKA])[CDHS])[)\]]", prompt)
    return [(text, WORDS.get(text.lower(), text)) for text in found[1].split("/")] if found else []


def _listed(prompt: str, shown: str) -> list[tuple[str, str]]:
    """A question that asks for a choice, under a list such as "1. Vampire"."""
    if not re.search(r"(?i)choose|pick|which|select|number|line-up", prompt):
        return []
    rows: list[tuple[str, str]] = []
    for number, label in re.findall(r"(?m)^\s*(\d+)[.):] +(\S.*?)(?: {2}|[:,(]| attack|$)", shown):
        rows = [*(rows if number != "1" else []), (number, f"{number}. {label.strip()[:24]}")]
    return rows


def _cards_held(prompt: str, shown: str) -> list[tuple[str, str]]:
    """Such as "Which card?", under "You hold 3S 10C KD."."""
    hands = re.findall(r"(?i)\b(?:hold|hand)\b([^.\n]*)", shown)
    if not hands or not re.search(r"(?i)(which|choose a|pick a) card", prompt):
        return []
    return [(card, card) for card in re.findall(r"\b(?:10|[2-9JQKA])[CDHS♣♦♥♠]", hands[-1])]


def _numbers(prompt: str) -> list[tuple[str, str]]:
    """Such as "from 1 to 5", if there is room for all of them."""
    found = re.search(r"\bfrom (\d{1,4}) to (\d{1,4})\b", prompt)
    numbers = range(int(found[1]), int(found[2]) + 1) if found else range(0)
    return [(str(number), str(number)) for number in numbers] if len(numbers) <= MOST else []
