"""The notebooks, as pages of text and cells. web/src/pages/lesson.ts matches."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

from ..course import Course
from ..errors import OopdeckError
from .prose import as_html


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    parts: list[dict[str, Any]]


def read_lessons(course: Course) -> list[Lesson]:
    return [_read(file) for _, file in sorted(course.files("notebooks", "*.ipynb").items())]


def _read(file: Path) -> Lesson:
    try:
        cells = json.loads(file.read_bytes())["cells"]
        parts = [_part(c, n) for n, c in enumerate(cells) if c["cell_type"] != "raw"]
        text = "\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")
    except (ValueError, LookupError, TypeError) as error:
        raise OopdeckError(f"{file} is not a notebook that can be read ({error!r}).") from error
    heading = re.search(r"(?m)^# (.+)", text)
    return Lesson(file.stem, heading[1] if heading else file.stem, parts)


def _part(cell: dict[str, Any], position: int) -> dict[str, Any]:
    source = "".join(cell["source"])
    if cell["cell_type"] == "markdown":
        return {"html": as_html(source)}
    return {
        "id": cell.get("id", str(position)),
        "code": source,
        "stored": list(_stored(cell["outputs"])),
        "tags": cell["metadata"].get("tags", []),
    }


def _stored(outputs: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for output in outputs:
        data = {kind: "".join(lines) for kind, lines in output.get("data", {}).items()}
        plain = data.get("text/plain", "")
        if "text/html" in data and "<iframe" not in data["text/html"]:  # no frame is let in
            yield {"kind": "html", "html": data["text/html"]}
        elif "image/png" in data:
            source = escape(f"data:image/png;base64,{data['image/png']}")
            yield {"kind": "html", "html": f'<img src="{source}" alt="{escape(plain)}">'}
        elif output["output_type"] == "error":
            yield {"kind": "error", "text": f"{output['ename']}: {output['evalue']}"}
        else:
            text = "".join(output.get("text", f"{plain}\n"))
            yield {"kind": "show", "parts": [{"kind": "text", "text": text}]}
