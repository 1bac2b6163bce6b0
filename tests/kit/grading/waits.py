"""Ways to pause for about `{s}` seconds, each as the lines of a function's body."""

SPINNER = """
import threading, time
stop = threading.Event()
def spin():
    while not stop.is_set():
        print("|", end="\\r", flush=True)
        time.sleep({s} / 3)
spinner = threading.Thread(target=spin)
spinner.start()
time.sleep({s})
stop.set()
spinner.join()"""
FLAG = """
import threading
done = []
threading.Timer({s}, done.append, [1]).start()
while not done: pass"""
BUSY_THREAD = """
import threading, time
done = []
def spin():
    while not done: pass
spinner = threading.Thread(target=spin)
spinner.start()
time.sleep({s})
done.append(1)
spinner.join()"""
WORKER = """
import queue, threading, time
work = queue.Queue()
def serve():
    while (seconds := work.get()) is not None:
        time.sleep(seconds)
        work.task_done()
threading.Thread(target=serve, daemon=True).start()
work.put({s})
work.join()
work.put(None)"""
GATHER = """
import asyncio
async def both():
    await asyncio.gather(asyncio.sleep({s} / 2), asyncio.sleep({s}))
asyncio.run(both())"""
ALARM = """
import signal
signal.signal(signal.SIGALRM, lambda *_: None)
signal.setitimer(signal.ITIMER_REAL, {s})
signal.pause()"""

PAUSES = {
    "sleep": "import time; time.sleep({s})",
    "sleep by another road": "import importlib; importlib.import_module('time').sleep({s})",
    "a spinner": SPINNER,
    "a thread that is joined": (
        "import threading, time\n"
        "t = threading.Thread(target=lambda: [time.sleep({s} / 3) for _ in 'abc'])\n"
        "t.start(); t.join()"
    ),
    "a thread that is watched": (
        "import threading, time\n"
        "t = threading.Thread(target=time.sleep, args=[{s}]); t.start()\n"
        "while t.is_alive(): time.sleep({s} / 10)"
    ),
    "a flag that a timer sets": FLAG,
    "a thread that never sleeps": BUSY_THREAD,
    "a worker": WORKER,
    "a timer": "import threading; t = threading.Timer({s}, int); t.start(); t.join()",
    "an event": "from threading import Event; Event().wait({s})",
    "a condition": "import threading\nwith (c := threading.Condition()): c.wait_for(bool, {s})",
    "a lock": "import threading\nwith (lock := threading.Lock()): lock.acquire(timeout={s})",
    "a semaphore": "import threading; threading.Semaphore(0).acquire(timeout={s})",
    "a queue": "import queue\ntry: queue.Queue().get(timeout={s})\nexcept queue.Empty: pass",
    "a simple queue": (
        "import queue\ntry: queue.SimpleQueue().get(timeout={s})\nexcept queue.Empty: pass"
    ),
    "a pool": (
        "import concurrent.futures as f, time\n"
        "with f.ThreadPoolExecutor() as pool: pool.submit(time.sleep, {s}).result()"
    ),
    "asyncio": "import asyncio; asyncio.run(asyncio.sleep({s}))",
    "asyncio, gathered": GATHER,
    "asyncio's loop": (
        "import asyncio; asyncio.get_event_loop().run_until_complete(asyncio.sleep({s}))"
    ),
    "asyncio and a thread": "import asyncio, time; asyncio.run(asyncio.to_thread(time.sleep, {s}))",
    "select": "import select; select.select([], [], [], {s})",
    "a selector": "import selectors\nwith selectors.DefaultSelector() as s: s.select({s})",
    "sched": "import sched; s = sched.scheduler(); s.enter({s}, 1, int); s.run()",
    "an alarm": ALARM,
    **{
        f"watching {name}": (
            f"import time\nend = time.{name}() + {{s}}\nwhile time.{name}() < end: pass"
        )
        for name in ("time", "monotonic", "perf_counter", "process_time")
    },
    "watching datetime": (
        "from datetime import datetime, timedelta\n"
        "end = datetime.now() + timedelta(seconds={s})\n"
        "while datetime.now() < end: pass"
    ),
    "sleeping until a datetime": (
        "import datetime as d, time\n"
        "end = d.datetime.now() + d.timedelta(seconds={s})\n"
        "while d.datetime.now() < end: time.sleep({s} / 30)"
    ),
}
