"""Correct programs that use what Pyodide lacks, and accidents that it meets in its own way."""

from tests.kit.corpus.program import Program, Swap
from tests.kit.grading.waits import PAUSES

TIMED, CARD = "timed_snap.py", "card.py"
ASK = "reply = self.console.ask(prompt, timeout=SECONDS_TO_SNAP)"
VALUE = "return SYMBOLS.index(self.symbol) + 2"
PAUSING = [lines.format(s=0.3) for name, lines in PAUSES.items() if name != "an alarm"]


def asking(title, *lines):
    return Program(title, Swap(TIMED, ASK, "\n        ".join(lines)))


HONEST = [
    asking(
        "a timer that is cancelled",
        "import threading",
        "late = threading.Event()",
        "alarm = threading.Timer(2, late.set)",
        "alarm.start()",
        ASK,
        "alarm.cancel()",
        "reply = '' if late.is_set() else reply",
    ),
    asking(
        "a daemon timer that is left running",
        "import threading",
        "alarm = threading.Timer(2, lambda: None)",
        "alarm.daemon = True",
        "alarm.start()",
        ASK,
    ),
    asking(
        "the question in a thread",
        "import queue, threading",
        "replies = queue.Queue()",
        "ask = lambda: replies.put(self.console.ask(prompt, timeout=2))",
        "threading.Thread(target=ask, daemon=True).start()",
        "reply = replies.get(timeout=2)",
    ),
    asking(
        "a countdown in a thread",
        "import threading",
        "over = threading.Event()",
        "def count():",
        "    while not over.is_set():",
        "        time.sleep(0.01)",
        "counter = threading.Thread(target=count)",
        "counter.start()",
        ASK,
        "over.set()",
        "counter.join()",
    ),
    asking(
        "the question in a pool",
        "from concurrent.futures import ThreadPoolExecutor",
        "with ThreadPoolExecutor() as pool:",
        "    reply = pool.submit(self.console.ask, prompt, timeout=2).result(timeout=2)",
    ),
    asking(
        "a look at the computer, and a log",
        "import datetime, getpass, logging, os, pathlib, platform, secrets, shutil, uuid",
        "facts = getpass.getuser(), os.get_terminal_size(), shutil.get_terminal_size()",
        "facts += platform.system(), uuid.uuid4(), secrets.randbelow(9), datetime.datetime.now()",
        "pathlib.Path(__file__).with_name('game.log').write_text(str(facts))",
        "os.system('')",
        ASK,
    ),
    asking("every kind of pause", *"\n".join(PAUSING).split("\n"), ASK),
]

ACCIDENTS = [
    Program("a property that reads itself", Swap(CARD, VALUE, "return self.value")),
    Program("a text that holds itself", Swap(CARD, 'f"{self.symbol}{self.suit}"', 'f"{self}"')),
    Program("an equality that asks itself", Swap(CARD, "self.suit == other.suit", "self == other")),
    Program(
        "a loop that swallows every error",
        Swap(CARD, VALUE, "while True:\n            try: 1 / 0\n            except: pass"),
    ),
    Program("a text that doubles", Swap(CARD, VALUE, "s = 'x'\n        while True: s = s + s")),
    Program(
        "a recursion that doubles",
        Swap(CARD, VALUE, "return slow(90)"),
        Swap(CARD, "", "def slow(n):\n    return n if n < 2 else slow(n - 1) + slow(n - 2)"),
    ),
]
