"""Which lesson a notebook is for, and which step of a notebook a board or an answer belongs to."""

import re
from typing import Literal, NamedTuple, Self, cast

Kind = Literal["library", "own", "set"]
_SPELT = re.compile(r"(?:(own|set)-)?([^:]+)(?::.*)?")


class LessonReference(NamedTuple):
    """`str` gives its form in a link or a drop-down.

    >>> str(LessonReference("set", "7")), LessonReference.parse("marble-delivery")
    ('set-7', LessonReference(kind='library', lesson_id='marble-delivery'))
    """

    kind: Kind
    """One that ships, one that this person wrote, or an assignment."""
    lesson_id: str
    """For one that ships, its name."""

    @classmethod
    def parse(cls, spelt: object) -> Self | None:
        """Whether the lesson exists is not looked at."""
        found = _SPELT.fullmatch(spelt) if isinstance(spelt, str) else None
        return cls(cast(Kind, found[1] or "library"), found[2]) if found else None

    def __str__(self) -> str:
        return self.lesson_id if self.kind == "library" else f"{self.kind}-{self.lesson_id}"


class StepReference(NamedTuple):
    notebook: str
    number: int = 0
    """From 0. A machine of one's own has only that."""

    def at(self, number: int) -> "StepReference":
        return self._replace(number=number)

    def __str__(self) -> str:
        return f"{self.notebook}:{self.number}"
