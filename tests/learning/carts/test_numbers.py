from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from learning.carts.numbers import as_typed, deduced, digits, percent, read_typed, shown
from model.carts import Carts, Measurements
from model.errors import Refusal
from model.language.reader import Reader

GOOD = {"mass_a": "1", "mass_b": "4", "velocity_a": "5", "velocity_b": "0", "restitution": "0.5"}


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("0", "0"),
        ("1000", "+1000"),
        ("-0.001", "−0.001"),
        ("0.421875", "+0.421875"),
        ("2/3", "≈ +0.6667"),
        ("-1.0000001", "≈ −1.000"),
        ("9.9999999", "≈ +10.00"),
        ("-3e-7", "−3×10⁻⁷"),
        ("1/30000000", "≈ +3.333×10⁻⁸"),
        ("1e-400", "+1×10⁻⁴⁰⁰"),
        ("25e11", "+2.5×10¹²"),
    ],
)
def test_shown(value, text):
    assert shown(Fraction(value), signed=True) == text


@given(st.fractions() | st.decimals(allow_nan=False, allow_infinity=False, places=5).map(Fraction))
def test_a_number_is_exact_or_marked_and_good_to_four_digits(value):
    mantissa, power, rounded = digits(value)
    read_back = Fraction(mantissa) * Fraction(10) ** power
    assert rounded == (read_back != value)
    assert abs(read_back - value) <= abs(value) / 2000
    assert mantissa.startswith("-") == (value < 0)


def test_a_number_has_its_reader_s_decimal_mark():
    texts = shown(Fraction(-1, 30_000_000), "m/s"), shown(Fraction(2, 3), "J", in_words=True)
    assert list(map(Reader.of("de").say, texts)) == ["≈ −3,333×10⁻⁸ m/s", "etwa 0,6667 J"]


@given(st.decimals(-999, 999, places=6).map(Fraction), st.decimals("0.1", 999, places=3).map(Fraction))
def test_a_deduced_number_is_exact_or_marked_and_good_to_three_digits_of_the_largest(value, largest):
    text = deduced(value, largest)
    number = text.removeprefix("≈ ").replace("−", "-")
    assert text.startswith("≈") == (Fraction(number) != value)
    assert abs(Fraction(number) - value) <= max(largest, abs(value)) / 199
    assert len(number.replace(".", "").strip("-0")) <= 3 and (Fraction(number) or "-" not in number)


@pytest.mark.parametrize(
    ("share", "text"),
    [("0", "0%"), ("1e-9", "under 1%"), ("0.6", "60%"), ("2/3", "about 67%"), ("0.9999", "over 99%"), ("1", "100%")],
)
def test_percent_never_rounds_to_none_or_all(share, text):
    assert percent(Fraction(share)) == text


@pytest.mark.parametrize(
    "text", ["0.675", "0,675", " .675 ", "+6.75e-1", "0.675 kg", "0,675kg", "０.６７５", "0.67500000000000000000"]
)
def test_a_mass_as_people_type_it(text):
    assert read_typed(Carts, GOOD | {"mass_a": text}).mass_a == 0.675


@pytest.mark.parametrize(
    ("name", "texts", "value"),
    [
        ("mass_a", ["250 g", "250g", "250 G", "250\u00a0grams", "0.25 KG", "0,25 Kg.", "2.5e2 g", "250 g\u200b"], 0.25),
        ("velocity_b", [f"{dash}0.45" for dash in "-‐‑‒–—―−﹣－"], -0.45),
        ("velocity_b", ["– 0,45 m/s", "-45 cm/s", "−450mm/s", "-0.45 m s⁻¹", "-.45 M / S", "-1.62 km/h"], -0.45),
        ("velocity_b", ["-4.5e–1", "\u200e-0.45", "-0.45 m·s^-1", "-45 cm/sec"], -0.45),
        ("restitution", ["80%", "80 %"], 0.8),
    ],
)
def test_units_and_dashes_give_the_value_of_clean_input(name, texts, value):
    assert [getattr(read_typed(Carts, GOOD | {name: text}), name) for text in texts] == [value] * len(texts)


@given(st.integers(1, 99_999))
def test_grams_give_the_very_number_that_kilograms_do(grams):
    rest = dict.fromkeys(Measurements.fields(), "1")
    assert read_typed(Measurements, rest | {"mass_a": f"{grams} g"}).mass_a == float(f"{grams}e-3")


@given(st.floats(-10, 10))
def test_an_input_reads_back_from_its_box(velocity):
    assert read_typed(Carts, GOOD | {"velocity_b": as_typed(velocity)}).velocity_b == velocity


@pytest.mark.parametrize("name", GOOD)
@pytest.mark.parametrize(
    "text",
    [
        "",
        " ",
        "fast",
        "kg",
        "NaN",
        "inf",
        "true",
        "1/2",
        "0x1",
        "1_0",
        "1.2.3",
        "1e999",
        "11",
        "-11",
        "9" * 999,
        None,
        1,
    ],
)
def test_wrong_text_is_refused_with_the_field_and_its_range(name, text):
    with pytest.raises(Refusal, match=f"{Carts.fields()[name].label} must be a number from") as refused:
        read_typed(Carts, GOOD | {name: text})
    assert refused.value.field == name
    assert len(str(refused.value)) < 160


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("675", "too high.* grams, type 0.675"),
        ("0", "too low"),
        ("1,250", "1250 or 1.250"),
        ("5 g", "5 g is too low"),
        ("250 kg", r"too high\. [^.]*0\.1 to 10 kg\.$"),
        ("2 lb", '"lb" is not a unit'),
        ("2 m/s", '"m/s" is not a unit'),
        ("1,250 g", "1250 or 1.250"),
        ("1–2", "not a number"),
    ],
)
def test_a_refusal_names_its_cause(text, message):
    with pytest.raises(Refusal, match=message):
        read_typed(Carts, GOOD | {"mass_b": text})
