"""Which step of which lesson a design or an answer belongs to."""

import re
from dataclasses import dataclass, replace
from typing import Literal, Self, cast

import presets

Kind = Literal["library", "own", "set"]
_STORED = re.compile(r"(?:(own|set)-)?([^:]+)(?::([0-9]{1,4}))?")


@dataclass(frozen=True)
class StepReference:
    """A lesson as a whole is referred to by its first step. `str` gives the form that is stored.

    >>> str(StepReference("set", "7").at(2)), str(StepReference("library", "marble-delivery"))
    ('set-7:2', 'marble-delivery')
    """

    kind: Kind
    """One that ships, one that this person wrote, or one that is set for their class."""
    lesson_id: str
    """For one that ships, its name."""
    number: int = 0

    @classmethod
    def parse(cls, stored: object) -> Self | None:
        """None for anything that names no step. Whether the lesson exists is not looked at."""
        found = _STORED.fullmatch(stored) if isinstance(stored, str) else None
        return cls(cast(Kind, found[1] or "library"), found[2], int(found[3] or 0)) if found else None

    def __str__(self) -> str:
        return self.starter or f"{self.lesson_key}:{self.number}"

    @property
    def lesson_key(self) -> str:
        """The stored form of its lesson."""
        return self.lesson_id if self.kind == "library" else f"{self.kind}-{self.lesson_id}"

    @property
    def starter(self) -> str | None:
        """Its name, if it is a starter's one step. Traces and hand-ins record that as their `experiment`."""
        return self.lesson_id if self.kind == "library" and self.lesson_id in presets.NAMES else None

    def at(self, number: int) -> Self:
        return replace(self, number=number)


def stored_form(reference: StepReference | None) -> str | None:
    return str(reference) if reference else None
