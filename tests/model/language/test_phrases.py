import copy
import json
import pickle
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from jinja2 import DictLoader

from model.errors import Refusal
from model.language import amounts
from model.language.messages import Message, Plural, all_of, joined
from model.language.reader import ENGLISH, Reader, facts_of, from_facts
from model.language.templates import environment
from model.typed_numbers import read_amount, read_answer
from model.units import IN_SI, METRES, PIXELS

GERMAN, SPANISH = Reader.of("de", METRES), Reader.of("es", METRES)
readers = st.builds(
    Reader, st.sampled_from(["en", "de", "es"]), st.sampled_from(".,"), st.sampled_from([METRES, PIXELS])
)
units = st.sampled_from([*IN_SI, "s", "°", ""])
values = st.decimals(-(10**6), 10**6, places=3).map(float)


def test_a_message_is_english_and_pixels_until_it_is_said():
    refusal = Refusal("{typed} is too large a number.", typed=amounts.fixed(-550.04, 1, "px"))
    assert json.dumps(str(refusal), ensure_ascii=False) == '"−550.0 px is too large a number."'
    assert GERMAN.say(str(refusal)) == "Die Zahl −5,500 m ist zu groß."
    assert SPANISH.say(all_of(["A", "B", Plural("{count} ball", "{count} balls", count=2)])) == "A, B y 2 bolas"


def test_a_missing_translation_shows_the_english_with_the_readers_numbers():
    assert (
        GERMAN.say(Message("No catalogue has {length}.", length=amounts.exact(50, "px"))) == "No catalogue has 0,5 m."
    )


@given(st.text(), readers)
def test_a_users_text_is_never_rewritten(text, reader):
    for own in (text, "Close", "1,500 px {typed} {0.__class__}"):
        assert reader.say(own) == own
        assert reader.say(Message("<{typed}>", typed=own)) == f"<{own}>"


@given(values, units, readers)
def test_an_amount_loses_no_digit_and_can_be_typed_back(value, unit, reader):
    amount = amounts.fixed(value, 3, unit)
    shown = Decimal(reader.say(amount.number).replace(",", ".").replace("−", "-"))
    assert shown.scaleb(reader.units.places(unit)) == Decimal(str(value))
    assert read_amount(reader.spelt(value, unit), unit, reader) == value
    if "·" not in reader.say(amount):  # No box takes a momentum in pixels.
        assert read_amount(reader.say(amount), unit, reader) == value


@given(values, units, st.text(), readers)
def test_a_phrase_comes_back_from_the_database_and_from_a_copy(value, unit, name, reader):
    phrase = joined([Message("Close"), all_of([name, amounts.significant(value, unit)]), amounts.titled(name, unit)])
    stored = from_facts(json.loads(json.dumps(facts_of(phrase))))
    for again in (stored, copy.deepcopy(phrase), pickle.loads(pickle.dumps(phrase))):
        assert (again, reader.say(again)) == (phrase, reader.say(phrase))


@pytest.mark.parametrize(
    ("typed", "unit", "reader", "value"),
    [
        ("3.71 N/kg", "m/s²", ENGLISH, 3.71),
        ("3.71 m/s^2", "m/s²", ENGLISH, 3.71),
        ("8 seconds", "s", ENGLISH, 8),
        ("8 Sekunden", "s", GERMAN, 8),
        ("8 segundos", "Sekunden", SPANISH, 8),
        ("1,125 metros", "cm", SPANISH, 112.5),
        ("3 bounces", "bounces", GERMAN, 3),
    ],
)
def test_an_answer_takes_any_unit_of_its_kind(typed, unit, reader, value):
    assert read_answer(typed, unit, reader) == value


@pytest.mark.parametrize(("typed", "reader"), [("1,500", ENGLISH), ("1.500", GERMAN)])
def test_what_could_be_thousands_is_asked_about(typed, reader):
    with pytest.raises(Refusal, match="could mean 1500 or"):
        read_amount(typed, "s", reader)


def test_a_percent_sign_is_spaced_as_each_language_has_it():
    assert [it.say(amounts.exact(57.5, "%")) for it in (ENGLISH, GERMAN, SPANISH)] == ["57.5%", "57,5 %", "57,5 %"]


def test_in_a_template_only_a_slots_own_element_is_markup():
    source = '{{ _("{typed} is too large a number.", typed=name) }} {{ _("a<{first}{second}", first="<i>" | safe, second=name) }} {{ [said] | join }} {{ said | tojson }}'  # noqa: E501
    with GERMAN.reading():
        html = environment(DictLoader({"": source})).get_template("").render(name="<b>", said=Message("Language"))
    assert html == 'Die Zahl &lt;b&gt; ist zu groß. a&lt;<i>&lt;b&gt; Sprache "Sprache"'
