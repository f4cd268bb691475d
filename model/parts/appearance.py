"""The name and the colour that a part is given. Neither changes a run, so they are kept apart from its fields."""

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


class _OptionalName(Text):
    __slots__ = ()

    def takes(self) -> Shape:
        return Annotated[super().takes() | None, pydantic.AfterValidator(lambda name: " ".join((name or "").split()))]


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
    """It is translated only while it is the name that a starter or shipped lesson gives to the part of that id."""

    __slots__ = ()
    is_its_first_fact = True

    @staticmethod
    def write(reader: Reader, name: str, part_id: str) -> str:
        return isolated(translated(reader, name, part_context(part_id)))
