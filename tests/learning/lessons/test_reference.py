import pytest
from hypothesis import given
from hypothesis import strategies as st

import presets
from learning.lessons import library
from learning.lessons.reference import StepReference

NUMBERS = st.integers(0, 99)
REFERENCES = st.one_of(
    st.builds(StepReference, st.just("library"), st.sampled_from(presets.NAMES)),
    st.builds(StepReference, st.just("library"), st.sampled_from(sorted({*library.NAMES} - {*presets.NAMES})), NUMBERS),
    st.builds(StepReference, st.sampled_from(["own", "set"]), st.text("0123456789abcdef", min_size=1), NUMBERS),
)


@given(REFERENCES)
def test_a_reference_comes_back_from_its_stored_form(reference):
    assert StepReference.parse(str(reference)) == reference
    assert StepReference.parse(reference.lesson_key) == reference.at(0)


@pytest.mark.parametrize("stored", [None, "", 7, ["set-1"], "set-1:", "set-1:x", "set-1:-1", "set-1:" + "9" * 5000])
def test_what_names_no_step_is_no_reference(stored):
    assert StepReference.parse(stored) is None
