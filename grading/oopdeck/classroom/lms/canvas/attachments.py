"""A feedback page, as a file of the kind that the student uploaded.

Canvas shows it under the name of that upload, so it has to open as one.
"""

import gzip
import io
import json
import re
import tarfile
import zipfile
from collections.abc import Callable

from ....reports.page_text import page_text
from ..feedback import PAGE


def _zip(page: bytes) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        info = zipfile.ZipInfo(PAGE)
        info.external_attr = 0o644 << 16
        archive.writestr(info, page, zipfile.ZIP_DEFLATED, compresslevel=1)
    return buffer.getvalue()


def _tar(page: bytes) -> bytes:
    buffer, info = io.BytesIO(), tarfile.TarInfo(PAGE)
    info.size = len(page)
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        archive.addfile(info, io.BytesIO(page))
    return buffer.getvalue()


def _notebook(page: bytes) -> bytes:
    cell = {"cell_type": "raw", "metadata": {}, "source": page_text(page.decode())}
    return json.dumps(
        {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    ).encode()


def _comments(page: bytes) -> bytes:
    warning = "This is your feedback, and not your code. Do not save it over your own file.\n"
    lines = f"{warning}\n{page_text(page.decode())}".splitlines()
    return "".join(f"# {line}".rstrip() + "\n" for line in lines).encode()


# The best for a reader comes first.
KINDS: dict[str, Callable[[bytes], bytes]] = {
    r"\.zip": _zip,
    r"\.html?": lambda page: page,
    r"\.(tgz|gz)": lambda page: gzip.compress(_tar(page), mtime=0),
    r"\.tar": _tar,
    r"\.py": _comments,
    r"\.ipynb": _notebook,
    r"\.(txt|md)": lambda page: page_text(page.decode()).encode(),
}


def rank(name: str) -> int | None:
    """None if no such file can be made."""
    kinds = (n for n, ending in enumerate(KINDS) if re.search(f"(?i){ending}$", name))
    return next(kinds, None)


def attachment(name: str, page: bytes) -> bytes:
    return list(KINDS.values())[rank(name) or 0](page)
