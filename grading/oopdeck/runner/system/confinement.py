"""Confines a process on Linux: Landlock for files and signals, seccomp for the rest.

Both are inherited and cannot be lifted, and neither needs any privilege.
"""

import ctypes
import os
import platform
import struct
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446  # the same on every architecture
EXECUTE, WRITE_FILE, READ_FILE, READ_DIR = 1, 2, 4, 8
READ = EXECUTE | READ_FILE | READ_DIR
MAKE_DEVICES = 1 << 6 | 1 << 11
RIGHTS_BY_VERSION = {1: 13, 2: 14, 3: 15, 4: 15}  # 16 from version 5
SYSTEM_FOLDERS = (
    "/usr/bin",
    "/usr/lib",
    "/usr/lib64",
    "/usr/share/zoneinfo",
    "/bin",
    "/lib",
    "/lib64",
)

# By machine: its audit number, the calls that are refused, and those that are ignored.
# Refused: socket, io_uring_setup, truncate, and the ways to change a file's mode, owner, times or
# attributes, or another process's limits or priority, none of which Landlock covers.
# Ignored: setpgid and setsid, so that no process can leave the group that is killed at the end.
CALLS = {
    "x86_64": (
        0xC000003E,
        (41, 425, 76, 90, 91, 268, 452, 92, 93, 94, 260, 132, 235, 261, 280, 188, 189, 190,
         197, 198, 199, 463, 466, 141, 144, 203, 314),
        (109, 112),
    ),
    "aarch64": (
        0xC00000B7,
        (198, 425, 45, 52, 53, 452, 54, 55, 88, 5, 6, 7, 14, 15, 16, 463, 466, 140, 119, 122, 274),
        (154, 157),
    ),
}  # fmt: skip
PRLIMIT = {"x86_64": 302, "aarch64": 261}


@cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None, use_errno=True)


@cache
def landlock_version() -> int:
    """0 where there is no Landlock."""
    if sys.platform != "linux":
        return 0
    return max(0, int(_libc().syscall(CREATE_RULESET, None, ctypes.c_size_t(0), 1)))


def gaps() -> list[str]:
    """What confinement lacks on this machine, in words for an instructor."""
    missing = []
    if not landlock_version():
        missing.append("it can read and write whatever you can")
    get_seccomp = 21
    if sys.platform != "linux" or not _seccomp_program() or _libc().prctl(get_seccomp) < 0:
        missing.append("it can use the network")
    if landlock_version() < 6:
        missing.append("it can send signals to your other programs")
    return missing


def confine(scratch: Path, readable: Path, hidden: Path) -> bool:
    """Return whether files are confined. `hidden` cannot be read, unless it is `readable`."""
    libc = _libc()
    no_new_privileges, set_seccomp, filter_mode = 38, 22, 2
    libc.prctl(no_new_privileges, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    if landlock_version():
        _landlock(scratch, readable, hidden)
    if program := _seccomp_program():
        header = struct.pack("HP", len(program) // 8, ctypes.addressof(program))
        libc.prctl(set_seccomp, ctypes.c_ulong(filter_mode), header, *map(ctypes.c_ulong, (0, 0)))
    _drop_capabilities()
    return bool(landlock_version())


def _landlock(scratch: Path, readable: Path, hidden: Path) -> None:
    libc, version = _libc(), landlock_version()
    everything = (1 << RIGHTS_BY_VERSION.get(version, 16)) - 1
    tcp, signals_and_sockets = 3 * (version >= 4), 3 * (version >= 6)
    attributes = struct.pack("QQQ", everything, tcp, signals_and_sockets)
    ruleset = _checked(libc.syscall(CREATE_RULESET, attributes, ctypes.c_size_t(24), 0))
    own = [str(readable)] if readable == hidden else _without(readable, hidden)
    rules = [(path, READ) for path in (*shared_paths(hidden), *own)]
    rules += [(str(scratch), everything & ~MAKE_DEVICES), (os.devnull, READ_FILE | WRITE_FILE)]
    for path, rights in rules:
        try:
            descriptor = os.open(path, os.O_PATH)
        except OSError:
            continue
        for allowed in (rights, rights & ~READ_DIR):  # a file takes no rights of a folder
            rule = struct.pack("=Qi", allowed, descriptor)
            if libc.syscall(ADD_RULE, ruleset, 1, rule, 0) == 0:
                break
        os.close(descriptor)
    _checked(libc.syscall(RESTRICT_SELF, ruleset, 0))
    os.close(ruleset)


@cache
def shared_paths(hidden: Path) -> tuple[str, ...]:
    """Python, its standard library and the system's libraries."""
    python = Path(sys.executable).resolve()
    folders = [Path(sys.base_prefix, "lib"), python, *map(Path, SYSTEM_FOLDERS)]
    paths = [path for folder in folders for path in _without(folder.resolve(), hidden)]
    settings = Path(sys.executable).parents[1] / "pyvenv.cfg"
    return (*dict.fromkeys(paths), str(settings), "/dev/urandom", "/etc/ld.so.cache")


def _without(folder: Path, hidden: Path) -> Iterator[str]:
    """Landlock only allows, so a hidden folder is left out by allowing all that is around it."""
    if folder in hidden.parents:
        for entry in folder.iterdir():
            if not entry.is_symlink():
                yield from _without(entry, hidden)
    elif folder != hidden:
        yield str(folder)


@cache
def _seccomp_program() -> "ctypes.Array[ctypes.c_char] | None":
    machine = platform.machine()
    if machine not in CALLS or struct.calcsize("P") != 8:
        return None
    architecture, refused, ignored = CALLS[machine]
    load, if_equal, if_at_least, answer = 0x20, 0x15, 0x35, 0x06
    allow, succeed, refuse = 0x7FFF0000, 0x00050000, 0x00050000 | 13  # 13 is EACCES
    steps = [(load, 0, 0, 4), (if_equal, 1, 0, architecture), (answer, 0, 0, refuse)]
    steps += [(load, 0, 0, 0), (if_at_least, 0, 1, 0x40000000), (answer, 0, 0, refuse)]
    for numbers, verdict in ((refused, refuse), (ignored, succeed)):
        for position, number in enumerate(numbers):
            is_last = position == len(numbers) - 1
            steps.append((if_equal, len(numbers) - position - 1, is_last, number))
        steps.append((answer, 0, 0, verdict))
    # prlimit is for this process only: its first argument must be 0.
    steps += [(if_equal, 0, 3, PRLIMIT[machine]), (load, 0, 0, 16), (if_equal, 1, 0, 0)]
    steps += [(answer, 0, 0, refuse), (answer, 0, 0, allow)]
    program = b"".join(struct.pack("HBBI", *step) for step in steps)
    return ctypes.create_string_buffer(program, len(program))


def _drop_capabilities() -> None:
    """So that root, as on Gradescope, cannot raise a limit or look into another process."""
    version_3 = 0x20080522
    _libc().capset(ctypes.create_string_buffer(struct.pack("Ii", version_3, 0)), bytes(24))


def _checked(result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), "Landlock refused to confine the process")
    return result


def prepare(hidden: Path) -> None:
    """Work out in the host, once, what every child would otherwise work out again."""
    if sys.platform == "linux":
        landlock_version()
        shared_paths(hidden)
        _seccomp_program()
