from contextlib import closing

import pytest

from dashboard.storage import assignments, classes, deleting, people, roster
from dashboard.storage.database import Database
from tests.dashboard.teacher.export.helpers import fill


async def stock(world):
    """Each of the four pupils also keeps a run, and has three notebooks."""
    await world.school.write("classes", fill)
    for pupil_id in range(1, 5):
        locker = (await world.session(await world.store.write(people.of_pupil, pupil_id))).locker
        locker.put("traces", "Run", f"content of {pupil_id}", {}, id="same")
        for library in (None, "mystery-planet"):
            locker.notebooks.add(assignment_id=1 if pupil_id < 4 else None, library=library)
        locker.notebooks.add()
    await world.store.stored()


def everything(db):
    return list(db.iterdump())


def contents(db):
    return sorted(row[0] for row in db.execute("SELECT content FROM item_contents"))


@pytest.mark.parametrize(
    ("in_turns", "at_once"),
    [
        (deleting.pupil, roster.delete_pupil),
        (deleting.assignment, assignments.delete),
        (deleting.whole_class, classes.delete_class),
    ],
)
async def test_deleting_in_turns_leaves_what_deleting_at_once_does(world, in_turns, at_once, monkeypatch, tmp_path):
    monkeypatch.setattr(deleting, "BYTES_A_TURN", 1)
    await stock(world)
    (tmp_path / "copy").mkdir()
    with (tmp_path / "copy" / world.store.database.path.name).open("wb") as file:
        await world.store.do(lambda: world.store.database.copy_to(file))
    await in_turns(world.school, 1)
    with closing(Database(tmp_path / "copy")) as copy, copy.transaction(writing=True) as db:
        before = everything(db)
        at_once(db, 1)
        assert await world.store.read(everything) == everything(db) != before


async def test_contents_follow_their_items_through_a_merge_and_go_with_them(world):
    await stock(world)
    await world.school.write("deletion", roster.merge_pupils, 1, 2)
    locker = (await world.session(await world.store.write(people.of_pupil, 1))).locker
    assert sorted((await locker.contents(it.id for it in locker.traces)).values()) == ["content of 1", "content of 2"]
    await deleting.pupil(world.school, 1)
    assert await world.store.read(contents) == ["content of 3", "content of 4"]
