from pathlib import Path

from dashboard.cli.output import show
from model.language.messages import Message


def restore(file: Path, *, data: Path | None = None) -> None:
    """Make a data folder from a backup. It never replaces a database.

    Parameters
    ----------
    file
        A backup, from `chainlab backup` or the Class tab.
    data
        The folder to make, in place of your user's data folder.
    """
    from dashboard.storage import backup
    from dashboard.storage.folder import data_folder

    backup.restore(file, data_folder(data))
    show(Message("Restored {file} to {folder}.", file=file, folder=data_folder(data)))
