"""`chainlab` with no arguments, as a double click starts it. There may be no terminal to say anything in."""

import faulthandler
import logging
import os
import sys
import time
import webbrowser
from contextlib import suppress
from pathlib import Path

import platformdirs

from dashboard.cli.errors import BAD_INPUT
from dashboard.cli.failure import show_failure
from dashboard.server.secret import TeacherSecret
from dashboard.storage.folder import data_folder, make_private
from dashboard.storage.lock import FolderInUse, running_at
from model.errors import Refusal

_LARGEST_LOG = 1_000_000
_TRIES, _PAUSE_SECONDS = 150, 0.2
"""For another chainlab that is just starting or stopping."""


def start_on_desktop() -> None:
    log = _start_logging()
    try:
        _open_or_serve(data_folder(None))
    except Exception as error:
        logging.error("chainlab could not start. %s", error, exc_info=not isinstance(error, Refusal))
        show_failure(error, log)
        sys.exit(BAD_INPUT)


def _open_or_serve(folder: Path) -> None:
    """Only the pauses count as waiting: a first start can spend far longer on its imports."""
    for tries_left in reversed(range(_TRIES)):
        try:
            if address := running_at(folder):
                webbrowser.open(TeacherSecret(folder).sign_in_link(address))
            else:
                from dashboard.server.start import run_on_desktop  # A second start need not wait for this.

                run_on_desktop(folder)
            return
        except FolderInUse:
            if not tries_left:
                raise
            time.sleep(_PAUSE_SECONDS)


def _start_logging() -> Path:
    """A log that cannot be written does not stop the start."""
    if sys.stdout is None:  # On Windows, a program with no console has no streams.
        sys.stdout = sys.stderr = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    log = platformdirs.user_log_path("chainlab", appauthor=False) / "chainlab.log"
    streams = [sys.stderr]
    with suppress(OSError):
        make_private(log)
        streams.append(log.open("w" if log.stat().st_size > _LARGEST_LOG else "a", encoding="utf-8"))
        faulthandler.enable(streams[-1])
    logging.basicConfig(format="%(asctime)s %(name)s: %(message)s", handlers=map(logging.StreamHandler, streams))
    return log
