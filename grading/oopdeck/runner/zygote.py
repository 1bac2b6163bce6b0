"""A process that prepares a child once, and forks it for each submission. Linux only.

Its stdin is a socket. Each message brings the two pipes of a new child, or asks for the end of
the oldest. There are two at most: one at work, and a spare.
"""

import os
import pickle
import signal
import socket
from contextlib import suppress

from .child import Child
from .orders import END_AND_REPLY
from .system import kill_tree

_children: list[int] = []


def main() -> None:
    control = socket.socket(fileno=0)
    with suppress(EOFError, OSError):
        size = int.from_bytes(control.recv(4, socket.MSG_WAITALL), "big")
        if size:
            _serve(Child(pickle.loads(control.recv(size, socket.MSG_WAITALL))), control)
    for pid in _children:
        kill_tree(pid)
    os._exit(0)


def _serve(child: Child, control: socket.socket) -> None:
    signal.signal(signal.SIGCHLD, _clear_up_after_the_dead)
    while True:
        message, pipes, _, _ = socket.recv_fds(control, 1, 2)
        if pipes:
            _children.append(_fork(child, *pipes))
        elif message:
            pid = _children.pop(0)
            kill_tree(pid)
            exit_code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
            if message == END_AND_REPLY:
                control.sendall(exit_code.to_bytes(4, "big", signed=True))
        else:
            return


def _fork(child: Child, orders: int, events: int) -> int:
    pid = os.fork()
    if pid == 0:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        os.setpgid(0, 0)
        for descriptor in (0, 1, 2):  # a spare that held the zygote's would hide its death
            os.dup2(events, descriptor)
        child.serve(os.fdopen(orders, "rb"), events)
    with suppress(OSError):
        os.setpgid(pid, pid)
    os.close(orders)
    os.close(events)
    return pid


def _clear_up_after_the_dead(*_: object) -> None:
    """What a child left running may hold its pipe open, and would hide its death."""
    for pid in _children:
        if os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            kill_tree(pid)
