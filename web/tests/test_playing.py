"""The games, with and without a browser's help in waiting for a reply."""

import gzip
import re
import shutil

import pytest
from playwright.sync_api import expect
from visitor import PHONE, finished, reference, serving, site_folder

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


def test_blackjack_is_one_tap_from_the_first_page_of_a_phone(arrive, either):
    player = arrive(either, **PHONE).open()
    page = player.page
    page.locator(".games a", has_text="Blackjack").tap()

    while "Play again" not in player.question():
        page.get_by_role("button", name="Stand").tap()

    assert page.locator(".log .card").count() >= 4
    expect(page.locator(".log .heading", has_text="New hand")).to_have_count(1)
    assert page.evaluate("document.querySelector('main').scrollWidth <= innerWidth")
    page.get_by_role("button", name="No", exact=True).tap()
    player.sees("The game has ended")


def test_a_battle_has_a_button_for_each_fighter_and_bars_for_strength(student):
    student.open("play/7")
    for label in ("Play", "1. Vampire", "5. Medusa"):
        student.question()
        student.press(label, ".replies")
    student.press("Skip ahead")

    student.sees("wins!", ".log")
    expect(student.page.get_by_label(re.compile("a bar: 0 of")).first).to_be_attached()


def test_a_line_up_is_tapped_together_and_then_sent(arrive):
    player = arrive(**PHONE).open("play/8")
    player.question()
    for label in ("6. Berserker", "1. Vampire", "Send"):
        player.page.get_by_role("button", name=label).tap()

    expect(player.page.locator(".echo b")).to_have_text("6 1")


def test_a_bare_enter_is_shown_only_after_a_text_that_it_could_be_mixed_up_with(student):
    student.open("stage/0").write("print('Bo turns a card.'); input('Ada?'); input('Again?')")
    student.press("Run this file")
    student.reply("")
    student.reply("")

    student.sees("The file has finished", ".game")
    expect(student.page.locator(".echo")).to_have_text(["Ada?"])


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
    page.clock.run_for(1_950)
    student.press("Snap!")
    student.sees("Ada 1, Bo 0", ".log")

    student.reply("y")
    student.reply("")
    expect(page.locator(".countdown")).to_be_visible()
    page.keyboard.type("sn")
    page.clock.run_for(2_050)
    expect(page.locator(".countdown")).to_be_hidden()
    page.keyboard.type("ap\n")
    page.clock.run_for(1_100)
    student.sees("Ada 2, Bo 0", ".log")
    assert "Play again" in student.question()
    expect(page.locator(".question input")).to_have_value("")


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
