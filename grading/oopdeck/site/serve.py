"""`oopdeck site --serve`: the built site, for this computer only."""

import webbrowser
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

from ..errors import OopdeckError

HOST = "127.0.0.1"


class _Handler(SimpleHTTPRequestHandler):
    # Windows takes these from its registry, where other programs may have changed them.
    extensions_map = {".js": "text/javascript", ".css": "text/css", ".html": "text/html"}

    def handle(self) -> None:
        with suppress(ConnectionError):  # the page was closed
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        return None


def make_server(folder: Path, port: int) -> ThreadingHTTPServer:
    try:
        return ThreadingHTTPServer((HOST, port), partial(_Handler, directory=str(folder)))
    except OSError as error:
        raise OopdeckError(
            f"Port {port} cannot be used ({error.strerror}). If the site is being served there "
            "already, reload its page. Otherwise choose another port with --port."
        ) from error


def serve_site(folder: Path, port: int) -> None:
    with make_server(folder, port) as server, suppress(KeyboardInterrupt):
        address = f"http://{HOST}:{server.server_port}/"
        print(f"Serving it at {address} until you press Ctrl-C.", flush=True)
        # Opening may not return until the browser is closed.
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()
