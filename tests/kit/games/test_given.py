"""The supplied code that no Linux terminal reaches, and the Blackjack table's rules."""

import pytest
from solutions.given import keyboard
from solutions.given.blackjack import Table, TableCard
from solutions.given.fakes import FakeClock, ScriptedConsole


def typed_on_windows(keys, seconds_per_key=0.1):
    clock, waiting, read = FakeClock(), list(keys), [" "]

    def key_is_waiting():
        clock.advance(seconds_per_key)
        return bool(waiting) and read[-1] not in "\x00\xe0"  # kbhit never sees a second half

    def next_key():
        read.append(waiting.pop(0))
        return read[-1]

    return keyboard.read_key_by_key(2, key_is_waiting, next_key, clock)


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("snap\r", "snap"),
        ("\bsnip\b\bap\r", "snap"),
        ("sn\x00;\xe0Kap\r", "snap"),
        ("\xe0Ksnap\r", "snap"),
        ("sna", None),
    ],
)
def test_a_windows_console_is_read_key_by_key(keys, line):
    assert typed_on_windows(keys) == line


def test_a_windows_console_stops_waiting_and_obeys_ctrl_c():
    assert typed_on_windows("snap\r", seconds_per_key=1) is None
    with pytest.raises(KeyboardInterrupt):
        typed_on_windows("s\x03")


@pytest.mark.parametrize(("delay", "line"), [(2, "snap"), (2.5, None)])
def test_elsewhere_a_reply_is_judged_by_the_clock(monkeypatch, delay, line):
    clock = FakeClock()
    monkeypatch.setattr("builtins.input", lambda prompt: clock.advance(delay) or "snap")
    assert keyboard.read_and_judge("?", 2, clock) == line


@pytest.mark.parametrize(
    ("symbols", "replies", "score"),
    [
        ("A K 9 9", "", {"won": 1}),
        ("A K A Q", "", {"tied": 1}),
        ("10 9 A 6 5", "s", {"won": 1}),  # the dealer stands on a soft 17
        ("10 8 10 6 2", "s", {"tied": 1}),
        ("10 2 10 6 K", "s", {"won": 1}),
        ("10 6 10 7 K", "h", {"lost": 1}),
        ("A 5 10 7 9 5", "hhs", {"won": 1}),  # the ace drops to 1
        ("10 6 A K 5", "h", {"lost": 1}),  # 21 of three cards loses to a blackjack
        ("8 8 10 8 A 2", "pss", {"won": 1, "lost": 1}),
        ("8 9 10 8", "ps", {"lost": 1}),  # only a pair can be split
    ],
)
def test_the_blackjack_table_keeps_its_rules(symbols, replies, score):
    console = ScriptedConsole(*replies)
    deck = [TableCard("♠", symbol) for symbol in symbols.split()]
    table = Table(console, advise=lambda *names: "S", new_deck=lambda: deck)
    table.play_round()
    assert (table.score, len(console.prompts)) == (score, len(replies))
