"""A stage that `oopdeck new` made, on a site that has no other."""

from tests.kit.course.assignment import LABEL, SOLUTION, write_assignment
from visitor import serving, site_folder

from oopdeck.authoring.new import make_stage
from oopdeck.course import find_course
from oopdeck.site.build import build_site


def test_it_is_graded_diagnosed_and_traced_with_its_solution_withheld(arrive, tmp_path):
    make_stage("tin", tmp_path / "cs1", *write_assignment(tmp_path))
    build_site(find_course(tmp_path / "cs1"), site_folder(tmp_path / "host"))
    slip = SOLUTION.replace("return have - wanted", "have - wanted")
    slip += '    print("Ran to", "the end")\n'
    files = {"s20_tin/tin.py": slip, "s20_tin/label.py": LABEL}
    with serving(tmp_path / "host") as address:
        student = arrive(address).open()
        assert "Snap" not in student.page.inner_text("main")
        student.arrive_with(files, "stage/s20_tin/20.2")
        assert student.score() == "6 of 10 points"
        student.sees("returns it")
        student.sees("small.take(1)")
        student.press("Step through", ".next")
        student.sees("Tin", ".oopdeck-trace")
        student.press("← Back to my code")
        student.press("Run this file")  # which imports label.py by its plain name
        student.sees("Ran to the end")
