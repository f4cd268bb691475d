"""`chainlab`, whose owner is whoever owner.txt in the data folder names, so that tests can share one server.

Its `/` is the labs alone, and needs no sign-in.
"""

from dashboard.cli.main import main
from dashboard.server import features, start
from dashboard.session.session import Session
from dashboard.storage import people
from dashboard.storage.store import Store
from dashboard.ui.app import page_app
from tests.browser.harness import choose_pixels

identify = Session.identify


async def identify_this_tests_owner(session, _person_id):
    store = session.shared(Store)
    owner = store.database.path.with_name("owner.txt").read_text()
    await identify(session, await store.write(people.guest, owner))
    if owner.startswith("pixels"):
        choose_pixels(session)


features.GUEST = features.LAB
start.page_app = lambda kind, shared, _owner: page_app(kind, shared, people.OWNER)
Session.identify = identify_this_tests_owner
people.Person.megabytes = people.OWNER_MEGABYTES
main()
