"""Whether two spellings may be one person's name."""

import re

from ..reports.class_rows import folded

# What everybody is called in blind marking, in the most used languages.
ANONYMOUS = (
    r"(?i:particip\w*|partecipante|teilnehme[\w/:*]*|deelnemer|deltag\w+|deltaker|osallistuja"
    r"|uczestnik|účastník|участник|katılımcı|参加者|参与者|참가자)"
)
GROUP = re.compile(r"\b(?i:team|groupe?|pair|grupo|grupp[eo]|groep|[eé]quip[eo])(?![a-z])")


def words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub("['’]", "", folded(name)))


def name_key(name: str) -> str:
    """The same for "Okafor, Adá" and "ada_okafor"."""
    return " ".join(sorted(words(name)))


def run_together(name: str) -> set[str]:
    """As some downloads write it, "okaforada", whichever word the surname starts at."""
    parts = words(name)
    return {"".join(parts[start:] + parts[:start]) for start in range(len(parts))}


def is_anonymous(name: str) -> bool:
    return bool(re.fullmatch(rf"{ANONYMOUS}|(LATE_)?anon", name))


def is_group_name(name: str) -> bool:
    return bool(GROUP.search(name))


def may_be(downloaded: str, listed: str) -> bool:
    """Allows for the letters that a file name or an encoding loses."""
    if words(listed) and set(words(listed)) <= set(words(downloaded)):
        return True
    spellings = [
        [sorted(re.findall(letter, plain(name))) for name in (downloaded, listed)]
        for plain in (str.lower, folded)
        for letter in (r"[a-z0-9]", r"[^\W_]")
    ]
    return any(theirs and theirs == known for theirs, known in spellings)
