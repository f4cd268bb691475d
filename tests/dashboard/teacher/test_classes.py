"""Choosing classes, the invitation and the warning."""

import pytest
import segno

from dashboard.addresses import ServerAddress
from dashboard.storage.database import Database
from dashboard.teacher import invitation
from tests.dashboard.driver import Refused
from tests.dashboard.pupils import pupil_page
from tests.dashboard.storage.helpers import trial_of
from tests.dashboard.teacher.helpers import column, send, teacher_page


async def add_class(page, name):
    await page.enter("class", "new_name", name)
    await page.press("class", "add_class")
    await page.settled()


async def test_classes_are_added_looked_at_and_deleted(world):
    await send(world, "Sam", trial_of())
    page = await teacher_page(world)
    with pytest.raises(Refused, match="already"):
        await add_class(page, "my CLASS")
    await add_class(page, "7B")
    await send(world, "Noor", trial_of())
    await page.settled()
    assert "Join 7B" in page.text("class") and column(page, "Pupil") == ["Noor"]
    for chosen, pupils in [("1", ["Sam"]), ("2", ["Noor"]), ("1", ["Sam"])]:
        await page.enter("class", "show_class", chosen)
        await page.settled()
        assert column(page, "Pupil") == column(await teacher_page(world), "Pupil") == pupils
    await page.enter("class", "type_name", "7A")
    await page.press("class", "rename_class")
    code = world.school.last_shown.code
    await page.press("class", "renew_code")
    assert (world.school.last_shown.name, world.school.last_shown.code == code) == ("7A", False)

    await page.settled()
    await page.press("class", "delete_class")
    assert "1 pupil and 1 hand-in" in page.text("deleting") and "empty class takes" not in page.text("deleting")
    await page.press("deleting", "confirm")
    await page.settled()
    assert (page.notice["text"], world.school.last_shown.name, column(page, "Pupil")) == ("Deleted 7A.", "7B", ["Noor"])
    with pytest.raises(Refused, match="has been deleted"):
        await page.enter("class", "show_class", "1")
    await page.press("class", "delete_class")
    assert "empty class takes" in page.text("deleting")
    await page.press("deleting", "confirm")
    await page.settled()
    assert "Join My class" in page.text("class") and column(page, "Pupil") == []


async def test_the_invitation_and_links_follow_the_network(world, monkeypatch):
    urls = []
    monkeypatch.setattr(ServerAddress, "pupil_urls", lambda _: list(urls))
    monkeypatch.setattr(invitation, "LOOK_AGAIN_SECONDS", 0.01)
    page = await teacher_page(world)
    assert "on no network" in page.text("class") and page.session.pupils_address == ""
    urls += ["http://192.0.2.1:5006/", "http://192.0.2.2:5006/"]
    await page.until(lambda: page.tokens("class", "choose"))
    assert page.session.pupils_address == urls[0]
    await page.enter("class", "choose", urls[1])
    matrix = segno.make_qr(f"{urls[1]}?code={world.school.last_shown.code}", error="m").matrix
    squares = "".join(f"M{x} {y}h1v1h-1z" for y, row in enumerate(matrix) for x, dark in enumerate(row) if dark)
    assert f'd="{squares}"' in page.html("class") and page.session.pupils_address == urls[1]
    urls.pop()
    await page.until(lambda: page.session.pupils_address == urls[0])


async def test_only_those_who_have_come_in_count_as_joined(world):
    await send(world, "Listed", trial_of())
    page = await teacher_page(world)
    assert "Nobody has joined yet" in page.text("class")
    await pupil_page(world, "Sam")
    await page.settled()
    assert "1 pupil has joined" in page.text("class")


async def test_the_warning_stays_until_the_folder_is_mended(world, monkeypatch):
    problems = ["No room"]
    monkeypatch.setattr(Database, "writing_problem", lambda _: "".join(problems))
    monkeypatch.setattr(invitation, "LOOK_AGAIN_SECONDS", 0.01)
    world.school.warning = "No room"
    page = await teacher_page(world)
    assert "No room" in page.text("class")
    problems.clear()
    await page.until(lambda: "No room" not in page.text("class"))
