import pytest

from dashboard.analysis.what_if.map.state import PointedCell, WhatIfMap
from dashboard.analysis.what_if.real_table.state import RealTable
from dashboard.storage import classes, people
from model.errors import Refusal


async def test_the_teacher_switches_it_off_for_everyone_else_at_once(world):
    guest = await world.store.write(people.guest, "not joined")
    page = await world.page(owner=guest, shown=["whatif", "map-job", "map-side", "table-test"])
    what_if, table = page.session.state(WhatIfMap), page.session.state(RealTable)
    what_if.make()
    table.start()
    await page.until(lambda: what_if.results and table.copies)
    await world.school.write("classes", classes.allow_what_if, world.school.last_shown.id, False)
    await page.settled()
    assert (what_if.results, table.copies, page.text("map-job"), page.text("map-side")) == ((), (), "", "")
    assert "Predict first!" in page.text("whatif") and page.text("table-test") == page.text("whatif")
    later = await world.session(guest)
    for act in (what_if.make, table.start, lambda: what_if.load(0), later.state(WhatIfMap).make):
        with pytest.raises(Refusal, match="switched this off"):
            act()
    with pytest.raises(Refusal, match="switched this off"):
        await page.session.state(PointedCell).point(0)
    teachers = (await world.session()).state(WhatIfMap)
    teachers.make()
    assert teachers.running

    await world.school.write("deletion", classes.delete_class, world.school.last_shown.id)  # each has its own switch
    await page.settled()
    assert "Make map" in page.text("map-job")
