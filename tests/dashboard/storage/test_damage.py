"""Work that cannot be read gets no receipt, and a stored one costs only itself."""

import math
from contextlib import suppress
from dataclasses import replace

import pytest

from dashboard.storage import hand_in_list, hand_ins
from learning.classroom import pictures, work
from model.errors import Refusal
from model.simulate import simulate
from tests.dashboard.storage.helpers import asked, exported_by_command, joined, run_of, stored_work, trial_of

STORED = ("record", "setup", "picture", "changes", "goal_time")
RUBBISH = ("''", "'{'", "'[]'", "'{\"version\": 2}'", "'NaN'", "9e999", "CAST(x'ff' AS TEXT)")


def test_a_wheel_of_a_huge_phase_reads_back(db):
    sent = run_of({"wheel-1.phase": 9999999999999999}, "motor-powered-delivery", seconds=1)
    stored = hand_ins.hand_in(db, joined(db, "Sam"), sent)
    assert stored_work(db, stored.main_item).run.angles["wheel-1"][0] == 10**16 % 360


def with_event(**changes):
    return lambda run: replace(run, events=(run.events[0]._replace(**changes), *run.events[1:]))


@pytest.mark.parametrize(
    "spoil",
    [
        with_event(x=math.nan),
        with_event(speed_after=1e16),
        with_event(target="nothing"),
        lambda run: replace(run, events=run.events * 2),
        lambda run: replace(run, tracks={"ball": run.ball._replace(vx=run.ball.vx * math.nan)}),
    ],
)
def test_a_run_that_would_not_read_back_is_refused(spoil, monkeypatch):
    monkeypatch.setattr(work, "simulate", lambda design: spoil(simulate(design)))
    with pytest.raises(Refusal, match=r"cannot be stored|could not be read again"):
        run_of()


@pytest.mark.parametrize("column", STORED)
@pytest.mark.parametrize("kind", ["run", "trial"])
def test_a_damaged_row_stops_nothing_else(db, kind, column):
    def reads(item):
        with suppress(Refusal):
            return bool(stored_work(db, item))
        return False

    first, second = [run_of({"gravity": n}, seconds=1) if kind == "run" else trial_of(mass_a=n) for n in (2, 3)]
    for rubbish in RUBBISH:
        sam, question = joined(db, "Sam"), asked(db, "Why?")
        bad = hand_ins.hand_in(db, sam, first, question)
        db.execute(f"UPDATE hand_in_items SET {column} = {rubbish} WHERE hand_in_id = ?", [bad.id])
        again = hand_ins.hand_in(db, sam, first, question).main_item  # Its receipt is for work that can be opened.
        (row,) = hand_ins.pictures(db, [again.id])
        assert reads(again) and pictures.opened(kind, row["setup"], row["picture"])

        good = hand_ins.hand_in(db, sam, second, question)
        items = {it.id: it.main_item for it in hand_in_list.of_pupil(db, sam)}
        assert {number: it.goal_time for number, it in items.items()} == dict.fromkeys(
            [bad.id, again.hand_in_id, good.id]
        )
        assert [reads(items[bad.id]), reads(items[good.id])] == [column != "record", True]


def test_the_command_names_what_it_leaves_out(database, db, capsys):
    for name in ("Sam", "Al"):
        hand_ins.hand_in(db, joined(db, name), run_of(seconds=1))
    db.execute("UPDATE hand_in_items SET record = '{}' WHERE id = 1")
    runs = exported_by_command(database)["runs.csv"]
    said = capsys.readouterr()
    assert "Hand-in 1 from Sam cannot be read" in said.err and said.out == "Exported 1 hand-in.\n"
    assert [row["pupil"] for row in runs] == ["Al"]
