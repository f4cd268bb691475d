import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.errors import Refusal
from model.language import amounts
from model.language.messages import joined
from model.language.reader import Reader
from model.typed_numbers import read_amount
from model.units import IN_SI, METRES, PIXELS

IN_METRES = Reader(units=METRES)
TYPED = [
    ("25 cm", "px", 25),
    ("0,25m", "px", 25),
    ("250 mm", "px", 25),
    ("25 px", "px", 25),
    ("250 g", "balls", 0.25),
    ("0.25 KG", "balls", 0.25),
    ("3.6 km/h", "px/s", 100),
    ("2 m s⁻¹", "px/s", 200),
    ("9.81 m/s²", "px/s²", 981),
    ("9.81 N/kg", "px/s²", 981),
    ("−1.5\u00a0m/s", "px/s", -150),
    ("1e-1 m", "px", 10),
    ("30°", "°", 30),
    ("40 N/m", "balls/s²", 40),
    ("2.5 N", "balls·px/s²", 250),
    ("250 balls·px/s²", "balls·px/s²", 250),
    ("5 N·m", "balls·px²/s²", 50_000),
    ("5Nm", "balls·px²/s²", 50_000),
    ("20 N cm", "balls·px²/s²", 2000),
    ("0.5 kg/s", "balls/s", 0.5),
    ("0.5 N s/m", "balls/s", 0.5),
    ("1.2 kg/m^3", "kg/m³", 1.2),
    ("1,2 g/l", "kg/m³", 1.2),
    ("50%", "", 0.5),
]


@pytest.mark.parametrize("units", [PIXELS, METRES])
@pytest.mark.parametrize(("text", "own", "value"), TYPED)
def test_a_value_with_a_unit_means_the_same_in_either_setting(units, text, own, value):
    assert read_amount(text, own, Reader(units=units)) == value


@pytest.mark.parametrize("text", ["25 kg", "25 inches", "cm", "", "2 5 cm", "nan m", "9" * 5000 + " m"])
def test_what_is_no_length_is_refused(text):
    with pytest.raises(Refusal):
        read_amount(text, "px", IN_METRES)


@given(st.decimals(-5000, 5000, places=4), st.sampled_from([*IN_SI, "°", "kg/m³"]))
def test_what_a_box_shows_reads_back_as_the_same_number(number, own):
    for reader in (IN_METRES, Reader("de", ",", METRES)):
        assert read_amount(reader.spelt(float(number), own), own, reader) == float(number)


@pytest.mark.parametrize("units", [PIXELS, METRES])
@pytest.mark.parametrize("own", [*IN_SI, "kg/m³"])
def test_an_amount_can_be_typed_as_it_is_shown(units, own):
    reader = Reader(units=units)
    assert read_amount(reader.say(amounts.exact(250, own)), own, reader) == 250


def test_the_scale_is_consistent():
    """½mv² and mgh come to the same joules, whichever units they are worked out in."""
    speed, gravity, height = (METRES.value(*it) for it in ((300, "px/s"), (981, "px/s²"), (120, "px")))
    assert (speed, gravity, height) == (3, 9.81, 1.2)
    assert METRES.value(300**2 / 2 + 981 * 120, "px²/s²") == pytest.approx(speed**2 / 2 + gravity * height)


@given(st.decimals(-5000, 5000, places=2), st.sampled_from(list(IN_SI)))
def test_an_amount_converts_exactly_and_users_text_beside_it_does_not(number, own):
    said = IN_METRES.say(joined(("7 px", amounts.exact(float(number), own)), ": "))
    value, unit = said.removeprefix("7 px: ").replace("−", "-").split()
    assert (float(value), unit) == (METRES.value(float(number), own), METRES.unit(own))


def test_a_tiny_amount_is_written_out():
    assert IN_METRES.say(amounts.exact(-1e-5, "px")) == "−0.0000001 m"
