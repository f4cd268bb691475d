"""The ways in for the class that is shown."""

import asyncio
from contextvars import Context
from functools import lru_cache

import param
import segno

from dashboard.addresses import ServerAddress, join_link
from dashboard.params import held
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.teacher.classroom import Classroom
from model.language.messages import Message, Plural

LOOK_AGAIN_SECONDS = 10


class Invitation(State):
    classroom = uses(Classroom)
    urls: list[str] = held([], doc="The likeliest first.")
    is_open = param.Boolean(doc="Whether other devices may connect.")
    chosen = param.String(doc="Of a computer that is on several networks.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.place = session.shared(ServerAddress)
        self.remember("invitation", "chosen")
        self._keep_looking()
        session.at_close.callback(lambda: self._timer.cancel())

    @property
    def url(self) -> str:
        return self.chosen if self.chosen in self.urls else next(iter(self.urls), "")

    @property
    def qr(self) -> tuple[int, str]:
        """Its side in squares, and an SVG path of the dark ones."""
        return _qr(join_link(self.url, self.classroom.shown.code))

    @property
    def joined(self) -> str:
        count = self.classroom.joined.get(self.classroom.shown.id, 0)
        if not count:
            return Message("Nobody has joined yet")
        return Plural("{count} pupil has joined", "{count} pupils have joined", count=count)

    def choose(self, url: str) -> None:
        self.chosen = url

    def look(self) -> None:
        """A laptop may join the Wi-Fi, or change network, after chainlab has started. A folder may be mended."""
        self.param.update(urls=self.place.pupil_urls(), is_open=self.place.classroom and self.place.is_open)
        if self.classroom.warning:
            self.session.start(self.classroom.look_again())

    def _keep_looking(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(LOOK_AGAIN_SECONDS, self._keep_looking, context=Context())
        self.look()

    @param.depends("urls", "chosen", watch=True)
    def _address_links(self) -> None:
        self.session.pupils_address = self.url


@lru_cache(maxsize=4)
def _qr(link: str) -> tuple[int, str]:
    rows = segno.make_qr(link, error="m").matrix
    return len(rows), "".join(f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark)
