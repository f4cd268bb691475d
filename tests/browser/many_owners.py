"""`chainlab`, whose owner is whoever owner.txt in the data folder names, so that tests can share one server."""

from dashboard.cli.main import main
from dashboard.session.session import Session
from dashboard.storage import people
from dashboard.storage.store import Store

identify = Session.identify


async def identify_this_tests_owner(session, _person_id):
    store = session.shared(Store)
    await identify(session, await store.write(people.guest, store.database.path.with_name("owner.txt").read_text()))


Session.identify = identify_this_tests_owner
people.Person.megabytes = people.OWNER_MEGABYTES
main()
