import math
import subprocess
import sys
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from learning.results.formulas import calculate, in_print, with_plain_numbers
from learning.results.units import number_in, quantity, spelt, tidied, unit_in, unit_of
from model.errors import Refusal
from model.language.reader import ENGLISH, Reader

AMOUNTS = {"T": (2, "s"), "m": (500, "g"), "h": (40, "cm"), "g": (10, "m/s²"), "v": (3, "m/s"), "F": (6, "N")}
AMOUNTS |= {"A": (30, "°"), "n": (10, "swings"), "T2": (5, "s²")}


def worked_out(formula):
    found = calculate(formula, {name: quantity(np.array([float(n)]), unit) for name, (n, unit) in AMOUNTS.items()})
    unit = tidied(unit_in(found))
    return float(np.ravel(number_in(found, unit))[0]), spelt(unit)


@pytest.mark.parametrize(
    ("formulas", "number", "unit"),
    [
        (("T^2", "T²", "=T**2", "T T", "T×T", "T2 - {1 s²}"), 4, "s²"),
        (("2 × h", "2h", "2 x h", "hx2", "h/0,5", "h ÷ .5", "h+h", "h : ½", "h + {0,4 m}"), 80, "cm"),
        (("m*g*h", "mgh", "m·g·h"), 2, "J"),
        (("½mv²", "1/2 m v^2", "0,5*m*v²"), 2.25, "J"),
        (("m g",), 5, "N"),
        (("m g / h",), 12.5, "N/m"),
        (("F h",), 240, "N·cm"),
        (("F / g",), 0.6, "kg"),
        (("h/T",), 20, "cm/s"),
        (("1/T", "T⁻¹", "T^-1", "T^(−1)"), 0.5, "1/s"),
        (("T/n",), 0.2, "s"),
        (("2π√(h/g)", "2*pi*sqrt(h/g)"), 2 * math.pi * 0.2, "s"),
        (("sin(A)", "sin(30)", "cos(2A)", "cos({90°} - A)", "2sin(A)^2", "2 sin(A)²", "h/{0.8 m}"), 0.5, ""),
        (("sen(A)", "2sen(A)²", "tg(45)/2", "raíz(0,25)", "wurzel(0,25)"), 0.5, ""),
        (("asin(0.5)", "arcsen(0,5)", "arcsin(0.5)", "arccos(0.5)/2", "arctg(1)/1.5"), 30, "°"),
        (("-2^2", "2^3^2 - 516", "8/2/2 - 6", "1-2-3", "-√4*2", "2^2(-1)", "-log(1e4)"), -4, ""),
    ],
)
def test_a_formula_as_a_pupil_types_it_carries_its_units(formulas, number, unit):
    assert [worked_out(it) for it in formulas] == [(pytest.approx(number), unit)] * len(formulas)


@pytest.mark.parametrize(
    ("formula", "why"),
    [
        ("T + h", "s and cm cannot be added"),
        ("h - 20", "in braces, as in {5 cm}"),
        ("20 + h", "a plain number and an amount in cm"),
        ("sen(T)", "sen cannot be taken"),
        ("90 - A", "in braces"),
        ("2^T", "plain number"),
        ("h^n", "same power"),
        ("sin(T)", "amount in s"),
        ("sin A", "brackets after sin"),
        ("t^2", 'Nothing is called "t"'),
        ("h2", 'Nothing is called "h2"'),
        ("h 2", "sign is missing"),
        ("1½", "not complete"),
        ("1,500 h", "could mean"),
        ("(T", "pair up"),
        ("T*", "not complete"),
        ("", "Type a formula"),
        ("1/0", "no number"),
        ("9^9^9", "too large"),
        ("1/9^9^9^9", "too large"),
        ("T^99", "too large"),
        ("(T^9)^9", "too large"),
        ("{1 m^9^9^9}", "not a unit"),
        ("T+" * 60 + "T", "up to 120"),
        ("__import__('os')", "Nothing is called"),
        ("T.units", "cannot have"),
    ],
)
def test_a_formula_that_does_not_work_says_why(formula, why):
    with pytest.raises(Refusal) as refused:
        worked_out(formula)
    assert why in str(refused.value)


@given(st.lists(st.sampled_from([*"Tmhnx90+-*/^()²√{},.°e ", "sin(", "sqrt(", "exp(", "1e308", "⁻¹"]), max_size=12))
def test_anything_typed_gives_an_amount_or_a_reason(pieces):
    with suppress(Refusal):
        assert isinstance(worked_out("".join(pieces))[0], float)
    assert all(abs(it) <= 12 for it in unit_of("".join(pieces)).values())


@pytest.mark.parametrize(("own", "wanted", "why"), [("", "m", "as a plain number"), ("m", "", "into a plain number")])
def test_a_plain_number_has_a_sentence_of_its_own(own, wanted, why):
    with pytest.raises(Refusal, match=why):
        number_in(quantity(1.0, own), wanted)


def test_an_amount_is_printed_without_its_braces_and_never_reads_as_a_product():
    typed = "L - {0.5 m}", "cos({90°} - A)", "2*{2 m}/t^2", "{3 s}^2"
    assert list(map(in_print, typed)) == ["L - 0.5 m", "cos(90° - A)", "2×(2 m)/t²", "(3 s)²"]


def test_the_deepest_formula_that_fits_is_worked_out():
    assert worked_out("(" * 59 + "T" + ")" * 59) == worked_out("-" * 118 + "T") == (2, "s")
    assert worked_out("√" * 119 + "1") == (1, "")


def test_a_decimal_comma_is_stored_so_that_everyone_reads_it_alike():
    assert worked_out(with_plain_numbers("1,125 T", Reader("de", ","))) == (2.25, "s")
    for typed, reader in (("1,125 T", ENGLISH), ("1.125 T", Reader("de", ","))):
        with pytest.raises(Refusal, match="could mean"):
            with_plain_numbers(typed, reader)


def test_the_library_of_lessons_loads_without_pint():
    code = "import sys; from learning.lessons import library as l; l.practicals(); print('pint' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_a_unit_that_does_not_fit_is_named_in_pixels_only_beside_pixels():
    for wanted, said in (("", "in m/s², which"), ("kg", "in m/s², which"), ("px", "in px/s², which")):
        with pytest.raises(Refusal, match=said):
            number_in(quantity(981.0, "px/s²"), wanted)
