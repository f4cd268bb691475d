"""The web server."""

import errno
import webbrowser
from typing import Any

import panel as pn
from panel.io.server import get_server
from tornado.web import StaticFileHandler

from dashboard.features import FEATURES
from dashboard.shell.page import ROOT, page_app
from model.errors import Refusal

LOOPBACK = "127.0.0.1"
LARGEST_MESSAGE = 64 * 2**20


class Assets(StaticFileHandler):
    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", "no-cache")  # a browser asks each time, so an upgrade leaves no stale module

    def get_content_type(self) -> str:
        # Windows' registry can name another type for .js, and browsers then refuse the module.
        return "text/javascript" if str(self.absolute_path).endswith(".js") else super().get_content_type()


def run_server(*, port: int, open_browser: bool) -> None:
    pn.config.reconnect = False  # the page opens a new session itself and restores it
    pn.config.browser_info = False
    options: dict[str, Any] = {
        "extra_patterns": [(r"/assets/(\w+/[\w-]+\.(?:js|css|svg))", Assets, {"path": str(ROOT)})],
        "websocket_max_message_size": LARGEST_MESSAGE,
        "compress_response": True,
    }
    try:
        server = get_server({"/": page_app(FEATURES)}, port=port, address=LOOPBACK, location=False, **options)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        raise Refusal(f"Port {port} is in use. Is chainlab running already? Or choose another with --port.") from None
    address = f"http://{LOOPBACK}:{server.port}/"
    server.start()
    print(f"chainlab is ready at {address} (Ctrl+C stops it)", flush=True)
    if open_browser:
        webbrowser.open(address)
    server.io_loop.start()
