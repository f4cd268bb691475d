"""Every sentence that guidance can say, whole. A slot takes a name, a list of names or a number with its unit."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, Literal

from learning.words import wording
from model.geometry.board import BOUNDARIES
from model.geometry.pieces import Point
from model.language import amounts
from model.parts import Part
from model.runs.chain import steps_of
from model.runs.run import Run
from model.runs.trails import followed

SENTENCES: Final = {
    "starts at rest": "{thing} starts at rest.",
    "starts moving": "{thing} starts at {speed}.",
    "starts waiting": "{thing} waits for {gate}.",
    "one starts": "{things} starts by itself.",
    "some start": "{things} start by themselves.",
    "nothing moves": "Nothing moved.",
    "nothing pulls": "Nothing moved. There is no gravity to pull anything.",
    "no gravity, moving": "There is no gravity, so only a touch can change its velocity.",
    "no gravity, still": "There is no gravity, so only a touch can move it.",
    "touched": "{thing} touched {other} at {time}.",
    "met": "{thing} met {other} at {time}, and went from {before} to {after}.",
    "link": "Step {step}: {by} set off {target} at {time}.",
    "link through a gate": "Step {step}: {by} crossed {gate}, which set off {target} at {time}.",
    "whole chain": "The longest chain has {steps} steps, from {first} to {last}.",
    "crossed": "{thing} crossed {gate} at {time}, going at {speed}.",
    "jammed": "{wheel} jammed at {time}, rather than crush {thing}.",
    "reached": "{thing} reached {goal} at {time}.",
    "tile down": "{fallen} of {tiles} down. {tile} fell at {time}.",
    "all down": "All {fallen} tiles are down. The last fell at {time}.",
    "left faster": "{thing} left {wheel} faster than it came ({before} → {after}).",
    "left slower": "{thing} left {wheel} slower than it came ({before} → {after}).",
    "left the same": "{thing} left {wheel} with its speed almost unchanged ({before} → {after}).",
    "stayed": "{thing} came to {wheel} at {before}, and was still on it at the end.",
    "heading right": "It was heading right.",
    "heading left": "It was heading left.",
    "motor on": "That is the whole contact's effect, not just the motor's.",
    "motor off": "The motor is off.",
    "never touched": "{thing} never touched {others}.",
    "never met": "{thing} never met {other}. They came nearest at {time}, {distance} apart.",
    "tiles fell": "{fallen} of {tiles} fell.",
    "tiles moving": "Tiles were still moving when the run ended.",
    "did not fall": "{things} did not fall.",
    "none fell": "No tile fell.",
    "touched, none fell": "{thing} touched {tiles}, but no tile fell.",
    "row stopped": "The chain stopped at {tile}.",
    "none in its way": "No standing tile was in the way of {tile}.",
    "out of reach": "The gap to {next} is {gap}, and {tile} reaches only {reach}.",
    "just out of reach": "The gap to {next} is {gap}, which is the very end of {tile}'s reach.",
    "tipped": "{next} was within reach (gap {gap}, reach {reach}), but it tipped only {angle}.",
    "stood": "{next} was within reach (gap {gap}, reach {reach}), but it stayed standing.",
    "still going": "Time ran out while the chain was still going.",
    "chain stopped": "The chain stopped at step {step}, where {by} set off {target}.",
    "chain stopped at a row": "The chain stopped at step {step}, where {by} set off a row of {tiles} tiles.",
    "not set off": "Nothing set off {things}.",
    "one waits": "{things} is still waiting, because nothing crossed {gate}.",
    "some wait": "{things} are still waiting, because nothing crossed {gate}.",
    "too gentle": "{thing} touched {other} at {time}, but that did not set it off.",
    "nearest": "{thing} came nearest to going on: {distance} from {other}, at {time}.",
    "middle nearest": "The middle of {thing} came nearest to going on: {distance} from {other}, at {time}.",
    "rests outside": "{thing} ended at rest outside the goal.",
    "time ran out": "Time ran out with {thing} outside the goal.",
    "nearest to goal": "Its middle came nearest at {time}, {distance} away.",
    "nearest at start": "It was nearest at the start, {distance} away.",
    "nothing wanted": "There is no ball to reach the goal. Add one, or choose what the goal wants.",
}
MARKS: Final = {
    "missed": "Missed by {distance}",
    "too gentle": "Touched, but not set off",
    "from goal": "{distance} from the goal",
    "last": "Last to fall",
    "standing": "Still standing",
    "gap": "Gap {gap}, reach {reach}",
}
_THE_BALL: Final = "the ball"
_BOUNDARY: Final = "the {name}"
_TOO_SMALL: Final = "under 1 px"

Tone = Literal["plain", "success", "finding"]


@dataclass(frozen=True)
class Sentence:
    t: float
    topic: str
    """A sentence takes the place of an earlier one on the same topic."""
    text: str
    tone: Tone = "plain"


@dataclass(frozen=True)
class Mark:
    """A labelled place on the board: one point, or the two ends of a distance."""

    t: float
    text: str
    points: tuple[Point, ...]


class Teller:
    """A run, with what every part of its telling needs."""

    def __init__(self, run: Run) -> None:
        self.run, self.steps, self.followed = run, steps_of(run), followed(run)
        self.parts = {part.id: part for part in run.design.things}
        self._only_ball = ball if (ball := run.design.ball) and len(run.design.parts_of(type(ball))) == 1 else None

    def name(self, thing: Part | str | None) -> str:
        """As it stands inside a sentence."""
        if isinstance(thing, str) and thing in BOUNDARIES:
            return _BOUNDARY.format(name=BOUNDARIES[thing].lower())
        part = thing if isinstance(thing, Part) else self.parts[thing or ""]
        return _THE_BALL if part is self._only_ball else part.label

    def names(self, things: Sequence[Part]) -> str:
        return wording.listed([self.name(thing) for thing in things])

    def say(self, t: float, topic: str, *keys: str, tone: Tone = "plain", **slots: object) -> Sentence:
        """One or more of `SENTENCES`, which share their slots."""
        said = (SENTENCES[key].format(**slots) for key in keys)
        return Sentence(min(t, self.run.duration), topic, " ".join(text[0].upper() + text[1:] for text in said), tone)

    def find(self, topic: str, *keys: str, **slots: object) -> Sentence:
        """Something that can only be said once the whole run is known."""
        return self.say(self.run.duration, topic, *keys, tone="finding", **slots)

    def mark(self, key: str, *points: Point, **slots: object) -> Mark:
        return Mark(self.run.duration, MARKS[key].format(**slots), points)


def distance(length: float) -> str:
    return wording.pixels(length) if length >= 1 else _TOO_SMALL


def told_apart(one: float, other: float) -> tuple[str, str] | None:
    """Two lengths with as many decimals as it takes to see which is longer. None if they are as good as equal."""
    for digits in range(1, 4):
        if amounts.fixed(one, digits) != amounts.fixed(other, digits):
            return amounts.setting(one, "px", digits), amounts.setting(other, "px", digits)
    return None
