"""What an instructor should know before other people's code runs on their machine."""

from ...runner.system import chosen_start
from ...runner.system.confinement import gaps


def confinement_warning() -> str | None:
    if chosen_start() != "portable" and not gaps():
        return None
    return (
        "Note: here Python alone keeps students' code away from your files and the network. That "
        "stops accidents and plain attempts, but not code that is written to get past it. For code "
        "that you do not trust, grade on a recent Linux, or in a virtual machine."
    )
