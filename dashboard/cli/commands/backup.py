import tempfile
from contextlib import closing
from pathlib import Path

from model.errors import Refusal


def backup(file: Path, *, data: Path | None = None) -> None:
    """Write the whole data folder into one zip file. The server may be running.

    Parameters
    ----------
    file
        The file to make. It holds pupils' work and the teacher's secret, so keep it as private as the folder.
    data
        The folder that was given to `serve`, if any.
    """
    from dashboard.storage.backup import write
    from dashboard.storage.database import Database
    from dashboard.storage.folder import data_folder, make_private

    if file.exists():
        raise Refusal(f"{file} exists already. Give the backup a new name.")
    folder = data_folder(data)
    with closing(Database(folder, create=False)) as database, tempfile.TemporaryDirectory(dir=file.parent) as scratch:
        snapshot, packed = Path(scratch, "snapshot"), Path(scratch, "backup")
        database.copy_to(snapshot)
        make_private(packed)
        with packed.open("wb") as target:
            write(snapshot, folder, target)
        packed.replace(file)
    print(f"Backed up {folder} to {file}.")
