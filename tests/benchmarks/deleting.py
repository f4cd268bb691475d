"""How long others wait while the teacher deletes or merges, with a year's work in the database."""

import asyncio
import random
import secrets
import sys
import tempfile
import time
from contextlib import closing
from itertools import cycle
from pathlib import Path

import presets
from dashboard.analysis.compare.kept import item_of
from dashboard.storage import classes, deleting, people, roster
from dashboard.storage.locker import Lockers
from dashboard.storage.school import School
from dashboard.storage.store import Store
from learning.traces import tracefile
from tests.benchmarks import year

BUDGET_SECONDS = 0.5
CLASSES, PUPILS, WEEKS = 3, 100, 15
KEPT_MEGABYTES = [28, 28, 28, *[0.9] * (CLASSES * PUPILS - 3)]
"""In each pupil's locker. They also have 2 MB of hand-ins and undo histories."""


def fill(db):
    """Returns the people's ids, in the order of the pupils'."""
    for number in range(CLASSES):
        class_id = classes.add_class(db, f"Class {number}").id if number else 1
        year.teach(db, class_id, year.add_pupils(db, class_id, PUPILS), weeks=WEEKS, tries=1, runs=3)
    return [people.of_pupil(db, it.id) for it in roster.pupils(db)]


async def keep_runs(store, person_ids):
    """Everyone's are mixed, as they are when kept over a year."""
    lockers, runs, kept = (
        Lockers(store),
        cycle(item_of(tracefile.loads(year.run_of(it, 0).record)[0]) for it in presets.NAMES),
        [],
    )
    for person_id, megabytes in zip(person_ids, KEPT_MEGABYTES, strict=True):
        locker = await lockers.open(person_id)
        while megabytes > 0:
            kept.append((locker, run := next(runs)))
            megabytes -= len(run[1]) / 1e6
    random.Random(0).shuffle(kept)
    for locker, run in kept:
        locker.put("traces", *run)
    await store.stored()


async def waits(store, work):
    """The longest wait of someone who keeps a run of 80 kB every 20 ms, and the teacher's own."""
    locker = await Lockers(store).open(people.OWNER)
    began, longest, task = time.perf_counter(), 0.0, asyncio.create_task(work)
    await asyncio.sleep(0)
    while not task.done():
        asked = time.perf_counter()
        locker.put("traces", "A run", secrets.token_hex(40_000), {})
        await store.stored()
        longest = max(longest, time.perf_counter() - asked)
        await asyncio.sleep(0.02)
    await task
    return longest, time.perf_counter() - began


async def main():
    with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        school = School(store)
        await keep_runs(store, await store.write(fill))
        print(f"The file has {store.database.path.stat().st_size / 1e9:.2f} GB.\n")
        print("| The teacher | Longest wait of another (s) | The teacher's wait (s) |\n|---|--:|--:|")
        over = []
        for name, (work, *arguments) in {
            "Deletes a pupil with 3 MB": (deleting.pupil, school, 4),
            "Deletes a pupil with 30 MB": (deleting.pupil, school, 1),
            "Merges two pupils with 3 MB": (school.write, "deletion", roster.merge_pupils, 5, 6),
            "Merges two pupils with 30 MB": (school.write, "deletion", roster.merge_pupils, 2, 3),
            "Deletes an assignment with 100 hand-ins": (deleting.assignment, school, WEEKS + 1),
            "Deletes a class of 100": (deleting.whole_class, school, CLASSES),
        }.items():
            longest, whole = await waits(store, work(*arguments))
            over += [name] * (longest > BUDGET_SECONDS)
            print(f"| {name} | {longest:.2f} | {whole:.1f} |", flush=True)
    if over:
        sys.exit(f"Over budget: {'; '.join(over)}")


if __name__ == "__main__":
    asyncio.run(main())
