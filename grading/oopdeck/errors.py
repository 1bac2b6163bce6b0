"""The errors that reach users as a message and exit code 2."""

COULD_NOT_RUN = "The grader could not run. This is not your code's fault.\n"


class OopdeckError(Exception):
    """The command cannot go on. The message names the cause and, if it can, the cure."""


class GraderFault(OopdeckError):
    """The grader itself failed, so there is no grade to give."""


def machine_fault(error: OSError) -> GraderFault:
    return GraderFault(
        f"This machine could not run the checks ({error.strerror or error}), so there is no grade. "
        "See that it has memory to spare, and room in its temporary folder. Then try again."
    )


def in_words(error: OopdeckError | OSError) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)
