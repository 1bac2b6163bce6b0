"""`oopdeck notebook`, with and without JupyterLab."""

import json
import os
import re
import shlex
import subprocess
import sys
import time
from contextlib import suppress
from importlib.metadata import PathDistribution
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

import pytest

from oopdeck.notebook.install import install_command

from ..support import oopdeck

METADATA = (
    "Name: oopdeck\nRequires-Dist: rich\nRequires-Dist: jupyterlab>=4; extra == 'notebooks'\n"
)
GIT = {"url": "https://example.org/kit.git", "vcs_info": {"vcs": "git", "commit_id": "abc123"}}


@pytest.fixture
def command(tmp_path, monkeypatch):
    """The install command, as words, for an oopdeck that came from `origin`."""
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    (tmp_path / "METADATA").write_text(METADATA, encoding="utf-8")

    def words(origin):
        (tmp_path / "direct_url.json").write_text(json.dumps(origin), encoding="utf-8")
        text = install_command(PathDistribution(tmp_path))
        return [word.strip('"') for word in shlex.split(text, posix=os.name != "nt")]

    return words


def test_the_install_command_names_where_oopdeck_came_from(command, tmp_path):
    pip = [sys.executable, "-m", "pip", "install"]
    clone = tmp_path / "my kit"
    clone.mkdir()
    assert command(GIT) == [*pip, "oopdeck[notebooks] @ git+https://example.org/kit.git@abc123"]
    assert command({"url": clone.as_uri(), "dir_info": {}}) == [*pip, f"{clone}[notebooks]"]
    editable = {"url": clone.as_uri(), "dir_info": {"editable": True}}
    assert command(editable) == [*pip, "--editable", f"{clone}[notebooks]"]


def test_with_its_source_gone_the_packages_themselves_are_named(command, tmp_path):
    assert command({"url": (tmp_path / "gone.whl").as_uri()})[-2:] == ["install", "jupyterlab>=4"]


def test_a_tool_installer_gets_its_own_command(command, tmp_path):
    (tmp_path / "pipx_metadata.json").touch()
    assert command(GIT) == ["pipx", "inject", "oopdeck", "jupyterlab>=4"]
    (tmp_path / "uv-receipt.toml").touch()
    assert command(GIT)[:3] == ["uv", "tool", "install"]


def test_without_jupyterlab_the_command_says_how_to_get_it(workspace):
    hide = "import sys; sys.modules.update(jupyterlab=None, IPython=None, matplotlib=None)"
    script = f"{hide}; from oopdeck.cli import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", script, "notebook"], cwd=workspace, capture_output=True, text=True
    )
    assert done.returncode == 2
    assert re.match(r"The lessons need JupyterLab.*\n  .* install .*\[notebooks\]", done.stderr)


def test_a_missing_lesson_is_named(workspace):
    (workspace / "notebooks" / "00_start_here.ipynb").unlink()
    done = oopdeck("notebook", cwd=workspace)
    assert done.returncode == 2
    assert "00_start_here.ipynb is missing" in done.stderr


def fetch_once_listening(url):
    """Jupyter prints its address just before it starts to listen."""
    for _ in range(300):
        with suppress(URLError), build_opener(ProxyHandler({})).open(url) as reply:
            return reply.read().decode()
        time.sleep(0.1)
    pytest.fail(f"Nothing answered at {url}")


def test_jupyterlab_opens_on_the_stages_lesson_and_can_see_the_stages(workspace, tmp_path):
    own_folders = {f"JUPYTER_{kind}_DIR": str(tmp_path / kind) for kind in ("CONFIG", "RUNTIME")}
    options = ["--no-browser", "--allow-root", "--port=0"]
    with subprocess.Popen(
        [sys.executable, "-m", "oopdeck", "notebook", "snap", *options],
        cwd=workspace / "stages",
        env=os.environ | own_folders,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as lab:
        try:
            printed = (
                re.search(r"(http://localhost:\d+)(\S+)\?(token=\w+)", x) for x in lab.stderr
            )
            server, page, token = next(filter(None, printed)).groups()
            assert page == "/lab/tree/notebooks/03_inheritance.ipynb"
            listing = json.loads(fetch_once_listening(f"{server}/api/contents/stages?{token}"))
            assert "s3_snap" in [entry["name"] for entry in listing["content"]]
            html = fetch_once_listening(f"{server}{page}?{token}")
            assert re.search(r'"disabledExtensions": \[[^]]*:announcements"', html)
        finally:
            lab.terminate()
