"""A student at the site, for the tests and the scripts."""

import os
import shutil
import threading
from contextlib import contextmanager
from urllib.parse import urljoin

from playwright.sync_api import expect, sync_playwright

from oopdeck.course import load_course
from oopdeck.site.build import build_site
from oopdeck.site.serve import HOST, make_server

COURSE = load_course()
CHROMIUM = shutil.which("chromium")
PATH = "/school/course/"  # the site is always served from a sub-path
LAPTOP = {"viewport": {"width": 1366, "height": 650}}
TABLET = {"viewport": {"width": 820, "height": 1106}, "has_touch": True}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
SIDEWAYS = PHONE | {"viewport": {"width": 740, "height": 340}}
# Nothing is judged by how long it takes, so that a busy machine fails no test.
PATIENCE_MS = int(os.environ.get("OOPDECK_WEB_PATIENCE", 180)) * 1000
expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def serving(root):
    """Yields the address of the site that is in `site_folder(root)`."""
    with make_server(root, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://{HOST}:{server.server_port}{PATH}"
        finally:
            server.shutdown()


def put_site_in(root):
    if built := os.environ.get("OOPDECK_WEB_SITE"):  # to spare the build while writing tests
        shutil.copytree(built, site_folder(root))
    else:
        build_site(COURSE, site_folder(root))


def site_folder(root):
    return root / PATH.strip("/")


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, timeout=PATIENCE_MS)


def reference(path, *changes):
    """The text of a file of the reference, with each (old, new) changed once."""
    text = (COURSE.solutions / path).read_text(encoding="utf-8")
    for old, new in changes:
        assert text.count(old) == 1, f"{path} holds {old!r} {text.count(old)} times"
        text = text.replace(old, new)
    return text


def finished(*numbers):
    """The reference's files for these stages, by path."""
    stages = COURSE.select(map(str, numbers))
    return {f"{s.id}/{name}": reference(f"{s.id}/{name}") for s in stages for name in s.files}


class Visitor:
    """One tab. `faults` collects uncaught errors, and requests to any other host."""

    def __init__(self, context, address):
        self.address = address
        self.faults = []
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        context.on("request", self._note)

    def _note(self, request):
        if not request.url.startswith((urljoin(self.address, "/"), "blob:", "data:")):
            self.faults.append(request.url)

    def without_python(self):
        """Python never arrives. Starting it is most of what a test costs."""
        self.page.context.route("**/pyodide.asm-*", lambda route: None)
        return self

    def open(self, route=""):
        self.page.goto(f"{self.address}#/{route}")
        self.page.wait_for_selector("main h1", state="attached")
        return self

    def arrive_with(self, files, route):
        """Open a page, with `files` as the work of an earlier visit."""
        self.page.goto(f"{self.address}offline.js")
        self.store(files)
        return self.open(route)

    def store(self, files):
        """As another tab would. None removes a file."""
        self.page.evaluate(
            """([prefix, files]) => {
                for (const [path, text] of Object.entries(files)) {
                    if (text === null) localStorage.removeItem(prefix + path);
                    else localStorage.setItem(prefix + path, text);
                }
                dispatchEvent(new StorageEvent("storage", { key: prefix }));
            }""",
            [f"oopdeck:{PATH}:file/", files],
        )

    def stored(self, path):
        return self.page.evaluate("key => localStorage.getItem(key)", f"oopdeck:{PATH}:file/{path}")

    @property
    def editor(self):
        return self.page.locator(".files .cm-content")

    def write(self, text, file=None):
        """Replace all that is in an editor."""
        if file:
            self.choose("Files", file)
        self.editor.focus()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(text)

    def press(self, label, inside="body"):
        self.page.locator(inside).get_by_role("button", name=label, exact=True).first.click()

    def choose(self, menu, item):
        self.page.locator(".menu > summary", has_text=menu).click()
        self.press(item, ".menu[open]")

    def download(self, inside="body", author=("", "")):
        """`author` is None once they have been asked."""
        with self.page.expect_download() as download:
            self.press("Download my work", inside)
            if author:
                self.page.get_by_label("Your full name").fill(author[0])
                self.page.get_by_label("Your school email").fill(author[1])
                self.press("Download", "dialog")
        self.downloaded_name = download.value.suggested_filename
        return download.value.path()

    def score(self):
        """Waits for the result of the code as it is now."""
        self.page.wait_for_selector(".score:not([data-state=busy])")
        return self.page.inner_text(".score [role=status]")

    def question(self):
        """Waits for a game's next question, and presses Start under any rules before it."""
        asked = self.page.locator(".question:not(.answered, .waiting):visible .prompt")
        start = self.page.locator(".rules:visible button")
        while asked.or_(start).first.evaluate("each => each.matches('button')"):
            start.click()
        return asked.inner_text()

    def reply(self, text):
        self.question()
        box = self.page.locator(".question:visible")
        if text and box.locator("input").is_hidden():
            box.get_by_text("Type a reply").dispatch_event("click")
        self.page.keyboard.insert_text(text)
        self.page.keyboard.press("Enter")

    def enter(self, line):
        """Type a line at the Python prompt."""
        self.page.get_by_label("A line of Python").focus()
        self.page.keyboard.insert_text(line)
        self.page.keyboard.press("Enter")

    def sees(self, text, inside="main"):
        expect(self.page.locator(inside).first).to_contain_text(text)
