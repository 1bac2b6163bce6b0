import pytest

from oopdeck.classroom.marks import choose_marks
from oopdeck.errors import OopdeckError

from ..support import COURSE


@pytest.fixture
def read(tmp_path):
    def read(text, names=(), assignment=None):
        (tmp_path / "marks.toml").write_text(text, encoding="utf-8")
        return choose_marks(COURSE, names, tmp_path / "marks.toml", assignment)

    return read


def test_by_default_the_required_stages_count():
    assert choose_marks(COURSE).stages == COURSE.required


def test_stages_and_points_can_be_written_either_way(read):
    marks = read('stages = ["dealing", 1]\n[points]\n2.1 = 10\n"2.2" = 0')
    assert marks.stage_ids == ["s1_deck", "s2_dealing"]
    assert [task.points for task in marks.stages[1].tasks] == [10, 0, 3, 4]
    assert read(marks.as_toml()) == marks


def test_the_command_lines_stages_win_and_keep_the_files_points(read):
    marks = read("stages = [1, 2]\n[points]\n1.1 = 9\n2.1 = 10", names=["2"])
    assert (marks.stage_ids, marks.max_score) == (["s2_dealing"], 20)


def test_an_assignment_has_its_own_stages_and_takes_the_rest_from_the_file(read):
    text = """
credit = "checks"
late.percent_per_day = 5
points."3.1" = 20
assignments.week1 = {stages = [1, 2], due = 2026-10-05}
[assignments.week2]
stages = [3]
credit = "tasks"
late = {percent_per_day = 0.5, due = "2026-10-12 09:00"}
"""
    one, two = read(text, assignment="Week1"), read(text, assignment="week2")
    assert (one.assignment, one.max_score, one.credit) == ("week1", 28, "checks")
    assert (two.stages[0].tasks[0].points, two.credit) == (20, "tasks")
    assert [(m.late.percent, str(m.late.due)) for m in (one, two)] == [
        (5, "2026-10-05 23:59:00"),
        (0.5, "2026-10-12 09:00:00"),
    ]
    assert read(one.as_toml()).credit == "checks"
    with pytest.raises(OopdeckError, match="week1: s1_deck, s2_dealing"):
        read(text, assignment="week3")
    with pytest.raises(OopdeckError, match="--assignment or --stage"):
        read(text, ["1"], "week1")


def test_an_assignments_criteria_replace_the_files_and_add_to_the_maximum(read):
    text = """
criteria = [{name = "Style", points = 2}]
assignments.week1 = {stages = [1]}
assignments.week2 = {stages = [1], criteria = []}
[assignments.week3]
stages = [1]
[[assignments.week3.criteria]]
name = "Design"
points = 9
"""
    weeks = [read(text, assignment=f"week{n}") for n in (1, 2, 3)]
    assert [marks.max_score - marks.check_points for marks in weeks] == [2, 0, 9]
    assert read(weeks[2].as_toml()).max_score == weeks[2].check_points


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("stage = [1]", "stage: is not known"),
        ("stages = 1", "stages: must be a list"),
        ("stages = []", "stages: must name"),
        ('stages = ["poker"]', "stages: There is no stage 'poker'"),
        ("[points]\n2.9 = 1", "points.2.9: is not known"),
        ("[points]\n2.1 = 1.5", "points.2.1: must be a whole number"),
        ("[points]\n2.1 = -1", "points.2.1: must be 0 or more"),
        ("[points]\nstages = [1]", "belongs above"),
        ("stages = [1]\n[points]\n2.1 = 1", "s2_dealing does not count"),
        ("stages = [2]\n[points]\n2.1 = 0\n2.2 = 0\n2.3 = 0\n2.4 = 0", "worth 0"),
        ('credit = "half"', "credit: must be"),
        ("[late]\npercent = 110", "late.percent: must be a number from 0 to 100"),
        ("[late]\npercent = 1\npercent_per_day = 1", "not both"),
        ("[late]\npercent_per_day = 1", "needs `due`"),
        ("[late]\ndue = 2026-10-05T23:59:00Z", "no time zone"),
        ('[late]\ndue = "Friday"', "late.due: must be a date"),
        ("[assignments.week1]", "assignments.week1.stages: is missing"),
        ("[[criteria]]\nname = 'Design'", r"criteria\[1\].points: is missing"),
        ("criteria = [{name = 'Design', points = 0}]", "points: must be 1 or more"),
        ("criteria = [{name = '=A1', points = 1}]", "name: must begin"),
        ("criteria = [{name = 'A b', points = 1}, {name = 'a-B', points = 2}]", "another crit"),
        ("[criteria]\nname = 'Design'\npoints = 1", "double brackets"),
        ("format = 2", "reads format 1"),
    ],
)
def test_a_mistake_names_the_file_and_the_key(read, text, words):
    with pytest.raises(OopdeckError, match=f"marks.toml: .*{words}"):
        read(text)
