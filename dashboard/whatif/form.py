"""What the next map will vary, as it is typed."""

import param

from dashboard.params import held
from dashboard.visit.state import State, uses
from dashboard.visit.visit import Visit
from dashboard.whatif.fields import Named, axis_around, numbers_of
from dashboard.workbench.state import Workbench
from learning.starters.suggestions import SUGGESTED_MAPS, SUGGESTED_MEASURES
from model.errors import Refusal
from model.fields import parse_number
from model.sweep import MOST_CELLS, Axis

LONGEST_NUMBER = 50
_NUMBERS = ("low", "high", "count")
_NOTHING = dict.fromkeys(("path", *_NUMBERS), "")


class MapForm(State):
    bench = uses(Workbench)

    choices: dict[str, Named] = held({}, doc="By path.")
    typed: list[dict[str, str]] = held([_NOTHING, _NOTHING], doc="Across and up. The second may have no path.")
    measure = param.String(doc="The one to show, if the design has it.")
    work = param.String(doc="The starter, or else the piece of work, that these were chosen for.")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.remember("map", "typed", "measure", "work")

    def catch_up(self) -> None:
        """With the design. Other work starts from its starter's suggestion."""
        step, choices, typed = self.bench.history.present, numbers_of(self.bench.design), self.typed
        if (work := step.starter or step.lineage) != self.work:
            typed = [_typed(axis) for axis in SUGGESTED_MAPS.get(work, ())]
            self.param.update(work=work, measure=SUGGESTED_MEASURES.get(work, ""))
        kept = [axis for axis in typed if axis["path"] in choices]
        kept = kept or [_typed(axis_around(self.bench.design, next(iter(choices))))]
        self.typed = [*kept, _NOTHING][:2]
        if choices != self.choices:
            self.choices = choices

    def choose(self, place: int, path: str) -> None:
        if path not in numbers_of(self.bench.design) and (path or not place):
            raise Refusal("That is no longer one of the choices.")
        self._put(place, _typed(axis_around(self.bench.design, path)) if path else _NOTHING)

    def enter(self, place: int, name: str, text: str) -> None:
        self._put(place, self.typed[place] | {name: text[:LONGEST_NUMBER]})

    def axes(self) -> list[Axis]:
        return [_axis(typed, place) for place, typed in enumerate(self.typed) if typed["path"]]

    def _put(self, place: int, typed: dict[str, str]) -> None:
        self.typed = [*self.typed[:place], typed, *self.typed[place + 1 :]]


def _typed(axis: Axis) -> dict[str, str]:
    return {"path": axis.path} | {name: f"{getattr(axis, name):.12g}" for name in _NUMBERS}


def _axis(typed: dict[str, str], place: int) -> Axis:
    low, high, count = (parse_number(typed[name], field=f"{name}-{place}") for name in _NUMBERS)
    if low >= high:
        raise Refusal(f"From ({low:g}) must be less than To ({high:g}).", field=f"low-{place}")
    if not count.is_integer() or not 2 <= count <= MOST_CELLS:
        raise Refusal(f"Steps is {count:g}; it must be a whole number from 2 to {MOST_CELLS}.", field=f"count-{place}")
    return Axis(typed["path"], low, high, int(count))
