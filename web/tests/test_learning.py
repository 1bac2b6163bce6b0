"""A student does the course."""

import re

from playwright.sync_api import expect
from visitor import COURSE, LAPTOP, TABLET, finished, reference

CARD = "s1_deck/card.py"
TERMINAL_WORDS = r"oopdeck \w|\b[Ss]ave (a|the|your) file|\bcommand|in a terminal"
OFF_BY_ONE = reference(CARD, ("+ 2", "+ 1"))


def line_of(text, piece):
    return text[: text.index(piece)].count("\n") + 1


def in_view(page, *selectors):
    for size in (TABLET, LAPTOP):
        page.set_viewport_size(size["viewport"])
        for selector in selectors:
            expect(page.locator(selector).first).to_be_in_viewport()


def test_the_task_and_the_editor_work_before_python_has_loaded(writer):
    page = writer.open("stage/0").page
    in_view(page, ".task-text > .prose p", ".cm-content", ".next .primary")
    assert "Task 0.2" not in page.inner_text("main")

    writer.press("Show me where to write")
    page.keyboard.type("class Ball:")

    assert writer.stored("s0_warmup/ex01_class.py").endswith("this line.\nclass Ball:")
    writer.sees("Python is starting", ".score")


def test_from_a_mistake_through_its_explanation_to_a_finished_stage(student):
    page = student.open("stage/1").page
    assert student.score() == f"0 of {COURSE.stage('1').points} points"
    student.write(reference("s1_deck/card_game.py"), "card_game.py")
    student.write(OFF_BY_ONE, "card.py")
    student.score()
    student.sees("Task 1.1 passes", ".celebration")

    page.get_by_role("link", name="Next: task 1.2").click()
    student.sees("Task 1.2", ".task-text h2")
    in_view(page, ".task-text > .prose p", ".cm-lintRange-error", ".cause", ".next .primary")
    expect(page.locator(".failure > *").first).to_have_class("cause")
    expect(page.locator(".in-task").first).to_contain_text("def value")
    student.press(f"Go to card.py, line {line_of(OFF_BY_ONE, '+ 1')}")
    expect(page.locator(".cm-lintRange-error").first).to_contain_text("+ 1")

    student.press("Give me a hint")
    student.press("Another hint")
    expect(page.locator(".hint h3")).to_have_text(["Hint 1 of 3", "Hint 2 of 3"])

    student.press("Step through", ".next")
    student.sees("Card", ".oopdeck-trace")
    page.go_back()
    expect(student.editor).to_be_focused()
    page.go_back()
    student.sees("Task 1.1", ".task-text h2")
    student.open("work").open("stage/1").sees("Task 1.2", ".task-text h2")

    student.press("Try it at the prompt", ".next")
    student.enter("Card('♥', 'A').value * 1000")
    student.sees("13000", ".repl")

    student.write(reference(CARD))
    page.get_by_role("tab", name="Result").click()
    student.sees("Stage 1 is finished", ".celebration")
    student.sees("Download my work", ".next")
    student.open("")
    expect(page.locator(".map .passed")).to_have_count(1)
    student.sees(f"{COURSE.stage('1').points} of 100 points", ".total")


TYPED_AND_WANTED = [
    (
        "if a:\nfor b in c:\nfor d in b:\ne(d)\nelse:\nf",
        "if a:\n    for b in c:\n        for d in b:\n            e(d)\nelse:\n    f",
    ),
    (
        "def f(a):\nif a:  # why\nraise E('x')\nreturn a\ng",
        "def f(a):\n    if a:  # why\n        raise E('x')\n    return a\ng",
    ),
    (
        "try:\nif a:\nb\nelif c:\nreturn\nexcept E:\nd",
        "try:\n    if a:\n        b\n    elif c:\n        return\nexcept E:\n    d",
    ),
    ('print(["a', 'print(["a"])'),
    ("if a:\nb = [\n1", "if a:\n    b = [\n        1\n    ]"),
]


def test_the_editor_indents_and_closes_brackets(writer):
    writer.open("stage/1")
    for typed, wanted in TYPED_AND_WANTED:
        writer.write("#")
        writer.page.keyboard.press("Backspace")
        writer.page.keyboard.type(typed)
        assert writer.stored(CARD) == wanted


def test_the_editor_completes_names_and_replaces(writer):
    page = writer.open("stage/2").page
    writer.write("my_own_name = 1\n")
    for start, whole in (("my_o", "my_own_name"), ("SYM", "SYMBOLS"), ("self._de", "_deck_of")):
        page.keyboard.type(start)
        writer.sees(whole, ".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)")
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")

    writer.press("Find")
    page.get_by_role("textbox", name="Find").press_sequentially("my_own")
    page.get_by_role("textbox", name="Replace").press_sequentially("a")
    writer.press("replace all")

    expected = "a_name = 1\na_name\nSYMBOLS\nself._deck_of_cards\n"
    assert writer.stored("s2_dealing/dealing.py") == expected


def test_text_and_panes_change_size_and_stay_so(writer):
    page = writer.open("stage/1").page

    def sizes():
        width = page.locator(".reading").bounding_box()["width"]
        return width, page.locator(".cm-gutterElement").last.bounding_box()["height"]

    width, height = sizes()
    page.get_by_label("Size of the task").drag_to(page.locator(".files .name").first)
    writer.choose("Display", "Larger text")
    page.reload()

    assert sizes()[0] > width and sizes()[1] > height
    writer.press("Hide the task")
    assert sizes()[0] < width / 4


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


def test_the_prompt_indents_a_block_has_colour_and_can_be_stopped(student):
    page = student.open("stage/1").page
    page.get_by_role("tab", name="Prompt").click()
    for line in ("for n in (111, 222):", "print(n * 3)"):
        page.keyboard.type(f"{line}\n")
        student.sees(line, ".repl .log")
        expect(page.get_by_label("A line of Python")).to_have_js_property("textContent", "    ")
    page.keyboard.press("Enter")

    student.sees("666", ".repl .log")
    expect(page.locator(".repl .log .tok-keyword").first).to_have_text("for")
    student.enter("import time; time.sleep(0.1); input('Waiting?')")
    student.question()
    student.press("Stop", ".repl")
    student.enter("6 * 7")
    student.sees("42", ".repl .log")


def test_every_stage_goes_from_nothing_to_finished_and_each_example_works(student):
    page = student.page
    for stage in COURSE.stages:
        student.open(f"stage/{stage.id}").sees(stage.title, "h1")
        assert student.score() == f"0 of {stage.points} points", stage.id
        student.store(finished(stage.number))
        assert student.score() == f"{stage.points} of {stage.points} points", stage.id
        if stage == COURSE.required[-1]:
            student.sees("You have finished the course", ".results")
            student.sees("To hand in", ".results")

        student.press("Whole README")
        page.locator(".overlay .prose").wait_for()
        assert not re.search(TERMINAL_WORDS, page.inner_text(".overlay")), stage.id
        # The last first, so that none relies on an earlier one having been pressed.
        for position in reversed(range(page.locator(".overlay .try").count())):
            press_example(student, page.locator(".overlay .try").nth(position))
            student.press("Whole README")


def press_example(student, button):
    rows = button.evaluate("each => each.previousElementSibling.textContent").splitlines()
    answers = [row for row in rows if not row.startswith((">>>", "...", "Traceback"))]
    student.page.evaluate("document.querySelector('.repl .log')?.replaceChildren()")
    button.click()
    expect(student.page.locator(".repl").get_by_role("button", name="Stop")).to_be_disabled()

    shown = "".join(student.page.locator(".repl .log > :not(.typed, .note)").all_text_contents())
    for answer in answers:
        assert answer.partition("...")[0].rpartition(": ")[2] in shown, (rows, shown)
    assert ("Error:" in shown) == ("Error:" in "".join(answers)), (rows, shown)


def test_the_diagram_the_solution_and_a_helper_file(student):
    page = student.arrive_with({CARD: OFF_BY_ONE}, "stage/1").page
    student.choose("More", "Diagram")
    student.sees("CardGame", ".overlay details")
    assert page.locator(".overlay img").evaluate("i => i.decode().then(() => i.naturalWidth)") > 100

    student.choose("More", "Solution")
    student.press("Show it", "dialog")
    student.sees("+ 2", ".pair")
    page.keyboard.press("Escape")

    student.choose("Files", "New file…")
    page.locator("dialog input").fill("sums")
    page.keyboard.press("Enter")
    student.sees("sums.py", ".files strong")
    student.write("from .card import Card\nprint(input('Name?'), Card('♥', '9').value * 111)")
    student.press("Run this file")
    student.reply("Ada")
    student.sees("Ada 888", ".game .log")


def test_a_borrowed_stage_stands_in_for_games_and_not_for_points(student):
    student.open("stage/3").press("Play", ".actions")
    student.press("Start", ".rules")
    student.sees("still to do", ".game")

    student.choose("More", "Borrow")
    student.press("Borrow it", "dialog")
    student.sees("borrowed", ".actions .badge")
    student.press("Start again", ".game")
    student.reply("")

    expect(student.page.locator(".game .card")).to_have_count(1)
    student.sees("Borrowed from the course: stage 1, 2, 3", ".game")
    student.press("← Back to my code")
    assert student.score().startswith("0 of")


def test_a_stage_can_be_worked_with_the_keyboard_alone(writer):
    page = writer.open("stage/1").page

    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    page.keyboard.type("first = 1")
    page.keyboard.press("Escape+Tab")
    for _ in range(8):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.matches('[data-key=hint]')"):
            break
    page.keyboard.press("Enter")

    expect(page.locator(".hint")).to_be_focused()
    assert writer.stored(CARD).count('NotImplementedError("Task 1.1') == 2
    assert "        first = 1\n" in writer.stored(CARD)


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


def test_a_lessons_check_judges_the_cell_as_it_is_now(student):
    page = student.open("lesson/00_start_here").page
    check = page.locator(".cell", has_text="Check my answer")
    exercise = check.locator("xpath=preceding-sibling::div[contains(@class, 'cell')][1]")
    prediction = page.locator(".cell:has(.prediction)").first
    expect(check.locator(".cm-content")).to_be_hidden()

    def answer(code):
        exercise.locator(".cm-content").focus()
        page.keyboard.press("Control+a")
        page.keyboard.insert_text(code)
        expect(exercise).to_contain_text("Changed, and not run yet")
        expect(check).not_to_contain_text("All correct")
        student.press("Check my answer")

    answer(page.locator("details", has_text="One answer").locator("pre").text_content())
    expect(check).to_contain_text("All correct")
    answer("class Plant:\n    pass")
    expect(check).to_contain_text("Not yet")

    expect(prediction.locator(".output")).to_be_hidden()
    prediction.get_by_role("button", name="Run").click()
    expect(prediction.locator(".output")).to_contain_text("2 0")
