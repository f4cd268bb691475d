from collections.abc import Callable

import param

from dashboard.params import held
from dashboard.session.language import LanguageSetting
from dashboard.session.state import uses
from dashboard.session.table_format import MakeTables, TableFile, TableFormat
from dashboard.session.units import UnitsSetting
from dashboard.ui.files import download
from dashboard.ui.view import View
from model.language.messages import Message, joined

GUARDED = Message("Text that starts like a formula has a ' before it. A workbook has none.")


class Settings(View):
    mount = "settings"
    template = "ui/exports/settings.html"

    table_format = uses(TableFormat)
    language_setting = uses(LanguageSetting)
    units_setting = uses(UnitsSetting)


class TableDownloads(View):
    """Downloads tables. At a plain-HTTP address a browser holds back a .zip, so there it offers each CSV by itself."""

    mount = "table-files"
    template = "ui/exports/files.html"

    table_format = uses(TableFormat)
    names: list[str] = held([], doc="Of the tables on offer.")
    open = param.Boolean()

    _title = ""
    _make: MakeTables = list
    _afterwards: Callable[[], object] | None = None

    async def download(
        self, title: str, make: MakeTables, *, several: bool = True, afterwards: Callable[[], object] | None = None
    ) -> None:
        """`afterwards` is called after each file."""
        title = self.reader.say(title)
        self._title, self._make, self._afterwards = title, make, afterwards
        if self.table_format.chosen == "xlsx":
            await self.download_workbook()
        elif self.session.browser.secure or not several:
            await self._deliver(await self.table_format.csv(title, make, zipped=several))
        else:
            self.names = await self.session.jobs.do(lambda: list(dict.fromkeys(table.name for table in make())))
            self.open = True

    async def download_one(self, name: str) -> None:
        make = self._make
        one = await self.table_format.csv(
            f"{self._title} {name}", lambda: (it for it in make() if it.name == name), zipped=False
        )
        await self._deliver(one)

    async def download_workbook(self) -> None:
        await self._deliver(await self.table_format.workbook(self._title, self._make))

    def forget(self) -> None:
        """What is on offer may no longer be shown, as when names are hidden."""
        self._make, self.open = list, False

    async def _deliver(self, file: TableFile) -> None:
        said = await download(self.page, file.name, file.content)
        if file.guarded:
            self.session.say(joined((said, GUARDED)), offer=Message("Get .xlsx"), accept=self.download_workbook)
        if self._afterwards:
            self._afterwards()


VIEWS = [Settings, TableDownloads]
