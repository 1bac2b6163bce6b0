"""The programs that a student's tests are run on. Each is the reference, with a few edits."""

from typing import NamedTuple

from oopdeck.checks import GraderFault, reference_files

STAGES = ["s1_deck", "s2_dealing", "s3_snap", "s4_two_player", "s5_timed", "s7_combat"]
CARD, GAME, DEALING = "s1_deck.card", "s1_deck.card_game", "s2_dealing.dealing"
SNAP, TWO_PLAYER = "s3_snap.snap", "s4_two_player.two_player_snap"
TIMER, TIMED = "s5_timed.timer", "s5_timed.timed_snap"
CHARACTER, FIGHTERS = "s7_combat.character", "s7_combat.fighters"
EVERYWHERE = None


class Edit(NamedTuple):
    """Every `old` in the module becomes `new`."""

    module: str | None
    old: str
    new: str


def reference():
    """The text of each module that the student's tests may import."""
    texts = dict.fromkeys(STAGES, "")  # their __init__.py
    for stage in STAGES:
        for name, text in reference_files(stage).items():
            texts[f"{stage}.{name.removesuffix('.py')}"] = text
    return texts


def edited(texts, edits):
    texts = dict(texts)
    for module, old, new in edits:
        places = [name for name in texts if module in (name, EVERYWHERE) and old in texts[name]]
        if not places:
            raise GraderFault(f"stage 10 needs {old!r} in the reference of {module or 'a stage'}")
        texts.update({name: texts[name].replace(old, new) for name in places})
    return texts
