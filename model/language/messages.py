"""Whole sentences with named slots. `make translations` gathers each `Message`, `Plural` and `Refusal`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, Self

from model.language.reader import Phrase, Reader
from translations import SOURCE_LANGUAGE, catalogue, key

SLOT = re.compile(r"\{([a-z][a-z_]*)\}")
Slots = Mapping[str, object]
_CAPITAL_NOUNS = {"de", "lb"}
"""The languages in which every noun has a capital."""


def translated(reader: Reader, english: str, context: str = "") -> str:
    return catalogue(reader.language).forms.get(key(english, context), (english,))[0]


def translated_for(reader: Reader, one: str, several: str, count: int) -> str:
    known = catalogue(reader.language)
    return known.forms[one][known.form_for(count)] if one in known.forms else one if count == 1 else several


def slot_text(reader: Reader, value: object) -> str:
    return reader.digits(f"{value:.12g}") if isinstance(value, float) else reader.say(str(value))


def filled(reader: Reader, text: str, slots: Slots) -> str:
    return SLOT.sub(lambda it: slot_text(reader, slots.get(it[1], it[0])), text) if slots else text


class Message(Phrase, kind="message"):
    """A slot takes another phrase, a number, or a user's own text. `context` tells two meanings of one word apart.

    >>> Reader("de", ",").say(Message("{typed} is too large a number.", typed=2.5))
    'Die Zahl 2,5 ist zu groß.'
    """

    __slots__ = ()

    def __new__(cls, english: str, /, *, context: str = "", **slots: object) -> Self:
        return cls.of(english, context, slots)

    @staticmethod
    def write(reader: Reader, english: str, context: str, slots: Slots) -> str:
        return filled(reader, translated(reader, english, context), slots)

    def format(self, **slots: object) -> Self:  # type: ignore[override]
        """For one that is declared in one place and filled in another."""
        return self.of(*self.facts[:2], self.facts[2] | slots)


class Plural(Phrase, kind="plural"):
    """A message whose words depend on the whole number `count`, which is also a slot."""

    __slots__ = ()

    def __new__(cls, one: str, several: str, /, *, count: int = 1, **slots: object) -> Self:
        return cls.of(one, several, {"count": int(count), **slots})

    @staticmethod
    def write(reader: Reader, one: str, several: str, slots: Mapping[str, int]) -> str:
        return filled(reader, translated_for(reader, one, several, slots["count"]), slots)

    def format(self, **slots: object) -> Self:  # type: ignore[override]
        return self.of(*self.facts[:2], self.facts[2] | slots)


class _Joined(Phrase, kind="joined"):
    __slots__ = ()

    @staticmethod
    def write(reader: Reader, parts: Sequence[str], separator: str) -> str:
        return separator.join(map(reader.say, parts))


class _Listed(Phrase, kind="listed"):
    __slots__ = ()

    @staticmethod
    def write(reader: Reader, names: Sequence[str], style: Literal["standard", "or"]) -> str:
        from babel.lists import format_list

        locale = "en_GB" if reader.language == SOURCE_LANGUAGE else reader.language  # no comma before "and"
        return format_list([reader.say(it) for it in names], style, locale)


class _Capitalised(Phrase, kind="capitalised"):
    __slots__ = ()

    @staticmethod
    def write(reader: Reader, text: str) -> str:
        said = reader.say(text)
        return said[:1].upper() + said[1:]


class _Uncapitalised(Phrase, kind="uncapitalised"):
    __slots__ = ()

    @staticmethod
    def write(reader: Reader, text: str) -> str:
        said = reader.say(text)
        return said if len(said) < 2 or reader.language in _CAPITAL_NOUNS else said[0].lower() + said[1:]


def joined(parts: Iterable[str], separator: str = " ") -> str:
    """Whole sentences one after another, or things that only punctuation parts. Empty ones are left out."""
    kept = tuple(filter(None, parts))
    return kept[0] if len(kept) == 1 else _Joined.of(kept, separator)


def all_of(names: Iterable[str]) -> str:
    """ "A, B and C"."""
    return _Listed.of(tuple(names), "standard")


def one_of(names: Iterable[str]) -> str:
    """ "A, B or C"."""
    return _Listed.of(tuple(names), "or")


def capitalised(text: str) -> str:
    return _Capitalised.of(text)


def uncapitalised(label: str) -> str:
    """A label, such as "Launch speed", as it stands within a sentence. A single letter is a symbol, and stays."""
    return _Uncapitalised.of(label)
