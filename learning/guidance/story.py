"""What happens, as it happens."""

from collections.abc import Iterator
from itertools import islice
from typing import Final

from learning.guidance.findings import WheelRide, has_moved, self_starters, wheel_visits
from learning.guidance.words import Sentence, Teller
from learning.words import wording
from model.designs.joining import groups, tied_pairs
from model.geometry.board import BOUNDARIES
from model.language import amounts
from model.runs.chain import main_steps
from model.runs.run import Event

UNCHANGED_SHARE: Final = 0.02
UNCHANGED_SPEED: Final = 1.0
"""A contact that changes the speed by less than this share, or these px/s, leaves it almost unchanged."""
MOST_OF_A_KIND: Final = 60
"""Sentences about gates, arrivals, jams or wheels. The log has the rest."""
MOST_LINES: Final = 4
"""Of one such kind on the card at once. Later ones take the last one's place."""
_MOST_NOTES: Final = 3


def story(teller: Teller) -> Iterator[Sentence]:
    run = teller.run
    yield from _start(teller)
    yield from _touches(teller)
    yield from _links(teller)
    yield from _falls(teller)
    for topic, event in _firsts(teller, "gate"):
        thing, gate, speed = teller.name(event.by), teller.name(event.target), wording.speed(event.speed_before)
        time: str = amounts.fixed(event.t, 3, "s")  # A gate is for timing, and its times are exact.
        yield teller.say(event.t, topic, "crossed", thing=thing, gate=gate, time=time, speed=speed)
    for _, event in _firsts(teller, "jam"):
        wheel, thing, time = teller.name(event.target), teller.name(event.by), wording.seconds(event.t)
        yield teller.say(event.t, "jam", "jammed", tone="finding", wheel=wheel, thing=thing, time=time)
    yield from _wheels(teller)
    for topic, event in _firsts(teller, "goal"):
        goal, thing, time = teller.name(event.target), teller.name(event.by), wording.seconds(event.t)
        yield teller.say(event.t, topic, "reached", tone="success", goal=goal, thing=thing, time=time)
    for number, note in enumerate(run.notes[-_MOST_NOTES:]):  # That it skids, or was cut short, comes last.
        yield Sentence(run.duration, f"note {number}", note, "finding")


def _firsts(teller: Teller, kind: str) -> Iterator[tuple[str, Event]]:
    """The first of this kind between each two things, with its topic. A cart and its wheels are one thing."""
    firsts: dict[tuple[str | None, str], Event] = {}
    for event in teller.run.events:
        if event.kind == kind:
            firsts.setdefault((teller.assembly.get(event.by or "", [event.by])[0], event.target), event)
    for number, event in enumerate(islice(firsts.values(), MOST_OF_A_KIND), 1):
        yield f"{kind} {min(number, MOST_LINES)}", event


def _start(teller: Teller) -> Iterator[Sentence]:
    run, ball = teller.run, teller.run.design.ball
    if ball and list(run.tracks) == [ball.id]:
        keys = ["starts waiting" if ball.waits_for else "starts moving" if ball.speed else "starts at rest"]
        is_left_alone = not run.design.air and not any(part.anchors() for part in run.design.parts)
        if not run.design.gravity and not ball.waits_for and is_left_alone:
            keys.append("no gravity, moving" if ball.speed else "no gravity, still")
        gate, speed = ball.waits_for and teller.name(ball.waits_for), wording.speed(ball.speed)
        yield teller.say(0.0, "start", *keys, thing=teller.name(ball), speed=speed, gate=gate)
    elif first := teller.wholes(self_starters(run)):
        names = teller.names(first)
        are_tied = any({part.id for part in first} <= set(group) for group in groups(tied_pairs(run.design.things)))
        key = "one starts" if not first[1:] else "start together" if are_tied else "some start"
        yield teller.say(0.0, "start", key, thing=names, things=names)
    if run.outcome == "settled" and not run.fallen and not any(has_moved(run, part) for part in run.design.things):
        yield teller.say(run.duration, "start", "nothing moves" if run.design.gravity else "nothing pulls")


def _touches(teller: Teller) -> Iterator[Sentence]:
    """Of the followed thing only: with the rest, the card would be a second log."""
    thing = teller.followed
    if thing is None:
        return
    for event in teller.run.events:
        if event.kind == "contact" and event.t > 0 and thing.id in (event.by, event.target):
            other, time = teller.parts.get(event.target), wording.seconds(event.t)
            is_hit = event.by == thing.id and other is not None and other.tracked and not other.is_tile
            touched = f"touched {event.target}" if event.target in BOUNDARIES else "touched"
            yield teller.say(
                event.t,
                *(("meeting", "met") if is_hit else ("touch", touched)),
                thing=teller.name(event.by),
                other=teller.name(event.target),
                time=time,
                before=wording.speed(event.speed_before),
                after=wording.speed(event.speed_after),
            )


def _links(teller: Teller) -> Iterator[Sentence]:
    for step in main_steps(teller.steps):
        if link := step.link:
            yield teller.say(
                link.t,
                "chain",
                "link through a gate" if link.through else "link",
                step=step.depth,
                by=teller.name(link.by),
                target=teller.name(link.target),
                gate=link.through and teller.name(link.through),
                time=wording.seconds(link.t),
            )
    if (end := max(teller.steps, key=lambda step: step.depth, default=None)) and end.depth > 1:
        first, last = teller.name(end.path()[0].parts[0]), teller.name(end.last)
        yield teller.say(teller.run.duration, "chain", "whole chain", number=end.depth, first=first, last=last)


def _falls(teller: Teller) -> Iterator[Sentence]:
    tiles = len(teller.tiles)
    for fallen, event in enumerate((event for event in teller.run.events if event.kind == "fallen"), 1):
        yield teller.say(
            event.t,
            "tiles",
            "all down" if fallen == tiles > 1 else "tile down",
            tone="success" if fallen == tiles else "plain",
            fallen=fallen,
            count=tiles,
            tile=teller.name(event.target),
            time=wording.seconds(event.t),
        )


def _wheels(teller: Teller) -> Iterator[Sentence]:
    run, topics = teller.run, dict[str, str]()
    for visit in wheel_visits(run, teller.followed)[:MOST_OF_A_KIND]:
        wheel = teller.parts[visit.wheel]
        is_on = bool(wheel.body().spin)
        after = min(int(run.t.searchsorted(visit.end)), len(run.t) - 1)
        keys, across = ["stayed"], run.tracks[visit.by].vx[after]
        if not visit.stays:
            heading = [] if abs(across) < UNCHANGED_SPEED else ["heading right" if across > 0 else "heading left"]
            keys = [_effect(visit), *heading]
        if not is_on or not visit.stays:
            keys.append("motor on" if is_on else "motor off")
        yield teller.say(
            float(run.t[after]),
            topics.setdefault(wheel.id, f"wheel {min(len(topics) + 1, MOST_LINES)}"),
            *keys,
            thing=teller.name(visit.by),
            wheel=teller.name(wheel),
            before=wording.speed(visit.entry_speed),
            after=wording.speed(visit.exit_speed),
        )


def _effect(visit: WheelRide) -> str:
    change = visit.exit_speed - visit.entry_speed
    if abs(change) < max(UNCHANGED_SPEED, UNCHANGED_SHARE * visit.entry_speed):
        return "left the same"
    return "left faster" if change > 0 else "left slower"
