from dashboard.moving.state import MovingIn
from dashboard.shell.component import Component, Message
from dashboard.shell.page import Page
from dashboard.shell.view import Part
from dashboard.visit.state import uses
from model.errors import Refusal


class _Record(Message):
    text: str


class Mover(Part):
    mount = "moving"

    moving_in = uses(MovingIn)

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
            raise Refusal(f"Some of your earlier work stays in this browser for now. {refusal}") from None


VIEWS = [Mover]
