"""One lesson, read and answered in several languages and units."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import presets
from learning.lessons import judging, lessonfile, library, progress, questions
from learning.lessons.checking import problems_of
from learning.lessons.lesson import Question, step_on
from learning.lessons.progress import Record
from learning.lessons.prose import prose
from learning.lessons.texts import for_editing, lesson_text, with_texts
from model.designs.design import Design
from model.errors import Refusal
from model.language.reader import ENGLISH, Reader, facts_of, from_facts
from model.units import METRES, PIXELS

IN_METRES, GERMAN, SPANISH = Reader(units=METRES), Reader("de", ",", METRES), Reader("es", ",", PIXELS)
READERS = ENGLISH, IN_METRES, GERMAN, SPANISH
PLANET = library.load("mystery-planet")


def asking(unit, answer=None):
    return step_on(Design(), questions=(Question("?", "after", "number", unit=unit, answer=answer),))


@pytest.mark.parametrize(
    "text",
    ["1,500 px", "between 100 and 200 px", "{2} {x} {3 apples} {}", r"$\frac{1 m}{2 s}$", "{1,500 px}", "Nothing"],
)
def test_a_teachers_words_are_never_rewritten(text):
    assert all(reader.say(lesson_text(text)) == text for reader in READERS)


def test_a_marked_amount_is_in_the_readers_units_and_is_stored_as_written():
    written = "For $5, drop {50 cm} in {0.90 s} at {12,5°}, for $6."
    assert GERMAN.say(text := lesson_text(written)) == "For $5, drop 0,5 m in 0,90 s at 12,5°, for $6."
    assert text == written and from_facts(facts_of(text)).facts == text.facts
    for reader, shown in ((ENGLISH, "50 px"), (IN_METRES, "0.5 m")):
        with reader.reading():
            assert shown in prose(written)


@pytest.mark.parametrize("digits", ["1,500", "1.500"])
def test_a_mark_that_is_thousands_in_some_language_is_named_to_its_writer(digits):
    text = f"Roll {{{digits} px}}."
    assert f"could mean 1500 or {digits}0." in next(problems_of(step_on(Design(), text=text)))
    assert GERMAN.say(lesson_text(text)) == text
    assert ENGLISH.say(lesson_text(f"{{1500 px}} {{{digits}0 px}} {{0,125 m}}")) == "1500 px 1.5 px 12.5 px"


@pytest.mark.parametrize("length", range(50, 62))
def test_a_questions_title_is_never_cut_within_a_mark(length):
    question = questions.typed_question(f"{'a' * (length - 4)} far {{50 cm}} or further along the ramp?")
    assert "{" not in GERMAN.say(lesson_text(questions.lesson_of(question, None).title))


@pytest.mark.parametrize(
    ("unit", "answer", "typed", "reader"),
    [
        ("m/s²", 3.71, "3.71 N/kg", IN_METRES),
        ("m/s²", 3.71, "3.71 m/s^2", ENGLISH),
        ("m/s^2", 3.71, "371", ENGLISH),
        ("s", 8, "8 seconds", IN_METRES),
        ("s", 8, "8 Sekunden", GERMAN),
        ("m", 1.125, "1,125", GERMAN),
        ("m", 1.125, "112,5", SPANISH),
        ("px", 150, "1.5", IN_METRES),
        ("cm", 150, "150", IN_METRES),
        ("g", 250, "250", ENGLISH),
        ("tiles", 9, "9 tiles", GERMAN),
    ],
)
def test_an_answer_is_right_whoever_typed_it(unit, answer, typed, reader):
    step = asking(unit, answer)
    record = progress.loads(progress.dumps(Record(ran=True).answering(step, 0, typed, reader).checking(step, 0)))
    assert record.is_right(step, 0) and record.in_box(step, 0, reader) == typed


@given(st.integers(-(10**7), 10**7), st.sampled_from(["m", "px/s", "J", "kg", "s", "cm", ""]), st.permutations(READERS))
def test_a_box_holds_the_same_number_for_the_next_reader(thousandths, unit, readers):
    step, (first, second) = asking(unit), readers[:2]
    question, value = step.asked[0], thousandths / 1000
    record = Record(ran=True).answering(step, 0, first.spelt(question.for_reader(value, first)), first)
    assert question.number_in(record.answer(0)) == value == question.read(record.in_box(step, 0, second), second)


def test_an_unclear_answer_is_no_number_to_anyone():
    step = asking("m", 1.125)
    record = Record(ran=True).answering(step, 0, "1.125", GERMAN)
    assert step.asked[0].number_in(record.answer(0)) is None and record.in_box(step, 0, GERMAN) == "1.125"
    with pytest.raises(Refusal, match="could mean 1125 or 1,125"):
        record.checking(step, 0)


def test_an_answer_that_a_release_stored_is_in_the_questions_unit():
    step, record = PLANET.steps[1], progress.loads('{"answers": {"0": "3,7"}, "tries": {"0": ["3,7"]}, "ran": true}')
    assert record.is_right(step, 0) and record.in_box(step, 0, ENGLISH) == "370"
    assert [it.say(step.asked[0].shown("3,7")) for it in (ENGLISH, GERMAN)] == ["370 px/s²", "3,7 m/s²"]


def test_counted_balls_and_the_cart_lab_keep_their_units():
    assert IN_METRES.say(asking("balls").asked[0].amount(3)) == "3 balls"
    assert ENGLISH.say(library.load("crash-and-stick").steps[0].asked[0].shown_unit) == "m/s"


def test_only_a_copy_of_a_shipped_lesson_is_translated():
    file = lessonfile.dumps(PLANET)
    unmarked = file.replace("{4 m}", "4 m").replace("{0.90 s}", "0.90 s")  # as a release set it
    for stored in (file, unmarked):
        step = library.for_readers(lessonfile.loads(stored), "mystery-planet").steps[0]
        assert "400 px" in SPANISH.say(step.text) and GERMAN.say(step.asked[0].shown("Nothing")) == "Nichts"
    own = library.for_readers(lessonfile.loads(file), None).steps[0]
    assert GERMAN.say(own.asked[0].shown("Nothing")) == "Nothing" and "would take 0,90 s" in GERMAN.say(own.text)


@pytest.mark.parametrize("reader", [GERMAN, SPANISH], ids=lambda it: it.language)
def test_each_shipped_lesson_copies_into_a_valid_file_that_reads_the_same(reader):
    for name in library.NAMES:
        shipped = library.load(name)
        copy = with_texts(lessonfile.loads(lessonfile.dumps(for_editing(shipped, reader))))
        assert copy.title != shipped.title and copy.note.count("{") == shipped.note.count("{")
        assert reader.units != METRES or "px" not in lessonfile.dumps(copy)
        said = [lessonfile.dumps(with_texts(it, reader.say)) for it in (copy, shipped)]
        assert said[0] == said[1] and not any("," in topic for topic in copy.topics)
    assert all(reader.say(presets.title(it)) == reader.say(library.load(it).title) for it in presets.NAMES)


def test_rules_are_whole_sentences_in_the_readers_language():
    texts = judging.rule_texts(library.load("glide-in-space").steps[0])
    assert list(map(GERMAN.say, texts[:3])) == [
        "Fallbeschleunigung muss mindestens 1 m/s² sein.",
        "Erreiche das Ziel.",
        "Die Kugel darf nichts berühren.",
    ]
