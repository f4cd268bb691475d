"""The teacher's list of hand-ins and gradebook, with a year's work in the database."""

import tempfile
from contextlib import closing
from pathlib import Path

from playwright.sync_api import sync_playwright

from dashboard.storage import classes
from dashboard.storage.database import Database
from tests.benchmarks import year
from tests.browser.classroom import sign_in
from tests.browser.harness import Server, chromium, new_context, settle, visit, wait_until_connected

# In the page, since Playwright looks only every half second after its first few tries.
TIME_OPENING = """name => { window.opened = new Promise(done => addEventListener('pointerup', ({ timeStamp }) => {
    const shows = () => document.querySelector(`#${name} tbody tr`)?.checkVisibility();
    const look = () => shows() ? setTimeout(() => done(performance.now() - timeStamp)) : requestAnimationFrame(look);
    look();
}, { once: true })) }"""


def fill(folder):
    """One class of 100, in which every pupil has handed in four tries for each of 25 assignments."""
    with closing(Database(Path(folder))) as database, database.transaction(writing=True) as db:
        classes.ensure_a_class(db)
        year.teach(db, 1, year.add_pupils(db, 1, 100), weeks=25, tries=4, runs=1)


def openings(repeats=3):
    """The slowest of a few, in seconds, from pressing each tab on a fresh page until its rows show."""
    seconds = {"hand-ins": [], "gradebook": []}
    with tempfile.TemporaryDirectory() as folder:
        fill(folder)
        with Server("--classroom", data=folder) as server, sync_playwright() as driver, chromium(driver) as browser:
            page = sign_in(visit(new_context(browser), server.url), server)
            for name in [*seconds] * repeats:
                page.click("#class-marking-tab")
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
