"""The list of hand-ins, and what is done with them."""

import asyncio
from dataclasses import replace

import pytest

import presets
from dashboard.analysis.compare.state import Comparison
from dashboard.builder.workbench.state import Workbench
from dashboard.carts.state import CartLab
from dashboard.storage import hand_in_list, marks, roster
from dashboard.teacher import following
from dashboard.teacher.hand_ins.filters import COLUMNS, PAGE
from dashboard.teacher.hand_ins.views import HandIns
from dashboard.teacher.marking.state import Marking
from tests.dashboard.driver import Refused
from tests.dashboard.storage.helpers import run_of, trial_of, works_of
from tests.dashboard.teacher.helpers import ask, column, exported, send, set_filter, teacher_page, work_cell

ANGLES = {"Cyrus": 15, "Amara": 30, "Bettina": 17}


async def send_class(world):
    for name, angle in ANGLES.items():
        design = presets.load("marble-delivery").with_values({"ramp-3.angle": angle, "name": f"{name}'s machine"})
        words = {"label": f"{name}'s try", "prediction": f"{name} says {angle}", "conclusion": "Amara was right"}
        await send(world, name, run_of(design=design, **words))


def lent(page):
    return [trace.label for trace in page.session.state(Comparison).lent]


async def test_sorting_filtering_ticking_exporting_and_comparing(world):
    page = await teacher_page(world)
    assert "Nothing yet" in page.text("hand-ins")
    await send_class(world)
    await page.settled()
    assert column(page, "Pupil") == ["Bettina", "Amara", "Cyrus"]
    assert "3 hand-ins from 3 of 3 pupils · 2 reached the goal · 2 pupils changed one thing" in page.text("hand-ins")
    for title in reversed(COLUMNS):
        await work_cell(page, title, None)
    assert column(page, "Pupil") == ["Amara", "Bettina", "Cyrus"]
    await set_filter(page, "outcome", "goal")
    assert column(page, "What changed") == ["One change Ramp 3 angle, 15° → 17°", "No change"]
    await set_filter(page, "marking", "marked")
    assert "No hand-in fits" in page.text("hand-ins")
    await set_filter(page, "marking", "nonsense")
    await set_filter(page, "outcome", "every")

    for row in (2, 0):
        await work_cell(page, "Tick", row, "true")
    await page.press("hand-ins", "export")
    assert [row["pupil"] for row in exported(page, "hand-ins.csv")] == ["Cyrus", "Amara"]
    await page.enter("hand-ins", "detail", "items")
    await page.press("hand-ins", "export")
    assert [row["pupil"] for row in exported(page)] == ["Cyrus", "Amara"]
    await page.press("hand-ins", "compare")
    assert lent(page) == ["Cyrus: Cyrus's try", "Amara: Amara's try"]
    assert page.session.state(Workbench).design.name == "Hand-in 1"

    again = await teacher_page(world, **page.greeting_again)
    assert (lent(again), column(again, "Pupil")[0]) == (lent(page), "Amara")
    await world.school.write("deletion", roster.delete_pupil, 2)
    await page.settled()
    assert lent(page) == ["Cyrus: Cyrus's try"] and column(page, "Pupil") == ["Bettina", "Cyrus"]
    page.session.state(Workbench).open(presets.load("hill-climb"))  # Their trails do not belong on another machine.
    await page.enter("class", "hide_names", "true")
    await page.settled()
    assert lent(page) == []


async def test_hide_names_holds_at_once_for_every_page_and_after_a_restart(world):
    await ask(world, "Is Bettina right?")
    await send_class(world)
    await world.school.write("marks", marks.write, 3, None, "comment", "Good, Bettina")
    page, shown = await teacher_page(world), await teacher_page(world)
    await shown.show("comparison", "assign", "assignment-list", "assignment-controls", "class-answers")
    await shown.enter("assign", "question", "Is Cyrus right?")
    await shown.enter("hand-ins", "tick_all", "true")
    await shown.press("hand-ins", "compare")
    await work_cell(shown, "View", 0)
    await shown.press("viewing", "offer_move")
    await shown.press("viewing", "delete")
    await shown.page.view(HandIns).import_files([("Cyrus.json", b"{}")])
    await shown.settled()
    assert all(name in str(shown.params) for name in ANGLES)

    await page.enter("class", "hide_names", "true")
    assert not any("Cyrus" in label for label in lent(shown))
    await shown.settled()
    assert lent(shown) == [f"Pupil {n}: Hand-in {n}" for n in (3, 2, 1)]
    assert "Good, [name]" in shown.html("viewing") and len(shown.tokens("viewing", "write")) == 1
    await shown.enter("hand-ins", "detail", "items")
    for mount in ("hand-ins", "gradebook"):
        await shown.press(mount, "export")
        tables = [exported(shown, f"{it}.csv") for it in ("runs", "hand-ins", "marks", "answers")]
        assert "Pupil 1" in str(tables) and not any(name in str(tables) for name in ANGLES)
    for layout in (0, 1):
        await shown.press("hand-ins", "lay_out", layout)
        await shown.settled()
        assert [name for name in ANGLES if name in str(shown.params)] == []

    await world.restart()
    assert column(await teacher_page(world), "Pupil") == ["Pupil 3", "Pupil 2", "Pupil 1"]


async def test_names_that_a_released_page_hid_stay_hidden_until_they_are_shown(world):
    await send(world, "Sam", trial_of())
    page = await teacher_page(world, remembers={"hide_names": True})
    assert column(page, "Pupil") == ["Pupil 1"]
    await page.enter("class", "hide_names", "false")
    assert column(await teacher_page(world, remembers={"hide_names": True}), "Pupil") == ["Sam"]


async def test_a_damaged_hand_in_costs_only_itself_and_can_be_deleted(world):
    bad, good = [await send(world, "Unlucky", run_of(seconds=1, prediction=said)) for said in ("One", "Two")]
    for spoil in ("hand_in_items SET record = '{', picture = '{\"trail\": [NaN]}'", "hand_ins SET received_at = ''"):
        await world.store.write(lambda db, spoil=spoil: db.execute(f"UPDATE {spoil} WHERE id = 1").close())
    page = await teacher_page(world)
    await page.enter("hand-ins", "detail", "items")
    await page.enter("hand-ins", "tick_all", "true")
    for action in ("export", "compare"):
        await page.press("hand-ins", action)
        assert page.notice["text"].startswith(f"Hand-in {bad} from Unlucky cannot be read, so it is left out.")
    assert len(exported(page)) == len(lent(page)) == 1
    await work_cell(page, "View", 1)
    assert "cannot be read" in page.text("viewing") and not page.tokens("viewing", "open_in_lab")
    await page.press("viewing", "delete")
    await page.press("deleting", "confirm")
    assert [found.id for found in await world.school.read(hand_in_list.of_class, 1)] == [good]


async def test_a_trial_opens_in_the_cart_lab(world):
    await send(world, "Sam", trial_of(mass_b=3))
    page = await teacher_page(world)
    await work_cell(page, "View", 0)
    await page.press("viewing", "open_in_lab")
    assert page.session.state(CartLab).carts.mass_b == 3


async def test_files_go_to_chosen_pupils_and_a_wrong_one_stays_with_its_reason(world):
    await ask(world, "Why?")
    await send(world, "Al", trial_of())
    page = await teacher_page(world)
    texts = [*(it.record for it in works_of(run_of({"gravity": 400}, seconds=1), trial_of())), "Hi"]
    await page.page.view(HandIns).import_files([(f"{n}.json", text.encode("utf-16")) for n, text in enumerate(texts)])
    await page.settled()
    with pytest.raises(Refused, match=r"Imported 0 hand-ins\. 3 files did not go in"):
        await page.press("importing", "import_all")
    assert "Choose whose" in page.text("importing")
    await page.enter("importing", "new_pupil", "Zoë")
    await page.press("importing", "add_pupil")
    for place in (1, 2):
        await page.enter("importing", "assign", "1", place)
    with pytest.raises(
        Refused, match=r"Imported 1 hand-in\. Runs or trials that were here already: 1\. 1 file did not go in"
    ):
        await page.press("importing", "import_all")
    assert "2.json" in page.text("importing") and "wrong kind of file" in page.text("importing")
    await page.settled()
    assert (column(page, "Pupil")[0], column(page, "Work")[0]) == ("Zoë", "1. Why? 1 run")


async def test_a_long_list_is_paged_and_a_rush_reads_only_what_changed(world, monkeypatch):
    trial = trial_of()
    for number in range(PAGE + 2):
        await send(world, f"P{number % 5}", replace(trial, conclusion=f"{number:02}"))
    page = await teacher_page(world)
    await page.press("hand-ins", "turn_to", 1)
    assert column(page, "Conclusion") == ["01", "00"]
    await set_filter(page, "pupil", "1")
    assert len(column(page, "Pupil")) == 10

    asked, real = [], hand_in_list.of_pupils
    monkeypatch.setattr(following, "GATHER_SECONDS", 0.05)
    monkeypatch.setattr(hand_in_list, "of_pupils", lambda db, ids: asked.append(ids) or real(db, ids))
    await world.store.write(marks.write, 1, None, "mark", "7")
    for _ in range(30):
        world.school.announce("hand-ins")
        await asyncio.sleep(0)
    await page.settled()
    assert asked == [[1]] and column(page, "Mark")[-1] == "7"


async def test_a_comparison_lasts_while_its_own_designs_are_opened_and_ends_with_any_other(world):
    page = await teacher_page(world)
    await send_class(world)
    await page.settled()
    for row in (2, 1):
        await work_cell(page, "Tick", row, "true")
    await page.press("hand-ins", "compare")
    for receipt, (name, angle) in enumerate(ANGLES.items(), 1):
        await page.session.state(Marking).view(receipt)
        await page.settled()
        await page.press("viewing", "open_in_lab")
        assert page.session.state(Workbench).design.find("ramp-3").angle == angle
        assert lent(page) == ([] if name == "Bettina" else ["Cyrus: Cyrus's try", "Amara: Amara's try"])
