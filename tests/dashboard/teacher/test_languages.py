"""One class whose teacher and pupils read different languages."""

import pytest

from dashboard.pupil.sign_in.membership import Membership
from dashboard.server import features
from dashboard.storage import passes
from dashboard.teacher.hidden_names import masking
from dashboard.teacher.roster.state import Roster
from model.language.messages import Message
from model.language.reader import Reader
from tests.dashboard.driver import Refused
from tests.dashboard.pupils import give_name, give_pass, keys_of, stranger


def is_in(language, personal_pass):
    return set(personal_pass.split()[:2]) <= set(passes.words_in(language))


async def german_teacher(world):
    teacher = await world.page(features.TEACHER, page_language="de", decimal_mark=",")
    await teacher.show("class", "roster-dialog")
    await teacher.settled()
    return teacher


async def test_a_pass_is_in_the_language_of_the_page_that_made_it_and_works_in_any(world, monkeypatch):
    code, teacher = world.school.last_shown.code, await german_teacher(world)
    pupil = await world.page(features.PUPIL, None, remembers=keys_of("tablet"), page_language="es")
    await give_name(pupil, "Ana", code)
    await teacher.press("roster-dialog", "add_list")
    await teacher.enter("class-list", "paste", "Jonas")
    await teacher.press("class-list", "add")
    roster = teacher.session.state(Roster)
    await roster.refresh()
    made = dict(zip(("Ana", "Jonas"), roster.passes.values(), strict=True))
    assert is_in("es", made["Ana"]) and is_in("de", made["Jonas"]) and f"Tu pase {made['Ana']}" in pupil.text("join")
    await roster.reset_pass(ana := pupil.session.state(Membership).pupil.id)
    made["Ana"] = roster.passes[ana]
    assert is_in("de", made["Ana"])

    monkeypatch.setattr(passes, "words_in", lambda _: ["changed"])
    for name, own in made.items():
        page = await stranger(world, name)
        await give_name(page, name, code)
        await give_pass(page, own)
        assert page.session.state(Membership).pupil.name == name


async def test_the_first_class_has_a_name_in_each_language_until_it_is_renamed(world):
    teacher = await german_teacher(world)
    await teacher.press("class", "rename_class")  # with its box untouched
    assert "Einstellungen für Meine Klasse" in teacher.text("class") and world.school.last_shown.name == "My class"
    await teacher.enter("class", "new_name", "meine klasse")
    with pytest.raises(Refused, match="schon eine Klasse"):
        await teacher.press("class", "add_class")
    await teacher.enter("class", "type_name", "7b")
    await teacher.press("class", "rename_class")
    assert "Meine Klasse" not in teacher.text("class")


def test_names_are_hidden_in_a_sentence_as_it_is_said():
    masked, spanish = masking(["Ana", "Los Rayos"]), Reader("es")
    assert spanish.say(masked("Ana y los carritos")) == "[nombre] y los carritos"
    assert spanish.say(masked(Message("Are you {pupil}?", pupil="Ana"))) == "¿Eres [nombre]?"
    assert spanish.say(masked(Message("Your pass"))) == "Tu pase"
