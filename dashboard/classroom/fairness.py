"""Whether a pupil changed one thing at a time."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from learning import wording
from learning.changes import changes
from model import buildfile
from model.carts import Carts
from model.fields import Quantity


class Baseline(NamedTuple):
    """A set-up that a piece of work may have been made from."""

    name: str
    setup: str
    given: bool
    """By the teacher or as a starter, rather than the pupil's own earlier work."""


def nearest(kind: str, setup: str, baselines: Sequence[Baseline]) -> tuple[str, list[str]]:
    """The baseline with the fewest changes to this set-up, and those changes; the earlier listed wins a tie.

    A pupil who tries one change, takes it back and tries another has made two fair tests, so the latest hand-in
    is not the only candidate. Repeating one's own set-up counts as what that set-up was.
    """
    if kind == "run":
        design = buildfile.loads(setup)
        found = [[change.text for change in changes(buildfile.loads(base.setup), design)] for base in baselines]
    else:
        found = [_cart_changes(json.loads(base.setup), json.loads(setup)) for base in baselines]
    ranked = sorted(zip(baselines, found, strict=True), key=lambda pair: (not (pair[1] or pair[0].given), len(pair[1])))
    return (ranked[0][0].name, ranked[0][1]) if ranked else ("", [])


def _cart_changes(before: dict[str, float], after: dict[str, float]) -> list[str]:
    return [
        f"{field.label}, {wording.from_to(before[name], after[name], field.unit)}"
        for name, field in Carts.fields().items()
        if isinstance(field, Quantity) and before[name] != after[name]
    ]
