"""No work is lost."""

import json
import shutil
import zipfile
from dataclasses import replace

from playwright.sync_api import expect
from visitor import COURSE, PATH, finished, reference, serving, site_folder

from oopdeck.grader import Grader
from oopdeck.site.build import build_site
from oopdeck.workspace.init import init_workspace
from oopdeck.workspace.packing import pack

CARD, GAME = "s1_deck/card.py", "s1_deck/card_game.py"
FILL_UP = """() => {
    for (let size = 2 ** 22, n = 0; size >= 1; ) {
        try { localStorage.setItem(`other ${n++}`, "x".repeat(size)) } catch { size /= 2 }
    }
}"""
MAKE_ROOM = "Object.keys(localStorage).map(k => k.startsWith('other') && delete localStorage[k])"
REFUSE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("denied", "SecurityError") } })"""


def contents(file):
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()} | {"": archive.comment}


def test_edits_survive_a_reload_and_two_tabs(arrive):
    one = arrive().open("stage/1")
    two = arrive(beside=one).open("stage/1")
    one.write("# from one ♥")
    two.sees("# from one ♥", ".cm-content")
    two.write("# from two", "card_game.py")

    one.page.reload()
    one.sees("# from one ♥", ".cm-content")
    expect(one.page.get_by_role("tab", name="card_game.py")).to_be_visible()
    one.page.get_by_role("tab", name="card_game.py").click()
    one.sees("# from two", ".cm-content")


def test_a_change_that_a_sleeping_tab_missed_goes_into_a_backup(student):
    student.open("stage/1").write("# seen")
    student.page.evaluate(f"localStorage.setItem('oopdeck:{PATH}:file/{CARD}', '# missed')")
    student.page.keyboard.type("!")

    assert student.stored(CARD) == "# seen!"
    student.open("work").sees("# missed", ".backups")


def test_a_reset_can_be_undone_and_so_can_the_undo(student):
    student.arrive_with({CARD: "# before", "s1_deck/extra.py": "# helper"}, "stage/1")
    student.press("Reset", ".actions")
    student.press("Reset", "dialog")
    student.sees("NotImplementedError", ".cm-content")
    assert student.stored("s1_deck/extra.py") == "# helper"
    student.write("# after")

    student.press("Undo the reset")
    student.sees("# before", ".cm-content")
    student.open("work").press("Bring it back")
    assert student.stored(CARD) == "# after"


def test_the_download_is_the_zip_of_submit_and_is_marked_the_same(student, tmp_path):
    files = finished(1, 2) | {CARD: reference(CARD, ("+ 2", "+ 1")), "s1_deck/extra.py": "# ♥\n"}
    init_workspace(COURSE, tmp_path / "local")
    for path, text in files.items():
        (tmp_path / "local/stages" / path).write_bytes(text.encode("utf-8"))
    (tmp_path / "local.zip").write_bytes(pack(COURSE, tmp_path / "local"))

    file = student.arrive_with(files, "work").download()

    assert contents(file) == contents(tmp_path / "local.zip")
    shutil.unpack_archive(file, tmp_path / "handed in", "zip")
    with Grader(COURSE, COURSE.required) as grader:
        score = grader.grade(tmp_path / "handed in").score
    assert score > 0
    student.open("").sees(f"{score} of 100 points", ".total")


def test_a_zipped_workspace_loads_after_a_backup_and_a_bad_zip_changes_nothing(student, tmp_path):
    init_workspace(COURSE, tmp_path / "my course")
    (tmp_path / "my course/stages" / CARD).write_bytes("# from home ♥\r\n".encode("utf-16"))
    archive = shutil.make_archive(tmp_path / "all", "zip", tmp_path, "my course")
    (tmp_path / "bad.zip").write_bytes(b"PK, but no zip")
    page = student.arrive_with({CARD: "# from school"}, "work").page

    page.get_by_label("The zip").set_input_files(tmp_path / "bad.zip")
    student.sees("cannot be loaded", "dialog")
    student.press("Close", "dialog")
    student.sees("Nothing was changed")
    page.get_by_label("The zip").set_input_files(archive)
    student.sees("Yours go into a backup", "dialog")
    assert "left out" not in page.inner_text("dialog")
    student.press("Load it", "dialog")

    student.sees("# from school", ".backups")
    assert (student.stored(CARD), student.stored(GAME)) == ("# from home ♥\n", None)


def test_a_stage_that_was_not_begun_in_the_zip_keeps_the_work_that_is_here(student, tmp_path):
    init_workspace(COURSE, tmp_path / "home")
    (tmp_path / "untouched.zip").write_bytes(pack(COURSE, tmp_path / "home"))
    (tmp_path / "home/stages" / CARD).write_text("# from home", encoding="utf-8")
    (tmp_path / "home.zip").write_bytes(pack(COURSE, tmp_path / "home"))
    page = student.arrive_with({"s3_snap/snap.py": "# from school"}, "work").page

    page.get_by_label("The zip").set_input_files(tmp_path / "untouched.zip")
    student.sees("holds no work", "dialog")
    student.press("Close", "dialog")
    page.get_by_label("The zip").set_input_files(tmp_path / "home.zip")
    student.press("Load it", "dialog")

    student.sees("Loaded your work on stage 1.")
    assert student.stored("s3_snap/snap.py") == "# from school"


def test_refused_storage_is_announced_and_the_work_can_be_downloaded(student):
    student.page.add_init_script(REFUSE)
    student.open("stage/1").write("# only in memory")

    student.sees("does not let the site store", ".warning")
    assert contents(student.download(".warning"))[f"stages/{CARD}"] == b"# only in memory"


def test_full_storage_is_announced_stops_a_reset_and_is_recovered_from(student):
    page = student.arrive_with({CARD: "# stored"}, "stage/1").page
    page.evaluate(FILL_UP)
    student.write("# longer than there is room for" * 9)
    student.sees("no room", ".warning")

    student.press("Reset", ".actions")
    student.press("Reset", "dialog")
    student.sees("nothing was changed", "dialog:has-text('did not work')")
    student.press("Close", "dialog")
    assert student.stored(CARD) == "# stored"

    page.evaluate(MAKE_ROOM)
    student.write("# now it fits")
    expect(page.locator(".warning")).to_be_hidden()
    assert student.stored(CARD) == "# now it fits"


def test_work_in_a_newer_format_is_left_alone(student):
    student.arrive_with({CARD: "# of the future"}, "work")
    student.page.evaluate(f"localStorage.setItem('oopdeck:{PATH}:format', '2')")
    student.open("stage/1").write("# of today")

    student.sees("newer version", ".warning")
    assert student.stored(CARD) == "# of the future"


def test_the_site_works_offline_and_a_newer_build_keeps_the_work(arrive, root, tmp_path):
    host = shutil.copytree(root, tmp_path / "host")
    renamed = tuple(replace(stage, title=f"New {stage.title}") for stage in COURSE.stages)
    with serving(host) as address:
        student = arrive(address).open("stage/1")
        student.write(reference(CARD))
        before = student.score()
        student.page.evaluate("navigator.serviceWorker.ready")

        build_site(replace(COURSE, stages=renamed), site_folder(host))
        student.page.reload()
        student.sees("New ", "h1")
        assets = json.loads((site_folder(host) / "oopdeck-site.json").read_bytes())["assets"]
        student.page.evaluate(
            """async wanted => {
                const cache = await caches.open((await caches.keys())[0]);
                const held = async () => (await cache.keys()).map(each => each.url).sort();
                while (String(await held()) !== String(wanted.sort()))
                    await new Promise(done => setTimeout(done, 100));
            }""",
            [address, *(address + path for path in assets)],
        )

    student.page.context.new_cdp_session(student.page).send("Network.clearBrowserCache")
    student.page.reload()
    student.sees("New ", "h1")
    assert student.score() == before
    assert not before.startswith("0 of")
