"""No work is lost."""

import json
import re
import shutil
import zipfile
from dataclasses import replace
from urllib.parse import urljoin

from playwright.sync_api import expect
from visitor import COURSE, PATH, finished, reference, serving, site_folder

from oopdeck.grader import Grader
from oopdeck.site.build import build_site
from oopdeck.submission.label import Author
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
WORK = """Object.fromEntries(
    Object.entries(localStorage).filter(([k]) => /:(file|cell)\\//.test(k)))"""
# As the first release of the site stored it.
FORMAT_1 = {
    "format": "1",
    f"file/{CARD}": "# mine",
    "backup/1-a": json.dumps(
        {"id": "1-a", "time": 1, "reason": "Before a reset", "covers": ["s1_deck"]}
        | {"files": {CARD: "# older"}}
    ),
    "cell/01_abstraction/8fc65f34": "6 * 7",
    "hints/1.2": "2",
    "loan/s1_deck": "",
    "mark/s1_deck": json.dumps(
        {"score": 3, "passed": False, "next": {"task": "1.2", "where": CARD}, "fingerprint": "1"}
    ),
    "theme": "dark",
}


def contents(file):
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()} | {"": archive.comment}


def test_edits_survive_a_reload_and_two_tabs(arrive):
    one = arrive().without_python().open("stage/1")
    two = arrive(beside=one).open("stage/1")
    one.write("# one ♥\n# two")
    two.sees("# one ♥", ".cm-content")
    two.editor.focus()
    two.page.keyboard.press("Control+Home")
    two.page.keyboard.type("# top ")
    one.sees("# top", ".cm-content")

    one.page.keyboard.type("!")
    assert one.stored(CARD) == "# top # one ♥\n# two!"
    one.page.keyboard.press("Control+z")
    one.page.reload()
    one.sees("# top ", ".cm-content")


def test_a_change_that_a_sleeping_tab_missed_goes_into_a_backup(student):
    student.without_python().open("stage/1").write("# seen")
    student.page.evaluate(f"localStorage.setItem('oopdeck:{PATH}:file/{CARD}', '# missed')")
    student.page.keyboard.type("!")

    assert student.stored(CARD) == "# seen!"
    student.open("work").sees("# missed", ".backups")


def test_a_reset_can_be_undone_and_so_can_the_undo(student):
    page = student.arrive_with(finished(1) | {"s1_deck/extra.py": "# helper"}, "stage/1").page
    for _ in range(2):
        student.choose("More", "Reset")
        student.press("Reset", "dialog")
        student.sees("NotImplementedError", ".cm-content")
    assert student.stored("s1_deck/extra.py") == "# helper"
    student.write("# after")

    student.press("Undo the reset")
    assert student.stored(CARD) == reference(CARD)
    student.open("work").sees("Stage 1, A deck of cards: 0 of 14 points", ".backups")
    page.get_by_role("button", name="Restore…").dblclick()
    assert student.stored(CARD) == reference(CARD)
    student.press("Restore it", "dialog")
    student.sees("14 of 14 points", ".backups")
    student.sees("The same as your work now", ".backups")
    assert student.stored(CARD) == "# after"


def test_the_download_is_the_zip_of_submit_and_is_marked_the_same(student, tmp_path):
    files = finished(1, 2) | {CARD: reference(CARD, ("+ 2", "+ 1")), "s1_deck/extra.py": "# ♥\n"}
    init_workspace(COURSE, tmp_path / "local")
    for path, text in files.items():
        (tmp_path / "local/stages" / path).write_bytes(text.encode("utf-8"))
    author = Author("Zoë Okafor", "zoe@example.edu")
    (tmp_path / "local.zip").write_bytes(pack(COURSE, tmp_path / "local", author=author))
    student.arrive_with(files, "work").sees("Not yet downloaded: stages 1 and 2")

    student.press("Download my work")
    student.page.get_by_label("Your school email").fill("zoe at school")
    student.press("Download", "dialog")
    student.sees("does not look like an email", "dialog:has([role=alert]:visible)")
    student.press("Cancel", "dialog")
    student.download(author=(author.name, author.email))
    file = student.download(author=None)

    assert student.downloaded_name == "submission-Zoë_Okafor-zoe@example.edu.zip"
    assert contents(file) == contents(tmp_path / "local.zip")
    student.sees("All your work is in the copy")
    shutil.unpack_archive(file, tmp_path / "handed in", "zip")
    with Grader(COURSE, COURSE.required) as grader:
        score = grader.grade(tmp_path / "handed in").score
    assert score > 0
    student.open("").sees(f"{score} of 100 points", ".total")


def test_a_chosen_folder_gets_all_the_work_and_gives_it_to_an_empty_profile(student):
    page = student.page
    page.add_init_script("window.showDirectoryPicker = () => navigator.storage.getDirectory()")
    student.arrive_with({"s1_deck/README.md": "my notes"}, "work").press("Choose a folder…")
    student.sees("in your folder", ".top")
    student.open("lessons").page.locator(".tiles a").first.click()
    page.get_by_label("My prediction").first.fill("2 0")
    student.sees("copying", ".top")
    student.sees("in your folder", ".top")
    before = page.evaluate(WORK)

    student.open("work").press("Stop using this folder")
    page.get_by_role("button", name="Choose a folder…").wait_for()
    page.evaluate("localStorage.clear()")
    student.press("Choose a folder…")
    student.press("Load it", "dialog")

    student.sees("in your folder", ".top")
    assert page.evaluate(WORK) == before
    assert sorted(before.values()) == ["2 0", "my notes"]


def test_work_in_a_frame_comes_along_to_a_tab_of_its_own(writer, root):
    page = writer.page
    frame = f'<iframe src="{writer.address}#/stage/1" width="1200" height="600"></iframe>'
    (root / "frame.html").write_text(frame, encoding="utf-8")
    page.goto(urljoin(writer.address, "/frame.html").replace("127.0.0.1", "localhost"))
    writer.faults.clear()
    inside = page.frame_locator("iframe")
    inside.locator(".cm-content").focus()
    page.keyboard.insert_text("in_the_frame")

    with page.context.expect_page() as opened:
        inside.get_by_role("button", name="Open it in its own tab").click()
    writer.page = opened.value
    writer.press("Load it", "dialog")

    writer.sees("not downloaded", ".top")
    assert "in_the_frame" in writer.stored(CARD)


def test_format_1_opens_whole_after_a_move_and_another_course_stays_apart(writer, root):
    page = writer.page
    stored = {f"oopdeck:/old/:{key}": text for key, text in FORMAT_1.items()}
    stored |= {"oopdeck:/other/:format": "1", "oopdeck:/other/:file/s20_pets/cat.py": "# cat"}
    page.goto(f"{writer.address}offline.js")
    page.evaluate("stored => Object.assign(localStorage, stored)", stored)

    writer.open("stage/1").sees("# mine", ".cm-content")

    writer.sees("Task 1.2", ".task-text h2")
    expect(page.locator(".hint")).to_have_count(2)
    writer.sees("borrowed", ".actions")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    writer.open("work").sees("# older", ".backups")
    writer.sees("Not yet downloaded: stage 1 and the lessons")
    assert writer.stored("s20_pets/cat.py") is None
    assert "/other/" not in page.inner_text("body")


def test_a_copy_of_the_course_that_is_still_there_is_only_offered(writer, root):
    (root / "live").mkdir(exist_ok=True)
    (root / "live/oopdeck-site.json").write_text("{}", encoding="utf-8")
    writer.page.goto(f"{writer.address}offline.js")
    writer.page.evaluate(f"localStorage.setItem('oopdeck:/live/:file/{CARD}', '# theirs')")

    writer.open("").sees("also has work on this course at /live/", ".banner")
    assert writer.stored(CARD) is None
    writer.press("Copy it here")
    writer.press("Load it", "dialog")
    expect(writer.page.locator(".banner")).to_be_hidden()
    assert writer.stored(CARD) == "# theirs"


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
    student.sees("Yours goes into a backup", "dialog")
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
    page = student.without_python().arrive_with({CARD: "# stored"}, "stage/1").page
    page.evaluate(FILL_UP)
    student.write("# longer than there is room for" * 9)
    student.sees("no room", ".warning")

    student.choose("More", "Reset")
    student.press("Reset", "dialog")
    student.sees("nothing was changed", "dialog:has-text('did not work')")
    student.press("Close", "dialog")
    assert student.stored(CARD) == "# stored"

    page.evaluate(MAKE_ROOM)
    student.write("# now it fits")
    expect(page.locator(".warning")).to_be_hidden()
    assert student.stored(CARD) == "# now it fits"


def test_work_in_a_newer_format_is_left_alone(student):
    student.without_python().arrive_with({CARD: "# of the future"}, "work")
    student.page.evaluate(f"localStorage.setItem('oopdeck:{PATH}:format', '2')")
    student.open("stage/1").write("# of today")

    student.sees("newer version", ".warning")
    assert student.stored(CARD) == "# of the future"


def test_the_site_works_offline_and_outlasts_a_newer_build_and_a_redirect(arrive, root, tmp_path):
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
        offline = (site_folder(host) / "offline.js").read_text(encoding="utf-8")
        assets = re.findall(r"assets/[\w.-]+", offline)
        student.page.evaluate(
            """async wanted => {
                const cache = await caches.open((await caches.keys())[0]);
                const held = async () => (await cache.keys()).map(each => each.url).sort();
                while (String(await held()) !== String(wanted.sort()))
                    await new Promise(done => setTimeout(done, 100));
            }""",
            [address, *(address + path for path in assets)],
        )

        # With no index.html but a folder of that name, the server answers with a redirect.
        first_page = site_folder(host) / "index.html"
        first_page.unlink()
        first_page.mkdir()
        (first_page / "index.html").write_text("<h1>Sign in</h1>", encoding="utf-8")
        student.page.goto(f"{address}index.html")
        student.sees("Sign in", "h1")

    student.page.context.new_cdp_session(student.page).send("Network.clearBrowserCache")
    student.open("stage/1/1.1").sees("New ", "h1")
    assert student.score() == before
    assert not before.startswith("0 of")
