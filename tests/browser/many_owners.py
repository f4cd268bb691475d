"""`chainlab`, whose owner is whoever owner.txt in the data folder names, so that tests can share one server."""

from dashboard.cli.main import main
from dashboard.session.session import Session
from dashboard.storage import people
from dashboard.storage.store import Store

seat = Session.seat


async def seat_this_tests_owner(visit, _person_id):
    store = visit.shared(Store)
    await seat(visit, await store.write(people.guest, store.database.path.with_name("owner.txt").read_text()))


Session.seat = seat_this_tests_owner
people.Person.megabytes = people.OWNER_MEGABYTES
main()
