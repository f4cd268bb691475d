import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashboard.storage import assignments, classes, roster
from learning.classroom import names
from learning.classroom.limits import LONGEST_NAME, MOST_ASSIGNMENTS, MOST_CLASSES, MOST_PUPILS
from model.errors import Refusal


def joined(db, name):
    return roster.add_pupil(db, classes.every_class(db)[-1].id, name)


def test_a_code_may_be_typed_in_small_or_wide_letters_with_spaces():
    assert all(names.is_code(typed, "BCD346") for typed in ("BCD346", " bcd 346 ", "bcd-346", "ＢＣＤ３４６"))
    assert not any(
        names.is_code(typed, "BCD346") for typed in ("", "BCD34", "BCD3466", "BCD347", "\ud800", "é" * 10**6)
    )


def test_pupils_with_one_name_are_kept_apart(db):
    found = [joined(db, name).name for name in ("Sam", " sam ", "Sam (2)", "S\u200bam", "Zoë", "Zoe\u0308")]
    assert found == ["Sam", "sam (2)", "Sam (2) (2)", "S\u200bam (3)", "Zoë", "Zoë (2)"]


def test_a_new_name_cannot_take_a_classmates(db):
    joined(db, "Sam")
    pupil = joined(db, "Al")
    assert roster.rename_pupil(db, pupil.id, "Sam").name == "Sam (2)"
    roster.rename_pupil(db, pupil.id, "Alex")
    assert roster.find_pupil(db, pupil.id).name == "Alex"


@pytest.mark.parametrize(
    ("typed", "expected"),
    [("zoe", True), ("oneill ZOË", True), ("O\u2019Neill", True), ("Zo", False), ("Zoë Smith", False), ("-", False)],
)
def test_part_of_a_name_may_mean_its_pupil(typed, expected):
    assert names.could_be(typed, "Zoë O'Neill-Okri") is expected


@pytest.mark.parametrize(("typed", "expected"), [("alex", True), ("Ander Q", True), ("Soren", True), ("Lexa", False)])
def test_a_short_form_of_a_name_may_mean_its_pupil(typed, expected):
    assert names.could_be(typed, "Alexander Søren Quill") is expected


@pytest.mark.parametrize(("ids", "kept"), [(["01", "02"], "01"), (["", "02"], "02"), (["01", ""], "01")])
def test_a_merge_keeps_an_id(db, ids, kept):
    first, second = roster.add_list(db, 1, ["Sam", "Sammy"], ids, "ID")
    roster.merge_pupils(db, first.id, second.id)
    assert [pupil.school_id for pupil in roster.pupils(db)] == [kept]


@given(st.lists(st.sampled_from(["Sam", "sam", "Sam (2)", "Ada Quill", "Quill, Ada"]), max_size=6), st.booleans())
def test_a_list_that_is_read_again_finds_each_of_its_pupils(listed, with_ids):
    present = []
    for number, name in enumerate(listed):
        free = names.free_name(name, [pupil.name for pupil in present])
        present.append(roster.Pupil(number, 1, number, free, str(number) if with_ids else None))
    assert roster.matched(present, listed, [pupil.school_id or "" for pupil in present]) == present


def test_only_two_pupils_of_one_class_are_merged(db):
    first = joined(db, "Sam")
    classes.add_class(db, "7B")
    for other in (first, joined(db, "Sam")):
        with pytest.raises(Refusal, match="two different pupils of one class"):
            roster.merge_pupils(db, first.id, other.id)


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


def test_deleting_the_last_class_leaves_a_new_one(db):
    (old,) = classes.every_class(db)
    joined(db, "Sam")
    classes.delete_class(db, old.id)
    (new,) = classes.every_class(db)
    assert new.id != old.id and roster.pupils(db) == []
    with pytest.raises(Refusal, match="deleted"):
        roster.add_pupil(db, old.id, "Late")


def test_deleting_a_class_leaves_the_others_open_and_its_code_opens_none(db):
    (first,) = classes.every_class(db)
    second, third = classes.add_class(db, "7B"), classes.add_class(db, "7C")
    classes.delete_class(db, third.id)
    assert [classes.with_code(db, it.code) for it in (first, second)] == classes.every_class(db) == [first, second]
    with pytest.raises(Refusal, match="not the class code"):
        classes.with_code(db, third.code)


def test_limits_are_refused_in_words(database):
    with database.transaction(writing=True) as db:
        for number in range(MOST_PUPILS):
            joined(db, f"P{number}")
        with pytest.raises(Refusal, match="class is full"):
            joined(db, "One more")
        for number in range(MOST_ASSIGNMENTS):
            assignments.assign(db, 1, str(number), str(number), 1)
        with pytest.raises(Refusal, match=f"{MOST_ASSIGNMENTS} assignments"):
            assignments.assign(db, 1, "One more", "", 1)
        with pytest.raises(Refusal, match="already"):
            classes.add_class(db, "my CLASS")
        for number in range(MOST_CLASSES - 1):
            classes.add_class(db, f"C{number}")
        with pytest.raises(Refusal, match="Delete an old one"):
            classes.add_class(db, "One more")
