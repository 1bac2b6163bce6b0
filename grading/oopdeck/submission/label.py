"""What a submission's zip says of itself, in its comment.

A file would be one more thing in it that is not the student's work.
"""

import json
from typing import Any

FORMAT = 1
SIGNATURE = b"oopdeck submission, format "


def write_label(facts: dict[str, Any]) -> bytes:
    return SIGNATURE + f"{FORMAT}\n{json.dumps(facts)}".encode("ascii")


def read_label(comment: bytes) -> dict[str, Any]:
    """Empty for any other zip, and for the first release's, which recorded nothing."""
    try:
        facts = json.loads(comment.partition(b"\n")[2]) if comment.startswith(SIGNATURE) else {}
    except (ValueError, RecursionError):
        return {}
    return facts if isinstance(facts, dict) else {}
