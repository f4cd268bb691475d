from typing import Annotated, Literal

import param
from pydantic import Field

from dashboard.builder.board.views import BoardView
from dashboard.builder.forces.playback import MOST_THINGS
from dashboard.builder.forces.state import ForceArrows
from dashboard.session.message import FromBrowser
from dashboard.session.state import uses
from dashboard.ui.component import Component
from dashboard.ui.page import Page
from dashboard.ui.view import BaseView, follows
from model.geometry.board import BOUNDARIES
from model.language.reader import Reader
from model.parts.part import LONGEST_ID


class LookAt(FromBrowser):
    do: Literal["look"]
    ids: list[Annotated[str, Field(max_length=LONGEST_ID)]] = Field(max_length=MOST_THINGS)


class ForceNotice(Component):
    why_not = param.String()


class ForcesView(BaseView):
    """Its mount shows while the arrows are on or a chart is of a force. The forces go by way of the board."""

    mount = "force-arrows"

    forces = uses(ForceArrows)

    def __init__(self, page: Page) -> None:
        self._notice = ForceNotice(role="forces")
        super().__init__(page)
        page.listen(self._notice, LookAt, self._look)

    def __panel__(self) -> ForceNotice:
        return self._notice

    @classmethod
    def constants(cls, reader: Reader) -> dict[str, object]:
        boundaries = {name: reader.say(label) for name, label in BOUNDARIES.items()}
        return {"force_constants": {"mostThings": MOST_THINGS, "boundaries": boundaries}}

    def _look(self, message: LookAt) -> None:
        self.forces.looked_at = message.ids

    @param.depends("shown", watch=True)
    def _want(self) -> None:
        self.forces.wanted = self.shown

    @follows("forces.packed", "forces.why_not")
    def _draw(self) -> None:
        self._notice.why_not = self.reader.say(self.forces.why_not)
        self.page.view(BoardView).show_others(forces=lambda: self.forces.packed)


VIEWS = [ForcesView]
