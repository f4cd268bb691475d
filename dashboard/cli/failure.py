"""Saying in a browser why chainlab could not start. It needs nothing that may be what has failed."""

import threading
import webbrowser
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import jinja2

from dashboard.addresses import LOOPBACK
from dashboard.cli.errors import error_text
from model.errors import Refusal
from model.language.reader import Reader
from model.language.templates import environment
from translations import best_language

_WAIT_SECONDS = 60


def show_failure(error: Exception, log: Path) -> None:
    """The page is served, since a browser in a sandbox cannot open a file in a hidden folder."""
    template = environment(jinja2.FileSystemLoader(Path(__file__).parent)).get_template("failure.html")
    shown = threading.Event()

    class FailurePage(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            with (reader := Reader.of(best_language(self.headers.get("Accept-Language", "")))).reading():
                page = template.render(
                    cause=error_text(error, reader), is_foreseen=isinstance(error, Refusal | OSError), log=str(log)
                )
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(page.encode(errors="replace"))
            shown.set()

    with ThreadingHTTPServer((LOOPBACK, 0), FailurePage) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        if webbrowser.open(f"http://{LOOPBACK}:{server.server_port}/"):
            shown.wait(_WAIT_SECONDS)
        server.shutdown()
