"""report.html's script, which is written as modules and travels inside the page as one."""

import base64
import hashlib
import re
from functools import cache

from markupsafe import Markup

from .pages import asset

IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+\.js)";\n', re.MULTILINE)
EXPORT_OR_COMMENT = re.compile(r"^export |^ */\*\*(?:(?!\*/).)*\*/\n", re.MULTILINE | re.DOTALL)


@cache
def report_script() -> Markup:
    modules: dict[str, str] = {}
    _add_module("main.js", modules)
    return Markup("".join(['"use strict";\n(() => {\n', *modules.values(), "})();\n"]))


def script_hash() -> str:
    """As a content security policy names it."""
    digest = hashlib.sha256(report_script().encode("utf-8")).digest()
    return f"sha256-{base64.b64encode(digest).decode('ascii')}"


def _add_module(name: str, modules: dict[str, str]) -> None:
    text = str(asset(f"script/{name}"))
    for imported in IMPORT.findall(text):
        if imported not in modules:
            _add_module(imported, modules)
    modules[name] = EXPORT_OR_COMMENT.sub("", IMPORT.sub("", text))
