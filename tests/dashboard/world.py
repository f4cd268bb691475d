"""A server's share of things, in this process: visits for tests of state, and pages for tests of views."""

import asyncio
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from bokeh.document import Document
from panel.custom import JSComponent

from dashboard.addresses import ServerAddress
from dashboard.server import features
from dashboard.session.session import Browser, Session
from dashboard.storage.database import FILE_NAME, Database
from dashboard.storage.folder import make_private
from dashboard.storage.locker import Lockers
from dashboard.storage.people import OWNER
from dashboard.storage.school import School
from dashboard.storage.store import Store
from dashboard.ui.component import Component
from dashboard.ui.page import Page
from tests.dashboard.driver import Driver


@cache
def _empty_database():
    """Copying it is quicker than taking each test's through every version."""
    with TemporaryDirectory() as folder:
        Database(Path(folder)).close()
        return Path(folder, FILE_NAME).read_bytes()


class World:
    def __init__(self, folder):
        self.folder, self.sessions = folder, []
        if not (file := folder / FILE_NAME).exists():
            make_private(file)
            file.write_bytes(_empty_database())
        self._start()

    def _start(self):
        self.store = Store(self.folder)
        self.school = School(self.store)
        self.shared = [self.store, Lockers(self.store), self.school, ServerAddress(True, "127.0.0.1", 5006)]

    async def session(self, person=OWNER, **browser):
        """Nobody is seated if `person` is None."""
        session = Session(self.shared)
        session.greet(Browser(**{"page": f"page-{len(self.sessions)}"} | browser))
        self.sessions.append(session)
        if person:
            await session.identify(person)
        return session

    async def page(self, kind=features.LAB, owner=OWNER, **greeting):
        self.sessions.append(Session(self.shared))
        page = LocalPage(self.sessions[-1], kind, owner)
        await page.greet(**greeting)
        return page

    async def restart(self):
        await self.close()
        self._start()

    async def close(self):
        for session in self.sessions:
            session.close()
        await asyncio.gather(*(session.settled() for session in self.sessions))
        await self.store.do(lambda: None)
        self.store.close()


@cache
def _own_names(kind):
    return [it for it in kind.param if it not in JSComponent.param]


def _own_values(component):
    return {name: getattr(component, name) for name in _own_names(type(component))}


class LocalPage(Driver):
    """`page.view(Kind)` is a view, and `visit.state(Kind)` a state."""

    def __init__(self, session, kind, owner):
        super().__init__()
        self.session, self._components, loop, driver = session, {}, asyncio.get_running_loop(), self

        class Sessionless(Document):
            def add_next_tick_callback(self, callback):
                session.keep_until_done(loop.create_task(callback()))

        class Watched(Page):
            def add(self, component):
                if isinstance(component, Component):
                    driver._components[component.role] = component
                return super().add(component)

            async def _redraw(self):
                await super()._redraw()
                driver._read()

        self.page = Watched(Sessionless(), session, {view.mount: view for own in kind.values() for view in own}, owner)

    def send_raw(self, role, data):
        for callback in self._components[role]._msg__callbacks:
            callback(SimpleNamespace(data=data))

    async def settled(self):
        """Until the work that it began in the background is done and drawn."""
        await self.session.settled()
        await self.page.redrawn()

    def _read(self):
        self.params = {role: _own_values(component) for role, component in self._components.items()}
        self.changed()
