"""Whether a pupil changed one thing at a time."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from learning.carts.trials import setup_of
from learning.comparing.changes import changes
from learning.words import wording
from model.carts import Measurements
from model.designs import buildfile
from model.errors import Refusal
from model.fields import Quantity
from model.language.messages import joined
from model.pausing import paced


class Baseline(NamedTuple):
    """A set-up that a piece of work may have been made from."""

    name: str
    setup: str
    given: bool
    """By the teacher or as a starter, rather than the pupil's own earlier work."""


class Differences:
    """The changes between set-ups, each pair worked out once. A large pair is slow, so do that before a transaction."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, str], list[str] | None] = {}

    def between(self, kind: str, before: str, after: str) -> list[str] | None:
        """None if either is damaged, since that must not stop the next hand-in."""
        if (before, after) not in self._found:
            try:
                found = (_machine_changes if kind == "run" else _cart_changes)(before, after)
            except (Refusal, ValueError, LookupError, TypeError):
                found = None
            self._found[before, after] = found
        return self._found[before, after]

    def knows(self, pairs: Iterable[tuple[str, str, str]]) -> bool:
        return all((before, after) in self._found for _, before, after in pairs)

    def learn(self, pairs: Iterable[tuple[str, str, str]]) -> "Differences":
        for pair in paced(pairs):
            self.between(*pair)
        return self


def nearest(kind: str, setup: str, baselines: Sequence[Baseline], known: Differences) -> tuple[str, list[str]]:
    """The baseline with the fewest changes to this set-up, and those changes; the earlier listed wins a tie.

    A pupil who tries one change, takes it back and tries another has made two fair tests, so the latest hand-in
    is not the only candidate. Repeating one's own set-up counts as what that set-up was.
    """
    found = [(base, texts) for base in baselines if (texts := known.between(kind, base.setup, setup)) is not None]
    ranked = sorted(found, key=lambda pair: (not (pair[1] or pair[0].given), len(pair[1])))
    return (ranked[0][0].name, ranked[0][1]) if ranked else ("", [])


def _machine_changes(before: str, after: str) -> list[str]:
    return [change.text for change in changes(buildfile.reopened(before), buildfile.reopened(after))]


def _cart_changes(earlier: str, later: str) -> list[str]:
    before, after = json.loads(earlier), json.loads(later)
    if set(before) != set(after) or isinstance(setup := setup_of(dict(after)), Measurements):
        raise Refusal("Only the model's trials of one kind differ by what was chosen.")
    return [
        joined((field.label, wording.from_to(before[name], after[name], field.unit)), ", ")
        for name, field in setup.fields().items()
        if isinstance(field, Quantity) and before[name] != after[name]
    ]
