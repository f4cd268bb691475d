from contextlib import closing
from pathlib import Path

from dashboard.cli.output import tell
from dashboard.cli.table_options import NO_FILES, TableOptions
from learning.words.wording import counted
from model.errors import Refusal


def export(*, files: TableOptions = NO_FILES, data: Path | None = None, hide_names: bool = False) -> None:
    """Write all that your classes handed in, with your marks, as CSV files or a workbook. The server may be running.

    Parameters
    ----------
    data
        The folder that was given to `serve`, if any.
    hide_names
        Write "Pupil 7" for a name, take names out of what was typed, and leave out labels and the names of designs.
    """
    from dashboard.storage.database import Database
    from dashboard.storage.folder import data_folder
    from dashboard.teacher.export import Selection, items, read, tables

    if files.csv is None and files.xlsx is None:
        raise Refusal("export needs --csv DIR or --xlsx FILE.")
    files.check()
    with closing(Database(data_folder(data), create=False)) as database, database.transaction(writing=False) as db:
        found = read(db, Selection(), named=not hide_names)
        everything = items.entries(db, found)
    opened = items.opened(everything)
    files.save(lambda: tables(found, opened, "samples"))
    for sentence in opened.unread:
        tell(sentence)
    print(f"Exported {counted(len(found.hand_ins) - len(opened.unread), 'hand-in')}.")
