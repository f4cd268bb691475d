"""One chainlab at a time in a data folder: each holds people's work in memory, and would write over the other's."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import filelock

from dashboard.storage.folder import private_file
from model.errors import Refusal
from model.language.messages import Message

LOCK_NAME = "chainlab.lock"
_ADDRESS_NAME = "chainlab-address.txt"
"""Not in the lock's own file, which Windows lets nobody else read."""


class FolderInUse(Refusal):
    pass


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system lifts the lock when its process ends, so a crash leaves nothing to clear by hand."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with ExitStack() as held:
        try:
            held.enter_context(filelock.FileLock(folder / LOCK_NAME, mode=0o600, blocking=False))
        except filelock.Timeout:
            raise FolderInUse(_in_use(folder)) from None
        except OSError:  # A folder that cannot be written to can still be looked at.
            pass
        _forget_address(folder)
        yield


@contextmanager
def address_noted(folder: Path, url: str) -> Iterator[None]:
    """While it is locked, for whoever else would use it."""
    with suppress(OSError), private_file(folder / _ADDRESS_NAME) as file:
        file.write(url.encode())
    try:
        yield
    finally:
        _forget_address(folder)


def running_at(folder: Path) -> str | None:
    """The address of the chainlab that is serving this folder. One that crashed leaves its address, but no lock."""
    try:
        with locked(folder):
            return None
    except FolderInUse:
        if address := _address(folder):
            return address
        raise


def _address(folder: Path) -> str:
    with suppress(OSError):
        return (folder / _ADDRESS_NAME).read_text("utf-8")
    return ""


def _forget_address(folder: Path) -> None:
    with suppress(OSError):
        (folder / _ADDRESS_NAME).unlink()


def _in_use(folder: Path) -> str:
    if url := _address(folder):
        return Message(
            "chainlab is running already at {address} with the data in {folder}. Use that one, or stop it first.",
            address=url,
            folder=str(folder),
        )
    return Message("Another chainlab is using {folder}. Stop it first.", folder=str(folder))
