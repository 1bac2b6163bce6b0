"""`oopdeck site`, but for the part that needs Node: web/tests has that."""

import gzip
import io
import json
import re
import threading
import zipfile
from dataclasses import replace
from urllib.request import ProxyHandler, build_opener

import pytest

from oopdeck.course import find_course
from oopdeck.errors import OopdeckError
from oopdeck.site import build
from oopdeck.site.prose import as_html
from oopdeck.site.serve import make_server

from ..own_course import SECRETS, STAGE, write_own_course
from ..support import COURSE


@pytest.fixture
def without_node(monkeypatch):
    pages = {file.name: file.read_bytes() for file in (COURSE.root / "web/src").glob("*.html")}
    names = "app.js app.css teachers.js teachers.css frame.js offline.js icon.svg licences.txt"
    monkeypatch.setattr(build, "bundle", lambda _: dict.fromkeys(names.split(), b"") | pages)
    monkeypatch.setattr(build, "teachers_package", lambda _: b"")
    monkeypatch.setattr(build, "libraries", lambda: b"")


def asset(folder, name):
    page = (folder / "index.html").read_text(encoding="utf-8")
    addresses = json.loads(re.search('id="assets">(.*?)</script>', page)[1])
    return gzip.decompress((folder / addresses[name]).read_bytes())


def unzipped(content):
    """All that a zip holds, and all that the zips in it hold."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = [archive.read(name) for name in archive.namelist()]
    return b"".join(unzipped(each) if each.startswith(b"PK\3\4") else each for each in members)


def test_without_node_it_says_what_to_install_and_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))

    with pytest.raises(OopdeckError, match="Install Node.js 20 or newer"):
        build.build_site(COURSE, tmp_path / "site")
    assert not (tmp_path / "site").exists()


def test_somebody_elses_site_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("mine", encoding="utf-8")

    with pytest.raises(OopdeckError, match="nothing was changed"):
        build.build_site(COURSE, tmp_path)
    with pytest.raises(OopdeckError, match="is a file"):
        build.build_site(COURSE, tmp_path / "index.html")
    assert [file.name for file in tmp_path.iterdir()] == ["index.html"]


def test_a_second_build_removes_only_its_own_outdated_files(tmp_path, without_node):
    build.build_site(COURSE, tmp_path)
    before = set((tmp_path / "assets").iterdir())
    (tmp_path / "assets/logo.png").write_bytes(b"mine")

    build.build_site(replace(COURSE, stages=COURSE.stages[:2]), tmp_path)

    after = set((tmp_path / "assets").iterdir())
    assert [file.name[:7] for file in before - after] == ["course-"]
    assert sorted(file.name[:7] for file in after - before) == ["course-", "logo.pn"]


def test_an_instructors_stage_is_on_the_site_and_no_private_check_is(tmp_path, without_node):
    course = find_course(write_own_course(tmp_path / "own"), private=True)

    build.build_site(course, tmp_path / "site")

    described = asset(tmp_path / "site", "course.json")
    assert json.loads(described)["stages"][-1]["id"] == STAGE
    python = unzipped(asset(tmp_path / "site", "course.zip"))
    assert course.stage(STAGE).suite.read_bytes() in python
    assert [secret for secret in SECRETS if secret.encode() in python + described] == []


def test_what_is_true_only_at_a_terminal_is_left_out():
    text = "One.\n\n<!-- terminal -->\nSave the file.\n<!-- /terminal -->\n\nTwo."

    assert as_html(text) == "<p>One.</p>\n<p>Two.</p>\n"


def test_the_site_is_served_to_this_computer_only_and_a_busy_port_is_explained(tmp_path):
    (tmp_path / "app.js").write_text("1", encoding="utf-8")
    with make_server(tmp_path, 0) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        host, port = server.server_address
        with build_opener(ProxyHandler({})).open(f"http://{host}:{port}/app.js") as reply:
            assert (host, reply.headers["Content-Type"]) == ("127.0.0.1", "text/javascript")
        with pytest.raises(OopdeckError, match="--port"):
            make_server(tmp_path, port)
