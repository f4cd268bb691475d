from contextlib import closing
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from dashboard.cli.output import show, showing_progress, tell
from dashboard.cli.table_options import NO_FILES, TableOptions
from model.errors import Refusal
from model.language.messages import Plural


def export(
    *,
    files: TableOptions = NO_FILES,
    class_name: Annotated[str | None, Parameter(name="--class")] = None,
    assignment: str | None = None,
    without_samples: bool = False,
    data: Path | None = None,
    hide_names: bool = False,
) -> None:
    """Write all that your classes handed in, with your marks, as CSV files or a workbook. The server may be running.

    Parameters
    ----------
    class_name
        Write only the class of this name.
    assignment
        Write only the assignment of this title.
    without_samples
        Leave out the tables that have a row for each moment of a run. They are by far the largest.
    data
        The folder that was given to `serve`, if any.
    hide_names
        Write "Pupil 7" for a name, take names out of what was typed, and leave out labels and the names of designs.
    """
    from dashboard.storage import classes
    from dashboard.storage.database import Database
    from dashboard.storage.folder import data_folder
    from dashboard.teacher.export import read, reader_of, tables
    from dashboard.teacher.export.choosing import selection

    if files.csv is None and files.xlsx is None:
        raise Refusal("export needs --csv DIR or --xlsx FILE.")
    files.check()
    unread: dict[int, str] = {}
    with closing(Database(data_folder(data), create=False, beside_server=True)) as database:
        fetch = reader_of(database)
        found = read(fetch, selection(fetch(classes.with_assignments), class_name, assignment), named=not hide_names)
        with showing_progress(Plural("{count} hand-in", "{count} hand-ins", count=len(found.hand_ins))):
            files.save(lambda: tables(found, "items" if without_samples else "samples", unread))
    for sentence in unread.values():
        tell(sentence)
    show(Plural("Exported {count} hand-in.", "Exported {count} hand-ins.", count=len(found.hand_ins) - len(unread)))
