"""What a file defines, and what of that is more than a stub.

It goes by indentation, since the file may not parse.
"""

import re
from functools import lru_cache

# A comment and a short string are matched too, so that the quotes in them open nothing.
TEXT = re.compile(r'(?s)("""|\'\'\').*?\1|#[^\n]*|"[^"\n]*"|\'[^\'\n]*\'')
HEADER = re.compile(r"(?:class|def) +(\w+)")
NOT_WORK = re.compile(r"raise NotImplementedError\b.*|pass|\.\.\.|@.*")


@lru_cache(maxsize=128)
def outline(text: str) -> dict[str, str]:
    """The code of each function, class and `Class.method`, without comments. A stub's is ""."""
    bodies: dict[str, list[str]] = {}
    top = method = ""
    member_indent = 0
    is_class = False
    open_brackets = 0  # of a header that goes on over several lines
    for line in TEXT.sub(_code_only, text).split("\n"):
        code = line.strip()
        if not code:
            continue
        indent = len(line) - len(line.lstrip())
        header = HEADER.match(code)
        if header or not open_brackets:
            if indent == 0:
                top, method, member_indent = header[1] if header else "", "", 0
                is_class = code.startswith("class")
                bodies[top] = []
            elif is_class and indent <= (member_indent := member_indent or indent):
                method = f"{top}.{header[1]}" if header else ""
                bodies.setdefault(method, [])
        if header or open_brackets:
            opened = code.count("(") - code.count(")")
            open_brackets = max(0, opened + (0 if header else open_brackets))
            code = "" if open_brackets else _after_header(code)
        if code and not NOT_WORK.fullmatch(code):
            for name in (top, method):
                bodies.setdefault(name, []).append(code)
    return {name: "\n".join(lines) for name, lines in bodies.items() if name}


def _code_only(found: re.Match[str]) -> str:
    return "" if found[1] or found[0][0] == "#" else found[0]


def _after_header(code: str) -> str:
    """The body in `def double(n): return 2 * n`."""
    found = re.search(r"(?:\)[^():]*|^class \w+ *):(.*)", code)
    return found[1].strip() if found else ""
