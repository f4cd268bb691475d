import asyncio

from dashboard.server.guest.cookie import guest_key
from dashboard.storage import devices, own_guests, people
from dashboard.storage.store import Store
from dashboard.ui.page import Frame, Page
from dashboard.ui.view import BaseView


class GuestView(BaseView):
    """It gives the page its guest's work, and asks nothing."""

    mount = "guest"
    always = True
    needs_person = False

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        for socket in list(page.sockets.values())[:1]:
            self.session.start(self._stay(guest_key(socket.request)))

    def __panel__(self) -> Frame:
        return self.page.frame

    async def _stay(self, key: str) -> None:
        """A guest with no work is deleted soon after the last time that they were seated."""
        store = self.session.shared(Store)
        guest_id = await store.write(own_guests.seat, key)
        await self.session.identify(guest_id)
        while self.session.present:
            await asyncio.sleep(devices.TOUCH_EVERY_SECONDS)
            devices.touch(store, key)
            people.mark_seen(store, guest_id)
            if not await store.read(people.find, guest_id):  # As after the computer has slept.
                self.page.close()


VIEWS = [GuestView]
