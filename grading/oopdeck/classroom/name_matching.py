"""Whether two spellings may be one person's name."""

import re

from ..reports.class_rows import folded

# What Moodle calls everybody in blind marking, in its most used languages.
ANONYMOUS = (
    r"(?i:particip\w*|partecipante|teilnehme[\w/:*]*|deelnemer|deltag\w+|deltaker|osallistuja"
    r"|uczestnik|účastník|участник|katılımcı|参加者|参与者|참가자)"
)


def words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub("['’]", "", folded(name)))


def name_key(name: str) -> str:
    """The same for "Okafor, Adá" and "ada_okafor"."""
    return " ".join(sorted(words(name)))


def run_together(name: str) -> set[str]:
    """As Canvas writes it in a download, "okaforada", whichever word the surname starts at."""
    parts = words(name)
    return {"".join(parts[start:] + parts[:start]) for start in range(len(parts))}


def is_anonymous(name: str) -> bool:
    return bool(re.fullmatch(rf"{ANONYMOUS}|(LATE_)?anon", name))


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
