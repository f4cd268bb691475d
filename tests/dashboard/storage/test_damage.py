"""Work that cannot be read gets no receipt, and a stored one costs only itself."""

import math
from dataclasses import replace

import pytest

from dashboard.cli.main import main
from dashboard.storage import hand_ins
from dashboard.teacher import export
from learning.classroom import pictures, work
from model.errors import Refusal
from model.simulate import simulate
from tests.dashboard.storage.helpers import joined, run_of, trial_of

STORED = ("record", "setup", "picture", "changes", "goal_time")
RUBBISH = ("''", "'{'", "'[]'", "'{\"version\": 2}'", "'NaN'", "9e999", "CAST(x'ff' AS TEXT)")


def test_a_wheel_of_a_huge_phase_reads_back(db):
    sent = run_of({"wheel-1.phase": 9999999999999999}, "motor-powered-delivery", seconds=1)
    stored = hand_ins.hand_in(db, joined(db, "Sam"), sent)
    assert export.entries(db, [stored])[0].trace().run.angles["wheel-1"][0] == 10**16 % 360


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
    first, second = [run_of({"gravity": n}, seconds=1) if kind == "run" else trial_of(mass_a=n) for n in (2, 3)]
    for rubbish in RUBBISH:
        sam = joined(db, "Sam")
        bad = hand_ins.hand_in(db, sam, first)
        db.execute(f"UPDATE hand_ins SET {column} = {rubbish} WHERE id = ?", [bad.id])
        good = hand_ins.hand_in(db, sam, second)
        listed = hand_ins.of_pupil(db, bad.pupil_id)
        assert [(found.id, found.goal_time) for found in listed] == [(bad.id, None), (good.id, None)]
        found = export.opened(export.entries(db, listed))
        lost = column == "record"
        assert (len(found.runs + found.trials), len(found.unread)) == (2 - lost, lost)

        assert hand_ins.hand_in(db, sam, first).id == bad.id  # sending it again mends it
        assert export.opened(export.entries(db, listed)).unread == []
        (row,) = hand_ins.pictures(db, [bad.id])
        assert pictures.opened(kind, row["setup"], row["picture"])


def test_the_command_names_what_it_leaves_out(database, db, tmp_path, capsys):
    for name in ("Sam", "Al"):
        hand_ins.hand_in(db, joined(db, name), run_of(seconds=1))
    db.execute("UPDATE hand_ins SET record = '{}' WHERE id = 1")
    main(["export", "--data", str(database.path.parent), "--csv", str(tmp_path / "out")])
    said = capsys.readouterr()
    assert "Hand-in 1 from Sam cannot be read" in said.err and said.out == "Exported 1 hand-in.\n"
    assert ",Al," in (tmp_path / "out/runs.csv").read_text(encoding="utf-8")
