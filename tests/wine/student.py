"""What a student does on Windows: the commands through pipes, and the games in a console."""

import json
import re
import shutil
import zipfile

import psutil

from ..kit.support import COURSE, copy_reference, edit

UP, LEFT, HOME, F1 = "\x1b[A", "\x1b[D", "\x1b[H", "\x1bOP"
COMMAND = [r"C:\Python\python.exe", r"C:\venv\Scripts\oopdeck.exe"]  # behind two launchers
SHUFFLE = "random.shuffle(self._deck_of_cards)"


def new_workspace(machine, folder, solved=False):
    machine.oopdeck("init", "Zoë's course", cwd=folder, check=True)
    workspace = folder / "Zoë's course"
    if solved:
        copy_reference(workspace / "stages")
    return workspace


def solve_stage_1(workspace):
    stage = COURSE.stage("1")
    shutil.copytree(stage.solution, workspace / "stages" / stage.id, dirs_exist_ok=True)


def commands(machine, folder):
    workspace = new_workspace(machine, folder)

    def gives(line, code, words, typed=""):
        done = machine.oopdeck(*line.split(), cwd=workspace, typed=typed)
        said = done.stdout + done.stderr
        assert (done.returncode, words in said) == (code, True), f"{line}: {done}"
        assert "Traceback" not in said, said

    gives("status", 0, "A deck of cards")
    gives("check 1", 1, "Task 1.1")
    gives(r"check stages\s1_deck\card.py", 1, "Task 1.1")
    gives("hint 1", 0, "Hint 1")
    gives("borrow 1", 0, "s1_deck")
    gives("borrow 1 --undo", 0, "s1_deck")
    gives("update", 0, "")
    solve_stage_1(workspace)
    gives("check 1", 0, "14/14")
    gives("diagram 5", 0, "class TimedSnap")
    gives("solution 1", 0, "card.py", typed="y\n")
    gives("play 1", 0, "AS")
    gives("try 1", 0, "12", typed="Card('\\u2665', 'Q').value\n")
    direct = machine.run(
        machine.scripts / "python.exe", r"stages\s1_deck\card_game.py", cwd=workspace
    )
    assert (direct.returncode, direct.stderr) == (0, ""), direct
    gives("submit", 0, "14/100")
    with zipfile.ZipFile(next(workspace.glob("*.zip"))) as handed_in:
        assert any(name.endswith("s1_deck/card.py") for name in handed_in.namelist())
    edit(workspace / "stages", "card.py", "+ 2", "+ 1")
    gives("trace 1", 0, "Card.value")
    gives("trace 1 --html trace.html", 0, "trace.html")
    result = json.loads(machine.oopdeck("check", "1", "--json", cwd=workspace).stdout)
    assert result["score"] < result["max_score"]
    gives("reset 1 --yes", 0, "s1_deck")
    gives("check 1", 1, "Task 1.1")


def watch(machine, folder):
    workspace = new_workspace(machine, folder)
    solve_stage_1(workspace)
    edit(workspace / "stages", "card.py", "+ 2", "+ 1")
    with machine.console(workspace) as console:
        console.command("oopdeck watch 1")
        console.shows("✗ 1.2", "q: quit")
        for key in UP, HOME, F1, "à":  # the second half of Up is H
            console.type(key)
            console.read(1)
        assert "Hint 1" not in console.text, console.text
        console.type("h")
        console.shows("Hint 1")
        edit(workspace / "stages", "card.py", "+ 1", "+ 2")
        console.until(
            lambda: re.search("14/14|s2_dealing", console.text) and console.text.endswith("quit")
        )
        assert not re.search("✗ 1.2|Hint 1", console.text), f"Not cleared:\n{console.text}"
        console.type("p")
        console.shows("Press any key")
        console.type("x")
        console.shows("q: quit")
        console.type("q")
        console.is_back_at_the_prompt()
        console.command("oopdeck watch 1")
        console.until(lambda: console.text.endswith("quit"))
        console.type("\x03")  # Wine 8 lets it end the Command Prompt too, so no prompt follows
        nothing_is_left(machine)


def timed_snap(machine, folder):
    workspace = new_workspace(machine, folder, solved=True)
    cases = [
        ("snap\r", True),
        (f"{LEFT}snap\r", True),
        ("à\x7fsnap\r", True),
        ("snao\x7fp\r", True),
        ("", False),
        ("à", False),
        ("sn", False),
    ]
    for keys, wins in cases:
        with machine.console(workspace) as console:
            console.command("oopdeck play 5 --seed 1")
            for question, reply in ("Player 1", "Zoë"), ("Player 2", "Quill"):
                console.shows(question)
                console.type(f"{reply}\r")
            player = _turn_cards_until_a_match(console)
            console.type(keys)
            if keys == "sn":  # the rest comes too late, and must not answer the next question
                console.shows("missed it")
                console.type("ap\r")
            console.shows("Play again")
            assert (f"{player} 1" in console.text) == wins, f"{keys!r}\n{console.text}"
            console.read(1)
            console.type("n\r")
            console.is_back_at_the_prompt()
            assert not re.search(r"Please type|\[\d+(;\d+)*m", console.text), console.text


def _turn_cards_until_a_match(console):
    while True:
        console.until(lambda: re.search(r"(turn a card\W*|type snap:)$", console.text))
        if match := re.search(r"(\w+), type snap:$", console.text):
            return match[1]
        before = console.text
        console.type("\r")
        console.until(lambda before=before: console.text != before)


def killed_commands(machine, folder):
    """While the student's code spins, in Python or in C."""
    workspace = new_workspace(machine, folder, solved=True)

    def signs():
        return list((machine.drive / "users").glob("**/Temp/oopdeck-*/spinning"))

    (folder / "class").mkdir()
    for spin in "while True: n = time.time_ns()", "sum(range(10**14))":
        lines = ["import time", "open('spinning', 'w').close()", spin]
        copy_reference(workspace / "stages")
        edit(workspace / "stages", "dealing.py", SHUFFLE, "\n        ".join(lines))
        shutil.copytree(workspace / "stages", folder / "class" / "ann", dirs_exist_ok=True)
        for line in "check 2", r"grade ..\class --out ..\out --stage 2":
            for how in "Ctrl-C", "kill":
                for sign in signs():
                    sign.unlink()
                with machine.console(workspace) as console:
                    console.command(f"oopdeck {line}")
                    console.until(signs)
                    if how == "kill":  # the command's own Python, and nothing that it started
                        [ours] = [p for p in machine.pythons() if p.cmdline()[:2] == COMMAND]
                        ours.kill()
                    else:
                        console.type("\x03")
                    nothing_is_left(machine, f"{how} of {line}, in {spin}")


def nothing_is_left(machine, after=""):
    _, left = psutil.wait_procs(machine.pythons(), timeout=60)
    left = [process.cmdline() for process in left if process.status() != psutil.STATUS_ZOMBIE]
    assert not left, f"Still running after {after}: {left}"
