"""What `check` shows."""

from oopdeck.reports.terminal import render_result

from ..support import COURSE, edit, oopdeck


def test_a_named_task_is_the_one_shown_in_full(solved_workspace):
    edit(solved_workspace / "stages", "card.py", "+ 2", "+ 1")
    edit(solved_workspace / "stages", "card_game.py", "list(self._deck_of_cards)", "None")

    named = oopdeck("check", "1.6", cwd=solved_workspace).stdout
    assert "get_deck())" in named and ").value" not in named and "oopdeck hint 1.6" in named
    by_file = oopdeck("check", "stages/s1_deck/card.py", cwd=solved_workspace).stdout
    assert ").value" in by_file and "oopdeck trace 1.2" in by_file


def test_verbose_shows_what_passing_checks_printed(code, grader):
    edit(
        code,
        "dealing.py",
        "        return self._deck_of_cards.pop",
        "        print('PEEK')\n        return self._deck_of_cards.pop",
    )
    result = grader.grade(code, [COURSE.stage("2")])

    assert result.passed and "PEEK" not in render_result(result).plain
    assert "PEEK" in render_result(result, verbose=True).plain


def test_tasks_that_were_marked_past_a_fault_say_so_and_one_fault_is_shown(code, grader):
    edit(code, "dice.py", "range(self.count)", "range(1, self.count)")
    page = " ".join(render_result(grader.grade(code, [COURSE.stage("7")])).plain.split())

    assert "7.5 Vampire *" in page and page.count("expected") == 1
    assert "checked as if task 7.1 were right" in page and "Fix task 7.1 first." in page
