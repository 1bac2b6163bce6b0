"""The command, as an instructor has it: from a wheel, with a course of their own."""

import re
import subprocess
import sys
import zipfile

from tests.kit.own_course import STAGE, write_own_course
from tests.kit.support import oopdeck
from visitor import COURSE, serving, site_folder

from oopdeck.course import find_course
from oopdeck.course.stamp import stamp_of


def test_a_wheel_builds_a_site_with_an_instructors_stage(arrive, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=COURSE.root, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert [name for name in wheel.namelist() if "node_modules" in name] == []
        wheel.extractall(tmp_path / "installed")
    own, host = write_own_course(tmp_path / "own"), tmp_path / "host"
    installed = {"PYTHONPATH": str(tmp_path / "installed")}

    done = oopdeck("site", site_folder(host), "--course", own, env=installed, timeout=800)

    assert done.returncode == 0, done.stderr
    assert "with npm" in done.stderr  # so it did not use the clone's packages
    course = find_course(own)
    stage = course.stage(STAGE)
    solved = {f"{STAGE}/{name}": (stage.solution / name).read_text("utf-8") for name in stage.files}
    with serving(host) as address:
        student = arrive(address).arrive_with(solved, f"stage/{STAGE}")
        assert student.score() == f"{stage.points} of {stage.points} points"
        with zipfile.ZipFile(student.open("work").download()) as handed_in:
            assert stamp_of(course)["content"].encode() in handed_in.comment


def test_the_download_is_under_9_mb_and_has_every_licence(root):
    folder = site_folder(root)
    offline = (folder / "offline.js").read_text(encoding="utf-8")
    assets = re.findall(r"assets/[\w.-]+", offline)
    assert 5e6 < sum((folder / path).stat().st_size for path in assets) < 9e6

    (licences,) = folder.glob("assets/licences-*")
    text = licences.read_text(encoding="utf-8")
    wanted = "The oopdeck authors", "PYTHON SOFTWARE FOUNDATION LICENSE", "Mozilla Public License"
    for words in (*wanted, "libffi", "Zstandard", "@codemirror/search", "==== pytest"):
        assert words in text
