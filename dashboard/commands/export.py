from contextlib import closing
from pathlib import Path

from dashboard.commands.output import check_csv_options, save_csv, tell
from learning.words.wording import counted


def export(*, csv: Path, data: Path | None = None, semicolons: bool = False, hide_names: bool = False) -> None:
    """Write all that your classes handed in as CSV files. The server may be running.

    Parameters
    ----------
    csv
        The folder to write into.
    data
        The folder that was given to `serve`, if any.
    semicolons
        Separate with semicolons and write decimal commas.
    hide_names
        Write "Pupil 7" for a name, and leave out labels and the names of designs.
    """
    from dashboard.classroom import handins
    from dashboard.classroom.export import entries, opened, tables
    from dashboard.store.database import Database
    from dashboard.store.folder import data_folder

    check_csv_options(csv, semicolons)
    with closing(Database(data_folder(data), create=False)) as database, database.transaction(writing=False) as db:
        everything = entries(db, handins.of_class(db, None), named=not hide_names)
    found = opened(everything)
    save_csv(tables(found), csv, semicolons)
    for sentence in found.unread:
        tell(sentence)
    print(f"Exported {counted(len(everything) - len(found.unread), 'hand-in')}.")
