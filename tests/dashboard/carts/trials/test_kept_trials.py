import json
import re

import pytest

from dashboard.carts.trials.state import KeptTrials
from learning.carts import trials
from model.errors import Refusal
from tests.released import FOLDER

STORED = (FOLDER / "cart-trials-1.json").read_bytes()


async def opened(world):
    return (await world.session()).state(KeptTrials)


def file_of(records):
    return json.dumps(json.loads(STORED) | {"trials": records}).encode()


def many(count):
    return file_of([json.loads(STORED)["trials"][0] | {"id": str(number)} for number in range(count)])


def names(kept):
    return [trial.label for trial in kept.readable()]


async def test_a_file_opens_whole_and_once_though_a_trial_was_renamed(world):
    kept = await opened(world)
    await kept.take_in(STORED)
    await kept.keep()
    exported = await kept.export()
    assert json.loads(exported)["trials"][:3] == [
        it | {"version": 2, "kind": "model"} for it in json.loads(STORED)["trials"]
    ]
    kept.rename(kept.items[0].id, "Mine")
    kept.remove(kept.items[3].id)
    await world.restart()

    kept = await opened(world)
    await kept.take_in(exported.encode())
    assert kept.session.notice.text == "Trials added: 1. Already here: 3."
    with pytest.raises(Refusal, match="newer chainlab"):
        await kept.take_in(b'{"format": "cart-trials", "version": 3}')
    kept.restore(kept.session.locker.removed[0].id)
    assert len(trials.loads(await kept.export())) == 5 and names(kept)[0] == "Mine"


async def test_another_trial_with_a_used_id_is_added_once(world):
    kept = await opened(world)
    first = json.loads(STORED)["trials"][0]
    for record in (first, first | {"prediction": "Another"}, first | {"prediction": "Another"}):
        await kept.take_in(file_of([record]))
    assert [trial.prediction for trial in trials.loads(await kept.export())] == [first["prediction"], "Another"]


async def test_a_newer_stored_trial_is_left_untouched_and_hides_no_other(world):
    page = await world.page(shown=["cart-lab", "cart-trials"])
    newer = page.session.locker.put("trials", "New", "", {"record": {"format": "cart-trial", "version": 3}})
    await page.press("cart-lab", "keep")
    assert "newer chainlab" in page.text("cart-trials") and len(page.tokens("cart-trials", "put_in_lab")) == 1
    await page.press("cart-trials", "export")
    assert [trial.label for trial in trials.loads(page.files[-1][1])] == ["Trial 2"]
    assert page.session.locker.find(newer.id) == newer


async def test_the_csv_follows_the_browsers_decimal_comma(world):
    page = await world.page(shown=["cart-lab", "cart-trials"], decimal_comma=True)
    await page.press("cart-lab", "keep")
    await page.press("cart-trials", "download_csv")
    assert ";0,5;true;-0,5;2;" in page.files[-1][1].decode()


async def test_a_full_table_refuses_another_trial_and_keeps_the_prediction(world):
    kept = await opened(world)
    await kept.take_in(many(200))
    kept.lab.predict("One more")
    with pytest.raises(Refusal, match="room for 200"):
        await kept.keep()
    with pytest.raises(Refusal, match="room for 200"):
        await kept.take_in(STORED)
    assert (kept.count, kept.lab.prediction) == (200, "One more")


async def test_when_the_disk_takes_nothing_a_trial_can_still_be_exported(world):
    kept = await opened(world)
    await world.store.read(lambda db: db.execute("PRAGMA max_page_count = 1"))
    with pytest.raises(Refusal, match="disk is full"):
        await kept.take_in(many(100))
    kept.lab.predict("Still here")
    with pytest.raises(Refusal, match="disk is full"):
        await kept.keep()
    assert trials.loads(await kept.export())[-1].prediction == "Still here"


async def test_two_pages_share_the_trials_and_only_the_remover_has_the_undo(world):
    one, other = await opened(world), await opened(world)
    await one.keep()
    await other.keep()
    first = one.items[0].id
    one.remove(first)
    assert (len(one.items), len(other.items), names(one)) == (2, 1, ["Trial 2"]) and other.any_removed
    one.restore(first)
    assert names(other) == ["Trial 1", "Trial 2"] and not other.any_removed


async def test_the_settings_choose_the_units_and_how_a_table_is_written(world):
    page = await world.page(shown=["cart-lab", "cart-trials", "settings"])
    await page.enter("settings", "chosen", "metres", 1)
    await page.enter("settings", "chosen", "semicolons", 2)
    assert re.findall(r'data-value="(\w+)"', page.html("settings")) == ["metres", "semicolons"]
    assert "Metres, kilograms and joules" in page.text("settings")
    await page.press("cart-lab", "keep")
    await page.press("cart-trials", "download_csv")
    assert ";0,5;true;-0,5;2;" in page.files[-1][1].decode()


async def test_imported_trials_keep_their_order_though_the_clock_has_not_ticked(world, monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1_800_000_000.0)
    first, labels = json.loads(STORED)["trials"][0], [f"Try {number}" for number in range(20)]
    await (await opened(world)).take_in(file_of([first | {"id": it, "label": it, "prediction": it} for it in labels]))
    await world.restart()
    assert names(await opened(world)) == labels
