"""Undo and redo. A step holds its design as a build file, which is small and is read only when it is wanted."""

import hashlib
import json
import secrets
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from dashboard.storage.notebooks import UndoStep
from model.designs import buildfile
from model.designs.design import Design
from model.errors import Refusal

MOST_UNDO_STEPS = 200


def step_of(design: Design) -> UndoStep:
    return UndoStep(secrets.token_hex(8), buildfile.dumps(design, indent=None))


def first_readable(steps: Sequence[UndoStep], positions: Iterable[int]) -> tuple[int, Design] | None:
    """A damaged step must not cut off those beyond it."""
    for position in positions:
        with suppress(Refusal):
            return position, buildfile.loads(steps[position].build)
    return None


def design_data(step: UndoStep) -> dict[str, Any]:
    data: dict[str, Any] = json.loads(step.build)["design"]
    return data


def edit_of(step: UndoStep) -> str:
    """The same for steps that differ only in the machine's name."""
    return _digest(step.build, but="name")


def setup_of(step: UndoStep) -> str:
    """The same for steps that give the same run."""
    return _digest(step.build, but="name label colour")


def machine_of(step: UndoStep) -> str:
    """The same for steps that differ only in names, colours and how their runs end."""
    return _digest(step.build, but="name label colour seconds through_goal")


@lru_cache(maxsize=256)
def _digest(build: str, but: str) -> str:
    left_out = set(but.split())
    kept = json.loads(build, object_pairs_hook=lambda pairs: {k: v for k, v in pairs if k not in left_out})["design"]
    return hashlib.sha256(json.dumps(kept).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class History:
    steps: tuple[UndoStep, ...]
    position: int = 0

    @property
    def present(self) -> UndoStep:
        return self.steps[self.position]

    @property
    def past(self) -> tuple[UndoStep, ...]:
        return self.steps[: self.position]

    @property
    def future(self) -> tuple[UndoStep, ...]:
        return self.steps[self.position + 1 :]

    def then(self, step: UndoStep) -> "History":
        past = (*self.past, self.present)[-MOST_UNDO_STEPS:]
        return History((*past, step), len(past))

    def amended(self, step: UndoStep) -> "History":
        """With this in place of the present step."""
        return replace(self, steps=(*self.past, step, *self.future))

    def without_future(self) -> "History":
        return replace(self, steps=(*self.past, self.present))
