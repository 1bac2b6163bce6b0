"""The errors that reach users as a message and exit code 2."""


class OopdeckError(Exception):
    """The command cannot go on. The message names the cause and, if it can, the cure."""


class GraderFault(OopdeckError):
    """The grader itself failed, so there is no grade to give."""


def in_words(error: OopdeckError | OSError) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)
