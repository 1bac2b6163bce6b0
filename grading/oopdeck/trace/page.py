"""A trace as one page, which needs no network and no other file."""

import html
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{title}</title>
<style>
:root {{ color-scheme: light dark; }}
body {{ margin: 0; }}
main {{ box-sizing: border-box; height: 100vh; padding: 12px 16px; }}
{style}</style>
<main><noscript>This needs JavaScript. `oopdeck trace` shows the same as text.</noscript></main>
<script type="application/json" id="trace">{data}</script>
<script>
{script}
OopdeckTrace.mount(
  document.querySelector("main"),
  JSON.parse(document.getElementById("trace").textContent),
  {{ keys: document }},
);
</script>
</html>
"""


def page(trace: Mapping[str, Any]) -> str:
    return PAGE.format(
        title=html.escape(trace.get("title") or "A trace"),
        style=(HERE / "viewer.css").read_text(encoding="utf-8"),
        script=(HERE / "viewer.js").read_text(encoding="utf-8"),
        data=json.dumps(trace, separators=(",", ":")).replace("<", "\\u003c"),
    )
