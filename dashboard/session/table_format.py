"""The one setting for how tables are written, and writing them."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from dashboard.params import choice
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.session.units import UnitsSetting
from learning.exports.filenames import file_name
from learning.exports.scaling import for_reader
from learning.exports.tables import CsvWriter, Table
from learning.exports.workbook import to_xlsx
from model.language.messages import Message

MakeTables = Callable[[], Iterable[Table]]
"""Called off the event loop, and again for each file, since a table's rows can be read only once."""


class TableFile(NamedTuple):
    name: str
    content: bytes
    guarded: bool = False
    """Whether some text has an apostrophe before it, so that a spreadsheet does not take it for a formula."""


class TableFormat(State):
    units_setting = uses(UnitsSetting)
    chosen: str = choice(
        {
            Message("CSV, to suit this browser's language"): "automatic",
            Message("CSV with commas: 1.5,2"): "commas",
            Message("CSV with semicolons: 1,5;2"): "semicolons",
            Message("Excel workbook (.xlsx)"): "xlsx",
        }
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.remember("tables", "chosen")

    @property
    def semicolons(self) -> bool:
        return self.session.browser.decimal_comma if self.chosen == "automatic" else self.chosen == "semicolons"

    async def workbook(self, title: str, make: MakeTables) -> TableFile:
        reader = self.session.reader
        return TableFile(
            file_name(title, ".xlsx"), await self.session.jobs.do(lambda: to_xlsx(for_reader(make(), reader), reader))
        )

    async def csv(self, title: str, make: MakeTables, *, zipped: bool) -> TableFile:
        """Unless it is `zipped`, there is one table."""
        writer, reader = CsvWriter(self.semicolons), self.session.reader
        write = writer.zipped if zipped else writer.file
        content = await self.session.jobs.do(lambda: write(for_reader(make(), reader)))
        return TableFile(file_name(title, ".zip" if zipped else ".csv"), content, writer.has_guarded)
