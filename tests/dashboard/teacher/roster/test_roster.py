"""The teacher looks after the pupils, whose open pages follow."""

import pytest

from dashboard.builder.workbench.state import Workbench
from dashboard.pupil.sign_in.membership import Membership
from dashboard.server import features
from dashboard.storage import classes, hand_in_list, hand_ins, roster
from dashboard.storage.locker import Lockers
from dashboard.teacher.classroom import Classroom
from dashboard.teacher.roster.class_list import ClassList
from dashboard.teacher.roster.state import Roster
from dashboard.teacher.roster.views import ClassListDialog, RosterView
from dashboard.ui.files import File
from tests.dashboard.driver import Refused
from tests.dashboard.pupils import give_name, give_pass, pupil_page, shown_pass, stranger
from tests.dashboard.storage.helpers import trial_of


async def managing(world):
    teacher = await world.page(features.TEACHER)
    await teacher.show("roster-dialog")
    await teacher.settled()
    return teacher, teacher.page.view(RosterView)


async def at_work(world, name):
    page = await pupil_page(world, name)
    page.pupil = page.session.state(Membership).pupil
    page.session.locker.put("saves", f"{name}'s tower", "{}", {})
    page.session.state(Workbench).prediction = f"{name}'s guess"
    work = trial_of(f"{name}'s finding")
    await world.school.write("hand-ins", hand_ins.hand_in, page.pupil.id, work)
    return page


def was_put_out(page):
    return page.until(lambda: {"cue": "start-again"} in page.cues)


async def names(world):
    return [pupil.name for pupil in await world.store.read(roster.pupils)]


async def test_a_list_is_shown_first_and_adds_only_who_is_new(world):
    await pupil_page(world, "ada")
    teacher, _ = await managing(world)
    await teacher.press("roster-dialog", "add_list")
    await teacher.enter("class-list", "paste", f"Year 7\nAda\nSam\n<b>Sam\nSam\n{'x' * 41}")
    assert "ada In the class already Sam <b>Sam Sam (2)" in teacher.text("class-list")
    assert "1 other line. Tick it if it is a pupil Year 7" in teacher.text("class-list")
    assert "at most 40" in teacher.text("class-list") and await names(world) == ["ada"]
    await teacher.press("class-list", "add")
    assert await names(world) == ["ada", "Sam", "<b>Sam", "Sam (2)"] and teacher.notice["text"] == "Added 3 pupils."

    await teacher.press("roster-dialog", "add_list")
    await teacher.enter("class-list", "paste", "Sam\nSam\nSam")
    assert teacher.session.state(ClassList).wanted() == ["Sam (3)"]


async def test_columns_can_be_chosen_and_a_wrong_file_is_explained(world):
    teacher, _ = await managing(world)
    await teacher.press("roster-dialog", "add_list")
    await teacher.enter("class-list", "paste", "Okri\tBen\t7B\nLee\tMia\t7B")
    await teacher.enter("class-list", "choose_column", "1", 0)
    await teacher.enter("class-list", "choose_column", "0", 1)
    assert teacher.session.state(ClassList).wanted() == ["Ben Okri", "Mia Lee"]
    await teacher.page.view(ClassListDialog).take_file([File("list.pdf", b"%PDF-1.7")])
    await teacher.settled()
    assert "neither text nor" in teacher.text("class-list") and "Okri" not in teacher.html("class-list")


async def previewing(world, text, id_column=None):
    teacher, _ = await managing(world)
    await teacher.press("roster-dialog", "add_list")
    await teacher.enter("class-list", "paste", text)
    if id_column is not None:
        await teacher.enter("class-list", "choose_column", str(id_column), 2)
    return teacher


async def ids_after(world, text, id_column=None):
    await (await previewing(world, text, id_column)).press("class-list", "add")
    return {pupil.name: pupil.school_id for pupil in await world.store.read(roster.pupils)}


async def test_a_line_that_was_left_out_can_be_ticked(world):
    teacher = await previewing(world, "Nimi\nAda")
    await teacher.enter("class-list", "tick", "true", 1)
    assert teacher.session.state(ClassList).wanted() == ["Nimi", "Ada"]


async def test_ids_are_stored_only_if_chosen_and_reach_those_who_are_in_the_class(world):
    listed = "Name,Adm No\nSam,007\nAda,0042\nSam,008"
    assert await ids_after(world, listed) == {"Sam": None, "Ada": None, "Sam (2)": None}
    assert await ids_after(world, listed, 1) == {"Sam": "007", "Ada": "0042", "Sam (2)": "008"}
    later = await ids_after(world, "Name,Adm No\nSam,009\nSam,008\nAda Quill,0042", 1)
    assert later == {"Sam": "007", "Ada": "0042", "Sam (2)": "008", "Sam (3)": "009"}
    assert await ids_after(world, "Cy,010", 1) == later | {"Cy": "010"}
    teacher, _ = await managing(world)
    assert teacher.session.state(Classroom).shown.school_id_heading == "Adm No"
    assert "Ada 0042" in teacher.text("roster-dialog")
    teacher.session.state(Classroom).set_hiding(True)
    await teacher.settled()
    assert "0042" not in teacher.text("roster-dialog")


async def test_ids_from_two_columns_are_never_mixed(world):
    await ids_after(world, "Name,ID\nAda,1\nBen,2", 1)
    other = "Name,Roll no\nAda,2"
    assert "1 pupil has an id from the column ID" in (await previewing(world, other, 1)).text("class-list")
    assert await ids_after(world, other, 1) == {"Ada": "2", "Ben": None}


@pytest.mark.parametrize(("school_id", "cause"), [("7B", "same id"), ("1.23457E+11", "rounded"), ("1" * 255, "254")])
async def test_an_id_that_would_give_marks_to_the_wrong_pupil_is_refused(world, school_id, cause):
    teacher = await previewing(world, f"Name,ID\nAda,7B\nBen,{school_id}", 1)
    with pytest.raises(Refused, match=r"Ben.* cannot be used"):
        await teacher.press("class-list", "add")
    assert cause in teacher.text("class-list") and await names(world) == []


async def test_a_file_can_be_read_again_in_another_encoding(world):
    teacher = await previewing(world, "")
    await teacher.page.view(ClassListDialog).take_file([File("7B.csv", "Inés Peña\rBen Okri".encode("mac-roman"))])
    await teacher.settled()
    await teacher.enter("class-list", "tick", "false", 1)
    assert "Inés Peña (Western European, Mac)" in teacher.text("class-list")
    await teacher.enter("class-list", "choose_encoding", "mac-roman")
    assert teacher.session.state(ClassList).wanted() == ["Inés Peña"]


async def test_deleting_a_pupil_leaves_nothing_of_theirs(world):
    gone, kept = await at_work(world, "Quillon"), await at_work(world, "Bea")
    asking = await stranger(world, "Quillon", "other tab")
    person = gone.session.locker.person.id
    teacher, view = await managing(world)
    assert b"Quillon's guess" in world.store.database.path.read_bytes() and "Quillon" in asking.text("join")
    view.delete(gone.pupil.id)
    await teacher.settled()
    assert "all their work and 1 hand-in " in teacher.text("deleting")
    await teacher.press("deleting", "confirm")
    await was_put_out(gone)
    await asking.settled()
    assert person not in teacher.session.shared(Lockers).open_now
    assert "Quillon" not in asking.text("join") + gone.text("join") + teacher.html("roster-dialog")
    assert not (await stranger(world, "Quillon")).session.identified and not kept.session.state(Membership).ended
    await world.restart()
    stored = b"".join(file.read_bytes() for file in world.folder.iterdir())
    assert b"Quillon" not in stored and b"Bea's guess" in stored


async def test_a_merge_keeps_the_hand_ins_work_and_devices_of_both(world):
    sam, sammy = await at_work(world, "Sam"), await at_work(world, "Sammy")
    teacher, view = await managing(world)
    view.ask("merging", sam.pupil.id)
    await teacher.settled()
    with pytest.raises(Refused, match="Choose the other"):
        await teacher.press("roster-dialog", "merge")
    await teacher.enter("roster-dialog", "other_id", str(sammy.pupil.id))
    await teacher.press("roster-dialog", "merge")
    found = await world.store.read(hand_in_list.of_pupil, sam.pupil.id)
    assert [it.conclusion for it in found] == ["Sam's finding", "Sammy's finding"] and await names(world) == ["Sam"]
    for device, old in (("Sam", sam), ("Sammy", sammy)):
        await was_put_out(old)
        page = await stranger(world, device)
        assert [it.name for it in page.session.locker.saves] == ["Sam's tower", "Sammy's tower"]
        assert (page.session.state(Membership).pupil, shown_pass(page)) == (sam.pupil, sam.personal_pass)


async def test_a_new_name_and_a_new_pass_are_followed_live(world):
    page = await at_work(world, "Ada")
    await page.enter("join", "set_own_device", "true")
    teacher, _ = await managing(world)
    roster = teacher.session.state(Roster)
    assert roster.passes == {page.pupil.id: page.personal_pass}
    await roster.rename(page.pupil.id, "Ida")
    await page.until(lambda: "You are Ida" in page.text("join"))
    await roster.reset_pass(page.pupil.id)
    await was_put_out(page)
    again = await stranger(world, "Ada")
    await again.press("join", "carry_on")
    with pytest.raises(Refused, match="not the pass"):
        await give_pass(again, page.personal_pass)
    await give_pass(again, roster.passes[page.pupil.id])
    assert [it.name for it in again.session.locker.saves] == ["Ada's tower"]


@pytest.mark.parametrize("dialog", ["pupil-pass", "renaming", "merging"])
async def test_hide_names_covers_every_name_and_pass(world, dialog):
    page, _ = await at_work(world, "Quillon"), await at_work(world, "Xanthe")
    knocking = await stranger(world, "phone")
    await give_name(knocking, "Quillon", world.school.last_shown.code)
    await knocking.press("join", "ask_teacher")
    teacher, view = await managing(world)
    await teacher.press("roster-dialog", "print_cards")
    await teacher.press("roster-dialog", "add_list")
    await teacher.enter("class-list", "paste", "Yorick")
    view.ask(dialog, page.pupil.id)

    async def secrets_shown():
        await teacher.settled()
        shown = str(teacher.params)
        return [it for it in ("Quillon", "Xanthe", "Yorick", page.personal_pass) if it in shown]

    assert len(await secrets_shown()) == 4
    teacher.session.state(Classroom).set_hiding(True)
    assert await secrets_shown() == []
    view.ask(dialog, page.pupil.id)
    await teacher.press("roster-dialog", "print_cards")
    assert await secrets_shown() == [] and "Let in as Pupil 1" in teacher.text("entry-requests")


async def test_a_list_for_a_class_that_is_deleted_meanwhile_goes_into_no_other(world):
    doomed = await world.school.write("classes", classes.add_class, "7B")
    teacher, _ = await managing(world)
    await teacher.press("roster-dialog", "add_list")
    await teacher.enter("class-list", "paste", "Ada\nSam")
    drawn = teacher.tokens("class-list", "add")[0]
    await world.school.write("deletion", classes.delete_class, doomed.id)
    await teacher.settled()
    with pytest.raises(Refused):
        await teacher.send("class-list", token=drawn)
    assert await names(world) == [] and not teacher.session.state(ClassList).open
