"""Hosting and quitting, which all of the teacher's pages share."""

from collections.abc import Callable

import param

from dashboard.addresses import EVERY_NETWORK, LOOPBACK, ServerAddress
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.teacher.invitation import Invitation


class Desktop(param.Parameterized):
    """Hosting is off at each start, since the laptop may now be on a network that is not the school's."""

    is_hosting = param.Boolean()
    devices = param.Integer(doc="How many others have fetched the pupils' page since hosting was switched on.")

    def __init__(self, place: ServerAddress, listen_on: Callable[[str], None], stop: Callable[[], None]) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.place, self.stop, self._listen_on = place, stop, listen_on
        self._seen: set[str] = set()

    def host(self, wanted: bool) -> None:
        if wanted != self.is_hosting:
            self._listen_on(EVERY_NETWORK if wanted else LOOPBACK)
            self._seen.clear()
            self.place.is_open = wanted
            self.param.update(is_hosting=wanted, devices=0)

    def note_device(self, address: str) -> None:
        self._seen.add(address)
        self.devices = len(self._seen)


class HostingSwitch(State):
    """One page's sight of the `Desktop`."""

    invitation = uses(Invitation)
    is_on = param.Boolean()
    devices = param.Integer()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.desktop = session.shared(Desktop)
        watcher = self.desktop.param.watch(lambda *_: self._follow(), ["is_hosting", "devices"])
        session.at_close.callback(self.desktop.param.unwatch, watcher)
        self._follow()

    def switch(self, ticked: str) -> None:
        self.desktop.host(ticked == "true")

    def _follow(self) -> None:
        if self.is_on != self.desktop.is_hosting:
            self.invitation.look()
        self.param.update(is_on=self.desktop.is_hosting, devices=self.desktop.devices)
