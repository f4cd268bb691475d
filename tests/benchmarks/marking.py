"""The teacher's list of hand-ins and gradebook, with a year's work in the database."""

import tempfile
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

from playwright.sync_api import sync_playwright

from dashboard.storage import classes, marks, roster, tasks
from dashboard.storage.database import Database
from tests.browser.classroom import sign_in
from tests.browser.harness import Server, chromium, new_context, settle, visit, wait_until_connected
from tests.dashboard.storage.helpers import run_of

# In the page, since Playwright looks only every half second after its first few tries.
TIME_OPENING = """name => { window.opened = new Promise(done => addEventListener('pointerup', ({ timeStamp }) => {
    const shows = () => document.querySelector(`#${name} tbody tr`)?.checkVisibility();
    const look = () => shows() ? setTimeout(() => done(performance.now() - timeStamp)) : requestAnimationFrame(look);
    look();
}, { once: true })) }"""


def fill(folder, pupils=100, questions=25, tries=4):
    """One class, in which every pupil has handed in each try for each question. The first tries are marked."""
    works = [
        run_of({"ramp-3.angle": 15 + n}, prediction=f"Guess {n}", conclusion="It was quicker") for n in range(tries)
    ]
    with closing(Database(Path(folder))) as database, database.transaction(writing=True) as db:
        classes.ensure_a_class(db)
        ids = [roster.add_pupil(db, 1, f"Child {n}").id for n in range(pupils)]
        for question in range(questions):
            tasks.send(db, 1, tasks.Asking(f"What changes the time, part {question}?"))
            fixed = {"task_id": tasks.current(db, 1).id, "received_at": "2026-09-01T09:00:00Z", "source": "page"}
            fixed |= {"against": "the starter", "changes": '["Ramp 3 angle, 15° → 16°"]'}
            for work in works:
                values = asdict(work) | fixed | {"size": work.size, "pupil_id": 0}
                query = f"INSERT INTO hand_ins ({', '.join(values)}) VALUES (:{', :'.join(values)})"
                for pupil_id in ids:
                    number = db.execute(query, values | {"pupil_id": pupil_id}).lastrowid
                    if work is works[0]:
                        marks.set_mark(db, number, str(number % 10))


def openings(repeats=3):
    """The slowest of a few, in seconds, from pressing each tab on a fresh page until its rows show."""
    seconds = {"hand-ins": [], "gradebook": []}
    with tempfile.TemporaryDirectory() as folder:
        fill(folder)
        with Server("--classroom", data=folder) as server, sync_playwright() as driver, chromium(driver) as browser:
            page = sign_in(visit(new_context(browser), server.url), server)
            for name in [*seconds] * repeats:
                page.click(f"#{name}-tab")
                page.get_by_role("tab", name="Chain reactions").click()
                page.reload()
                wait_until_connected(page)
                page.wait_for_selector("#run:enabled")
                settle(page)
                page.evaluate(TIME_OPENING, name)
                page.click("#class-tab")
                seconds[name].append(page.evaluate("window.opened") / 1000)
    return {name: max(taken) for name, taken in seconds.items()}


if __name__ == "__main__":
    for name, taken in openings().items():
        print(f"The {name} tab opens in {taken:.2f} s with 10,000 hand-ins")
