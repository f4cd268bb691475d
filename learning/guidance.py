"""What a run shows, as timed sentences and marks. The page reveals each when the playhead reaches its time."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from learning import wording
from learning.findings import Break, Miss, broken_link, nearest_to_bob, nearest_to_goal, tiles_moving
from model.board import BOUNDARIES
from model.parts import Domino, Pendulum, Wheel
from model.pieces import Point
from model.run import Episode, Run

UNCHANGED_SHARE = 0.02
UNCHANGED_SPEED = 1.0
"""A contact that changes the speed by less than this share, or these px/s, leaves it almost unchanged."""
_CLEAR_OF_LABELS = 30
"""How far above the tiles, in px, the gap between them is drawn."""


@dataclass(frozen=True)
class Sentence:
    t: float
    topic: str
    """A sentence takes the place of an earlier one on the same topic."""
    text: str
    tone: Literal["plain", "success", "finding"] = "plain"


@dataclass(frozen=True)
class Mark:
    """A labelled place on the board: one point, or the two ends of a distance."""

    t: float
    text: str
    points: tuple[Point, ...]


@dataclass(frozen=True)
class Guidance:
    sentences: list[Sentence]
    marks: list[Mark]

    def up_to(self, time: float) -> list[Sentence]:
        """What may be said with the playhead at this time."""
        latest = {sentence.topic: sentence for sentence in self.sentences if sentence.t <= time}
        return sorted(latest.values(), key=lambda sentence: sentence.t)


def guide(run: Run) -> Guidance:
    if run.ball is None:
        return Guidance([], [])
    told = [_start(run), *_logged(run), *_wheel_contacts(run), *_ending(run)]
    sentences = sorted((item for item in told if isinstance(item, Sentence)), key=lambda sentence: sentence.t)
    return Guidance(sentences, [item for item in told if isinstance(item, Mark)])


def _start(run: Run) -> Sentence:
    speed = run.design.ball.speed
    text = f"The ball starts at {wording.speed(speed)}." if speed else "The ball starts at rest."
    if run.design.gravity == 0:
        text += " There is no gravity, so only a touch can " + ("change its velocity." if speed else "move it.")
    return Sentence(0.0, "ball", text)


def _logged(run: Run) -> Iterator[Sentence]:
    tiles, fallen = len(run.design.parts_of(Domino)), 0
    for event in run.events:
        name, when = run.design.label_of(event.target), wording.seconds(event.t)
        time = min(event.t, run.duration)
        if event.kind == "goal":
            yield Sentence(time, f"goal {event.target}", f"The ball reached {name} at {when}.", "success")
        elif event.kind == "fallen":
            fallen += 1
            text = f"{fallen} of {wording.counted(tiles, 'tile')} down. {name} fell at {when}."
            if fallen == tiles > 1:
                text = f"All {fallen} tiles are down. The last fell at {when}."
            yield Sentence(time, "tiles", text, "success" if fallen == tiles else "plain")
        elif event.target in BOUNDARIES:
            yield Sentence(time, "touch", f"The ball first touched the {name.lower()} at {when}.")
        elif isinstance(run.design.find(event.target), Pendulum):
            speeds = f"from {wording.speed(event.speed_before)} to {wording.speed(event.speed_after)}"
            yield Sentence(
                time, f"bob {event.target}", f"The ball met the bob of {name} at {when}. Its speed went {speeds}."
            )
        else:
            yield Sentence(time, "touch", f"The ball first touched {name} at {when}.")


def _wheel_contacts(run: Run) -> Iterator[Sentence]:
    wheels = {wheel.id: (wheel.label, wheel.speed) for wheel in run.design.parts_of(Wheel)}
    counts = dict.fromkeys(wheels, 0)
    for episode in run.episodes:
        name, turning = wheels[episode.wheel]
        counts[episode.wheel] += 1
        which = f"Contact {counts[episode.wheel]}" if counts[episode.wheel] > 1 else "Contact"
        speeds = f"{wording.fixed(episode.entry_speed, 1)} → {wording.speed(episode.exit_speed)}"
        after = min(int(run.t.searchsorted(episode.end)), len(run.t) - 1)
        across = run.tracks[episode.by].vx[after]
        heading = "" if abs(across) < UNCHANGED_SPEED else f", heading {'right' if across > 0 else 'left'}"
        cause = "That is the whole contact's effect, not just the motor's." if turning else "Its motor is off."
        text = f"{which} with {name} left the ball{_effect(episode)} ({speeds}){heading}. {cause}"
        yield Sentence(float(run.t[after]), f"wheel {episode.wheel}", text)


def _effect(episode: Episode) -> str:
    change = episode.exit_speed - episode.entry_speed
    if abs(change) < max(UNCHANGED_SPEED, UNCHANGED_SHARE * episode.entry_speed):
        return "'s speed almost unchanged"
    return " faster" if change > 0 else " slower"


def _ending(run: Run) -> Iterator[Sentence | Mark]:
    """What can only be said once the whole run is known."""
    end = run.duration
    touched = {event.target for event in run.events if event.kind == "contact"}
    if not run.ball.speed.any():
        yield Sentence(
            end, "ball", "The ball did not move." + (" No gravity pulls it." if not run.design.gravity else "")
        )
    if untouched := [wheel.label for wheel in run.design.parts_of(Wheel) if wheel.id not in touched]:
        yield Sentence(end, "wheels", f"The ball never touched {wording.listed(untouched)}.", "finding")
    bobs = run.design.parts_of(Pendulum)
    if bobs and not any(bob.id in touched for bob in bobs):
        miss = nearest_to_bob(run)
        yield Sentence(end, "bob", f"The ball never met a bob. {_how_near('It', miss)}", "finding")
        yield Mark(end, f"Missed the bob by {_distance(miss)}", (miss.ball, miss.target))
    yield from _chain(run, touched)
    if run.goal_time is None and (short := nearest_to_goal(run)):
        how = "Time ran out with the ball" if run.outcome == "timeout" else "The ball ended at rest"
        if short.t == 0:
            yield Sentence(
                end, "goal", f"{how} outside the goal. It was nearest at the start, {_distance(short)} away.", "finding"
            )
            return
        yield Sentence(end, "goal", f"{how} outside the goal. {_how_near('Its middle', short)}", "finding")
        yield Mark(end, f"{_distance(short)} from the goal", (short.ball, short.target))


def _distance(miss: Miss) -> str:
    return wording.pixels(miss.distance) if miss.distance >= 1 else "under 1 px"


def _how_near(subject: str, miss: Miss) -> str:
    return f"{subject} came nearest at {wording.seconds(miss.t)}, {_distance(miss)} away."


def _chain(run: Run, touched: set[str]) -> Iterator[Sentence | Mark]:
    tiles, end = run.design.parts_of(Domino), run.duration
    if run.fallen == len(tiles):
        return
    count = f"{run.fallen} of {wording.counted(len(tiles), 'tile')} fell."
    if tiles_moving(run):
        yield Sentence(end, "tiles", f"{count} Tiles were still moving when the run ended.")
    elif (link := broken_link(run)) is None:
        hit = [tile.label for tile in tiles if tile.id in touched]
        text = f"The ball touched {wording.listed(hit)}" if hit else "The ball never touched a tile"
        yield Sentence(end, "tiles", f"{text}, and no tile fell.", "finding")
    else:
        yield Sentence(end, "tiles", f"{count} The chain stopped at {link.last.label}.", "finding")
        yield from _break(link, run)


def _break(link: Break, run: Run) -> Iterator[Sentence | Mark]:
    last, standing, end = link.last, link.standing, run.duration
    yield Mark(end, "Last to fall", (_middle(last, run),))
    if standing is None:
        yield Sentence(end, "break", "No standing tile was in its way.", "finding")
        return
    gap, reach = wording.pixels(link.gap), wording.pixels(link.reach)
    if link.gap >= link.reach:
        text = f"The gap to {standing.label} is {gap}, and {last.label} reaches only {reach}."
    else:
        moved = f"it tipped only {wording.fixed(link.tipped, 0)}°" if link.tipped >= 1 else "it stayed standing"
        text = f"{standing.label} was within reach (gap {gap}, reach {reach}), but {moved}."
    yield Sentence(end, "break", text, "finding")
    yield Mark(end, "Still standing", (_middle(standing, run),))
    level = max(min(tile.y - tile.height for tile in (last, standing)) - _CLEAR_OF_LABELS, 0)
    edge = last.x + link.side * last.width / 2
    yield Mark(end, f"Gap {gap}, reach {reach}", ((edge, level), (edge + link.side * link.gap, level)))


def _middle(tile: Domino, run: Run) -> Point:
    """Of a tile as it lies at the end."""
    (x0, y0), _, (x1, y1), _ = tile.placed(run.pose(tile, -1))[0].core()
    return (x0 + x1) / 2, (y0 + y1) / 2
