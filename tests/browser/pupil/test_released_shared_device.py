"""Work that a release left on a shared device, under a pupil who has been deleted since, or under no name."""

import json
import shutil
from contextlib import closing

from playwright.sync_api import expect

from dashboard.storage import roster
from dashboard.storage.database import FILE_NAME, Database
from tests.browser.classroom import join, note_pass, pass_on
from tests.browser.harness import Server
from tests.browser.pupil.test_released_records import BROWSER, READ, restored
from tests.released import FOLDER


def test_a_namesake_and_a_guest_each_claim_a_desk_once(open_page, tmp_path):
    _, earlier = json.loads(BROWSER["localStorage"]["chainlab.keys"])["keys"]
    keys = json.dumps(
        {"version": 2, "keys": [{"key": None, "desk": ""}, earlier | {"name": "Pupil B", "className": "7B"}]}
    )
    shutil.copyfile(FOLDER / "classes-1.sqlite", tmp_path / FILE_NAME)
    with closing(Database(tmp_path)) as database, database.transaction(writing=True) as db:
        roster.delete_pupil(db, READ["pupils"][earlier["key"]]["id"])
    with Server("--classroom", data=tmp_path) as server:
        page = restored(open_page, server, BROWSER | {"localStorage": {"chainlab.keys": keys}})
        page.get_by_text("Work left without a name").click()
        page.get_by_role("button", name="Mine is older work").click()
        note_pass(page, "Join class")
        expect(page.locator("#machine-name")).to_have_text(READ["desks"]["chainlab"]["open"]["name"])
        expect(page.locator("#moving")).to_be_hidden()
        pass_on(page)

        page.get_by_label("Your name").fill("pupil b")
        expect(page.locator("#join-desk label")).to_have_text(["Yes, as Pupil B in 7B", "No, start afresh"])
        expect(page.locator("#nameless")).to_be_hidden()
        page.get_by_label("Your name").fill("Pupil C")
        expect(page.locator("#join-desk")).to_be_hidden()
        join(page, "pupil b", server.code, "Yes")
        expect(page.locator("#machine-name")).to_have_text(READ["desks"][f"chainlab-{earlier['desk']}"]["open"]["name"])
        page.close()
