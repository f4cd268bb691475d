"""The recording that a person has open, what they have said about it, and what it shows."""

import base64
import zlib
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import param

from dashboard.params import held
from dashboard.visit.state import State
from dashboard.visit.visit import Visit
from learning.carts import real
from learning.carts.numbers import read_typed
from learning.recordings import reading, recording
from learning.recordings.finding import Stretches
from learning.recordings.fitting import Stretch
from learning.recordings.headings import UNITS
from learning.recordings.reading import Reading
from learning.recordings.recording import Choice, Motion, Take, Unclear
from learning.recordings.speeds import Speeds, speeds_of
from learning.traces.trace import LONGEST_LABEL
from learning.words.wording import isolated
from model.carts import Measurements, Uncertainties, Weighing
from model.errors import Refusal
from model.units import LONGEST_TYPED, read_amount

_FACINGS = {"same": False, "reversed": True}


@dataclass(frozen=True)
class Analysis:
    """As far as it could be taken. `problem` says why it went no further."""

    motion: Motion | None = None
    speeds: Speeds | None = None
    reading: Reading | None = None
    problem: str = ""
    is_unclear: bool = False


@dataclass(frozen=True)
class Judged:
    measured: Measurements
    errors: Uncertainties
    check: real.Check


class OpenRecording(State):
    title = param.String(doc="Its file's name.")
    takes: list[Take] = held([])
    run = param.Integer(0, bounds=(0, None))
    said: dict[str, str] = held({}, doc="The fields of a `Choice` as they were typed, and `facing`.")
    ends: list[float] = held([], doc="The times that begin and end the two stretches, if a person set them.")
    weighed: dict[str, str] = held({}, doc="The text for each of `Weighing`'s fields, and for their `error`.")
    analysis: Analysis = held(Analysis())
    is_closed = param.Boolean(doc="Whether the stored file has been put away.")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._errands = visit.errands.group()
        self.remember("carts.recording", "run", "said", "ends", "weighed", "is_closed")
        if visit.locker.recordings and not self.is_closed:
            visit.start(self._reopen())

    @property
    def take(self) -> Take:
        return self.takes[min(self.run, len(self.takes) - 1)]

    @property
    def shown_ends(self) -> list[float]:
        """Where nothing was found, two stretches stand ready to be moved."""
        found, speeds = self.analysis.reading, self.analysis.speeds
        if self.ends or speeds is None:
            return self.ends
        if found:
            return [time for stretch in found.stretches for time in stretch]
        return [float(speeds.edges[round(share * len(speeds.edges))]) for share in (0.25, 0.35, 0.65, 0.75)]

    @property
    def weighing_problem(self) -> Refusal | None:
        """A box that is still empty is no mistake."""
        try:
            self._weighing(empty="1")
        except Refusal as refusal:
            return refusal
        return None

    @property
    def judged(self) -> Judged | None:
        if self.analysis.reading:
            with suppress(Refusal):
                measured, errors = self.analysis.reading.measured(*self._weighing(empty=""))
                return Judged(measured, errors, real.check(measured.collision(), errors))
        return None

    async def open(self, name: str, content: bytes) -> None:
        """The masses stay, as the next file is most likely of the same carts."""
        locker = self.visit.locker
        takes = await self.visit.errands.do(recording.takes_of, content)
        packed = await self.visit.errands.do(lambda: base64.b64encode(zlib.compress(content, 1)).decode())
        earlier = next(reversed(locker.recordings), None)
        locker.check_room(len(packed) - (earlier.size if earlier else 0))
        item = locker.put("recordings", name[:LONGEST_LABEL], packed, {}, id=earlier.id if earlier else "")
        self.param.update(title=item.name, takes=takes, run=0, said={}, ends=[], analysis=Analysis(), is_closed=False)
        await self._analyse()

    def close(self) -> None:
        self._errands = self._errands.renewed()
        self.visit.say(f"Closed {isolated(self.title)}", offer="Undo", accept=self._reopen)
        self.param.update(title="", takes=[], analysis=Analysis(), is_closed=True)

    async def choose_run(self, text: str) -> None:
        if text.isdecimal() and text in map(str, range(len(self.takes))):
            kept = {name: it for name, it in self.said.items() if name in ("unit", "rate", "facing")}
            self.param.update(run=int(text), said=kept, ends=[], analysis=Analysis())
            await self._analyse()

    async def say(self, name: str, text: str) -> None:
        self.param.update(said=self.said | {name: text[:LONGEST_TYPED]}, ends=self.ends if name == "facing" else [])
        await self._analyse()

    def weigh(self, name: str, text: str) -> None:
        self.weighed = self.weighed | {name: text[:LONGEST_TYPED]}

    def move(self, ends: list[float]) -> None:
        self.ends = ends
        self.visit.start(self._analyse())

    def type_end(self, place: int, text: str) -> None:
        time = read_amount(text, "s")[0]
        self.move([time if at == place else it for at, it in enumerate(self.shown_ends)])

    async def find_again(self) -> None:
        self.ends = []
        await self._analyse()

    def _weighing(self, empty: str) -> tuple[tuple[float, float], float | None]:
        masses = read_typed(Weighing, {name: self.weighed.get(name, "").strip() or empty for name in Weighing.fields()})
        error = None
        if text := self.weighed.get("error", "").strip():
            try:
                error = read_typed(Uncertainties, dict.fromkeys(Uncertainties.fields(), "0") | {"mass_a": text}).mass_a
            except Refusal:
                raise Refusal("Give the masses' uncertainty as a mass, such as 1 g.", field="error") from None
        return (masses.first, masses.second), error

    async def _reopen(self) -> None:
        item = self.visit.locker.recordings[-1]
        packed = (await self.visit.locker.contents([item.id])).get(item.id, "")
        takes = await self.visit.errands.do(lambda: recording.takes_of(zlib.decompress(base64.b64decode(packed))))
        if not self.takes:
            self.param.update(title=item.name, takes=takes, is_closed=False)
            await self._analyse()

    async def _analyse(self) -> None:
        if self.takes:
            self._errands = self._errands.renewed()
            self.analysis = await self._errands.do(_analysed, self.take, self.said, self.ends)


def _analysed(take: Take, said: dict[str, str], ends: list[float]) -> Analysis:
    found = Analysis()
    try:
        motion = recording.motion_of(take, _choice(said))
        found = Analysis(motion, speeds := speeds_of(motion))
        stretches = Stretches(Stretch(*ends[:2]), Stretch(*ends[2:])) if ends else None
        return replace(found, reading=reading.read(motion, speeds, stretches, _FACINGS.get(said.get("facing", ""))))
    except Refusal as refusal:
        return replace(found, problem=str(refusal), is_unclear=isinstance(refusal, Unclear))


def _choice(said: dict[str, str]) -> Choice:
    columns: dict[str, Any] = {it: int(said[it]) for it in ("time", "first", "second") if said.get(it, "").isdecimal()}
    rate = 0.0
    if text := said.get("rate", "").lower().removesuffix("hz").strip():
        with suppress(Refusal):
            rate = read_amount(text, "")[0]
        if not 0 < rate <= 1e6:
            raise Unclear("Give the readings a second as a number, such as 30.")
    return Choice(**columns, unit=said["unit"] if said.get("unit") in UNITS else "", rate=rate)
