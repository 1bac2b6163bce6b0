"""A process that prepares a child once, and forks it for each submission. Linux only.

Its stdin is a socket. Each message brings the two pipes of a new child, or asks for its end.
"""

import os
import pickle
import signal
import socket
from contextlib import suppress

from .child import Child


def main() -> None:
    control = socket.socket(fileno=0)
    with suppress(EOFError, OSError):
        size = int.from_bytes(control.recv(4, socket.MSG_WAITALL), "big")
        if size:
            child = Child(pickle.loads(control.recv(size, socket.MSG_WAITALL)))
            while pipes := socket.recv_fds(control, 1, 2)[1]:
                _run(child, control, *pipes)
    os._exit(0)


def _run(child: Child, control: socket.socket, orders: int, events: int) -> None:
    pid = os.fork()
    if pid == 0:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        os.setpgid(0, 0)
        child.serve(os.fdopen(orders, "rb"), events)

    def end_its_group(*_: object) -> None:
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)

    with suppress(OSError):
        os.setpgid(pid, pid)
    # What it left running may hold its pipe open, and would hide its death.
    signal.signal(signal.SIGCHLD, end_its_group)
    os.close(orders)
    os.close(events)
    try:
        control.recv(1)
    finally:
        end_its_group()
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        status = os.waitpid(pid, 0)[1]
    control.sendall(os.waitstatus_to_exitcode(status).to_bytes(4, "big", signed=True))
