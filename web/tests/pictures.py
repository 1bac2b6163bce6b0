"""Makes the README's pictures, from the product as it is: docs/{failure,game,report}.png.

Run: python web/tests/pictures.py
"""

import io
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2]))

from PIL import Image
from tests.kit.support import ROOT, oopdeck
from visitor import (
    LAPTOP,
    Visitor,
    chromium,
    finished,
    put_site_in,
    reference,
    serving,
)

from oopdeck.classroom.sample.download import DOWNLOAD, ROSTER

GAME = "s1_deck/card_game.py"
LEAKED_DECK = reference(GAME, ("return list(self._deck_of_cards)", "return self._deck_of_cards"))
HALF = {"viewport": {"width": 900, "height": 720}}
SAME_DEAL = "Math.random = () => 0.25"  # the page draws each game's seed with it


def save(page, name):
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    file = ROOT / "docs" / f"{name}.png"
    picture.quantize(256, dither=Image.Dither.NONE).save(file, optimize=True)
    print(f"docs/{file.name}: {file.stat().st_size // 1000} kB")
    page.context.close()


def failure(student):
    page = student.arrive_with(finished(1) | {GAME: LEAKED_DECK}, "stage/1/1.6").page
    student.score()
    student.press("Give me a hint")
    page.mouse.move(0, 0)
    save(page, "failure")


def game(player):
    player.page.add_init_script(SAME_DEAL)
    player.open("play/6").question()
    save(player.page, "game")


def report(page, folder):
    oopdeck("sample-class", folder).check_returncode()
    download, roster = folder / DOWNLOAD, folder / ROSTER
    oopdeck("grade", download, "--out", folder / "graded", "--roster", roster, timeout=3600)
    page.goto((folder / "graded/report.html").as_uri())
    save(page, "report")


def main():
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        host = Path(scratch, "host")
        put_site_in(host)
        with serving(host) as address:
            failure(Visitor(browser.new_context(**LAPTOP), address))
            game(Visitor(browser.new_context(**HALF), address))
        report(browser.new_context(**HALF).new_page(), Path(scratch, "class"))


if __name__ == "__main__":
    main()
