"""Saying in a browser why chainlab could not start. It needs no compiled library, which may be what has failed."""

import errno
import threading
import webbrowser
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer

import jinja2

from dashboard.cli.errors import error_text
from model.errors import Refusal
from model.language.reader import Reader
from model.language.templates import environment
from translations import best_language

_WAIT_SECONDS = 60
_HOST = "127.0.0.1"


class _PageServer(ThreadingTCPServer):
    """`HTTPServer` would first look up this computer's name, which can take half a minute on macOS."""

    daemon_threads = True


def show_failure(error: Exception, log: Path) -> None:
    """The page is served, since a browser in a sandbox cannot open a file in a hidden folder."""
    template = environment(jinja2.FileSystemLoader(Path(__file__).parent)).get_template("failure.html")
    shown = threading.Event()

    class FailurePage(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            with (reader := Reader.of(best_language(self.headers.get("Accept-Language", "")))).reading():
                page = template.render(cause=error_text(error, reader), is_foreseen=_is_foreseen(error), log=str(log))
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(page.encode(errors="replace"))
            shown.set()

    with _PageServer((_HOST, 0), FailurePage) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        if webbrowser.open(f"http://{_HOST}:{server.server_address[1]}/"):
            shown.wait(_WAIT_SECONDS)
        server.shutdown()


def _is_foreseen(error: Exception) -> bool:
    """A missing file is one of chainlab's own, and a library that cannot be loaded gives an OSError with no number."""
    return isinstance(error, Refusal) or (isinstance(error, OSError) and error.errno not in (None, errno.ENOENT))
