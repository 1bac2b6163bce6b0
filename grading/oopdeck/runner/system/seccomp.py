"""The seccomp filter: the system calls that Landlock does not cover."""

import os
import struct
from functools import cache
from typing import NamedTuple

Step = tuple[int, int, int, int]  # an operation, the steps to skip if true and if false, a value


class Calls(NamedTuple):
    architecture: int
    # socket, io_uring_setup, truncate, and the ways to change a file's owner or attributes, or
    # another process's limits or priority.
    refused: tuple[int, ...]
    # setpgid and setsid, so that none can leave the group that is killed; and the ways to change a
    # file's mode or times, which `shutil.copy` does in passing.
    ignored: tuple[int, ...]
    prlimit: int
    socketpair: int
    ioctl: int
    opens: dict[int, int]  # each with the position of its flags


OPENAT2 = 437  # its flags are out of a filter's sight
CALLS = {
    "x86_64": Calls(
        0xC000003E,
        (41, 425, 76, 92, 93, 94, 260, 188, 189, 190, 197, 198, 199, 463, 466, 469, 141, 144, 203,
         314),
        (109, 112, 90, 91, 268, 452, 132, 235, 261, 280), 302, 53, 16, {2: 1, 257: 2},
    ),
    "aarch64": Calls(
        0xC00000B7,
        (198, 425, 45, 54, 55, 5, 6, 7, 14, 15, 16, 463, 466, 469, 140, 119, 122, 274),
        (154, 157, 52, 53, 452, 88), 261, 199, 29, {56: 2},
    ),
}  # fmt: skip
# TCGETS, TCGETS2, TIOCGWINSZ, FIONREAD, FIONBIO, FIONCLEX and FIOCLEX, which change no file.
HARMLESS_IOCTLS = (0x5401, 0x802C542A, 0x5413, 0x541B, 0x5421, 0x5450, 0x5451)
STREAM, KIND_OF_SOCKET = 1, 0xF
TRUNCATE, ACCESS_MODE = 0o1000, 3

LOAD, AND, IF_EQUAL, IF_AT_LEAST, ANSWER = 0x20, 0x54, 0x15, 0x35, 0x06
ALLOW, SUCCEED = (ANSWER, 0, 0, 0x7FFF0000), (ANSWER, 0, 0, 0x00050000)
REFUSE, UNKNOWN = (ANSWER, 0, 0, 0x00050000 | 13), (ANSWER, 0, 0, 0x00050000 | 38)  # EACCES, ENOSYS


@cache
def program() -> bytes | None:
    """None on a machine whose system calls are not listed here."""
    calls = CALLS.get(os.uname().machine)
    if calls is None or struct.calcsize("P") != 8:
        return None
    steps = [(LOAD, 0, 0, 4), (IF_EQUAL, 1, 0, calls.architecture), REFUSE]
    steps += [(LOAD, 0, 0, 0), (IF_AT_LEAST, 0, 1, 0x40000000), REFUSE]
    steps += _when(calls.refused, [REFUSE]) + _when(calls.ignored, [SUCCEED])
    steps += _when((OPENAT2,), [UNKNOWN])
    # prlimit is for this process only.
    steps += _when((calls.prlimit,), [_argument(0), *_when((0,), [ALLOW]), REFUSE])
    # A pair of streams, which asyncio needs, can reach nothing else. A datagram socket can.
    is_a_stream = [_argument(1), (AND, 0, 0, KIND_OF_SOCKET), *_when((STREAM,), [ALLOW])]
    steps += _when((calls.socketpair,), [*is_a_stream, REFUSE])
    steps += _when((calls.ioctl,), [_argument(1), *_when(HARMLESS_IOCTLS, [ALLOW]), REFUSE])
    # Before Linux 6.2, Landlock lets a file that is opened only to be read be emptied as it opens.
    emptying = TRUNCATE, TRUNCATE | ACCESS_MODE
    for number, position in calls.opens.items():
        flags = [_argument(position), (AND, 0, 0, TRUNCATE | ACCESS_MODE)]
        steps += _when((number,), [*flags, *_when(emptying, [REFUSE]), ALLOW])
    return b"".join(struct.pack("HBBI", *step) for step in [*steps, ALLOW])


def _when(values: tuple[int, ...], then: list[Step]) -> list[Step]:
    """If what was loaded is one of `values`, take these steps, which end in an answer."""
    *others, last = values
    tests = [(IF_EQUAL, len(others) - n, 0, value) for n, value in enumerate(others)]
    return [*tests, (IF_EQUAL, 0, len(then), last), *then]


def _argument(position: int) -> Step:
    return LOAD, 0, 0, 16 + 8 * position
