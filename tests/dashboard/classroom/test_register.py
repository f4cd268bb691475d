import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashboard.classroom import classes, handins, names, register
from dashboard.classroom.limits import LONGEST_NAME, LONGEST_QUESTION, MOST_CLASSES, MOST_PUPILS
from model.errors import Refusal
from tests.dashboard.classroom.lesson import joined, trial_of

KEY = "k" * 24


def test_a_code_may_be_typed_in_small_or_wide_letters_with_spaces():
    assert all(names.is_code(typed, "BCD346") for typed in ("BCD346", " bcd 346 ", "bcd-346", "ＢＣＤ３４６"))
    assert not any(
        names.is_code(typed, "BCD346") for typed in ("", "BCD34", "BCD3466", "BCD347", "\ud800", "é" * 10**6)
    )


def test_a_wrong_code_adds_nobody(db):
    with pytest.raises(Refusal, match="not the class code"):
        register.join(db, "AAAAAA", "Sam", KEY)
    assert register.pupils(db) == []


def test_pupils_with_one_name_are_kept_apart(db):
    keys = [joined(db, name) for name in ("Sam", " sam ", "Sam (2)", "S\u200bam", "Zoë", "Zoe\u0308")]
    found = [register.member(db, key).name for key in keys]
    assert found == ["Sam", "sam (2)", "Sam (2) (2)", "S\u200bam (3)", "Zoë", "Zoë (2)"]


def test_joining_twice_with_one_key_adds_one_pupil(db):
    code = classes.current_class(db).code
    assert register.join(db, code, "Sam", KEY) == register.join(db, code, "Sam", KEY)
    assert len(register.pupils(db)) == 1


def test_a_new_name_cannot_take_a_classmates(db):
    joined(db, "Sam")
    key = joined(db, "Al")
    assert register.rename_pupil(db, register.member(db, key).id, "Sam").name == "Sam (2)"
    register.rename_pupil(db, register.member(db, key).id, "Alex")
    assert register.member(db, key).name == "Alex"


def test_joining_again_puts_no_other_name_on_hand_ins(db):
    key = joined(db, "Sam")
    handins.hand_in(db, key, trial_of())
    with pytest.raises(Refusal, match="cannot join"):
        register.join(db, classes.current_class(db).code, "Al", key)
    assert register.member(db, key).name == "Sam"


BLANKS = "\u3164\uffa0\u115f\u1160\u2800\u034f\u17b4\u180b\ufe0f\U000e0100\U000e0041\u00ad\u2060\u3000\U0001d159"


@given(st.text(BLANKS + "\u0301 ", min_size=1, max_size=6))
def test_a_name_that_shows_nothing_is_refused(typed):
    with pytest.raises(Refusal, match="Type a name"):
        names.checked_name(typed)


@pytest.mark.parametrize("blank", BLANKS, ids=ascii)
def test_what_shows_nothing_makes_no_new_name(blank):
    with pytest.raises(Refusal, match="Type a name"):
        names.checked_name(blank)
    assert names.same_name("Sam", f"Sam{blank}")


@pytest.mark.parametrize("name", ["민준", "李", "प्रिया", "نور", "❤️", "7", "?", "⠎⠁⠍"])
def test_a_name_in_any_script_is_taken(name):
    assert names.checked_name(name) == name


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "\u202e", "x" * (LONGEST_NAME + 1), "a\0b", "\ud800"])
def test_a_bad_name_is_refused(db, name):
    with pytest.raises(Refusal) as refusal:
        joined(db, name)
    assert refusal.value.field == "name"


@given(st.lists(st.text("aAｂb 2()", min_size=1, max_size=5).filter(str.strip), max_size=12))
def test_no_two_names_in_a_class_look_alike(typed):
    taken = []
    for name in typed:
        free = names.free_name(names.checked_name(name), taken)
        assert not any(names.same_name(free, other) for other in taken)
        taken.append(free)


def test_only_the_class_being_taught_is_open(db):
    first, key = classes.current_class(db), joined(db, "Sam")
    second = classes.add_class(db, "7B")
    assert second.code != first.code and register.pupil_with(db, key) is None
    with pytest.raises(Refusal, match="not the class code"):
        register.join(db, first.code, "Late", KEY)
    with pytest.raises(Refusal, match="cannot join"):
        register.join(db, second.code, "Sam", key)
    classes.teach(db, first.id)
    assert register.member(db, key).name == "Sam"


def test_a_new_code_keeps_the_members_in(db):
    old, key = classes.current_class(db), joined(db, "Sam")
    classes.renew_code(db, old.id)
    assert classes.current_class(db).code != old.code and register.pupil_with(db, key)


def test_deleting_the_last_class_leaves_a_new_one(db):
    old = classes.current_class(db)
    joined(db, "Sam")
    classes.delete_class(db, old.id)
    assert classes.current_class(db).id != old.id and register.pupils(db) == []
    with pytest.raises(Refusal, match="deleted"):
        classes.set_question(db, old.id, "Why?")


def test_deleting_the_class_being_taught_opens_no_earlier_one(db):
    first, key = classes.current_class(db), joined(db, "Sam")
    second, third = classes.add_class(db, "7B"), classes.add_class(db, "7C")
    classes.delete_class(db, second.id)
    assert classes.current_class(db) == third
    classes.delete_class(db, third.id)
    assert [found.name for found in classes.every_class(db)] == ["My class (2)", "My class"]
    assert register.pupil_with(db, key) is None
    with pytest.raises(Refusal, match="not the class code"):
        register.join(db, first.code, "Late", KEY)


def test_keys_are_not_stored(database, db):
    assert joined(db, "Sam").encode() not in database.path.read_bytes()


def test_limits_are_refused_in_words(database):
    with database.transaction(writing=True) as db:
        for number in range(MOST_PUPILS):
            joined(db, f"P{number}")
        with pytest.raises(Refusal, match="class is full"):
            joined(db, "One more")
        with pytest.raises(Refusal, match=f"at most {LONGEST_QUESTION}"):
            classes.set_question(db, 1, "?" * (LONGEST_QUESTION + 1))
        with pytest.raises(Refusal, match="already"):
            classes.add_class(db, "my CLASS")
        for number in range(MOST_CLASSES - 1):
            classes.add_class(db, f"C{number}")
        with pytest.raises(Refusal, match="Delete an old one"):
            classes.add_class(db, "One more")
