"""The quiz and the puzzle."""

import re
from pathlib import Path

from playwright.sync_api import expect
from visitor import PHONE, finished

AXE = Path(__file__).parents[1] / "node_modules/axe-core/axe.min.js"
AUDIT = "async () => (await axe.run('main', { iframes: false })).violations.map(rule => rule.id)"
RIGHT = [
    (0, "if not is_blackjack:"),
    (1, "return SPLIT"),
    (0, "if dealer_score >= 10:"),
    (1, "return STAND"),
    (0, "return WIN"),
]


def piece(page, text):
    return page.get_by_role("button", name=f"{text} (").filter(has_text=text).first


def built(page):
    labels = page.locator(".built .piece").evaluate_all("all => all.map(each => each.ariaLabel)")
    return [(int(label[-2]), label.rpartition(" (")[0]) for label in labels]


def faults_of_access(page):
    page.evaluate(AXE.read_text(encoding="utf-8"))
    return page.evaluate(AUDIT)


def test_a_quiz_explains_a_miss_asks_it_again_and_travels_in_the_download(student):
    page = student.arrive_with(finished(6), "stage/6").page
    student.press("Quiz me on my code")
    student.sees("Question 1 of 5")
    assert faults_of_access(page) == []
    page.get_by_label("Your answer").fill("[")
    student.press("Answer")
    student.sees("No answer could be read")
    student.press("I do not know")
    student.sees("The answer is")
    student.sees("returns", ".ran")
    student.press("Next")
    student.sees("Question 2 of 6")

    names = {}
    exec(finished(6)["s6_blackjack/strategy.py"], names)
    for seed in (1, 2):
        student.open(f"stage/s6_blackjack/6.1/quiz/{seed}").sees("Question 1 of")
        program = page.inner_text(".asked > pre").removeprefix(">>> ")
        page.get_by_label("Your answer").fill(repr(eval(program, names)))
        page.keyboard.press("Enter")
        student.sees("Right.")
        student.open("")
    file = student.open("work").download()
    page.evaluate("localStorage.clear()")
    page.locator("input[type=file]").set_input_files(file)
    student.press("Load it", "dialog")
    student.open("stage/6").score()

    student.without_python().page.reload()
    expect(page.locator(".steps a:not(.passed)")).to_have_count(0)
    student.sees("Last time, task 6.1 passed")
    student.open("").sees("shown: 2 right answers", ".ideas .shown")
    expect(page.locator(".ideas .shown")).to_have_count(1)


def test_a_puzzle_by_mouse_and_keyboard(student):
    page = student.open("stage/s6_blackjack/6.3/puzzle").page
    student.sees("Your function")
    for _, text in RIGHT[:2]:
        piece(page, text).hover()
        page.mouse.down()
        area = page.locator(".built").bounding_box()
        page.mouse.move(area["x"] + 40, area["y"] + area["height"] - 8, steps=3)
        page.mouse.up()
    assert built(page) == RIGHT[:2]
    assert faults_of_access(page) == []
    student.press("Check this order")
    student.sees("This check fails")

    for text in ("return WIN", "if dealer_score >= 10:", "return STAND"):
        piece(page, text).focus()
        page.keyboard.press("Enter")
        page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowRight")
    piece(page, "return WIN").focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    assert built(page) == RIGHT
    student.press("Check this order")
    student.sees("Right: the checks pass")
    assert student.stored("s6_blackjack/strategy.py") is None


def test_a_puzzle_by_touch(arrive):
    student = arrive(**PHONE)
    page = student.page
    page.goto(f"{student.address}#/stage/s6_blackjack/6.3/puzzle")
    piece(page, "return SPLIT").tap()
    piece(page, "if not is_blackjack:").tap()
    grips = page.locator(".built .grip")
    grips.last.scroll_into_view_if_needed()
    first, second = (each.bounding_box() for each in grips.all())
    screen = page.context.new_cdp_session(page)
    for kind, y in [("touchStart", second["y"] + 9), ("touchMove", first["y"]), ("touchEnd", None)]:
        points = [] if y is None else [{"x": first["x"] + 9, "y": y}]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        page.wait_for_timeout(300)  # or it is a flick, and the next tap only stops that
    expect(page.locator(".built .piece").first).to_contain_text("if not")
    page.get_by_role("button", name="Indent more").last.tap()
    expect(page.locator(".built .piece").last).to_have_attribute("aria-label", re.compile("by 1"))
    assert built(page) == RIGHT[:2]
    for _ in RIGHT[2:]:
        page.get_by_role("button", name="Place one line for me").tap()
    assert page.evaluate("document.querySelector('.view-puzzle').scrollWidth <= innerWidth")
    page.get_by_role("button", name="Check this order").tap()
    student.sees("Right: the checks pass")
