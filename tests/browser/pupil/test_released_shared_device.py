"""Work that a release left on a shared device, under an earlier class's pupil or under no name."""

import json
import shutil

from playwright.sync_api import expect

from dashboard.storage.database import FILE_NAME
from tests.browser.classroom import join, note_pass, pass_on
from tests.browser.harness import Server
from tests.browser.pupil.test_released_records import BROWSER, READ, restored
from tests.released import FOLDER


def test_a_namesake_and_a_guest_each_claim_a_desk_once(open_page, tmp_path):
    _, earlier = json.loads(BROWSER["localStorage"]["chainlab.keys"])["keys"]
    keys = json.dumps({"version": 2, "keys": [{"key": None, "desk": ""}, earlier]})
    shutil.copyfile(FOLDER / "classes-1.sqlite", tmp_path / FILE_NAME)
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
