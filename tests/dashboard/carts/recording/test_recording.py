import csv
import io
import json

import pytest

from dashboard.analysis.report.state import Report
from dashboard.carts.explosion import ExplosionLab
from dashboard.carts.recording.state import OpenRecording
from dashboard.carts.trials.state import KeptTrials
from dashboard.cli.main import main
from dashboard.storage import own_guests, people
from learning.carts import trials
from learning.classroom import work
from model.errors import Refusal
from tests.dashboard.driver import Refused
from tests.track import Experiment, text

MOUNTS = ("cart-recording", "cart-trials", "cart-real", "cart-explosion", "cart-report")
LIGHT = Experiment(masses=(0.025, 0.05))
TYPED = ("0.5", "0.5", "1", "0", "0.46", "0.46")


async def measuring(world, content=None):
    page = await world.page(shown=MOUNTS)
    recording = page.session.state(OpenRecording)
    await recording.open("<b>run</b>.csv", content or LIGHT.file(facing=True))
    await page.settled()
    return page, recording


async def weigh(page, *masses):
    for place, mass in enumerate(masses):
        await page.enter("cart-recording", "weigh", mass, place)


async def test_a_recording_is_judged_once_weighed_and_outlasts_a_restart_and_a_wrong_file(world):
    page, recording = await measuring(world)
    assert "Type both masses" in page.text("cart-recording") and "faces the other way" in page.text("cart-recording")
    assert "<b>run" not in page.html("cart-recording")
    await weigh(page, "25 g", "heavy")
    assert '"heavy" is not a number' in page.text("cart-recording") and recording.judged is None
    await weigh(page, "25 g", "0,05")
    assert "Momentum was conserved." in page.text("cart-recording")
    await page.enter("cart-recording", "type_end", "2.1", 3)
    await page.until(lambda: recording.analysis.reading.intervals.after.end == 2.1)
    with pytest.raises(Refusal, match="no table"):
        await recording.open("notes.txt", b"We pushed the cart.")
    judged = recording.judged
    await world.restart()
    page = await world.page(shown=MOUNTS)
    await page.shows("cart-recording", "Momentum was conserved.")
    assert page.session.state(OpenRecording).judged == judged and len(page.session.locker.recordings) == 1


async def test_a_closed_recording_stays_closed_unless_that_is_undone(world):
    page, _ = await measuring(world)
    await weigh(page, "25 g", "50 g")
    await page.press("cart-recording", "close")
    again = await world.page(shown=MOUNTS)
    await again.settled()
    assert all("Drop a recording" in it.text("cart-recording") for it in (page, again))
    await page.accept()
    assert "Momentum was conserved." in page.text("cart-recording")


async def test_unclear_columns_are_asked_about_with_a_preview(world):
    page, _ = await measuring(world, text([["Foo", "Bar", "Baz"]], LIGHT.readings()))
    assert "which columns" in page.text("cart-recording") and "Foo Bar Baz 0 " in page.text("cart-recording")
    for place, answer in enumerate(("1", "2", "3", "m")):
        await page.enter("cart-recording", "say", answer, place)
    assert "The carts collide at 1.50 s." in page.text("cart-recording")


async def test_real_and_exploding_trials_go_into_the_table_its_files_the_report_and_a_hand_in(world):
    page, recording = await measuring(world)
    await weigh(page, "0.025", "0.05")
    for mount in ("cart-recording", "cart-recording"):
        await page.press(mount, "keep")
    assert page.notice["text"].startswith("That is in your trials already")
    await page.enter("cart-explosion", "is_open", "true")
    await page.press("cart-explosion", "keep")
    kept = page.session.state(KeptTrials)
    real, explosion = found = kept.readable()
    assert trials.loads(await kept.export()) == found

    await page.press("cart-trials", "download_csv")
    rows = list(csv.DictReader(io.StringIO(page.files[0][1].decode("utf-8-sig"))))
    assert [(row["kind"], row["momentum_kept"].lower()) for row in rows] == [("real", "true"), ("explosion", "")]
    assert float(rows[0]["velocity_a_before_m_per_s"]) == pytest.approx(0.6, abs=0.01)
    assert (rows[0]["mass_b_uncertainty_kg"], rows[1]["restitution"]) == ("0.0005", "")

    await page.press("cart-report", "open_form")
    _, report = await page.session.state(Report).file()
    assert recording.judged.check.momentum.reason in report and "A is lighter" in report and " ± " in report
    assert [work.of_trial(it).outcome for it in (real, explosion)] == ["kept", "exploded"]

    kept.put_in_lab(kept.items[0].id)
    await page.settled()
    assert recording.judged.check.momentum.reason in page.text("cart-real")


async def test_a_new_file_takes_the_last_one_s_masses_only_when_asked(world):
    page, recording = await measuring(world)
    await weigh(page, "25 g", "50 g")
    for name in ("second.csv", "third.csv"):
        await recording.open(name, LIGHT.file())
    await page.settled()
    assert recording.judged is None and "Type both masses" in page.text("cart-recording")
    with pytest.raises(Refusal, match="Type both masses first"):
        await recording.result()
    await page.press("cart-recording", "weigh_as_last")
    assert "Momentum was conserved." in page.text("cart-recording")


async def test_a_real_trial_keeps_its_prediction_and_its_warning(world):
    page, _ = await measuring(world)
    kept = page.session.state(KeptTrials)
    kept.lab.predict("A bounces back")
    await weigh(page, "250", "500")
    await page.press("cart-recording", "keep")
    (trial,) = trials.loads(await kept.export())
    assert (trial.prediction, kept.lab.prediction, work.of_trial(trial).outcome) == ("A bounces back", "", "unsure")
    assert all(it in page.text("cart-trials") for it in ("Real: cannot tell", "very heavy", "A bounces back"))
    await page.press("cart-trials", "download_csv")
    (row,) = csv.DictReader(io.StringIO(page.files[0][1].decode("utf-8-sig")))
    assert row["momentum_kept"] == "" and "very heavy" in row["warnings"]


async def test_what_is_kept_is_what_the_boxes_say_now(world):
    page, recording = await measuring(world)
    await weigh(page, "25 g", "50 g")
    with pytest.raises(Refusal):
        recording.type_end(3, "soon")
    with pytest.raises(Refusal, match="red box"):
        await recording.result()
    await recording.find_again()
    recording.move([1.6, 1.8, 1.9, 2.1])
    with pytest.raises(Refusal, match="not between the two intervals"):
        await recording.result()
    await page.shows("cart-recording", "Put the intervals back")
    assert "conserved" not in page.text("cart-recording") and recording.analysis.oriented.is_reversed


async def test_an_explosion_is_worked_out_and_is_not_kept_with_a_refused_mass(world):
    page = await world.page(shown=MOUNTS)
    explosion, kept = page.session.state(ExplosionLab), page.session.state(KeptTrials)
    await page.enter("cart-explosion", "is_open", "true")
    await page.enter("cart-explosion", "shows_steps", "true")
    assert r"J = \sqrt{2 \times 0.75 \times 6} = {3" in page.html("cart-explosion")
    explosion.type_in("mass_a", "250")
    with pytest.raises(Refused, match="red box"):
        await page.press("cart-explosion", "keep")
    assert kept.count == 0 and "250 is too high" in page.text("cart-explosion")
    explosion.type_in("mass_a", "250 g")
    await page.press("cart-explosion", "keep")
    assert kept.readable()[0].carts.mass_a == 0.25


async def test_typed_uncertainties_decide_the_verdict_only_while_they_show(world):
    page = await world.page(shown=MOUNTS)
    for place, value in enumerate(TYPED):
        await page.enter("cart-real", "type_in", value, place)
    await page.enter("cart-real", "with_errors", "true")
    await page.enter("cart-real", "type_in", "± 1 cm/s", 6)
    await page.press("cart-real", "check")
    assert "Momentum was not conserved." in page.text("cart-real")
    await page.enter("cart-real", "with_errors", "false")
    await page.press("cart-real", "check")
    assert "Up to 10% counts" in page.text("cart-real")


def test_the_command_keeps_the_file_s_order_and_the_first_cart_s_direction(tmp_path, capsys):
    (file := tmp_path / "run.csv").write_bytes(Experiment(before=(0, 0.6), masses=(0.5, 0.25)).file(facing=True))
    main(["measure", str(file), "--masses", "0.5", "250 g", "--json"])
    found = json.loads(capsys.readouterr().out)
    assert [*found["before"], *found["after"]] == pytest.approx([0, 0.6, 0.36, -0.12], abs=0.012)
    assert (found["kind"], found["reversed"], found["momentum_kept"]) == ("collision", True, True)
    assert (found["time"], found["restitution"]) == pytest.approx((1.5, 0.8), abs=0.01)
    main(["measure", str(file), "--masses", "0.5", "0.25"])
    assert capsys.readouterr().out.startswith("Momentum was conserved.")
    for wrong, why in (
        (["0.5", "0"], "too low"),
        (["1", "1", "--run", "2"], "no run 2"),
        (["1", "1", "--columns", "2", "9"], "3  Position 2"),
    ):
        with pytest.raises(SystemExit, match="2"):
            main(["measure", str(file), "--masses", *wrong])
        assert " ".join(why.split()) in " ".join(capsys.readouterr().err.split())


@pytest.mark.parametrize("is_guest_later", [True, False])
async def test_a_recording_keeps_its_own_masses_when_two_peoples_work_is_joined(world, is_guest_later):
    key = "a" * 48
    both = [people.OWNER, await world.store.write(own_guests.seat, key)]
    earlier, later = both if is_guest_later else both[::-1]
    for person, name, masses in ((earlier, "heavy.csv", (1.5, 0.3)), (later, "light.csv", (0.025, 0.05))):
        recording = (await world.session(person)).state(OpenRecording)
        await recording.open(name, Experiment(masses=masses).file())
        recording.weighed = dict(zip(("first", "second"), map(str, masses), strict=True))
        if person == earlier:
            await recording.say("facing", "reversed")
    await world.restart()
    await world.store.write(own_guests.give_work_to_owner, key)
    page = await world.page(shown=MOUNTS)
    recording = page.session.state(OpenRecording)
    await page.until(lambda: recording.analysis.speeds)
    await page.settled()
    assert (recording.title, recording.weighed["first"], recording.said) == ("light.csv", "0.025", {})
    assert len(page.session.locker.recordings) == 1 and "Momentum was conserved." in page.text("cart-recording")
