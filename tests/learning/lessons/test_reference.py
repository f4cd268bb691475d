import pytest
from hypothesis import given
from hypothesis import strategies as st

from learning.lessons import library
from learning.lessons.reference import LessonReference

REFERENCES = st.one_of(
    st.builds(LessonReference, st.just("library"), st.sampled_from(library.NAMES)),
    st.builds(LessonReference, st.sampled_from(["own", "set"]), st.text("0123456789abcdef", min_size=1)),
)


@given(REFERENCES, st.integers(0, 99))
def test_a_reference_comes_back_from_a_link_whatever_step_that_names(reference, number):
    assert LessonReference.parse(str(reference)) == LessonReference.parse(f"{reference}:{number}") == reference


@pytest.mark.parametrize("spelt", [None, "", 7, ["set-1"], ":1"])
def test_what_names_no_lesson_is_no_reference(spelt):
    assert LessonReference.parse(spelt) is None
