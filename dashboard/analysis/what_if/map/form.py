"""What the next map will vary, as it is typed."""

import param

from dashboard.analysis import typists
from dashboard.analysis.what_if.fields import NamedNumber, axis_around, numbers_of
from dashboard.builder.workbench.state import Workbench
from dashboard.params import held
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.session.units import UnitsSetting
from learning.lessons import hiding, locks
from learning.lessons.lesson import LessonStep
from model.errors import Refusal
from model.language import amounts
from model.typed_numbers import parse_number, read_amount, retyped
from model.units import PIXELS
from model.what_if.sweep import MOST_CELLS, SweepAxis

LONGEST_NUMBER = 50
_ENDS = ("low", "high")
_NOTHING = dict.fromkeys(("path", *_ENDS, "count"), "")


class MapForm(State):
    bench = uses(Workbench)
    units_setting = uses(UnitsSetting)

    choices: dict[str, NamedNumber] = held({}, doc="By path.")
    typed: list[dict[str, str]] = held([_NOTHING, _NOTHING], doc="Across and up. The second may have no path.")
    measure = param.String(doc="The one to show, if the design has it.")
    work = param.String(doc="The board that these were chosen for.")
    typed_in = param.String(PIXELS.name, doc="The name of the reader who typed them.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.remember("map", "typed", "measure", "work", "typed_in")

    @param.depends("units_setting.units", watch=True)
    def catch_up(self) -> None:
        """With the design. Other work starts from its starter's suggestion."""
        choices, reader = self._free_numbers(), self.session.reader
        typed, before = [axis for axis in self.typed if axis["path"] in choices], typists.reader_named(self.typed_in)
        for place, axis in enumerate(typed if reader != before else ()):
            unit = choices[axis["path"]].unit
            typed[place] = axis | {end: retyped(axis[end], unit, before, reader) for end in _ENDS}
        if (work := str(self.bench.reference)) != self.work:
            suggesting = self.bench.lesson_step or LessonStep()
            typed = [self._typed(axis) for axis in suggesting.map if axis.path in choices]
            self.param.update(work=work, measure=suggesting.map_measure)
        typed = typed or [self._typed(axis_around(self.bench.design, next(iter(choices))))]
        self.param.update(typed=[*typed, _NOTHING][:2], typed_in=typists.name_of(reader))
        if choices != self.choices:
            self.choices = choices

    def _free_numbers(self) -> dict[str, NamedNumber]:
        """Without a step's hidden values, and without those that it locks if any is left."""
        step, found = self.bench.lesson_step or LessonStep(), numbers_of(self.bench.design)
        withheld = hiding.withheld(step)
        shown = {path: it for path, it in found.items() if not withheld.has_value(path)} or found
        return {path: it for path, it in shown.items() if locks.may_set(step, path)} or shown

    def choose(self, place: int, path: str) -> None:
        if path not in numbers_of(self.bench.design) and (path or not place):
            raise Refusal("That is no longer one of the choices.")
        self._put(place, self._typed(axis_around(self.bench.design, path)) if path else _NOTHING)

    def enter(self, place: int, name: str, text: str) -> None:
        self._put(place, self.typed[place] | {name: text[:LONGEST_NUMBER]})

    def axes(self) -> list[SweepAxis]:
        return [self._axis(typed, place) for place, typed in enumerate(self.typed) if typed["path"]]

    def _put(self, place: int, typed: dict[str, str]) -> None:
        self.typed = [*self.typed[:place], typed, *self.typed[place + 1 :]]

    def _unit_at(self, path: str) -> str:
        return str(getattr(self.bench.design.locate(path)[1], "unit", ""))

    def _typed(self, axis: SweepAxis) -> dict[str, str]:
        ends = {end: self.session.reader.spelt(getattr(axis, end), self._unit_at(axis.path)) for end in _ENDS}
        return {"path": axis.path, **ends, "count": str(axis.count)}

    def _axis(self, typed: dict[str, str], place: int) -> SweepAxis:
        reader, unit = self.session.reader, self._unit_at(typed["path"])
        low, high = (read_amount(typed[end], unit, reader, field=f"{end}-{place}") for end in _ENDS)
        count = parse_number(typed["count"], reader, field=f"count-{place}")
        if low >= high:
            start, end = (amounts.exact(it, unit).number for it in (low, high))
            raise Refusal("From ({low}) must be less than To ({high}).", low=start, high=end, field=f"low-{place}")
        if not count.is_integer() or not 2 <= count <= MOST_CELLS:
            raise Refusal(
                "Steps is {number}; it must be a whole number from 2 to {most}.",
                number=count,
                most=MOST_CELLS,
                field=f"count-{place}",
            )
        return SweepAxis(typed["path"], low, high, int(count))
