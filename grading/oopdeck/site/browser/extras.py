"""The work that `oopdeck submit` has no place for, as one more file in the site's download.

It holds the lessons' cells, files such as a README.md of the student's own, and the page's records
of quizzes and hints.
"""

import io
import json
import zipfile
import zlib
from pathlib import PurePosixPath

from .folder import Files

NAME = "site-work.json"
FORMAT = 1
MOST_BYTES = 10_000_000  # more than a browser stores


def with_extras(content: bytes, files: Files, cells: Files, records: Files) -> bytes:
    """The zip `content`, with the `cells` and `records`, and those of the `files` that it lacks."""
    buffer = io.BytesIO(content)
    with zipfile.ZipFile(buffer, "a", zipfile.ZIP_DEFLATED) as archive:
        packed = set(archive.namelist())
        lacking = {path: text for path, text in files.items() if f"stages/{path}" not in packed}
        if lacking or cells or records:
            extras = {"format": FORMAT, "files": lacking, "cells": cells, "records": records}
            archive.writestr(NAME, json.dumps(extras, indent=1))
    return buffer.getvalue()


def read_extras(content: bytes) -> tuple[Files, Files, Files]:
    """The files, cells and records. The zip may have been unpacked and zipped again."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for member in archive.infolist():
                if PurePosixPath(member.filename).name == NAME and member.file_size <= MOST_BYTES:
                    extras = json.loads(archive.read(member))
                    records = extras.get("records", {})  # an older download has none
                    return _texts(extras["files"]), _texts(extras["cells"]), _texts(records)
    except (zipfile.BadZipFile, zlib.error, ValueError, LookupError, TypeError, AttributeError):
        pass  # the code in the zip is still worth loading
    return {}, {}, {}


def _texts(found: dict[str, object]) -> Files:
    return {
        name: text
        for name, text in found.items()
        if isinstance(text, str) and not {"", ".", ".."} & set(name.split("/"))
    }
