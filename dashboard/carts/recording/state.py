"""The recording that a person has open, what they have said about it, and what it shows."""

import base64
import zlib
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import param

from dashboard.carts.inputs import remember_boxes
from dashboard.carts.trials.items import RecordedImpact
from dashboard.params import chosen_number, held
from dashboard.session.session import Session
from dashboard.session.state import State
from learning.carts import real
from learning.carts.numbers import read_input, read_typed
from learning.recordings import reading, recording
from learning.recordings.finding import Intervals
from learning.recordings.fitting import Interval
from learning.recordings.headings import UNITS
from learning.recordings.reading import Reading
from learning.recordings.recording import CartMotion, ColumnChoice, RecordedRun, Unclear
from learning.recordings.speeds import Speeds, speeds_of
from learning.traces.trace import LONGEST_LABEL
from model.carts import Measurements, Uncertainties, Weighing
from model.errors import Refusal
from model.language.messages import Message
from model.language.reader import Reader, isolated
from model.typed_numbers import LONGEST_TYPED, read_amount

_FACINGS = {"same": False, "reversed": True}


@dataclass(frozen=True)
class RecordingAnalysis:
    """As far as it could be taken. `problem` says why it went no further."""

    motion: CartMotion | None = None
    speeds: Speeds | None = None
    reading: Reading | None = None
    problem: str = ""
    is_unclear: bool = False
    unmoved: Reading | None = None
    """What the intervals that are found give, where a person's give nothing."""

    @property
    def oriented(self) -> Reading | None:
        """Says which cart is A and which way each faces. Those stay as they are while an interval is astray."""
        return self.reading or self.unmoved


@dataclass(frozen=True)
class CheckedRecording:
    measured: Measurements
    errors: Uncertainties
    check: real.Check
    source: RecordedImpact


class OpenRecording(State):
    title = param.String(doc="Its file's name.")
    takes: list[RecordedRun] = held([])
    run = param.Integer(0, bounds=(0, None))
    said: dict[str, str] = held({}, doc="The fields of a `ColumnChoice` as they were typed, and `facing`.")
    ends: list[float] = held([], doc="The times that begin and end the two intervals, if a person set them.")
    weighed: dict[str, str] = held({}, doc="The text for each of `Weighing`'s fields, and for their `error`.")
    last_weighed: dict[str, str] = held({}, doc="The same for the file before, which may have been of other carts.")
    mistyped_ends: dict[int, str] = held({}, doc="By its place in `ends`, a text that is no time.")
    analysis: RecordingAnalysis = held(RecordingAnalysis())
    is_closed = param.Boolean(doc="Whether the stored file has been put away.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._jobs, self._checksum = session.jobs.group(), 0
        self.remember("carts.recording", "run", "ends", "is_closed")
        remember_boxes(self, "carts.recording", "said", lambda _: "")
        for name in ("weighed", "last_weighed"):
            remember_boxes(self, "carts.recording", name, lambda _: "kg")
        if session.locker.recordings and not self.is_closed:
            session.start(self._reopen())

    @property
    def take(self) -> RecordedRun:
        return self.takes[min(self.run, len(self.takes) - 1)]

    @property
    def shown_ends(self) -> list[float]:
        """Where nothing was found, two intervals stand ready to be moved."""
        found, speeds = self.analysis.reading, self.analysis.speeds
        if self.ends or speeds is None:
            return self.ends
        if found:
            return [time for interval in found.intervals for time in interval]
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
    def judged(self) -> CheckedRecording | None:
        if self.analysis.reading:
            with suppress(Refusal):
                return self._checked(self.analysis.reading)
        return None

    async def result(self) -> CheckedRecording:
        """Of what is in the boxes now. The `analysis` may not have caught up with them."""
        if self.mistyped_ends or self.weighing_problem:
            raise Refusal("Correct the value in the red box first.")
        analysis = await self.session.jobs.do(_analysed, self.take, self.said, self.ends, self.session.reader)
        if not analysis.reading:
            raise Refusal(analysis.problem)
        if not all(self.weighed.get(name, "").strip() for name in Weighing.fields()):
            raise Refusal("Type both masses first.")
        return self._checked(analysis.reading)

    async def open(self, name: str, content: bytes) -> None:
        locker = self.session.locker
        takes = await self.session.jobs.do(recording.takes_of, content)
        packed = await self.session.jobs.do(lambda: base64.b64encode(zlib.compress(content, 1)).decode())
        earlier = next(reversed(locker.recordings), None)
        locker.check_room(len(packed) - (earlier.size if earlier else 0))
        item = locker.put("recordings", name[:LONGEST_LABEL], packed, {}, id=earlier.id if earlier else "")
        self._checksum = zlib.crc32(packed.encode())
        self.param.update(
            title=item.name,
            takes=takes,
            run=0,
            said={},
            ends=[],
            weighed={},
            last_weighed=self.weighed or self.last_weighed,
            analysis=RecordingAnalysis(),
            is_closed=False,
        )
        await self._analyse()

    def close(self) -> None:
        self._jobs = self._jobs.renewed()
        self.session.say(
            Message("Closed {file}", file=isolated(self.title)), offer=Message("Undo"), accept=self._reopen
        )
        self.param.update(title="", takes=[], analysis=RecordingAnalysis(), is_closed=True)

    async def choose_run(self, text: str) -> None:
        if text.isdecimal() and text in map(str, range(len(self.takes))):
            kept = {name: it for name, it in self.said.items() if name in ("unit", "rate", "facing")}
            self.param.update(run=int(text), said=kept, ends=[], analysis=RecordingAnalysis())
            await self._analyse()

    async def say(self, name: str, text: str) -> None:
        self.param.update(said=self.said | {name: text[:LONGEST_TYPED]}, ends=self.ends if name == "facing" else [])
        await self._analyse()

    def weigh(self, name: str, text: str) -> None:
        self.weighed = self.weighed | {name: text[:LONGEST_TYPED]}

    def weigh_as_last(self) -> None:
        self.weighed = self.last_weighed

    def move(self, ends: list[float]) -> None:
        self.ends = ends
        self.session.start(self._analyse())

    def type_end(self, place: int, text: str) -> None:
        try:
            time = read_amount(text, "s", self.session.reader)
        except Refusal:
            self.mistyped_ends = self.mistyped_ends | {place: text[:LONGEST_TYPED]}
            raise
        self.move([time if at == place else it for at, it in enumerate(self.shown_ends)])

    async def find_again(self) -> None:
        self.ends = []
        await self._analyse()

    def _checked(self, found: Reading) -> CheckedRecording:
        measured, errors = found.measured(*self._weighing(empty=""))
        before, after = found.intervals
        source = RecordedImpact(f"{self._checksum} {self.run}", float(before.end), float(after.start))
        return CheckedRecording(measured, errors, real.check(measured.collision(), errors), source)

    def _weighing(self, empty: str) -> tuple[tuple[float, float], float | None]:
        typed = {name: self.weighed.get(name, "").strip() or empty for name in Weighing.fields()}
        masses, error = read_typed(Weighing, typed, self.session.reader), None
        if text := self.weighed.get("error", "").strip():
            try:
                error = read_input(Uncertainties, "mass_a", text, self.session.reader)
            except Refusal:
                raise Refusal("Give the masses' uncertainty as a mass, such as 1 g.", field="error") from None
        return (masses.first, masses.second), error

    async def _reopen(self) -> None:
        item = self.session.locker.recordings[-1]
        packed = (await self.session.locker.contents([item.id])).get(item.id, "")
        takes = await self.session.jobs.do(lambda: recording.takes_of(zlib.decompress(base64.b64decode(packed))))
        if not self.takes:
            self._checksum = zlib.crc32(packed.encode())
            self.param.update(title=item.name, takes=takes, is_closed=False)
            await self._analyse()

    async def _analyse(self) -> None:
        if self.takes:
            self._jobs, self.mistyped_ends = self._jobs.renewed(), {}
            self.analysis = await self._jobs.do(_analysed, self.take, self.said, self.ends, self.session.reader)


def _analysed(take: RecordedRun, said: dict[str, str], ends: list[float], typist: Reader) -> RecordingAnalysis:
    found = RecordingAnalysis()
    try:
        motion = recording.motion_of(take, _choice(said, typist))
        found = RecordingAnalysis(motion, speeds := speeds_of(motion))
        intervals = Intervals(Interval(*ends[:2]), Interval(*ends[2:])) if ends else None
        return replace(found, reading=reading.read(motion, speeds, intervals, _FACINGS.get(said.get("facing", ""))))
    except Refusal as refusal:
        unmoved = _analysed(take, said, [], typist).reading if ends else None
        return replace(found, problem=str(refusal), is_unclear=isinstance(refusal, Unclear), unmoved=unmoved)


def _choice(said: dict[str, str], typist: Reader) -> ColumnChoice:
    columns: dict[str, Any] = {it: chosen_number(said.get(it, "")) or 0 for it in ("time", "first", "second")}
    rate = 0.0
    if text := said.get("rate", "").lower().removesuffix("hz").strip():
        with suppress(Refusal):
            rate = read_amount(text, "", typist)
        if not 0 < rate <= 1e6:
            raise Unclear(Message("Give the readings a second as a number, such as 30."))
    return ColumnChoice(**columns, unit=said["unit"] if said.get("unit") in UNITS else "", rate=rate)
