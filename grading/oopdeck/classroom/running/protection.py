"""What an instructor should know before other people's code runs on their machine."""

from ...runner.system import SETTING, chosen_start
from ...runner.system.confinement import gaps


def confinement_warning() -> str | None:
    if chosen_start() == "portable":
        lack = (
            f"is not confined at all here (Windows, or {SETTING}=portable): it can do whatever "
            "you can"
        )
    elif missing := gaps():
        lack = f"is not fully confined on this machine: {'; '.join(missing)}"
    else:
        return None
    return (
        f"Warning: students' code {lack}. For code that you do not trust, grade on a recent "
        "Linux, or in a virtual machine."
    )
