"""How long others wait while a pupil is deleted or merged, with a year's work in the database."""

import asyncio
import random
import tempfile
import time
from contextlib import closing
from pathlib import Path

from dashboard.storage import classes, people, roster
from dashboard.storage.school import School
from dashboard.storage.store import Store

BUDGET_SECONDS = 0.5
MEGABYTES = [30, 30, 30, *[3] * 297]
SIZES = [2_000] * 20 + [80_000]
"""Of a pupil's rows: many like an undo step, and a few like a run."""
WORK = """
CREATE TABLE IF NOT EXISTS work (person_id INTEGER NOT NULL REFERENCES people ON DELETE CASCADE, id, content);
CREATE INDEX IF NOT EXISTS work_by_person ON work (person_id, id);
"""
ADD = "INSERT INTO work VALUES (?, hex(randomblob(8)), randomblob(?))"


def fill(db):
    """Everyone's rows are mixed, as they are when written over a year. Returns the pupils' ids."""
    pupils = []
    for number in range(len(MEGABYTES)):
        if number % 100 == 0:
            class_id = classes.add_class(db, f"Class {number}").id
        pupils.append(roster.add_pupil(db, class_id, f"Child {number}").id)
    rows = [
        (people.of_pupil(db, pupil), size)
        for pupil, megabytes in zip(pupils, MEGABYTES, strict=True)
        for size in SIZES * round(megabytes * 1e6 / sum(SIZES))
    ]
    random.Random(0).shuffle(rows)
    db.executemany(ADD, rows)
    return pupils


async def waits(school, work, *pupils):
    """The longest wait of someone who writes a run every 20 ms, and the teacher's own."""
    began, longest = time.perf_counter(), 0.0
    deleting = asyncio.create_task(school.write("deletion", work, *pupils))
    await asyncio.sleep(0)
    while not deleting.done():
        asked = time.perf_counter()
        await school.store.write(lambda db: db.execute(ADD, [people.OWNER, max(SIZES)]).close())
        longest = max(longest, time.perf_counter() - asked)
        await asyncio.sleep(0.02)
    await deleting
    return longest, time.perf_counter() - began


async def main():
    with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        school = School(store)
        store.database.connection.executescript(WORK)
        large, other_large, third_large, small, other_small, kept, *_ = await store.write(fill)
        print(f"The file has {store.database.path.stat().st_size / 1e9:.2f} GB.\n")
        print("| The teacher | Longest wait of another (s) | The teacher's wait (s) |\n|---|--:|--:|")
        worst = 0.0
        for name, work in {
            "Deletes a pupil with 3 MB": (roster.delete_pupil, small),
            "Deletes a pupil with 30 MB": (roster.delete_pupil, large),
            "Merges two pupils with 3 MB": (roster.merge_pupils, kept, other_small),
            "Merges two pupils with 30 MB": (roster.merge_pupils, other_large, third_large),
        }.items():
            longest, whole = await waits(school, *work)
            worst = max(worst, longest)
            print(f"| {name} | {longest:.2f} | {whole:.1f} |")
    assert worst <= BUDGET_SECONDS


if __name__ == "__main__":
    asyncio.run(main())
