from dashboard.pupil.browser_import.state import BrowserImport
from dashboard.session.message import FromBrowser
from dashboard.session.state import uses
from dashboard.ui.component import Component
from dashboard.ui.page import Page
from dashboard.ui.view import BaseView
from model.errors import Refusal
from model.language.messages import Message, joined


class _Record(FromBrowser):
    text: str


class BrowserImportView(BaseView):
    mount = "moving"

    moving_in = uses(BrowserImport)

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._component = Component(role="moving")
        page.listen(self._component, _Record, self._take)

    def __panel__(self) -> Component:
        return self._component

    async def _take(self, record: _Record) -> None:
        try:
            await self.moving_in.take(record.text)
        except Refusal as refusal:
            stays = Message("Some of your earlier work stays in this browser for now.")
            raise Refusal(joined((stays, str(refusal)))) from None


VIEWS = [BrowserImportView]
