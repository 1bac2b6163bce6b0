"""A student does the course."""

import re

import pytest
from playwright.sync_api import expect
from visitor import COURSE, finished, reference

CARD = "s1_deck/card.py"
OFF_BY_ONE = reference(CARD, ("+ 2", "+ 1"))


def line_of(text, piece):
    return text[: text.index(piece)].count("\n") + 1


def test_the_readme_and_the_editor_work_before_python_has_loaded(student):
    student.page.route("**/pyodide.asm-*", lambda route: None)  # it never arrives
    student.open("stage/1")

    student.sees("Task 1.1", ".readme")
    student.write("# my first line\n")

    assert student.stored(CARD) == "# my first line\n"
    student.sees("Python is starting", ".score")


def test_from_a_mistake_through_its_explanation_to_a_finished_stage(student):
    page = student.open("stage/1").page
    assert student.score() == f"0 of {COURSE.stage('1').points} points"
    student.write(reference("s1_deck/card_game.py"), "card_game.py")
    student.write(OFF_BY_ONE, "card.py")
    student.score()

    task = page.locator(".task.open")
    expect(task).to_contain_text("1.2")
    expect(task.locator(".diagnosis").first).to_be_visible()
    expect(task.locator(".place").first).to_have_text(f"card.py, line {line_of(OFF_BY_ONE, '+ 1')}")
    task.locator(".place").first.click()
    expect(page.locator(".cm-lintRange-error").first).to_contain_text("+ 1")

    student.press("Give me a hint")
    student.press("Another hint")
    expect(page.locator(".hint h3")).to_have_text(["Hint 1 of 3", "Hint 2 of 3"])

    student.press("Step through", ".failure")
    student.sees("Card", ".oopdeck-trace")
    student.press("Back to my code")

    student.press("Try it at the prompt", ".failure")
    student.enter("Card('♥', 'A').value * 1000")
    student.sees("13000", ".repl")

    student.write(reference(CARD))
    page.get_by_role("tab", name="Results").click()
    student.sees("Every check passes", ".results")
    student.open("")
    expect(page.locator(".map .passed")).to_have_count(1)
    student.sees(f"{COURSE.stage('1').points} of 100 points", ".total")


def test_the_way_from_one_task_to_the_next_and_back_after_a_break(student):
    page, tab = student.open("stage/0").page, student.page.locator(".files [aria-selected=true]")
    student.write("class ball:\n    pass\n")
    student.score()
    expect(page.locator(".failure")).to_contain_text("defines nothing called Ball")
    assert "look at" not in page.inner_text(".failure")

    student.write("class Ball:\n    pass\n")
    student.score()
    student.press("Go to ex02_state.py, line 1")
    expect(tab).to_have_text("ex02_state.py")
    student.press("ex05_self.py", ".readme")
    expect(tab).to_have_text("ex05_self.py")
    page.locator(".task", has_text="0.12").click()
    expect(tab).to_have_text("ex12_subclass.py")

    page.reload()
    expect(tab).to_have_text("ex02_state.py")
    expect(page.get_by_role("heading", name="Task 0.2:")).to_be_in_viewport()
    cut_off = "all => all.filter(each => each.scrollWidth > each.clientWidth).length"
    assert page.locator(".readme pre").evaluate_all(cut_off) == 0


def test_a_run_that_failed_says_so_and_says_when_it_is_out_of_date(student):
    student.open("stage/0").write("1 / 0")
    student.press("Run this file")
    student.sees("It could not go on", ".game")
    expect(student.page.locator(".game .notice")).to_be_hidden()

    student.write("print(6 * 7)")
    expect(student.page.locator(".game .notice")).to_be_visible()
    student.press("Start again", ".game")
    student.sees("The file has finished", ".game")
    student.sees("42", ".game .log")


def test_the_prompt_indents_a_block(student):
    page = student.open("stage/1").page
    page.get_by_role("tab", name="Prompt").click()
    for line in ("for n in (111, 222):", "print(n * 3)"):
        page.keyboard.type(f"{line}\n")
        student.sees(line, ".repl .log")
        expect(page.get_by_label("A line of Python")).to_have_value("    ")
    page.keyboard.press("Enter")

    student.sees("666", ".repl .log")


def test_every_stage_starts_at_nothing_and_its_reference_gets_everything(student):
    for stage in COURSE.stages:
        student.open(f"stage/{stage.id}").sees(stage.title, "h1")
        assert student.score() == f"0 of {stage.points} points", stage.id
        student.store(finished(stage.number))
        assert student.score() == f"{stage.points} of {stage.points} points", stage.id


def test_the_diagram_the_solution_and_a_helper_file(student):
    page = student.arrive_with({CARD: OFF_BY_ONE}, "stage/1").page
    student.press("Diagram", ".actions")
    student.sees("CardGame", ".overlay details")
    assert page.locator(".overlay img").evaluate("i => i.decode().then(() => i.naturalWidth)") > 100

    student.press("Solution", ".actions")
    student.press("Show it", "dialog")
    student.sees("+ 2", ".pair")
    page.keyboard.press("Escape")

    student.press("New file")
    page.locator("dialog input").fill("sums")
    page.keyboard.press("Enter")
    expect(page.get_by_role("tab", name="sums.py")).to_have_attribute("aria-selected", "true")
    student.write("from .card import Card\nprint(input('Name?'), Card('♥', '9').value * 111)")
    student.press("Run this file")
    student.reply("Ada")
    student.sees("Ada 888", ".game .log")


def test_a_borrowed_stage_stands_in_for_games_and_not_for_points(student):
    student.open("stage/3").press("Play", ".actions")
    student.sees("still to do", ".game")

    student.press("Borrow", ".actions")
    student.press("Borrow it", "dialog")
    student.sees("give it back", ".actions")
    student.press("Play", ".actions")
    student.reply("")

    expect(student.page.locator(".game .card")).to_have_count(1)
    student.sees("Borrowed from the course: stage 1, 2, 3", ".game")
    assert student.score().startswith("0 of")


def test_a_stage_can_be_worked_with_the_keyboard_alone(student):
    page = student.open("stage/1").page
    student.score()

    def tab_to(selector):
        for _ in range(80):
            if page.evaluate("s => document.activeElement.matches(s)", selector):
                return
            page.keyboard.press("Escape")
            page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {selector}")

    tab_to(".cm-content")
    page.keyboard.type("# hello\n")
    student.score()
    tab_to("[data-key=hint]")
    page.keyboard.press("Enter")

    expect(page.locator(".hint")).to_be_focused()
    assert student.stored(CARD).startswith("# hello\n")


def test_a_lesson_runs_its_cells_and_keeps_their_edits(student):
    page = student.open("lessons").page
    page.locator(".tiles a").first.click()
    cell = page.locator(".cell").nth(1)
    cell.locator(".cm-content").focus()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text("show_cards(load(1).Card('♥', 'Q'))\n6 * 7")
    page.keyboard.press("Shift+Enter")

    expect(cell.locator(".output")).to_contain_text("42")
    expect(cell.get_by_alt_text("queen of hearts")).to_be_visible()
    page.reload()
    expect(cell).to_contain_text("6 * 7")

    cell.locator(".cm-content").focus()
    page.keyboard.insert_text("import numpy\n")
    page.keyboard.press("Shift+Enter")
    expect(cell.locator(".output")).to_contain_text(re.compile("needs numpy.*SNAP", re.DOTALL))
