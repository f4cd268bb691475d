"""`chainlab`, whose owner is whoever owner.txt in the data folder names, so that tests can share one server."""

from dashboard.cli import main
from dashboard.store import people
from dashboard.store.store import Store
from dashboard.visit.visit import Visit

seat = Visit.seat


async def seat_this_tests_owner(visit, _person_id):
    store = visit.shared(Store)
    await seat(visit, await store.write(people.guest, store.database.path.with_name("owner.txt").read_text()))


Visit.seat = seat_this_tests_owner
people.Person.megabytes = people.OWNER_MEGABYTES
main()
