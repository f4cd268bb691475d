"""A backup: all that chainlab keeps in the data folder, in one zip file."""

import shutil
import tempfile
import zipfile
import zlib
from contextlib import closing
from pathlib import Path
from typing import IO

from dashboard.storage import database
from dashboard.storage.database import Database
from dashboard.storage.folder import SECRET_NAME, make_private
from model.errors import Refusal


def write(snapshot: Path, folder: Path, target: IO[bytes]) -> None:
    """`snapshot` is from `Database.copy_to`: the file itself may be changing."""
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.write(snapshot, database.FILE_NAME)
        if (folder / SECRET_NAME).is_file():
            archive.write(folder / SECRET_NAME, SECRET_NAME)


def restore(backup: Path, folder: Path) -> None:
    """All of it or none, and never over a database."""
    if (folder / database.FILE_NAME).exists():
        advice = "Stop chainlab and move that file away, or name another folder with --data."
        raise Refusal(f"{folder} has a {database.FILE_NAME} already, which is left as it is. {advice}")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        try:
            with zipfile.ZipFile(backup) as archive:
                for name in {database.FILE_NAME, SECRET_NAME} & {*archive.namelist()}:
                    make_private(Path(scratch, name))
                    with archive.open(name) as packed, Path(scratch, name).open("wb") as file:
                        shutil.copyfileobj(packed, file)
            with closing(Database(Path(scratch), create=False)):
                pass
        except (zipfile.BadZipFile, zlib.error, EOFError, Refusal):
            raise Refusal(
                f"{backup} is no backup that this chainlab can open: it is damaged, or newer, or something else."
            ) from None
        for unpacked in Path(scratch).iterdir():
            unpacked.replace(folder / unpacked.name)
