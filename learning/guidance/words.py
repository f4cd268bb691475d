"""Every sentence that guidance can say, whole. A slot takes a name, a list of names or a number with its unit."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, Literal

from learning.words import wording
from model.designs.joining import assembly_of
from model.geometry.board import BOUNDARIES
from model.geometry.pieces import Point
from model.language import amounts
from model.language.messages import Message, Plural, capitalised, joined
from model.parts import Part
from model.runs.chain import steps_of
from model.runs.run import Run
from model.runs.trails import followed

SENTENCES: Final[dict[str, Message | Plural]] = {
    "starts at rest": Message("{thing} starts at rest."),
    "starts moving": Message("{thing} starts at {speed}."),
    "starts waiting": Message("{thing} waits for {gate}."),
    "one starts": Message("{thing} starts by itself."),
    "some start": Message("{things} start by themselves."),
    "start together": Message("{things} are tied, and start together."),
    "nothing moves": Message("Nothing moved."),
    "nothing pulls": Message("Nothing moved. There is no gravity to pull anything."),
    "no gravity, moving": Message("There is no gravity, so only a touch can change its velocity."),
    "no gravity, still": Message("There is no gravity, so only a touch can move it."),
    "touched": Message("{thing} touched {other} at {time}."),
    "touched floor": Message("{thing} touched the floor at {time}."),
    "touched ceiling": Message("{thing} touched the ceiling at {time}."),
    "touched left-wall": Message("{thing} touched the left wall at {time}."),
    "touched right-wall": Message("{thing} touched the right wall at {time}."),
    "met": Message("{thing} met {other} at {time}, and went from {before} to {after}."),
    "link": Message("Step {step}: {by} set off {target} at {time}."),
    "link through a gate": Message("Step {step}: {by} crossed {gate}, which set off {target} at {time}."),
    "whole chain": Message("The longest chain has {number} steps, from {first} to {last}."),
    "crossed": Message("{thing} crossed {gate} at {time}, going at {speed}."),
    "jammed": Message("{wheel} jammed at {time}, rather than crush {thing}."),
    "reached": Message("{thing} reached {goal} at {time}."),
    "tile down": Plural(
        "{fallen} of {count} tile down. {tile} fell at {time}.",
        "{fallen} of {count} tiles down. {tile} fell at {time}.",
    ),
    "all down": Message("All {fallen} tiles are down. The last fell at {time}."),
    "left faster": Message("{thing} left {wheel} faster than it came ({before} → {after})."),
    "left slower": Message("{thing} left {wheel} slower than it came ({before} → {after})."),
    "left the same": Message("{thing} left {wheel} with its speed almost unchanged ({before} → {after})."),
    "stayed": Message("{thing} came to {wheel} at {before}, and was still on it at the end."),
    "heading right": Message("It was heading right."),
    "heading left": Message("It was heading left."),
    "motor on": Message("That is the whole contact's effect, not just the motor's."),
    "motor off": Message("The motor is off."),
    "never touched": Message("{thing} never touched {others}."),
    "never met": Message("{thing} never met {other}. They came nearest at {time}, {distance} apart."),
    "tiles fell": Plural("{fallen} of {count} tile fell.", "{fallen} of {count} tiles fell."),
    "tiles moving": Message("Tiles were still moving when the run ended."),
    "one did not fall": Message("{thing} did not fall."),
    "did not fall": Message("{things} did not fall."),
    "none fell": Message("No tile fell."),
    "touched, none fell": Message("{thing} touched {others}, but no tile fell."),
    "row stopped": Message("The chain stopped at {tile}."),
    "none in its way": Message("No standing tile was in the way of {tile}."),
    "out of reach": Message("The gap to {next} is {gap}, and {tile} reaches only {reach}."),
    "just out of reach": Message("The gap to {next} is {gap}, which is the very end of {tile}'s reach."),
    "tipped": Message("{next} was within reach (gap {gap}, reach {reach}), but it tipped only {angle}."),
    "stood": Message("{next} was within reach (gap {gap}, reach {reach}), but it stayed standing."),
    "still going": Message("Time ran out while the chain was still going."),
    "chain stopped": Message("The chain stopped at step {step}, where {by} set off {target}."),
    "chain stopped at a row": Message("The chain stopped at step {step}, where {by} set off a row of {number} tiles."),
    "lost link": Message("In an earlier run, {by} set off {target}. This time that did not happen."),
    "let go, stayed": Message("{gate} let {thing} go, but it did not move."),
    "not set off": Message("Nothing set off {things}."),
    "one waits": Message("{thing} is still waiting, because nothing crossed {gate}."),
    "some wait": Message("{things} are still waiting, because nothing crossed {gate}."),
    "stalled": Message("{thing} stalled at {time}. The motor was not strong enough to turn any further."),
    "stalled at once": Message("{thing} stalled. The motor was not strong enough to turn at all."),
    "turned back": Message("The motor was too weak, and its load turned {thing} backwards at {time}."),
    "gears apart": Message("{thing} does not mesh with {other}. Their rims are {distance} apart."),
    "gears overlap": Message("{thing} does not mesh with {other}. Their rims overlap by {distance}."),
    "no air": Message("There is no air, so nothing comes out of {things}. Turn the air on."),
    "never taut": Message("{thing} never came taut. It always had {distance} or more to spare."),
    "let out": Message("{gear} let {thing} out. To wind it in, reverse the motor."),
    "too heavy": Message("{thing} is too heavy to float. Its mass is {mass}, and the air can hold up only {air}."),
    "load too heavy": Message(
        "{thing} is too heavy to float with its load. Together they are {mass}, and the air can hold up only {air}."
    ),
    "too gentle": Message("{thing} touched {other} at {time}, but that did not set it off."),
    "nearest": Message("{thing} came nearest to going on: {distance} from {other}, at {time}."),
    "middle nearest": Message("The middle of {thing} came nearest to going on: {distance} from {other}, at {time}."),
    "rests outside": Message("{thing} ended at rest outside the goal."),
    "time ran out": Message("Time ran out with {thing} outside the goal."),
    "nearest to goal": Message("Its middle came nearest at {time}, {distance} away."),
    "nearest at start": Message("It was nearest at the start, {distance} away."),
    "nothing wanted": Message("There is no ball to reach the goal. Add one, or choose what the goal wants."),
}
MARKS: Final = {
    "missed": Message("Missed by {distance}"),
    "too gentle": Message("Touched, but not set off"),
    "no mesh": Message("Not in mesh"),
    "from goal": Message("{distance} from the goal"),
    "last": Message("Last to fall"),
    "standing": Message("Still standing"),
    "gap": Message("Gap {gap}, reach {reach}"),
}
_THE_BALL: Final = Message("the ball", context="a name, with one form for every sentence")
_TOO_SMALL: Final = Message("under {distance}", distance=amounts.exact(1, "px"))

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
        self.assembly = assembly_of(run.design.things)
        fallen = {event.target for event in run.events if event.kind == "fallen"}
        # A post that is pinned or glued is not there to be felled.
        self.tiles = [tile for tile in run.design.tiles if tile.id in fallen or tile.id not in self.assembly]
        self._only_ball = ball if (ball := run.design.ball) and len(run.design.parts_of(type(ball))) == 1 else None

    def name(self, thing: Part | str | None) -> str:
        """As it stands inside a sentence."""
        if isinstance(thing, str) and thing in BOUNDARIES:
            return BOUNDARIES[thing]
        part = thing if isinstance(thing, Part) else self.parts[thing or ""]
        return _THE_BALL if part is self._only_ball and not part.given_name else part.label

    def names(self, things: Sequence[Part]) -> str:
        return wording.listed([self.name(thing) for thing in things])

    def wholes(self, things: Sequence[Part]) -> list[Part]:
        """With only the heaviest of any that are pinned or glued together, such as a cart without its wheels."""
        by_mass = sorted(things, key=lambda thing: -thing.body().mass)
        heaviest = {self.assembly.get(thing.id, [thing.id])[0]: thing.id for thing in reversed(by_mass)}
        return [thing for thing in things if thing.id in heaviest.values()]

    def say(self, t: float, topic: str, *keys: str, tone: Tone = "plain", **slots: object) -> Sentence:
        """One or more of `SENTENCES`, which share their slots."""
        text = joined(capitalised(SENTENCES[key].format(**slots)) for key in keys)
        return Sentence(min(t, self.run.duration), topic, text, tone)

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
