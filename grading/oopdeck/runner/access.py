"""An audit hook that keeps the student's code to its own files, on every system.

It stops accidents and plain attempts. docs/sandbox.md lists what gets past it.
"""
# A Path is too slow for a hook that sees every import.
# ruff: noqa: PTH118, PTH119, PTH120

import errno
import os
import sys
from collections.abc import Callable, Iterable
from functools import cache, partial
from os.path import basename, dirname, join, normcase, realpath
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
# Events that change files, with the positions of the paths among their arguments.
CHANGES = {
    **dict.fromkeys("os.chflags os.chmod os.chown os.truncate os.utime".split(), (0,)),
    **dict.fromkeys("os.removexattr os.setxattr _winapi.CreateFile".split(), (0,)),
    **dict.fromkeys("os.link _winapi.CreateJunction".split(), (0, 1)),
    "_winapi.CopyFile2": (1,),
}
# These act on a link itself, and not on what it leads to.
CHANGES_OF_NAMES = {
    **dict.fromkeys("os.mkdir os.remove os.rmdir".split(), (0,)),
    "os.rename": (0, 1),
    "os.symlink": (1,),
}
REFUSED = {
    "start a program": """os.exec os.fork os.forkpty os.posix_spawn os.spawn os.startfile os.system
        pty.spawn subprocess.Popen webbrowser.open _posixsubprocess.fork_exec
        _winapi.CreateProcess""",
    "use the network": """socket.__new__ socket.bind socket.connect socket.getaddrinfo
        socket.gethostbyaddr socket.gethostbyname socket.getnameinfo socket.sendmsg socket.sendto
        _winapi.CreateNamedPipe""",
    "use ctypes": """ctypes.addressof ctypes.call_function ctypes.cdata ctypes.dlopen ctypes.dlsym
        ctypes.dlsym/handle ctypes.PyObj_FromPtr ctypes.string_at ctypes.wstring_at""",
    "reach another program": "os.killpg _winapi.OpenProcess _winapi.TerminateProcess",
    "change the system": """winreg.CreateKey winreg.DeleteKey winreg.DeleteValue winreg.SaveKey
        winreg.SetValue sqlite3.enable_load_extension""",
}
SYSTEM_FILES = (
    "/dev/urandom /etc/localtime /usr/share/zoneinfo /var/db/timezone /usr/lib "
    "/System/Library/CoreServices/SystemVersion.plist"
).split()

Folders = tuple[Path, ...]


class Places(NamedTuple):
    """Each as `_prefix` gives it."""

    libraries: tuple[str, ...]
    hidden: tuple[str, ...]
    given: tuple[str, ...]
    suites: tuple[str, ...]


@cache
def places(hidden: Folders, suites: Folders) -> Places:
    """`hidden` are the folders of the reference."""
    standard = dirname(os.__file__)
    packages = [entry for entry in sys.path if entry.endswith(("-packages", "lib-dynload", "DLLs"))]
    libraries = [standard, *packages, sys.executable, Path(__file__).parents[1], *SYSTEM_FILES]
    given = [folder / "given" for folder in hidden]
    return Places(*map(_prefixes, (libraries, hidden, given, suites)))


class Access:
    """Only what is done beneath the student's code is refused, so the suites are free."""

    def __init__(
        self, shared: Places, scratch: Path, own: Path, is_theirs: Callable[[FrameType], bool]
    ) -> None:
        self.written: dict[str, None] = {}  # the files opened for writing, the latest last
        self._shared = shared
        self._scratch, self._own = _prefixes([scratch, own])
        self._is_theirs = is_theirs

    def install(self) -> None:
        """For good."""
        rules: dict[str, Callable[..., None]] = {
            "open": self._open,
            "os.listdir": self._list,
            "os.scandir": self._list,
            "os.kill": self._kill,
            "sqlite3.connect": self._connect,
        }
        rules |= {event: partial(self._change, at, realpath) for event, at in CHANGES.items()}
        rules |= {e: partial(self._change, at, _name) for e, at in CHANGES_OF_NAMES.items()}
        for deed, events in REFUSED.items():
            rules |= dict.fromkeys(events.split(), partial(self._refuse, deed))

        def hook(event: str, arguments: tuple[Any, ...]) -> None:
            if event in rules and self._is_beneath_their_code():
                rules[event](*arguments)

        sys.addaudithook(hook)

    def _is_beneath_their_code(self) -> bool:
        frame: FrameType | None = sys._getframe(2)
        while frame:
            if self._is_theirs(frame):
                return True
            if frame.f_code.co_name in ("socketpair", "_fallback_socketpair"):
                if frame.f_globals.get("__name__") == "socket":
                    return False  # it reaches only itself, though on Windows by the network
            frame = frame.f_back
        return False

    def _open(self, path: Any, mode: str | None, flags: int) -> None:
        if isinstance(path, int) or os.fsdecode(path) == os.devnull:
            return
        place = _prefix(path)
        if place.startswith(self._scratch):
            if flags & WRITING:
                self.written.pop(place[:-1], None)
                self.written[place[:-1]] = None
        # Through an open folder, a file in it could be reached by a name that is not seen here.
        elif flags & WRITING or Path(place).is_dir():
            raise _refusal("write outside its own folder", path)
        else:
            self._read(path, place)

    def _list(self, path: Any) -> None:
        if not isinstance(path, int):
            self._read(path, _prefix(path or "."))

    def _read(self, path: Any, place: str) -> None:
        shared = self._shared
        if place.startswith((self._scratch, *shared.given)):
            return
        if place.startswith(shared.hidden) and not self._own.startswith(shared.hidden):
            raise _refusal("read the reference solution", path)
        if place.startswith(shared.suites) and place[:-1].endswith((".py", ".pyc")):
            if not sys._getframe(3).f_code.co_filename.startswith("<frozen importlib"):
                raise _refusal("read the checks", path)
        if not place.startswith((self._own, *shared.libraries, *shared.suites)):
            raise _refusal("read outside its own folder", path)

    def _change(self, at: tuple[int, ...], resolve: Callable[[str], str], *given: Any) -> None:
        for path in (given[position] for position in at):
            if not isinstance(path, int):
                place = normcase(resolve(os.fsdecode(path)))
                if not place.startswith(self._scratch):
                    raise _refusal("change a file outside its own folder", path)

    def _connect(self, database: Any) -> None:
        name = os.fsdecode(database)
        if name.startswith("file:"):
            name = name.removeprefix("file:").partition("?")[0]
        if name not in ("", ":memory:"):
            self._change((0,), realpath, name)

    def _kill(self, pid: int, _: int) -> None:
        if pid != os.getpid():
            self._refuse("reach another program")

    def _refuse(self, deed: str, *_: object) -> None:
        raise _refusal(deed)


def audit_process_starts() -> None:
    """Before Python 3.14, `multiprocessing` starts its processes with no event."""
    if sys.platform != "win32":
        import _posixsubprocess

        real = _posixsubprocess.fork_exec

        def fork_exec(*arguments: Any) -> int:
            sys.audit("_posixsubprocess.fork_exec")
            return real(*arguments)

        vars(_posixsubprocess)["fork_exec"] = fork_exec


def _refusal(deed: str, path: Any = None) -> PermissionError:
    words = f"graded code may not {deed}"
    if path is None:
        return PermissionError(errno.EACCES, words)
    return PermissionError(errno.EACCES, words, os.fsdecode(path))


def _name(path: str) -> str:
    path = path.rstrip("/" + os.sep) or path
    if basename(path) in (".", ".."):
        return realpath(path)
    return join(realpath(dirname(path) or "."), basename(path))


def _prefix(path: Any) -> str:
    """With a separator at its end, so that it starts with each folder that holds it."""
    return join(normcase(realpath(os.fsdecode(path))), "")


def _prefixes(paths: Iterable[Any]) -> tuple[str, ...]:
    return tuple(map(_prefix, paths))
