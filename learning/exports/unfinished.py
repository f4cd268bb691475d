"""Where files are written before they are moved into place, so that a failure leaves no half of one."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

_PREFIX = "chainlab-unfinished-"


@contextmanager
def unfinished_in(folder: Path) -> Iterator[Path]:
    """An empty folder, one at a time for a process. On Windows, what is made in one of `tempfile`'s stays private."""
    remove_unfinished(folder)
    (scratch := folder / f"{_PREFIX}{os.getpid()}").mkdir()
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def remove_unfinished(folder: Path) -> None:
    """What killed processes left, which may be pupils' work. In a container, each process can have the same id."""
    for scratch in folder.glob(f"{_PREFIX}*"):
        maker = re.fullmatch(rf"{_PREFIX}(\d{{1,9}})", scratch.name)
        if maker and (int(maker[1]) == os.getpid() or not psutil.pid_exists(int(maker[1]))):
            shutil.rmtree(scratch, ignore_errors=True)
