"""What a host can add to a sandbox."""

from collections.abc import Callable


class Monitor:
    """This one adds nothing. A host that can interrupt code or show it overrides a part."""

    is_confined = False
    can_debug = False  # whether `breakpoint()` may stop for a person
    passes_on_ctrl_c = True  # to the caller, or else it is one more way for the code to fail
    keyboard: Callable[..., str] | None = None  # the code's `input`, which is otherwise refused

    def begin(self) -> None:
        """A limited run begins, or begins its allowance again."""

    def end(self) -> None:
        """It has ended, and must be interrupted no more. This may be called twice."""

    def time_skipped(self, seconds: float) -> None:
        """Every thread was waiting, so the virtual clock has jumped."""

    def system_used(self) -> None:
        """The code has first reached for a file, or for a module that could change the process."""

    def memory_ran_out(self) -> None:
        """Python has none left, so this must need none."""
