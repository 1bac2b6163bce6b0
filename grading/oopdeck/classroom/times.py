"""Reads the time of a hand-in, as an LMS writes it out in words."""

import re
from datetime import datetime

from ..reports.class_rows import folded

# English, Spanish, French, German, Portuguese, Italian and Dutch.
MONTHS = (
    "january enero janvier januar janeiro gennaio januari",
    "february febrero fevrier februar fevereiro febbraio februari",
    "march marzo mars marz marco maart",
    "april abril avril aprile",
    "may mayo mai maio maggio mei",
    "june junio juin juni junho giugno",
    "july julio juillet juli julho luglio",
    "august agosto aout augustus",
    "september septiembre septembre setembro settembre",
    "october octubre octobre oktober outubro ottobre",
    "november noviembre novembre novembro",
    "december diciembre decembre dezember dezembro dicembre",
)
CLOCK = r"(?P<hour>\d\d?) ?[:.h_]? ?(?P<minute>\d\d)(?::\d\d)?\s*(?:(?P<half>[ap])\.? ?m\.?)?\s*$"
IN_WORDS = re.compile(rf"(?P<date>.*?)\b(?P<year>20\d\d)\b\D+{CLOCK}")
IN_FIGURES = re.compile(rf"(?P<year>20\d\d)[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)\D+{CLOCK}")


def read_time(text: str) -> datetime | None:
    """None for anything else, such as 01/02/2026, which has two readings."""
    text = folded(text).strip()
    if found := IN_FIGURES.match(text):
        days, month = [found["day"]], int(found["month"])
    elif found := IN_WORDS.match(text):
        days, month = re.findall(r"\d+", found["date"]), _month(found["date"])
    if not found or len(days) != 1:
        return None
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"] == "p")
    try:
        return datetime(int(found["year"]), month, int(days[0]), hour, int(found["minute"]))
    except (ValueError, OverflowError):
        return None


def _month(text: str) -> int:
    """From the end, since a weekday can look like a month: "mar." is also Tuesday."""
    for word in reversed(re.findall(r"[a-z]{3,}", text)):
        months = [n for n, names in enumerate(MONTHS, 1) if f" {word}" in f" {names}"]
        if len(months) == 1:
            return months[0]
    return 0
