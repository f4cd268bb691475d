"""Each language's words for passes."""

import re
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashboard.storage import passes
from model.language.reader import Reader
from translations import languages

IN_ENGLISH = 216**2 * 900


@pytest.mark.parametrize("language", languages())
def test_a_language_has_words_of_its_own_for_any_keyboard_and_no_fewer_passes_than_english(language):
    words = Reader(language).say(passes.WORDS).split()
    assert words == passes.words_in(language) and all(re.fullmatch("[a-z]{2,9}", it) for it in words)
    assert language == "en" or len(set(words) & set(passes.WORDS.split())) < len(words) / 5
    assert len(set(map("".join, product(words, words)))) * 900 >= IN_ENGLISH  # Spaces need not be typed.
    *made, number = passes.new(language).split()
    assert len(made) == 2 and set(made) <= set(words) and 100 <= int(number) <= 999


def test_a_list_that_is_too_short_is_not_used(monkeypatch):
    monkeypatch.setattr(Reader, "say", lambda *_: "sol luna " * 200)
    assert passes.words_in.__wrapped__("es") == passes.WORDS.split()


@given(st.integers(0, IN_ENGLISH - 1), st.integers(0, IN_ENGLISH - 1), st.sampled_from(languages()))
def test_a_pass_is_taken_however_it_is_spaced_and_no_other_is(one, other, language):
    own, others = (passes.spelled(it, passes.words_in(language)) for it in (one, other))
    assert passes.is_pass(f" {own.title().replace(' ', '-')}.", own) and passes.is_pass(own.replace("a", "á"), own)
    assert passes.is_pass(others, own) == (one == other)
    assert not any(passes.is_pass(typed, own) for typed in ("", own[:-1], "\ud800", own * 10**4))


def test_passes_that_were_stored_as_numbers_keep_their_spelling():
    assert [passes.spelled(it) for it in (0, 123_456, -1)] == ["acorn acorn 100", "acorn parrot 256", "zebra zebra 999"]
