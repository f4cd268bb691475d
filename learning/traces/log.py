"""Reading a trace's events, contacts with wheels and links, which must all fit its design."""

from collections.abc import Callable, Collection
from typing import Any

from learning.traces.checks import as_list, as_number, as_record
from model.board import BOUNDARIES
from model.bodies import Body, Motion, Sensor
from model.design import Design
from model.errors import Refusal, quote
from model.run import STEPS_PER_SECOND, Episode, Event, Link

_ONCE = ("contact", "fallen", "goal")
_WITHOUT_SPEEDS = ("fallen", "jam")
_Ids = Collection[str | None]


class LogReader:
    def __init__(self, design: Design, duration: float) -> None:
        bodies = {thing.id: thing.body() for thing in design.things}

        def those(test: Callable[[Body], bool]) -> set[str]:
            return {name for name, body in bodies.items() if test(body)}

        self._latest = duration + 1 / STEPS_PER_SECOND
        self._awaited = {thing.id: thing.references().get("waits_for") for thing in design.things}
        self._tracked = {thing.id for thing in design.things if thing.tracked}
        self._wheels = those(lambda body: body.motion is Motion.DRIVEN)
        self._moving = those(lambda body: body.motion is not Motion.FIXED)
        solid = {*those(lambda body: body.sensor is Sensor.NONE), *BOUNDARIES}
        self._targets_and_causes: dict[str, tuple[_Ids, _Ids]] = {
            "contact": (solid, self._tracked),
            "fallen": ({tile.id for tile in design.tiles}, {None}),
            "goal": (those(lambda body: body.sensor is Sensor.ZONE), self._tracked),
            "gate": (those(lambda body: body.sensor is Sensor.BEAM), self._tracked),
            "jam": (self._wheels, solid),
        }

    def events(self, data: object) -> tuple[Event, ...]:
        events, seen = [], set()
        for item in as_list(data, "events"):
            event = as_record(item, Event._fields, "An event")
            kind, target, by = event["kind"], event["target"], event["by"]
            targets, causes = self._targets_and_causes[kind] if _among(kind, self._targets_and_causes) else ((), ())
            fits = _among(target, targets) and _among(by, causes) and by != target
            if not fits or (kind, frozenset((target, by))) in seen:
                what = f"The event {quote(kind)} of {quote(target)} by {quote(by)}"
                raise Refusal(f"{what} is repeated or does not fit the design.")
            if kind in _ONCE:
                seen.add((kind, frozenset((target, by))))
            event |= _numbers(event, "x", "y") | {"t": self._time(event["t"])}
            if kind not in _WITHOUT_SPEEDS:
                event |= _numbers(event, "speed_before", "speed_after")
            elif (event["speed_before"], event["speed_after"]) != (None, None):
                raise Refusal(f"The event {quote(kind)} of {quote(target)} has a speed; it must be null.")
            events.append(Event(**event))
        return tuple(events)

    def episodes(self, data: object) -> tuple[Episode, ...]:
        episodes = []
        for item in as_list(data, "episodes"):
            episode = as_record(item, Episode._fields, "An episode")
            if not _among(episode["wheel"], self._wheels):
                raise Refusal(f"An episode names {quote(episode['wheel'])}, which is not a wheel of the design.")
            if not _among(episode["by"], self._tracked):
                raise Refusal(f"An episode is by {quote(episode['by'])}, which is no ball, block or bob of the design.")
            episode |= {name: self._time(episode[name]) for name in ("start", "end")}
            episodes.append(Episode(**episode | _numbers(episode, "entry_speed", "exit_speed")))
        return tuple(episodes)

    def chain(self, data: object) -> tuple[Link, ...]:
        links: list[Link] = []
        for item in as_list(data, "chain"):
            link = as_record(item, Link._fields, "A link")
            by, target, t = link["by"], link["target"], self._time(link["t"])
            fits = _among(by, self._moving) and _among(target, self._moving) and by != target
            if not fits or link["through"] not in (None, self._awaited[target]):
                raise Refusal(f"The link from {quote(by)} to {quote(target)} does not fit the design.")
            if links and t < links[-1].t:
                raise Refusal("The links of its chain must be in order of time.")
            links.append(Link(t, by, target, link["through"]))
        return tuple(links)

    def _time(self, value: object) -> float:
        if not -1 / STEPS_PER_SECOND <= (time := as_number(value, "t")) <= self._latest:
            raise Refusal(f"Its log has the time {quote(value)}, which is not within the run.")
        return time


def _among(value: object, ids: _Ids) -> bool:
    return isinstance(value, str | None) and value in ids


def _numbers(record: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: as_number(record[name], name) for name in names}
