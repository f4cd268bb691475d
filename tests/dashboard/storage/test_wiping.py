"""Nothing of a deleted person stays in the file, whatever its tables are and whoever writes meanwhile."""

import asyncio
import random
import re
import time
from contextlib import closing

import pytest

from dashboard.storage import wiping
from dashboard.storage.database import Database
from dashboard.storage.store import Store
from dashboard.storage.wiping import Wipe
from model.errors import Refusal
from tests.browser.harness import Server

TABLES = """
CREATE TABLE plain (id INTEGER PRIMARY KEY, who, words);
CREATE INDEX plain_by_words ON plain (words);
CREATE TABLE keyed (id, who, words, PRIMARY KEY (words, id)) WITHOUT ROWID;
CREATE INDEX keyed_by_id ON keyed (id);
PRAGMA synchronous = OFF;
"""
PEOPLE = range(10)
GONE, STAYING = PEOPLE[:5], PEOPLE[5:]


def churn(database, chance, people, turns):
    """Rows grow, shrink and go, so that they move between pages."""
    with database.transaction(writing=True) as db:
        for _ in range(turns):
            table, number, who = chance.choice(("plain", "keyed")), chance.randrange(3000), chance.choice(people)
            words = f"{chance.random():.4f}" + f"<{who}>secret" * chance.choice((1, 3, 10, 30, 60, 600))
            db.execute(f"DELETE FROM {table} WHERE id = ?", [number])
            db.execute(f"INSERT INTO {table} VALUES (?, ?, ?)", [number, who, words])


def fill(database, seed=0):
    database.connection.executescript(TABLES)
    churn(database, random.Random(seed), PEOPLE, 6000)


def delete(database, people=GONE):
    with database.transaction(writing=True) as db:
        for table in ("plain", "keyed"):
            db.executemany(f"DELETE FROM {table} WHERE who = ?", [[who] for who in people])


def named_in(path):
    return {int(who) for who in re.findall(rb"<(\d)>secret", path.read_bytes())}


def rows(database):
    assert database.connection.execute("PRAGMA integrity_check").fetchone()[0] == "ok"
    return list(database.connection.iterdump())


def finish(wipe):
    while wipe.take_turn():
        pass


@pytest.mark.parametrize("seed", range(3))
def test_the_scraps_that_a_deletion_leaves_are_wiped_and_never_written_back(database, seed):
    fill(database, seed)
    database.connection.execute("PRAGMA cache_size = 100000")
    delete(database)
    before = rows(database)
    assert named_in(database.path) > {*STAYING}
    finish(Wipe(database))
    assert named_in(database.path) == {*STAYING} and rows(database) == before
    churn(database, random.Random(seed), STAYING, 500)
    assert named_in(database.path) == {*STAYING} and rows(database)


@pytest.mark.parametrize("seed", range(6))
def test_it_ends_and_misses_nothing_while_others_write_between_its_turns(database, seed, monkeypatch):
    monkeypatch.setattr(wiping, "PARENTS_A_TURN", 1)
    fill(database, seed)
    delete(database)
    wipe, chance = Wipe(database), random.Random(seed)
    while wipe.take_turn():
        churn(database, chance, STAYING, 20)
    assert named_in(database.path) == {*STAYING} and rows(database)


def test_a_damaged_page_is_refused_and_left_as_it_is(database):
    db = database.connection
    db.executescript("CREATE TABLE few (words); INSERT INTO few VALUES ('in use')")
    root = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'few'").fetchone()[0]
    with database.path.open("r+b") as file:
        file.seek((root - 1) * 4096 + 5)
        file.write((4096).to_bytes(2))  # Its cells are said to begin at its end.
    with pytest.raises(Refusal, match="damaged"):
        finish(Wipe(database))
    assert b"in use" in database.path.read_bytes()


async def test_others_are_served_meanwhile_and_it_is_finished_for_an_asker_who_has_gone(tmp_path):
    with closing(Store(tmp_path)) as store:
        fill(store.database)
        first = store.erase(lambda: delete(store.database, GONE[:2]))
        for _ in range(5):
            await store.write(lambda db: db.execute("INSERT INTO plain (who) VALUES (9)").close())
        assert not first.done()
        store.erase(lambda: delete(store.database, GONE[2:])).cancel()
        await first
        assert named_in(store.database.path) == {*STAYING}
        store.erase(lambda: delete(store.database, STAYING[:4])).cancel()
        async with asyncio.timeout(60):
            while await store.do(lambda: named_in(store.database.path)) != {STAYING[4]}:
                pass


def test_a_wipe_that_was_cut_short_is_finished_by_the_next_server(tmp_path):
    with closing(Database(tmp_path)) as database:
        fill(database)
        delete(database)
        assert Wipe(database).take_turn() and named_in(database.path) > {*STAYING}
    with Server(data=tmp_path) as server:
        deadline = time.monotonic() + 60
        while named_in(database.path) != {*STAYING}:
            assert time.monotonic() < deadline, server.output
            time.sleep(0.05)
