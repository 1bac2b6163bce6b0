"""Each game, played through a pseudo-terminal on bare Python."""

import os
import re
import sys

import pytest

from ..support import COURSE

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")


@pytest.fixture
def start(tmp_path):
    games = []

    def start_game(name, seed=1, **env):
        script = COURSE.solutions / COURSE.stage(name).id / "play.py"
        environment = {"PATH": os.defpath, "TERM": "xterm", "PYTHONUTF8": "1"} | env
        arguments = ["-S", "-B", str(script), f"--seed={seed}"]
        games.append(
            pexpect.spawn(
                sys.executable,
                arguments,
                cwd=tmp_path,
                env=environment,
                encoding="utf-8",
                timeout=120,
            )
        )
        games[-1].delaybeforesend = None
        return games[-1]

    yield start_game
    for game in games:
        game.close(force=True)


def ends_quietly(game):
    game.expect(pexpect.EOF)
    game.close()
    return game.exitstatus == 0 and "Traceback" not in game.before


def answer(game, *pairs):
    for prompt, reply in pairs:
        game.expect(prompt)
        game.sendline(reply)


def turn_until(game, ending):
    while game.expect([ending, "to turn a card"]):
        game.sendline()


def up_to_the_match(start):
    """Timed Snap at its question, and the name of the player who must answer it."""
    game = start("5")
    answer(game, ("Player 1", "Zora"), ("Player 2", "Quill"))
    turn_until(game, r"A match! (\w+), type snap:")
    return game, game.match[1]


def test_the_deck_is_laid_out_in_red_and_black(start):
    game = start("1")
    assert ends_quietly(game)
    assert re.search(r"\x1b\[31;107m +A♥", game.before)
    assert re.search(r"\x1b\[30;107m +A♠", game.before)


def test_no_color_is_obeyed(start):
    game = start("1", NO_COLOR="1")
    assert ends_quietly(game)
    assert "A♥" in game.before
    assert "\x1b" not in game.before


def test_dealing_has_a_menu(start):
    game = start("2")
    answer(game, ("uit\\?", "what"), ("Please type", "d"), ("Cards left: 51", "s"), ("uit\\?", "q"))
    assert ends_quietly(game)


def test_snap_keeps_a_score_over_rematches(start):
    game = start("3")
    turn_until(game, "Score: won 1 of 1")
    answer(game, ("again", "y"))
    turn_until(game, r"Score: won \d of 2")
    answer(game, ("again", "n"))
    assert ends_quietly(game)


def test_two_players_are_named_and_take_turns_to_start(start):
    game = start("4")
    answer(
        game, ("Player 1", " "), ("Player 1", "Zora"), ("Player 2", "Quill"), ("Zora, press", "")
    )
    turn_until(game, r"Score: Zora (\d), Quill (\d)")
    assert sorted(game.match.groups()) == ["0", "1"]
    answer(game, ("again", "y"))
    assert game.expect(["Zora, press", "Quill, press"]) == 1


def test_silence_loses_without_any_key_and_half_typed_text_is_dropped(start):
    game, player = up_to_the_match(start)
    game.send("sna")
    game.expect(f"{player} missed it")
    answer(game, ("again", "n"))
    assert ends_quietly(game)
    assert "Please type" not in game.before


@pytest.mark.parametrize("when", ["missed it", "Play again"])
def test_the_rest_of_a_late_snap_does_not_answer_the_next_question(start, when):
    game, _ = up_to_the_match(start)
    game.send("sn")
    game.expect(when)
    game.sendline("ap")
    answer(game, ("Play again", "n"))
    assert "Please type" not in game.before
    assert ends_quietly(game)
    assert "Please type" not in game.before


def test_one_person_can_play_and_a_false_snap_loses(start):
    game = start("5")
    answer(game, ("Player 1", "Zora"), ("Player 2", ""), ("ard to beat", "e"), ("nnounced\\?", "u"))
    answer(game, ("Zora, press", ""), ("type snap for", "snap"))
    game.expect("false snap.*Score: Zora 0, Computer 1")


def test_an_enter_typed_too_early_does_not_lose_the_snap(start):
    game = start("5")
    answer(game, ("Player 1", "Zora"), ("Player 2", "Quill"))
    game.send("\n" * 60)
    game.expect(r"A match! (\w+), type snap:")
    player = game.match[1]
    game.sendline("Snap")
    game.expect(r"(\w+) wins")
    assert game.match[1] == player


def test_blackjack_shows_the_table_the_advice_and_the_score(start):
    game = start("6")
    for text in ("Dealer", "░", "You: 20", "Alex's strategy says: stand"):
        game.expect(text)
    answer(game, ("tand", "s"), ("Score: won", "n"))
    assert ends_quietly(game)


def test_combat_shows_rolls_and_bars(start):
    game = start("7", seed=3)
    answer(game, ("1 to play", "1"), ("Player 1", "4"), ("Player 2", "5"))
    for text in ("a Mob that", r"attack \d+, defense \d+, armor 3", "░", r"\(Player \d\) wins"):
        game.expect(text)
    answer(game, ("Enter", ""), ("1 to play", "2"))
    assert ends_quietly(game)


def test_the_tournament_shows_the_rates_and_the_pile(start):
    game = start("8", seed=3)
    game.expect("against Blue Men")
    answer(
        game,
        ("Player 1", "7"),
        ("Player 1", "4"),
        ("Player 2", "5"),
        ("the last first: Medusa", "n"),
    )
    assert ends_quietly(game)


@pytest.mark.parametrize("key", ["c", "d"])
@pytest.mark.parametrize("timed", [False, True])
def test_ctrl_c_and_ctrl_d_leave_quietly(start, key, timed):
    game = up_to_the_match(start)[0] if timed else start("3")
    if not timed:
        game.expect("to turn a card")
    game.sendcontrol(key)
    assert ends_quietly(game)
