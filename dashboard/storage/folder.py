"""The data folder, which only its owner can read."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import platformdirs

SECRET_NAME = "teacher-secret.txt"


def data_folder(chosen: Path | None) -> Path:
    return (chosen.expanduser() if chosen else platformdirs.user_data_path("chainlab", appauthor=False)).absolute()


def make_private(file: Path) -> None:
    """Create the file and its folder if need be. A folder that exists may hold other things, so it keeps its mode."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    os.close(os.open(file, os.O_CREAT | os.O_RDONLY, 0o600))
    if file.stat().st_mode & 0o077:  # as after copying it back from a memory stick
        try:
            file.chmod(0o600)
        except OSError as error:
            if error.errno != errno.EROFS:  # what is on a read-only disk can still be looked at
                raise


@contextmanager
def private_file(path: Path) -> Iterator[IO[bytes]]:
    """Open for writing. It is on the disk when this ends."""
    make_private(path)
    with path.open("wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())
