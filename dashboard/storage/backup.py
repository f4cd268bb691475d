"""A backup: all that chainlab keeps in the data folder, in one zip file."""

import shutil
import zipfile
import zlib
from contextlib import closing
from pathlib import Path
from typing import IO

from dashboard.storage import database
from dashboard.storage.database import Database
from dashboard.storage.folder import SECRET_NAME, private_file
from dashboard.storage.lock import locked
from learning.exports.unfinished import unfinished_in
from model.errors import Refusal


def write(snapshot: IO[bytes], folder: Path, target: IO[bytes]) -> None:
    """`snapshot` is from `Database.copy_to`: the file itself may be changing."""
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        snapshot.seek(0)
        with archive.open(database.FILE_NAME, "w", force_zip64=True) as packed:
            shutil.copyfileobj(snapshot, packed)
        if (folder / SECRET_NAME).is_file():
            archive.write(folder / SECRET_NAME, SECRET_NAME)


def restore(backup: Path, folder: Path) -> None:
    """All of it or none, and never over a database or under a running server."""
    database.check_sqlite()
    with locked(folder):
        _unpack(backup, folder)


def _unpack(backup: Path, folder: Path) -> None:
    if (folder / database.FILE_NAME).exists():
        raise Refusal(
            "{folder} has a {file} already, which is left as it is. Move it away, with {journal} if there is one. "
            "Or name another folder with --data.",
            folder=str(folder),
            file=database.FILE_NAME,
            journal=database.JOURNAL_NAME,
        )
    with unfinished_in(folder) as scratch:
        try:
            with zipfile.ZipFile(backup) as archive:
                # The database is last: until it is in place, a restore that was cut short can be done again.
                names = [name for name in (SECRET_NAME, database.FILE_NAME) if name in archive.namelist()]
                for name in names:
                    with archive.open(name) as packed, private_file(scratch / name) as file:
                        shutil.copyfileobj(packed, file)
            with closing(Database(scratch, create=False)):
                pass
        except (zipfile.BadZipFile, zlib.error, EOFError, Refusal):
            raise Refusal(
                "{file} is no backup that this chainlab can open: it is damaged, or newer, or something else.",
                file=str(backup),
            ) from None
        database.remove_journals(folder / database.FILE_NAME)
        for name in names:
            (scratch / name).replace(folder / name)
