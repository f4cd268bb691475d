"""chainlab as a double click starts it, in a home folder of its own, with a browser that only notes its address."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

from tests.browser.harness import ROOT

BROWSER = (
    # Windows splits BROWSER at each semicolon.
    (sys.executable, "-c", "(lambda _, link, file: open(file, 'w').write(link))(*__import__('sys').argv)")
    if sys.platform == "win32"
    else ("/bin/sh", "-c", 'echo "$0" > "$1"')
)


class DesktopStart:
    def __init__(self, home, command=(sys.executable, "-m", "dashboard"), cwd=ROOT, env=os.environ, **options):
        self._noted = Path(tempfile.mkdtemp(dir=home), "opened")
        self.data, self.log = home / "share/chainlab", home / "state/chainlab/log/chainlab.log"
        places = {"XDG_DATA_HOME": str(home / "share"), "XDG_STATE_HOME": str(home / "state")}
        places["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = str(home / "share")
        self._noted.parent.chmod(0o777)  # It may be started as another user.
        note = f"{shlex.join(BROWSER)} %s {shlex.quote(str(self._noted))}"
        self.process = subprocess.Popen(
            command, cwd=cwd, env=env | places | {"BROWSER": note}, stdout=subprocess.DEVNULL, **options
        )

    def opened(self):
        deadline = time.monotonic() + 300
        while not (link := self._noted.exists() and self._noted.read_text().strip()):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        self.port = urlsplit(link).port
        return link

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
