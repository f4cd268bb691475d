"""A real server and a real Chromium, for the browser tests and the benchmarks."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

ROOT = Path(__file__).parents[2]
DESKTOP, TABLET, PHONE, PHONE_SIDEWAYS = (1440, 900), (820, 1180), (390, 844), (844, 390)
# As on a computer without a GPU: SwiftShader draws WebGL, and the rest of the page is painted without it.
SOFTWARE_WEBGL = ["--use-gl=angle", "--use-angle=swiftshader-webgl", "--enable-unsafe-swiftshader"]
NO_GPU = ["--disable-gpu"]


class Server:
    """`chainlab serve` in a process of its own, on loopback, with a temporary data folder unless given one."""

    forks = False
    """The tests set this. A server that is `fresh`, or has a command or environment of its own, is never forked."""

    def __init__(
        self,
        *options,
        port=0,
        listen="127.0.0.1",
        data=None,
        browser=False,
        command=None,
        fresh=False,
        cwd=ROOT,
        env=None,
    ):
        self._home = tempfile.TemporaryDirectory()
        self._log = Path(self._home.name, "server.log")
        self.data = Path(data or Path(self._home.name, "data"))
        options += ("--port", port, "--data", self.data)
        options += ("--listen", listen) * bool(listen) + ("--no-browser",) * (not browser)
        arguments = ["serve", *map(str, options)]
        with self._log.open("w") as log:
            if self.forks and not (fresh or command or env or browser):
                from tests.browser.forking import Forked

                self.process = Forked(arguments, self._log)
            else:
                command = command or (sys.executable, "-m", "dashboard")
                self.process = subprocess.Popen(
                    [*command, *arguments], cwd=cwd, env=env, stdout=log, stderr=subprocess.STDOUT
                )
        deadline = time.monotonic() + 300
        while not (ready := re.search(r"ready at (http://\S+:(\d+)/)", self.output)):
            assert self.process.poll() is None and time.monotonic() < deadline, self.output
            time.sleep(0.05)
        self.url, self.port = ready[1], int(ready[2])

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8")

    @property
    def secret(self):
        return (self.data / "teacher-secret.txt").read_text().strip()

    @property
    def sign_in(self):
        """The path of the link that is printed without --classroom."""
        return re.search(r"teacher/sign-in\?ticket=\w+", self.output)[0]

    @property
    def code(self):
        return re.findall(r"Class code +(\w+)", self.output)[-1]

    def wait_until_stored(self, text):
        """An edit is answered a moment before the disk has it."""
        deadline = time.monotonic() + 20
        with closing(sqlite3.connect(self.data / "classes.sqlite")) as db:
            while text.replace("'", "''") not in "".join(db.iterdump()):
                assert time.monotonic() < deadline, f"{text} has not been stored"
                time.sleep(0.05)

    def stop(self):
        """As in a crash."""
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


def choose_pixels(session):
    if session.locker.note("units.chosen") is None:
        session.locker.set_note("units.chosen", "pixels")


@contextmanager
def chromium(playwright, flags=NO_GPU):
    """The Chromium named by CHROMIUM or on the PATH; otherwise Playwright's own. The shell opens pages faster."""
    path = os.environ.get("CHROMIUM") or shutil.which("chromium-headless-shell") or shutil.which("chromium")
    browser = playwright.chromium.launch(executable_path=path, args=flags)
    try:
        yield browser
    finally:
        browser.close()


def new_context(browser, size=DESKTOP, **options):
    """A fresh browser profile. Its `problems` gathers console errors and requests to other hosts."""
    context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
    context.problems = []

    def note_request(request):
        address = urlsplit(request.url)
        if address.scheme not in ("blob", "data") and address.hostname not in ("127.0.0.1", "localhost"):
            context.problems.append(f"request to {request.url}")

    context.on("request", note_request)
    context.on("weberror", lambda error: context.problems.append(error.error.stack or error.error.message))
    context.on("console", lambda message: message.type == "error" and context.problems.append(message.text))
    return context


def visit(context, url):
    page = context.new_page()
    page.goto(url)
    wait_until_connected(page)
    return page


def wait_until_connected(page):
    page.wait_for_selector("html[data-connection=online]", state="attached")


def settle(page):
    """Until the server has answered all that the page has sent, and the page has drawn it."""
    page.evaluate(
        """async () => {
            const {isIdle, settled} = await import('#dashboard/ui/connection/outbox.js');
            do await settled(); while (!isIdle());
            await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
        }"""
    )


def downloaded(page, selector):
    """The name and the bytes of the file that a button gives."""
    with page.expect_download() as download:
        page.locator(selector).click()
    return download.value.suggested_filename, Path(download.value.path()).read_bytes()


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.evaluate("scrollTo(0, 0)")
    settle(page)


def set_theme(page, theme):
    """The theme follows the device's, until its button is pressed."""
    page.emulate_media(color_scheme=theme)
    page.wait_for_selector(f"html[data-theme={theme}]")
    settle(page)


def in_both_themes(page, find):
    """What `find(page)` finds in each. Changing the theme is far quicker than opening a page in each."""
    findings = []
    for theme in ("dark", "light"):
        set_theme(page, theme)
        findings += [f"{theme}: {finding}" for finding in find(page)]
    return findings


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")


def serious_accessibility_findings(page):
    return accessibility_findings(page, ("serious", "critical"))


def accessibility_findings(page, impacts=("minor", "moderate", "serious", "critical")):
    page.wait_for_selector("button[aria-busy], form[aria-busy]", state="detached")  # It is dimmed until it is answered.
    if not page.evaluate("'axe' in window"):
        page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
    # Every rule still runs. Otherwise axe also describes each element that passes, which is slow.
    violations = page.evaluate("axe.run({resultTypes: ['violations']}).then(results => results.violations)")
    return [
        f"{violation['id']}: {node['target']} {node['failureSummary']}"
        for violation in violations
        for node in violation["nodes"]
        if violation["impact"] in impacts
    ]
