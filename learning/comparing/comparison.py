"""A run set against the first of several: what changed, whether that is a fair test, and where they part."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, Self

from learning.comparing.changes import Change, matched
from learning.comparing.pairing import Pair
from learning.comparing.parting import Parting, partings
from learning.exports.evidence import NO_CHANGES, ball_top_speed, run_tables
from learning.exports.scaling import AmountCell
from learning.exports.tables import Cell, Table, json_cell
from learning.traces.trace import Trace
from learning.words import wording
from model.geometry.bodies import Motion
from model.language.messages import Message, joined
from model.language.reader import Phrase, Reader
from model.parts import PART_TYPES
from model.pausing import paced
from model.runs.chain import count_steps, has_chain, steps_of
from model.runs.run import Outcome, Run

OUTCOME_HEADINGS = (
    Message("Outcome"),
    Message("Arrival time"),
    Message("Contacts"),
    Message("Fallen tiles"),
    Message("Top speed"),
    Message("Steps"),
)
_STILL_SPEED = 0.05
"""px/s. Anything slower is written as 0.0."""
_STILL_SECONDS = 0.5


@dataclass(frozen=True)
class Contrast:
    changes: Sequence[Change]
    pairs: Sequence[Pair]
    same_model: bool
    same_ending: bool
    """Whether the time limit, and running past the goal, were set alike."""
    same_ball: bool
    """Whether both have the ball."""
    parting: Parting | None
    """The first visible difference in anything that moves."""
    ball_parting: Parting | None
    ball_name: str = ""
    """If it was given one."""

    @property
    def fair_test(self) -> bool:
        return len(self.changes) == 1 and self.same_model

    @property
    def diverges_at(self) -> float | None:
        return self.parting.t if self.parting else None

    @property
    def verdict(self) -> str:
        if not self.same_model:
            return Message("Different versions of the model recorded these. Run both designs again for a fair test.")
        if len(self.changes) > 1:
            return Message(
                "{number} things changed. Try one at a time, to see which one matters.", number=len(self.changes)
            )
        if self.changes:
            return Message("One change: a fair test.")
        if not self.same_ending:
            return Message("The machines are the same. Only the setting for when a run stops differs.")
        return Message("Nothing changed: the designs are the same.")

    @property
    def parting_text(self) -> str:
        parting, ball = self.parting, self.ball_parting
        if parting is None:
            return Message("They move alike for as long as both were recorded.")
        when = wording.seconds(parting.t)
        is_the_ball = parting.of_the_ball and not self.ball_name
        if is_the_ball and parting.t:
            return Message("They part at {time}: the ball takes another path.", time=when)
        if is_the_ball:
            return Message("They differ from the start: the ball starts elsewhere.")
        first = Message("They differ from the start, at {thing}.", thing=parting.label)
        if parting.t:
            first = Message("They part at {time}, at {thing}.", time=when, thing=parting.label)
        if self.ball_name and not parting.of_the_ball and (ball or self.same_ball):
            then = Message("{thing} takes another path at {time}.") if ball else Message("{thing} takes the same path.")
            return joined((first, then.format(thing=self.ball_name, time=ball and wording.seconds(ball.t))))
        if self.ball_name:
            return first
        if ball:
            return joined((first, Message("The ball's path parts at {time}.", time=wording.seconds(ball.t))))
        return joined((first, Message("The ball's path is the same."))) if self.same_ball else first


def contrast(first: Run, other: Run) -> Contrast:
    before, after = first.design, other.design
    pairs, changes = matched(before, after)
    found = partings(first, other, pairs)
    return Contrast(
        changes,
        pairs,
        same_model=first.model_version == other.model_version,
        same_ending=(before.seconds, before.through_goal) == (after.seconds, after.through_goal),
        same_ball=any(old and new and (old is before.ball or new is after.ball) for old, new in pairs),
        parting=found[0] if found else None,
        ball_parting=next((parting for parting in found if parting.of_the_ball), None),
        ball_name=next((it.ball.label for it in (after, before) if it.ball and it.ball.given_name), ""),
    )


def against_first(traces: Sequence[Trace]) -> list[Contrast]:
    return [contrast(traces[0].run, trace.run) for trace in paced(traces[1:])]


def outcome_of(run: Run) -> Outcome | Literal["resting"]:
    """A run that went on past its goal still reached it. A motor or a swing can outlast a ball that has stopped."""
    if run.goal_time is not None:
        return "goal"
    return "resting" if run.outcome == "timeout" and _only_fixtures_move(run) else run.outcome


def _only_fixtures_move(run: Run) -> bool:
    """Whether the ball and every other loose thing lie still, with nothing newly set off."""
    since = max(run.duration - _STILL_SECONDS, 0)
    if run.ball is None or any(link.t > since for link in run.chain):
        return False
    loose = (track for name, track in run.tracks.items() if run.design.find(name).body().motion is Motion.FREE)
    return all(track.speed[run.t >= since].max() < _STILL_SPEED for track in loose)


class Summary(NamedTuple):
    """The facts of a row of the outcomes table."""

    outcome: str
    goal_time: float | None
    contacts: int
    fallen: int
    tiles: int
    top_speed: float | None
    steps: int | None

    @classmethod
    def of(cls, run: Run) -> Self:
        steps = count_steps(steps_of(run)) if has_chain(run) else None
        tiles = len(run.design.tiles)
        return cls(outcome_of(run), run.goal_time, run.contacts, run.fallen, tiles, ball_top_speed(run), steps)

    def cells(self) -> tuple[str, ...]:
        return (
            wording.ENDINGS[self.outcome],
            wording.seconds(self.goal_time),
            str(self.contacts),
            Message("{number} of {total}", number=self.fallen, total=self.tiles) if self.tiles else wording.ABSENT,
            wording.speed(self.top_speed),
            wording.ABSENT if self.steps is None else str(self.steps),
        )


def outcome_cells(run: Run) -> tuple[str, ...]:
    """A row of the outcomes table, under OUTCOME_HEADINGS."""
    return Summary.of(run).cells()


def contrast_data(found: Contrast) -> dict[str, Any]:
    """An entry of `against_first` in `chainlab compare --json`."""
    return {
        "changes": [
            {"target": value.target, "field": value.field, "from": value.before, "to": value.after}
            for change in found.changes
            for value in change.differences
        ],
        "fair_test": found.fair_test,
        "diverges_at": found.diverges_at,
        "summary": [change.text for change in found.changes],
        "ball_diverges_at": found.ball_parting.t if found.ball_parting else None,
    }


class _PartCell(Phrase, kind="part"):
    """A part that was added or removed, as JSON. Like the rest of its column, it is in the reader's units."""

    __slots__ = ()

    @staticmethod
    def write(reader: Reader, values: Mapping[str, Any]) -> str:
        units = {name: getattr(field, "unit", "") for name, field in PART_TYPES[values["type"]].fields().items()}
        return json_cell({name: reader.units.value(it, units.get(name, "")) for name, it in values.items()})


def comparison_tables(traces: Sequence[Trace]) -> list[Table]:
    """The tables of the runs and, for more than one, how each differs from the first."""
    contrasts = against_first(traces)
    if not contrasts:
        return run_tables(traces)

    def cell(value: object, unit: str) -> Cell:
        if unit and isinstance(value, float):
            return AmountCell.of(value, unit)
        if isinstance(value, list):
            return json_cell(value)
        return value if isinstance(value, float | bool | str | None) else _PartCell.of(value)

    extra: dict[str, Sequence[Cell]] = {
        "changes": [None, *(len(found.changes) for found in contrasts)],
        "fair_test": [None, *(found.fair_test for found in contrasts)],
        "diverges_at_s": [None, *(found.diverges_at for found in contrasts)],
    }
    rows = [
        (
            number,
            change.text,
            value.target,
            value.field,
            *(cell(it, value.unit) for it in (value.before, value.after)),
        )
        for number, found in enumerate(contrasts, 2)
        for change in found.changes
        for value in change.differences
    ]
    return [*run_tables(traces, extra), replace(NO_CHANGES, rows=rows)]
