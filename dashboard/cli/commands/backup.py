import tempfile
from contextlib import closing
from pathlib import Path

from dashboard.cli.output import show
from model.errors import Refusal
from model.language.messages import Message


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
    from dashboard.storage.folder import data_folder, private_file
    from learning.exports.unfinished import unfinished_in

    if file.exists():
        raise Refusal("{file} exists already. Give the backup a new name.", file=file)
    folder = data_folder(data)
    with (
        closing(Database(folder, create=False)) as database,
        unfinished_in(file.parent) as scratch,
        tempfile.TemporaryFile(dir=scratch) as snapshot,
    ):
        database.copy_to(snapshot)
        with private_file(scratch / "backup") as target:
            write(snapshot, folder, target)
        (scratch / "backup").replace(file)
    show(Message("Backed up {folder} to {file}.", folder=folder, file=file))
