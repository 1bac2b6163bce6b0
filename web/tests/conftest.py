"""The site's end-to-end tests. They need Node, `npm ci` in web/, and Chromium: web/ci runs them."""

import os
import shutil
from pathlib import Path

import pytest
from visitor import CHROMIUM, LAPTOP, Visitor, chromium, put_site_in, serving

WEB = Path(__file__).resolve().parents[1]


def require(is_there, what):
    if not is_there:
        (pytest.fail if os.environ.get("OOPDECK_WEB_CI") else pytest.skip)(f"needs {what}")


@pytest.fixture(scope="session")
def root(tmp_path_factory):
    """What the web server serves."""
    require(shutil.which("node") and (WEB / "node_modules").is_dir(), "Node, and npm ci in web/")
    folder = tmp_path_factory.mktemp("host")
    put_site_in(folder)
    return folder


@pytest.fixture(scope="session")
def address(root):
    with serving(root) as served:
        yield served


@pytest.fixture(scope="session")
def browser():
    require(CHROMIUM, "Chromium")
    with chromium() as launched:
        yield launched


@pytest.fixture
def arrive(browser, address):
    """Makes visitors, each with a browser profile of its own unless it is `beside` another."""
    visitors = []

    def make(at=address, beside=None, **options):
        context = beside.page.context if beside else browser.new_context(**(LAPTOP | options))
        visitors.append(Visitor(context, at))
        return visitors[-1]

    yield make
    for context in {each.page.context for each in visitors}:
        context.close()
    assert [fault for each in visitors for fault in each.faults] == []


@pytest.fixture
def student(arrive):
    return arrive()


@pytest.fixture
def writer(student):
    """For what needs no Python."""
    return student.without_python()
