"""Undo and redo."""

import secrets
from dataclasses import dataclass, field, replace

from model.design import Design

MOST_UNDO_STEPS = 200


@dataclass(frozen=True)
class Draft:
    """A design on the workbench."""

    design: Design
    starter: str | None = None
    """The starter that it began as."""
    lineage: str = field(default_factory=lambda: secrets.token_hex(8))
    """The same through edits and new for each design that is opened, so that opening one saves over no other."""


@dataclass(frozen=True)
class History:
    present: Draft
    past: tuple[Draft, ...] = ()
    future: tuple[Draft, ...] = ()

    def then(self, draft: Draft) -> "History":
        return self if draft == self.present else History(draft, (*self.past, self.present)[-MOST_UNDO_STEPS:])

    def amended(self, draft: Draft) -> "History":
        return replace(self, present=draft, future=())

    def undone(self) -> "History":
        return History(self.past[-1], self.past[:-1], (self.present, *self.future)) if self.past else self

    def redone(self) -> "History":
        return History(self.future[0], (*self.past, self.present), self.future[1:]) if self.future else self
