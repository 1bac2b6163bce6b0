"""Writes that a kill or a full disk cannot leave half done."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

DRAFT_SUFFIX = ".oopdeck-draft"


def replace_file(file: Path, content: bytes) -> None:
    """Afterwards `file` holds all of its old content, or all of the new."""
    with _draft(file, content, durable=True) as draft:
        with suppress(OSError):  # there may be no file yet, or no modes on this drive
            shutil.copymode(file, draft)
        draft.replace(file)


def create_file(file: Path, content: bytes) -> bool:
    """Write `file` whole and return True, unless something has that name already."""
    if os.path.lexists(file):
        return False
    with _draft(file, content, durable=False) as draft:
        try:
            os.link(draft, file)  # unlike a rename, refuses a name that was taken meanwhile
        except OSError:  # taken; or this drive has no links, like most memory sticks
            if os.path.lexists(file):
                return False
            draft.rename(file)
    return True


def draft_of(path: Path) -> Path:
    """A hidden name beside `path`, which neither the grader nor pytest takes for code."""
    return path.with_name(f".{os.urandom(4).hex()}{DRAFT_SUFFIX}")


@contextmanager
def _draft(file: Path, content: bytes, durable: bool) -> Iterator[Path]:
    draft = draft_of(file)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as stream:
            stream.write(content)
            if durable:
                stream.flush()
                os.fsync(stream.fileno())
        yield draft
    except OSError as error:
        raise _explained(error, file) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _explained(error: OSError, file: Path) -> OSError:
    """The same error, about the file that the user knows and not about its draft."""
    if isinstance(error, FileExistsError | NotADirectoryError):
        cure = "A file has the name that its folder needs: rename that file"
    elif isinstance(error, PermissionError):
        cure = "Close any program that has it open, check that you may write to its folder"
    else:
        cure = "Check that the disk is connected and has room"
    reason = f"cannot be written ({error.strerror}). No work was lost. {cure}, and try again."
    return OSError(error.errno, reason, str(file))
