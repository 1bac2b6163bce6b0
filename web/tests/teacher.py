"""A teacher at the site, for the tests and the scripts."""

from playwright.sync_api import expect


class Teacher:
    """`visitor` is the tab. `desk` is the class report inside it."""

    def __init__(self, visitor):
        self.page = visitor.page
        self.page.goto(f"{visitor.address}teachers.html")
        self.desk = self.page.frame_locator("iframe[data-desk]")

    def give(self, kind, path):
        which = "[webkitdirectory]" if path.is_dir() else ":not([webkitdirectory])"
        for remove in self.page.locator(f".slot.{kind}").get_by_text("Remove").all():
            remove.click()
        self.page.locator(f".slot.{kind} input{which}").set_input_files(path)

    def drop(self, *paths):
        """Files and folders, dragged in from outside the browser."""
        box = self.page.locator(".slot.download").bounding_box()
        data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
        drag = {"x": box["x"] + 20, "y": box["y"] + 20, "data": data}
        session = self.page.context.new_cdp_session(self.page)
        for step in ("dragEnter", "dragOver", "drop"):
            session.send("Input.dispatchDragEvent", drag | {"type": step})
        expect(self.page.locator(".slot.download")).to_contain_text("✓")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def wait_for_the_desk(self):
        self.page.wait_for_selector("iframe[data-desk], dialog:not(.waiting)")
        complaints = self.page.locator("dialog:not(.waiting)").all_inner_texts()
        assert not complaints, complaints
        expect(self.desk.locator("#ready")).to_contain_text("ready")

    def grade(self, **files):
        for kind, path in files.items():
            self.give(kind, path)
        self.press("Grade the class")
        self.wait_for_the_desk()

    def take(self, *labels):
        """The content of each of these files that are handed back."""
        self.press("Hand back…")
        contents = []
        for label in labels:
            with self.page.expect_download() as download:
                self.press(label)
            contents.append(download.value.path().read_bytes())
        self.press("Close")
        return contents
