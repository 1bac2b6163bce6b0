"""The one way to run the student's code: for a check, a prompt, a cell or a game."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from opcode import opname
from time import process_time

from ... import limits
from ...checks.signals import Endless
from ..history import Stall
from .guard import PACKAGE, Guard
from .monitor import Monitor
from .process_state import ProcessState
from .scratch_folder import ScratchFolder
from .seeding import Seeding


class Sandbox:
    def __init__(self, monitor: Monitor | None = None) -> None:
        self.monitor = monitor or Monitor()
        self.guard = Guard(self.monitor)
        self.clock = self.guard.clock
        self.seeding = Seeding(self.guard)
        self.state = ProcessState(self.guard.refuse_input)
        self.scratch: ScratchFolder | None = None
        self.stall: Stall | None = None  # of the latest run
        self._charged_until = 0.0

    def attempt(
        self, action: Callable[[], object], seconds: float | None = None
    ) -> BaseException | None:
        """Run something that calls the student's code, and return whatever stopped it."""
        with self.guarding(seconds) as stopped:
            self._call(action)
        return stopped[0] if stopped else None

    def _call(self, action: Callable[[], object]) -> None:
        """With no memory at all, Python cannot even leave a `with` block. This needs none."""
        try:
            action()
        except MemoryError as error:
            if not error.args:  # or it is the guard's own, and the process is as good as before
                self.monitor.memory_ran_out()
            raise
        finally:
            self.monitor.end()  # at once, since leaving the block is no place to be interrupted

    @contextmanager
    def guarding(self, seconds: float | None = None) -> Iterator[list[BaseException]]:
        """Limit a block that calls the student's code. The list then holds whatever stopped it."""
        guard = self.guard
        stopped: list[BaseException] = []
        error, outer_seconds, began = None, guard.seconds, process_time()
        if outer_seconds is None:
            self._charged_until = began
        try:
            guard.begin(seconds or limits.CPU_SECONDS)
            yield stopped
        except BaseException as caught:
            self.monitor.end()  # the watchdog's exception may have arrived in the first call
            error = _as_memory_error(caught) or caught
        if error is not None and not guard.tripped:
            guard.note_error(error)
        error, self.stall = guard.tripped or error, guard.stall
        ended = process_time()
        if guard.is_experiment and (self.stall or isinstance(error, Endless)):
            guard.history.lost += max(limits.LEAST_LOST, int(1000 * (ended - began)))
        guard.history.spent += ended - self._charged_until  # blocks may be inside each other
        self._charged_until = ended
        guard.begin(outer_seconds)
        if error is not None:
            if self.monitor.passes_on_ctrl_c and _is_ctrl_c(error):
                raise KeyboardInterrupt
            stopped.append(error)

    @contextmanager
    def importing(self) -> Iterator[None]:
        """For one of the student's files, whose changes to the process are then undone."""
        was_importing, self.clock.is_importing = self.clock.is_importing, True
        with self.state.kept():
            yield
        self.clock.is_importing = was_importing
        if self.scratch:
            self.scratch.return_to()

    def note_system_use(self) -> None:
        """The code is about to use a file, or a module that could. Most code never does."""
        self.guard.has_used_system = True
        if self.scratch and not self.scratch.is_filled:
            self.monitor.system_used()
            self.scratch.fill()


def _as_memory_error(error: BaseException) -> MemoryError | None:
    """A 32-bit Python, such as the site's, has other words for a text that grows too long."""
    if type(error) not in (SystemError, OverflowError):
        return None
    cause = error.__cause__ or error
    words = str(cause) if type(cause) is OverflowError else ""
    if isinstance(cause, MemoryError) or "too large to concat" in words or "too long" in words:
        return MemoryError("it grew and grew").with_traceback(error.__traceback__)
    return None


def _is_ctrl_c(error: BaseException) -> bool:
    """As opposed to a KeyboardInterrupt that a line of the student's code raised."""
    if not isinstance(error, KeyboardInterrupt):
        return False
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    if last is None or not str(last.tb_frame.f_globals.get("__name__")).startswith(PACKAGE):
        return True
    return opname[last.tb_frame.f_code.co_code[last.tb_lasti]] != "RAISE_VARARGS"
