"""Debian's Firefox and WebKit, which Playwright cannot drive. Both take WebDriver's commands, each in its own way."""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

from marionette_driver.marionette import Marionette

PATIENCE_S = 90
WIDTH, HEIGHT = 1280, 1000


def eventually(look, what):
    deadline = time.monotonic() + PATIENCE_S
    while not (found := look()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}"
        time.sleep(0.05)
    return found


@contextmanager
def _running(command, **options):
    """A program, and all that it starts."""
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def _desktop(home):
    """The environment of a user with an empty home, and a screen with no GPU."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with _running(command, stdout=subprocess.PIPE, text=True) as screen:
        yield {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "LANG": "C.UTF-8",
            "DISPLAY": f":{int(screen.stdout.readline())}",
            "LIBGL_ALWAYS_SOFTWARE": "1",
            "WEBKIT_DISABLE_DMABUF_RENDERER": "1",  # With no GPU, that way of painting costs half as much again.
        }


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        return holder.getsockname()[1]


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Browser:
    @classmethod
    @contextmanager
    def started(cls, home):
        port = _free_port()
        with _desktop(home) as env, _running(cls.command(port, home), env=env):
            eventually(lambda: _listens(port), f"{cls.__name__} to start")
            with closing(cls(port)) as browser:
                yield browser


class Firefox(Browser):
    @staticmethod
    def command(port, home):
        preferences = {
            "marionette.port": port,
            "network.dns.disabled": True,  # or it calls home
            "dom.disable_open_during_load": True,
            "browser.download.dir": str(home),
            "browser.download.folderList": 2,
            "browser.download.alwaysOpenPanel": False,
        }
        (profile := home / "profile").mkdir()
        lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items()]
        (profile / "user.js").write_text("".join(lines))
        return ["firefox-esr", "--marionette", "--profile", profile, "--width", str(WIDTH), "--height", str(HEIGHT)]

    def __init__(self, port):
        self._driver = Marionette(port=port)
        self._driver.start_session({"timeouts": {"script": PATIENCE_S * 1000}})

    def close(self):
        self._driver.delete_session()

    def go(self, url):
        self._driver.navigate(url)

    def reload(self):
        self._driver.refresh()

    def run(self, script, *arguments):
        return self._driver.execute_script(script, arguments, sandbox=None)

    def perform(self, source):
        self._driver.actions.perform([source])

    def set_file(self, field, path):
        field.send_keys(str(path))

    def screenshot(self):
        """In base 64."""
        return self._driver.screenshot(full=False)


class WebKit(Browser):
    @staticmethod
    def command(port, _home):
        return ["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]

    def _ask(self, method, path, body=None):
        connection = HTTPConnection("127.0.0.1", self._port, timeout=2 * PATIENCE_S)
        connection.request(method, self._session + path, body if body is None else json.dumps(body))
        with connection.getresponse() as response:
            value = json.load(response)["value"]
        connection.close()
        assert response.status == 200, value
        return value

    def __init__(self, port):
        self._port, self._session = port, "/session"
        [program] = Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")
        wanted = {
            "webkitgtk:browserOptions": {"binary": str(program), "args": ["--automation"]},
            "timeouts": {"script": PATIENCE_S * 1000},
        }
        self._session += "/" + self._ask("POST", "", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]
        self._ask("POST", "/window/rect", {"width": WIDTH, "height": HEIGHT})

    def close(self):
        self._ask("DELETE", "")

    def go(self, url):
        self._ask("POST", "/url", {"url": url})

    def reload(self):
        self._ask("POST", "/refresh", {})

    def run(self, script, *arguments):
        return self._ask("POST", "/execute/sync", {"script": script, "args": arguments})

    def perform(self, source):
        self._ask("POST", "/actions", {"actions": [source]})

    def set_file(self, field, path):
        [reference] = field.values()
        self._ask("POST", f"/element/{reference}/value", {"text": str(path)})

    def screenshot(self):
        """In base 64."""
        return self._ask("GET", "/screenshot")
