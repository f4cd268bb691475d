import json
import math
import re
from operator import itemgetter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from learning.carts import derivation, lab, links, schematic, wording
from learning.carts.numbers import read_typed
from model.carts import Carts, Explosion
from model.language.reader import Reader
from tests.model.test_carts import carts


@pytest.mark.parametrize(
    ("ua", "ub", "why"),
    [
        (0, 0, "both are stopped"),
        (2, 2, "same velocity"),
        (-2, -2, "same velocity"),
        (0, 1, "A is stopped"),
        (-1, 0, "B is stopped"),
        (1, 2, "A cannot catch it"),
        (-2, -1, "B cannot catch it"),
        (-1, 1, "away from each other"),
    ],
)
def test_carts_that_never_meet_are_told_why(ua, ub, why):
    assert re.fullmatch(f"The carts never meet: .*{why}.*", wording.headline(carts(1, 1, ua, ub, 0).collision()))


def test_each_case_does_what_its_name_says():
    swap, heavy, stick, standstill = (case.collision() for case in lab.CASES.values())
    assert wording.headline(swap) == "The carts swap velocities and lose no kinetic energy."
    assert heavy.after.b.velocity > heavy.before.a.velocity > heavy.after.a.velocity > 0
    assert wording.headline(stick) == "The carts stick together and move right."
    assert wording.headline(standstill) == "The carts stick together and stop."


def test_slow_is_not_stopped_and_stopped_is_not_slow():
    assert wording.motion(carts(0.1, 0.3, 3, -1, 0).collision().after.a, "A") == "A is stopped"
    assert wording.motion(carts(1, 1, 1, -1.000000002, 0).collision().after.a, "A") == "A moves left at 1×10⁻⁹ m/s"
    slowest = lab.lab_view(carts(0.1, 10, 5e-324, 0, 0))["scenes"]["after"]["b"]
    assert slowest.way == 1 and "×10⁻" in slowest.speed


def test_nearly_elastic_is_not_called_elastic():
    assert "under 1%" in wording.headline(carts(1, 1, 1, 0, 0.9999999999).collision())


def test_bars_share_a_scale_that_includes_zero():
    # Momenta run from −1 (A after) to +6 (B after).
    momentum = lab.lab_view(carts(1, 4, 5, 0, 0.5))["momentum"]
    assert momentum["zero"] == 1 / 7
    assert [bar["end"] for bar in momentum["after"].values()] == [0, 1, 6 / 7]
    assert momentum["before"]["total"] == momentum["after"]["total"]


def test_the_curve_runs_from_sticking_to_elastic_through_the_current_point():
    curve, point = lab.curve(carts(1, 4, 5, 0, 0.5)), lab.point(carts(1, 4, 5, 0, 0.5))
    numbers = itemgetter("restitution", "a", "b", "lost")
    assert [numbers(it) for it in (curve[0], point, curve[-1])] == [(0, 1, 1, 10), (0.5, -1, 1.5, 7.5), (1, -3, 2, 0)]
    assert point in curve


def test_arrows_point_the_way_and_are_as_long_as_the_speed():
    def length(cart):
        tail, tip = re.match(r"M(\S+) .*?L(\S+) ", cart.arrow).groups()
        return float(tip) - float(tail)

    before = carts(1, 1, 10, -5, 0).before
    assert [length(cart) for cart in schematic.scene(before, schematic.full_scale(before)).values()] == [210, -105]
    stuck = lab.lab_view(carts(1, 1, 10, -5, 0))["scenes"]["after"]
    assert length(stuck["a"]) == pytest.approx(210 / 4, abs=0.2) and not stuck["b"].arrow


any_carts = st.builds(
    carts, st.floats(0.1, 10), st.floats(0.1, 10), st.floats(-10, 10), st.floats(-10, 10), st.floats(0, 1)
)


@given(any_carts)
def test_any_view_is_finite_and_has_no_negative_zero(inputs):
    worked = derivation.worked(inputs.collision())
    assert worked.keys() == derivation.STEPS.keys()
    everything = [lab.lab_view(inputs), worked, lab.point(inputs), lab.curve(inputs), lab.typed_inputs(inputs)]
    texts = re.findall(r'"(?:[^"\\]|\\.)*"', json.dumps(everything, allow_nan=False, ensure_ascii=False, default=vars))
    assert not re.search(r"(?<![{e])[−-]0(\.0*)?(?![\d.])", " ".join(texts))


@given(any_carts)
def test_a_covered_view_is_the_same_whatever_the_outcome(inputs):
    other = inputs.replace(mass_a=10, mass_b=0.1, restitution=1)
    assert lab.lab_view(inputs, covered=True) == lab.lab_view(other, covered=True)


@given(any_carts)
def test_a_link_gives_back_its_very_values(inputs):
    assert read_typed(Carts, links.read(links.fragment(inputs))) == inputs


def on_a_calculator(tex):
    for pattern, replacement in (
        (r"\\dfrac\{(.*?)\}\{(.*?)\}", r"(\1)/(\2)"),
        (r"\\sqrt\{(.*?)\}", r"(\1)^0.5"),
        (r"\\tfrac12", "0.5"),
        (r"\\times", "*"),
        (r"\)\(", ")*("),
        (r"\^", "**"),
    ):
        tex = re.sub(pattern, replacement, tex)
    return eval(tex)


@pytest.mark.parametrize("inputs", [Carts(), carts(0.675, 3, -1.25, -4, 0.83), carts(1, 4, 1.00123456, 1, 0)])
def test_every_worked_line_adds_up_by_hand(inputs):
    lines = [line for step in derivation.worked(inputs.collision()).values() for line in step if "meet" not in line]
    assert len(lines) == 9
    assert_add_up(lines)


@pytest.mark.parametrize("inputs", [Explosion(), Explosion(mass_a=0.675, mass_b=2.2, velocity=-1.25, energy=7)])
def test_an_explosion_s_worked_lines_add_up_too(inputs):
    worked = derivation.worked_explosion(inputs)
    lines = [line for name in derivation.EXPLOSION_STEPS for line in worked[name]]
    assert len(lines) == 6
    assert_add_up(lines)


def test_the_derivation_has_german_words_and_commas_and_still_adds_up():
    worked = Reader.of("de").throughout(derivation.worked(carts(0.675, 3, -1.25, -4, 0.83).collision()))
    assert worked["meet"].pop() == r"\text{Sie treffen sich.}"
    assert worked["push"][0].startswith(r"p_\text{vorher} = 0{,}675 \times (-1{,}25)")
    lines = [line for step in worked.values() for line in step]
    assert not re.search(r"\.|@|lost|after", " ".join(lines))
    assert_add_up(line.replace("{,}", ".") for line in lines)


def assert_add_up(lines):
    for line in lines:
        _, _, working, relation, result = re.split(r" (=|\\approx) ", line)
        answer = on_a_calculator(re.match(r"\{(.*?)\\ ", result)[1].replace("{", "(").replace("}", ")"))
        assert math.isclose(on_a_calculator(working), answer, rel_tol=1e-9 if relation == "=" else 2e-3), line
