"""The name and the colour that a part is given. Neither changes a run, so they are kept apart from its fields."""

import re
import unicodedata
from typing import Annotated

import pydantic

from model.errors import quote
from model.fields import Choice, Declared, Text, declare
from model.formats.schema import Shape
from model.formats.wrong_values import one_of_rule
from model.language.messages import Message, translated
from model.language.reader import Phrase, Reader, isolated
from translations import part_context

LONGEST_NAME = 40
COLOURS = {
    "red": Message("Red"),
    "orange": Message("Orange"),
    "yellow": Message("Yellow"),
    "green": Message("Green"),
    "blue": Message("Blue"),
    "purple": Message("Purple"),
    "pink": Message("Pink"),
}
_REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069]")


def _tidied(name: str | None) -> str:
    """Without what could turn the rest of a sentence round. One that cannot be seen is no name."""
    words = " ".join(_REORDERING.sub("", name or "").split())
    return words if any(unicodedata.category(it)[0] in "LNPS" for it in words) else ""


class _OptionalName(Text):
    __slots__ = ()

    def takes(self) -> Shape:
        return Annotated[super().takes() | None, pydantic.AfterValidator(_tidied)]


class _OptionalChoice(Choice):
    __slots__ = ()

    @property
    def rule(self) -> str:
        return one_of_rule([*map(quote, filter(None, self.objects)), quote(None)])

    def takes(self) -> Shape:
        return Annotated[super().takes(), pydantic.BeforeValidator(lambda word: "" if word is None else word)]


class Appearance(Declared):
    """Each is empty unless it was given, which a file spells null."""

    noun = Message("Part")
    label: str = declare(
        _OptionalName, longest=LONGEST_NAME, label=Message("Name"), doc=Message("What this part is called.")
    )
    colour: str = declare(
        _OptionalChoice,
        shown={"": Message("Usual colour"), **COLOURS},
        label=Message("Colour"),
        doc=Message("It changes only how the part looks."),
    )


class GivenName(Phrase, kind="name"):
    """It is translated only while it is the name that a starter gives to the part of that id."""

    __slots__ = ()

    @staticmethod
    def write(reader: Reader, name: str, part_id: str, number: int, usual: str) -> str:
        """`usual` is for a reader who may not see it."""
        if reader.only_part_names is not None and (part_id, name) not in reader.only_part_names:
            return reader.say(usual)
        said = isolated(translated(reader, name, part_context(part_id)))
        return f"{said} ({number})" if number and name[-1].isdigit() else f"{said} {number}" if number else said
