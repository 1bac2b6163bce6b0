"""An axe-core audit of every screen."""

from pathlib import Path

import pytest
from visitor import finished, reference

AXE = Path(__file__).parents[1] / "node_modules/axe-core/axe.min.js"
CARD = "s1_deck/card.py"
RUN = """async () => (await axe.run(document, { iframes: false })).violations.flatMap(
    rule => rule.nodes.map(node => `${rule.id}: ${node.html.slice(0, 150)}`))"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_no_screen_breaks_a_rule(arrive, scheme):
    student, found = arrive(color_scheme=scheme), {}
    page = student.arrive_with(finished(1) | {CARD: reference(CARD, ("+ 2", "+ 1"))}, "").page
    page.evaluate(AXE.read_text(encoding="utf-8"))

    def audit(screen, shown):
        page.locator(shown).first.wait_for()
        found[screen] = page.evaluate(RUN)
        assert page.evaluate("document.querySelector('main').scrollWidth <= innerWidth"), screen

    audit("first page", ".map")
    student.open("stage/1").score()
    student.press("Give me a hint")
    audit("failure", ".hint")
    student.press("Step through", ".failure")
    audit("trace", ".oopdeck-trace")
    student.press("Diagram", ".actions")
    page.get_by_role("tab", name="Prompt").click()
    student.enter("1 / 0")
    student.sees("ZeroDivisionError", ".repl")
    audit("diagram and prompt", ".overlay img")
    student.press("Solution", ".actions")
    audit("question", "dialog")
    student.press("Show it", "dialog")
    audit("solution", ".pair")
    student.press("Reset", ".actions")
    student.press("Reset", "dialog")
    student.sees("Undo the reset")
    student.open("work")
    audit("my work", ".backups details")
    student.open("play/6").question()
    audit("game", ".card")
    student.open("lessons").page.locator(".tiles a").first.click()
    audit("lesson", ".cell")

    assert {screen: faults for screen, faults in found.items() if faults} == {}
