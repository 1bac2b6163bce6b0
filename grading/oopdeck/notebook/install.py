"""The command that adds the `notebooks` extra to this very installation."""

import json
import os
import re
import shlex
import sys
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

EXTRA = "notebooks"


def how_to_install(need: str) -> str:
    try:
        command = install_command(metadata.distribution("oopdeck"))
    except metadata.PackageNotFoundError:
        command = f'python -m pip install ".[{EXTRA}]"   (in the folder of oopdeck\'s source)'
    return f"{need}, which is not installed. Run this in a terminal, then try again:\n  {command}"


def install_command(installed: metadata.Distribution) -> str:
    """oopdeck is in no package index, so its bare name would install nothing, or a stranger's."""
    source = _source(json.loads(installed.read_text("direct_url.json") or "{}"))
    home = Path(sys.prefix)
    if source and (home / "uv-receipt.toml").is_file():
        words = ["uv", "tool", "install", "--force", *source]
    elif (home / "pipx_metadata.json").is_file():
        words = ["pipx", "inject", "oopdeck", *_requirements(installed)]
    elif (installed.read_text("INSTALLER") or "").strip() == "uv" and not find_spec("pip"):
        words = ["uv", "pip", "install", "--python", sys.executable]
        words += source or _requirements(installed)
    else:
        words = [sys.executable, "-m", "pip", "install", *(source or _requirements(installed))]
    return " ".join(map(_quoted, words))


def _source(origin: dict[str, Any]) -> list[str]:
    """Where it was installed from, with the extra; nothing if that is unknown or is gone."""
    url = origin.get("url")
    if not url:
        return []
    if vcs := origin.get("vcs_info"):
        url = f"{vcs['vcs']}+{url}@{vcs['commit_id']}"  # the same version, so no check changes
    elif url.startswith("file:"):
        path = Path(url2pathname(urlsplit(url).path), origin.get("subdirectory", ""))
        editable = ["--editable"] if origin.get("dir_info", {}).get("editable") else []
        return [*editable, f"{path}[{EXTRA}]"] if path.exists() else []
    if folder := origin.get("subdirectory"):
        url += f"#subdirectory={folder}"
    return [f"oopdeck[{EXTRA}] @ {url}"]


def _requirements(installed: metadata.Distribution) -> list[str]:
    wanted = (line for line in installed.requires or () if re.search(f"extra == .{EXTRA}", line))
    return [line.partition(";")[0].strip() for line in wanted]


def _quoted(word: str) -> str:
    if os.name != "nt":
        return shlex.quote(word)
    return word if re.fullmatch(r"[\w.:\\/-]+", word) else f'"{word}"'
