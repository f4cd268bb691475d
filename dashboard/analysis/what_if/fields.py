"""The numbers of a design that a map can vary, by paths such as `gravity` and `ramp-1.angle`."""

from collections.abc import Iterable
from typing import NamedTuple

from model.designs import carrying
from model.designs.design import Design
from model.designs.variables import in_effect, value_title
from model.errors import Refusal
from model.fields import Quantity
from model.language import amounts
from model.what_if.sweep import SweepAxis

_STEPS_EITHER_SIDE = 20


class NamedNumber(NamedTuple):
    """A field or a measure, as the page calls it."""

    label: str
    unit: str
    rare: bool = False

    @property
    def title(self) -> str:
        return amounts.titled(self.label, self.unit)


def numbers_of(design: Design) -> dict[str, NamedNumber]:
    own = {
        name: NamedNumber(str(it.label), it.unit) for name, it in design.fields().items() if isinstance(it, Quantity)
    }
    return own | {
        f"{thing.id}.{name}": NamedNumber(value_title(thing.label, str(field.label)), field.unit)
        for thing in design.things
        for name, field in thing.fields().items()
        if isinstance(field, Quantity)
    }


def axis_around(design: Design, path: str) -> SweepAxis:
    """In the field's own steps, as far as its bounds allow."""
    field, value = design.locate(path)[1], in_effect(design, path)
    assert isinstance(field, Quantity) and field.step
    around = (round(value + steps * field.step, 6) for steps in range(-_STEPS_EITHER_SIDE, _STEPS_EITHER_SIDE + 1))
    allowed = [it for it in around if field.allows(it)]
    return SweepAxis(path, allowed[0], allowed[-1], len(allowed))


def differ_only_in(one: Design, other: Design, paths: Iterable[str] = ()) -> bool:
    """And in what those values carry, and in their names."""
    try:
        values = {path: one.value_at(path) for path in paths}
        return carrying.with_values(other, values).replace(name=one.name) == one
    except Refusal:
        return False
