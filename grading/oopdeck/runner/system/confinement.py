"""Confines a process on Linux: Landlock for files and signals, seccomp for the rest.

Both are inherited and cannot be lifted, and neither needs any privilege.
"""

import ctypes
import os
import struct
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from . import seccomp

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

Folders = tuple[Path, ...]
Rule = tuple[str, int]  # a path, and the rights beneath it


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
    if sys.platform != "linux" or not seccomp.program() or _libc().prctl(get_seccomp) < 0:
        missing.append("it can use the network")
    if landlock_version() < 6:
        missing.append("it can send signals to your other programs")
    return missing


def confine(scratch: Path, readable: Path, hidden: Folders, suites: Folders) -> None:
    """`hidden` cannot be read, unless it is `readable`."""
    libc = _libc()
    no_new_privileges, set_seccomp, filter_mode = 38, 22, 2
    libc.prctl(no_new_privileges, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    if landlock_version():
        own = [(str(readable), READ)] if readable in hidden else _without(readable, hidden)
        _landlock(scratch, [*shared_rules(hidden, suites), *own])
    if steps := seccomp.program():
        program = ctypes.create_string_buffer(steps, len(steps))
        header = struct.pack("HP", len(steps) // 8, ctypes.addressof(program))
        libc.prctl(set_seccomp, ctypes.c_ulong(filter_mode), header, *map(ctypes.c_ulong, (0, 0)))
    _drop_capabilities()


def _landlock(scratch: Path, rules: list[Rule]) -> None:
    libc, version = _libc(), landlock_version()
    everything = (1 << RIGHTS_BY_VERSION.get(version, 16)) - 1
    tcp = 3 if version >= 4 else 0
    signals_and_sockets = 3 if version >= 6 else 0
    attributes = struct.pack("QQQ", everything, tcp, signals_and_sockets)
    ruleset = _checked(libc.syscall(CREATE_RULESET, attributes, ctypes.c_size_t(24), 0))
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
def shared_rules(hidden: Folders, suites: Folders) -> tuple[Rule, ...]:
    """Python, the system's libraries, and what the engine may import late: such as pytest."""
    packages = [Path(entry) for entry in sys.path if entry.endswith("-packages")]
    folders = [Path(sys.base_prefix, "lib"), Path(sys.executable), *map(Path, SYSTEM_FOLDERS)]
    folders += [*packages, Path(__file__).parents[2], *suites, *(each / "given" for each in hidden)]
    rules = [rule for folder in folders for rule in _without(folder.resolve(), hidden)]
    settings = Path(sys.executable).parents[1] / "pyvenv.cfg"
    files = (str(settings), "/dev/urandom", "/etc/ld.so.cache", "/etc/localtime")
    return (*dict.fromkeys(rules), *((file, READ) for file in files))


def _without(folder: Path, hidden: Folders) -> Iterator[Rule]:
    """Landlock only allows, so a hidden folder is left out by allowing all that is around it."""
    if any(folder in each.parents for each in hidden):
        yield str(folder), READ_DIR  # Python lists a folder to import from it
        for entry in folder.iterdir():
            if not entry.is_symlink():
                yield from _without(entry, hidden)
    elif folder not in hidden:
        yield str(folder), READ


def _drop_capabilities() -> None:
    """So that root, as on Gradescope, cannot raise a limit or look into another process."""
    version_3 = 0x20080522
    _libc().capset(ctypes.create_string_buffer(struct.pack("Ii", version_3, 0)), bytes(24))


def _checked(result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), "Landlock refused to confine the process")
    return result


def prepare(hidden: Folders, suites: Folders) -> None:
    """Work out once what every fork would otherwise work out again."""
    landlock_version()
    shared_rules(hidden, suites)
    seccomp.program()
