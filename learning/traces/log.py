"""Checking that a trace's events, contacts with wheels and links all fit its design."""

from collections.abc import Callable, Collection
from itertools import pairwise
from typing import Any

from model.designs.design import Design
from model.errors import Refusal, quote
from model.geometry.board import BOUNDARIES
from model.geometry.bodies import Body, Motion, Sensor
from model.runs.run import STEPS_PER_SECOND, Episode, Event, Link

_ONCE = ("contact", "fallen", "goal")
_Ids = Collection[str | None]
_Records = list[dict[str, Any]]
"""As the schema has passed them."""


class LogReader:
    def __init__(self, design: Design, duration: float) -> None:
        bodies = {thing.id: thing.body() for thing in design.things}

        def those(test: Callable[[Body], bool]) -> set[str]:
            return {name for name, body in bodies.items() if test(body)}

        self._latest = duration + 1 / STEPS_PER_SECOND
        self._awaited = {thing.id: design.gate_of(thing) for thing in design.things}
        self._tracked = {thing.id for thing in design.things if thing.tracked}
        self._wheels = those(lambda body: body.motion is Motion.DRIVEN)
        joining = {thing.id for thing in design.things if thing.joints() or thing.anchors()}
        self._linked = those(lambda body: body.motion is not Motion.FIXED) | joining
        solid = {*those(lambda body: body.sensor is Sensor.NONE), *BOUNDARIES}
        self._targets_and_causes: dict[str, tuple[_Ids, _Ids]] = {
            "contact": (solid, self._tracked),
            "fallen": ({tile.id for tile in design.tiles}, {None}),
            "goal": (those(lambda body: body.sensor is Sensor.ZONE), self._tracked),
            "gate": (those(lambda body: body.sensor is Sensor.BEAM), self._tracked),
            "jam": (self._wheels, solid),
        }

    def events(self, records: _Records) -> tuple[Event, ...]:
        events, seen = tuple(Event(**record) for record in records), set()
        for event in events:
            kind, target, by = event.kind, event.target, event.by
            targets, causes = self._targets_and_causes[kind]
            if target not in targets or by not in causes or by == target or (kind, frozenset((target, by))) in seen:
                raise Refusal(
                    "The event {name} of {first} by {second} is repeated or does not fit the design.",
                    name=quote(kind),
                    first=quote(target),
                    second=quote(by),
                )
            if kind in _ONCE:
                seen.add((kind, frozenset((target, by))))
            self._check_times(event.t)
        return events

    def episodes(self, records: _Records) -> tuple[Episode, ...]:
        episodes = tuple(Episode(**record) for record in records)
        for episode in episodes:
            if episode.wheel not in self._wheels:
                raise Refusal("An episode names {name}, which is not a wheel of the design.", name=quote(episode.wheel))
            if episode.by not in self._tracked:
                raise Refusal(
                    "An episode is by {name}, which is no ball, block or bob of the design.", name=quote(episode.by)
                )
            self._check_times(episode.start, episode.end)
        return episodes

    def chain(self, records: _Records) -> tuple[Link, ...]:
        links = tuple(Link(**record) for record in records)
        for t, by, target, through in links:
            self._check_times(t)
            if not {by, target} <= self._linked or by == target or through not in (None, self._awaited[target]):
                raise Refusal(
                    "The link from {first} to {second} does not fit the design.", first=quote(by), second=quote(target)
                )
        if any(later.t < earlier.t for earlier, later in pairwise(links)):
            raise Refusal("The links of its chain must be in order of time.")
        return links

    def _check_times(self, *times: float) -> None:
        for time in times:
            if not -1 / STEPS_PER_SECOND <= time <= self._latest:
                raise Refusal("Its log has the time {value}, which is not within the run.", value=quote(time))
