"""`grade --sheets`: each student's page, and the key."""

import html
import re

from ..support import copy_reference, edit, oopdeck


def programs_on(sheet):
    questions = sheet.partition('class="questions"')[2]
    return [html.unescape(each) for each in re.findall(r"<pre><span>(.*?)</span></pre>", questions)]


def test_sheets_differ_for_the_same_code_repeat_on_a_rerun_and_have_a_true_key(tmp_path):
    for name in ("ada", "ben"):
        code = copy_reference(tmp_path / "class" / name)
        for line in ('STAND = "S"', 'HIT = "H"', "_VALUES = {"):
            edit(code, "strategy.py", line, f"{line}  # <script>")
    (tmp_path / "class" / "cy" / "s6_blackjack").mkdir(parents=True)
    (tmp_path / "class" / "cy" / "s6_blackjack" / "strategy.py").write_bytes(b"x = 1\n")

    def grade(out):
        arguments = "class", "--out", out, "--stage", 6, "--jobs", 1, "--sheets"
        done = oopdeck("grade", *arguments, cwd=tmp_path)
        assert "Question sheets for 2 of 3 students" in done.stdout, done.stderr
        names = "sheets.html", "sheets-key.html"
        return [(tmp_path / out / name).read_text(encoding="utf-8") for name in names]

    page, key = grade("first")
    assert [page, key] == grade("second")
    assert "<script>" not in page and "&lt;script&gt;" in page
    assert re.search(r"No sheet.*cy", key)
    ada, ben = map(programs_on, page.split('<section class="sheet">')[1:])
    assert len(ada) == len(ben) == 5 and ada != ben

    names = {}
    exec((code / "s6_blackjack" / "strategy.py").read_text(encoding="utf-8"), names)
    answers = [html.unescape(each) for each in re.findall(r"\d</td><td><code>(.*?)</code>", key)]
    for program, answer in [*zip(ada[:2], answers[:2], strict=True), (ben[0], answers[5])]:
        assert repr(eval(program, names)) == answer
