"""An axe-core audit of every screen."""

from pathlib import Path

from visitor import finished, reference

AXE = Path(__file__).parents[1] / "node_modules/axe-core/axe.min.js"
CARD = "s1_deck/card.py"
RUN = """async () => (await axe.run(document, { iframes: false })).violations.flatMap(
    rule => rule.nodes.map(node => `${rule.id}: ${node.html.slice(0, 150)}`))"""


def test_no_screen_breaks_a_rule_in_light_or_dark(student):
    found = {}
    page = student.arrive_with(finished(1) | {CARD: reference(CARD, ("+ 2", "+ 1"))}, "").page
    page.evaluate(AXE.read_text(encoding="utf-8"))

    def audit(screen, shown):
        page.locator(shown).first.wait_for()
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            page.locator(f"html[data-theme={scheme}]").wait_for()
            found[screen, scheme] = page.evaluate(RUN)
        assert page.evaluate("document.querySelector('main').scrollWidth <= innerWidth"), screen

    audit("first page", ".map")
    student.open("stage/1/1.1").score()
    audit("pass", ".celebration")
    student.open("stage/1/1.2").press("Give me a hint")
    student.press("Find")
    audit("failure", ".hint")
    student.press("Step through", ".next")
    audit("trace", ".oopdeck-trace")
    student.choose("More", "Diagram")
    audit("diagram", ".overlay img")
    student.choose("More", "Solution")
    audit("question", "dialog")
    student.press("Show it", "dialog")
    audit("solution", ".pair")
    student.choose("More", "Reset")
    student.press("Reset", "dialog")
    student.sees("Undo the reset")
    page.get_by_role("tab", name="Prompt").click()
    student.enter("1 / 0")
    student.sees("ZeroDivisionError", ".repl")
    audit("prompt", ".repl")
    student.open("work")
    audit("my work", ".backups details")
    student.open("play/7")
    audit("rules", ".rules button")
    for reply in ("1", "4", "5"):
        student.question()
        if reply == "4":
            audit("fighters", ".roster")
        student.reply(reply)
    student.press("Skip ahead")
    student.question()
    audit("ending", ".ending")
    student.open("lessons").page.locator(".tiles a").first.click()
    audit("lesson", ".cell")

    assert {screen: faults for screen, faults in found.items() if faults} == {}
