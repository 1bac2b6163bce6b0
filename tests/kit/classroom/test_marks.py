import pytest

from oopdeck.classroom.marks import choose_marks
from oopdeck.errors import OopdeckError

from ..support import COURSE


@pytest.fixture
def read(tmp_path):
    def read(text, names=()):
        (tmp_path / "marks.toml").write_text(text, encoding="utf-8")
        return choose_marks(COURSE, names, tmp_path / "marks.toml")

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
        ("format = 2", "reads format 1"),
    ],
)
def test_a_mistake_names_the_file_and_the_key(read, text, words):
    with pytest.raises(OopdeckError, match=f"marks.toml: .*{words}"):
        read(text)
