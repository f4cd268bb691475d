"""Without --classroom: the owner's work is for a browser that has signed in, and any other is a guest."""

import sqlite3
from contextlib import closing

import pytest

from dashboard.storage import guests, own_guests, people, sign_in
from dashboard.storage.sign_in import Keys
from tests.browser.harness import Server
from tests.dashboard.client import Client, fetch


@pytest.fixture
def server():
    with Server() as running:
        yield running
        assert "Traceback" not in running.output, running.output


def cookie_of(reply):
    return {"Cookie": reply.headers["Set-Cookie"].partition(";")[0]}


async def opened(url, cookie):
    page = await Client.open(url, cookie, shown=["viewer", "builds-body"])
    await page.until(lambda: page.html("builds-body"))
    return page


async def save(page, starter):
    await page.follow(f"starter={starter}")
    await page.press("builds-body", "save")
    return page.board("scene")["name"]


async def test_a_guest_sees_only_their_own_work_and_brings_it_along(server):
    link, own_url = server.url + server.sign_in, f"{server.url}teacher"
    assert (await fetch(link[:-1])).code == 403 and server.secret not in server.output
    signed_in = await fetch(link)
    assert "expires=" in signed_in.headers["Set-Cookie"].lower()
    owner = await opened(own_url, cookie_of(signed_in))
    owners = await save(owner, "missing-link")

    mine, anothers = [cookie_of(await fetch(server.url)) for _ in range(2)]
    guest, other = [await opened(server.url, cookie) for cookie in (mine, anothers)]
    assert owners not in guest.text("builds-body") and guest.board("scene")["name"] != owners
    brought = await save(guest, "glide-in-space")
    assert brought in (await opened(server.url, mine)).text("builds-body")
    assert brought not in other.text("builds-body") + owner.text("builds-body")
    assert (await fetch(own_url, headers=mine)).code == 403

    cookie = cookie_of(await fetch(link, headers=mine))
    await guest.closed(), await owner.closed()
    assert (await fetch(server.url, headers=cookie)).headers["Location"] == "teacher"
    page = await opened(own_url, cookie)
    assert owners in page.text("builds-body") and brought in page.text("builds-body")
    assert page.board("scene")["name"] == brought
    await other.send("frame", do="ping")

    await fetch(f"{own_url}/sign-out", method="POST", body="", headers=cookie)
    assert (await fetch(server.url, headers=cookie)).code == 200
    left = (await opened(server.url, mine)).text("builds-body")
    assert owners not in left and brought not in left


async def test_a_sign_in_outlasts_a_restart_and_the_printed_link_does_not(tmp_path):
    with Server(data=tmp_path) as first:
        cookie = cookie_of(await fetch(first.url + first.sign_in))
    with Server(data=tmp_path) as second:
        assert (await fetch(f"{second.url}teacher", headers=cookie)).code == 200
        assert (await fetch(second.url + first.sign_in)).code == 403


async def test_a_browser_signs_in_while_the_disk_takes_nothing_and_its_work_comes_the_next_time(server):
    mine = cookie_of(await fetch(server.url))
    brought = await save(await opened(server.url, mine), "glide-in-space")
    with closing(sqlite3.connect(server.data / "classes.sqlite")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert (await fetch(server.url + server.sign_in, headers=mine)).code == 303
    cookie = cookie_of(await fetch(server.url + server.sign_in, headers=mine))
    assert brought in (await opened(f"{server.url}teacher", cookie)).text("builds-body")


async def test_a_guests_key_keeps_their_place_and_never_stands_for_the_owner(world):
    key = "a" * 48
    guest_id = await world.store.write(own_guests.seat, key)
    await world.store.write(guests.sweep)
    assert await world.store.read(people.find, guest_id)
    await world.store.write(own_guests.give_work_to_owner, key)
    keys = Keys(device=key, tab=key)
    assert await world.store.read(sign_in.identify, keys) is None
    assert await world.store.read(sign_in.known_people, keys) == []
