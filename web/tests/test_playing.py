"""The games, with and without a browser's help in waiting for a reply."""

import gzip
import re
import shutil

import pytest
from playwright.sync_api import expect
from visitor import PHONE, SIDEWAYS, finished, reference, serving, site_folder

TIMED = "s5_timed/timed_snap.py"
ALWAYS_A_MATCH = reference(TIMED) + "\n    def is_snap(self):\n        return True\n"


@pytest.fixture(scope="module")
def without_jspi(root, tmp_path_factory):
    """The site, in a worker that lacks JavaScript Promise Integration."""
    copy = shutil.copytree(root, tmp_path_factory.mktemp("host") / "copy")
    (worker,) = site_folder(copy).glob("assets/worker-*")
    removal = b"delete WebAssembly.Suspending; delete WebAssembly.promising;"
    worker.write_bytes(gzip.compress(removal + gzip.decompress(worker.read_bytes())))
    with serving(copy) as address:
        yield address


@pytest.fixture(params=["address", "without_jspi"])
def either(request):
    return request.getfixturevalue(request.param)


def test_blackjack_is_played_by_taps_on_a_phone_either_way_up(arrive, either):
    player = arrive(either, **PHONE).open()
    page = player.page
    page.locator(".games a").first.tap()
    player.sees("closer to 21", ".rules")

    while "Play again" not in player.question():
        expect(page.locator(".question input")).to_be_hidden()
        page.get_by_role("button", name="Stand").tap()

    player.sees("Score:", ".ending")
    for size in (PHONE, SIDEWAYS):
        page.set_viewport_size(size["viewport"])
        assert page.evaluate("document.querySelector('main').scrollWidth <= innerWidth")
        for each in page.locator(".board .card .symbol, .replies .primary").all():
            expect(each).to_be_in_viewport(ratio=1)
    assert page.locator(".board .card").count() >= 4
    page.get_by_role("button", name="No", exact=True).tap()
    player.sees("The game has ended")


def test_tapping_on_and_on_does_not_skip_the_end_of_snap(arrive):
    player = arrive(**PHONE).open("play/3")
    page = player.page
    player.question()
    box = page.get_by_role("button", name="Turn a card").bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    while page.locator(".ending").is_hidden():
        page.touchscreen.tap(*spot)
    assert "Play again" in player.question()
    for _ in range(5):
        page.touchscreen.tap(*spot)
        page.keyboard.press("Enter")

    expect(page.locator(".ending")).to_be_visible()
    has_won = page.inner_text(".ending h2") == "You win!"  # one deck in twenty has no match
    expect(page.locator(".matched .card")).to_have_count(2 * has_won)


def test_a_battle_against_the_computer_shows_two_fighters_and_who_has_won(student):
    page = student.open("play/7").page
    for label in ("Play", "4. Blue Men", "Let the computer choose"):
        student.question()
        student.press(label, ".replies")
    expect(page.locator(".duel .owner")).to_have_text(["You", "Computer"])
    expect(page.locator(".duel .die").first).to_be_visible()
    expect(page.locator(".log")).to_be_hidden()
    student.press("Skip ahead")

    student.question()
    loser = page.inner_text(".fallen .owner")
    assert page.inner_text(".ending h2") == {"You": "You lose.", "Computer": "You win!"}[loser]


def test_a_line_up_is_tapped_together_and_then_sent(arrive):
    player = arrive(**PHONE).open("play/8")
    player.question()
    bars = player.page.locator(".log .meter").evaluate_all("all => all.map(e => e.ariaLabel)")
    assert len(set(bars)) > 2
    for label in ("6. Berserker", "1. Vampire", "Send"):
        player.page.get_by_role("button", name=label).tap()

    expect(player.page.locator(".echo b")).to_have_text("6 1")


def test_a_students_own_script_gets_buttons_cards_and_an_ending(student):
    script = """print("Bo turns a card."); input("Ada?"); input("Again?")
if input("You hold 7S. (k)eep or (d)rop?") == "d":
    print("Sorry, you lose.")"""
    student.open("stage/0").write(script)
    student.press("Run this file")
    student.reply("")
    student.reply("")
    student.question()
    expect(student.page.get_by_label("7 of spades")).to_be_visible()
    student.press("Drop")

    student.sees("You lose", ".ending.lost")
    # A bare Enter is shown only after a text that it could be mixed up with.
    expect(student.page.locator(".echo")).to_contain_text(["Ada?", "You hold"])
    expect(student.page.locator(".echo")).to_have_count(2)


def test_timed_snap_ends_at_two_seconds_on_the_students_own_code(arrive, either):
    student = arrive(either)
    page = student.page
    page.clock.install(time=0)
    student.arrive_with(finished(1, 2, 3, 4, 5) | {TIMED: ALWAYS_A_MATCH}, "stage/5")
    student.score()
    student.press("Play", ".actions")
    student.reply("Ada")
    student.reply("Bo")
    student.question()
    page.clock.pause_at(86_400)

    student.reply("")
    expect(page.locator(".countdown")).to_be_visible()
    page.keyboard.press("Enter")  # one too many
    page.clock.run_for(1_950)
    student.press("Snap!")
    student.sees("Ada 1, Bo 0", ".ending")

    page.locator(".question.waiting").wait_for()
    page.clock.run_for(1_000)
    student.reply("y")
    student.reply("")
    expect(page.locator(".countdown")).to_be_visible()
    page.clock.run_for(2_050)
    student.sees("Ada 2, Bo 0", ".ending")
    page.keyboard.type("snap\n")  # too late, and its n must not answer "Play again?"
    page.clock.run_for(1_000)
    assert "Play again" in student.question()


def test_a_question_at_the_prompt_disturbs_nothing(arrive, either):
    student = arrive(either).open("stage/1")
    student.page.get_by_role("tab", name="Prompt").click()
    student.enter("import random; draws = [random.Random().random()]; print('first', draws)")
    student.enter("def ask():\n  while True:\n    try: return input('Who?')\n    except: pass\n")
    student.enter("draws.append(ask())")
    student.reply("Ada")
    student.enter("print('then', draws)")

    student.sees("'Ada']", ".repl .log")
    log = student.page.inner_text(".repl .log")
    (first,) = re.findall(r"first \[(0\.\d+)\]", log)
    assert f"then [{first}, 'Ada']" in log
