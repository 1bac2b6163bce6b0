"""Whatever a student's code does, the page lives, and the code stays in its worker."""

import zipfile

import pytest
from playwright.sync_api import expect
from visitor import finished, reference

CARD = "s1_deck/card.py"
VALUE = "return SYMBOLS.index(self.symbol) + 2"
LINE = reference(CARD).split(VALUE)[0].count("\n") + 1
MARKUP = "<img src=x id=injected onerror=alert(1)>"
RUNAWAYS = {
    "a loop": "while True: pass",
    "a loop in C": "return sum(__import__('itertools').count())",
    "a memory hog": "return list(__import__('itertools').count())",
}
# Each calls itself by way of C code, which fills the browser's stack and not only Python's.
RECURSIONS = """
class Again:
    def __eq__(self, other): return not self != other
    def __gt__(self, other): return self > other
    def __lt__(self, other): return sorted([self, other])
    def __hash__(self): return hash((self,))
    def __contains__(self, item): return item in self
    def __getattr__(self, name): return self.missing
    def __str__(self): return f"{self}"
stopped = 0
for use in ("a == 1", "a > 1", "a < a", "{a}", "1 in a", "a.x", "str(a)"):
    try:
        eval(use, {"a": Again()})
    except RecursionError:
        stopped += 1
raise ValueError(f"{stopped} were stopped")
"""
ESCAPES = """
import js, pyodide_js, pyodide.code, page
def outcome(attempt):
    try:
        return repr(attempt())
    except Exception as error:
        return "refused"
print("outcomes:", *map(outcome, [
    lambda: js.localStorage, lambda: js.indexedDB, lambda: js.fetch, lambda: js.postMessage,
    lambda: pyodide.code.run_js("1"), lambda: page.send.constructor("return this")(),
]), "end")
"""


@pytest.mark.parametrize("runaway", RUNAWAYS.values(), ids=RUNAWAYS)
def test_a_runaway_is_stopped_at_its_line_in_a_check_and_in_a_game(student, runaway):
    broken = reference(CARD, (VALUE, runaway))
    page = student.arrive_with(finished(1) | {CARD: broken}, "stage/1/1.2").page

    assert not student.score().startswith("0 of")
    expect(page.locator(".verdict .place").first).to_have_text(f"card.py, line {LINE}")
    student.press("Play", ".actions")
    student.sees(f"{CARD}:{LINE}", ".game .log")

    assert student.stored(CARD) == broken
    page.go_back()
    student.write(reference(CARD))
    student.sees("Stage 1 is finished", ".results")


def test_python_has_no_way_to_the_page_its_storage_or_the_network(student):
    page = student.arrive_with({CARD: ESCAPES}, "stage/1").page
    student.press("Run this file")
    student.sees(f"outcomes: {'refused ' * 6}end", ".game .log")

    # Were there a way to run JavaScript in the worker, it would find nothing of the site's.
    student.score()
    reach = """async address => {
        const refuses = attempt => (async () => attempt())().then(() => false, () => true);
        return [self.origin, ...await Promise.all([
            () => indexedDB.open("work"),
            () => caches.keys(),
            () => { const r = new XMLHttpRequest(); r.open("GET", address, false); r.send() },
        ].map(refuses))];
    }"""
    assert page.workers[0].evaluate(reach, student.address) == ["null", True, True, True]


def test_a_special_method_that_calls_itself_does_not_take_python_down(student):
    student.arrive_with({CARD: RECURSIONS}, "stage/1").score()

    assert "7 were stopped" in student.page.inner_text(".results")


def test_text_from_code_output_and_zips_stays_text(student, tmp_path):
    noisy = reference(CARD, (VALUE, f"print({MARKUP!r}); return {MARKUP!r}"))
    with zipfile.ZipFile(tmp_path / "work.zip", "w") as archive:
        for path, text in (finished(1) | {CARD: noisy, f"s1_deck/{MARKUP}.py": MARKUP}).items():
            archive.writestr(f"stages/{path}", text)
    page = student.open("work").page
    page.get_by_label("The zip").set_input_files(tmp_path / "work.zip")
    student.press("Load it", "dialog")
    student.sees("Loaded")

    student.open("stage/1/1.2").score()
    student.sees(MARKUP, ".results")
    student.press("Step through", ".next")
    student.sees(MARKUP, ".oopdeck-trace")
    expect(page.locator("#injected")).to_have_count(0)
    student.press("Play", ".actions")
    student.sees(MARKUP, ".game .log")
    expect(page.locator("#injected")).to_have_count(0)

    student.open("lessons").page.locator(".tiles a").first.click()
    page.locator(".cell .cm-content").first.focus()
    page.keyboard.press("Control+a")
    html = f"<b>safe</b>{MARKUP}<a href='#/'>link</a><script>alert(1)</script>"
    page.keyboard.insert_text(f"from oopdeck.notebook.output import show\nshow('', {html!r})")
    page.keyboard.press("Shift+Enter")
    student.sees("safe", ".cell .output")
    expect(page.locator(".output :is(a, script, [onerror], [id])")).to_have_count(0)
