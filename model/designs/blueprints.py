"""Each kind of part's geometry as formulas in its fields, for the page to draw a part that is still being dragged."""

import inspect
from collections.abc import Mapping
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from model.fields import Choice, Flag, Quantity, Reference, References, Sections
from model.geometry.formula import Formula
from model.geometry.handles import Dial, Handles
from model.geometry.pieces import Look, Piece, Pose
from model.parts import Part

LEFT_OUT = {record.__name__: record._field_defaults for record in (Pose, Piece, Look, Handles, Dial)}
"""The values that a blueprint does not spell out."""
_GEOMETRY = (
    "pose",
    "pieces",
    "handles",
    "base",
    "track_ends",
    "anchors",
    "slope",
    "seat",
    "drive",
    "limits",
    "route",
    "winch",
)


class AnchorFields(NamedTuple):
    """The names of the fields that say what one of a part's anchors is on, and where."""

    on: str
    x: str
    y: str


class _StandIn:
    """Has a kind of part's methods, with values that no real part could hold."""

    def __init__(self, kind: type[Part], values: Mapping[str, object]) -> None:
        self._kind = kind
        vars(self).update(values)

    def __getattr__(self, name: str) -> Any:
        found = inspect.getattr_static(self._kind, name)
        return found.__get__(self) if hasattr(found, "__get__") else found


def blueprints(kind: type[Part]) -> list[dict[str, Any]]:
    """One for each combination of the kind's choices, which `when` gives. A formula is `{"=": written}`."""
    written = Quantity | Reference | References | Flag | Sections
    numbers = {name: Formula(name) for name, field in kind.fields().items() if isinstance(field, written)}
    choices = {name: field.objects for name, field in kind.fields().items() if isinstance(field, Choice)}
    found = []
    for words in product(*choices.values()):
        when = dict(zip(choices, words, strict=True))
        part = _StandIn(kind, numbers | when)
        geometry = {name: getattr(part, name)() for name in _GEOMETRY}
        turning = kind(**when).able_to_turn
        pinned = {name: word for name in when if (word := getattr(turning, name)) != when[name]}
        found.append({"when": when, "able_to_turn": pinned or None, **_as_data(geometry)})
    # A choice that changes no shape, such as a bell's note, needs only one.
    return found if any(it | {"when": {}} != found[0] | {"when": {}} for it in found) else [found[0] | {"when": {}}]


@cache
def anchor_fields(kind: type[Part]) -> tuple[AnchorFields, ...]:
    anchors = _StandIn(kind, {name: name for name in kind.fields()}).anchors()
    return tuple(AnchorFields(anchor.on, *anchor.at) for anchor in anchors)


@cache
def place_fields(kind: type[Part]) -> tuple[str, ...]:
    """The names of the fields that say where it is: an x and a y for each of its points."""
    return tuple(dict.fromkeys(("x", "y", *(name for it in anchor_fields(kind) for name in (it.x, it.y)))))


def limits_for(kind: type[Part], values: Mapping[str, object]) -> Mapping[str, tuple[float, float, str]]:
    """The `limits` of a part with these values, even if they break them."""
    limits: Mapping[str, tuple[float, float, str]] = _StandIn(kind, values).limits()
    return limits


def _as_data(value: Any) -> Any:
    if isinstance(value, Formula):
        return {"=": value.written}
    if hasattr(value, "_asdict"):
        usual = LEFT_OUT.get(type(value).__name__, {})
        value = {name: entry for name, entry in value._asdict().items() if name not in usual or entry != usual[name]}
    if isinstance(value, Mapping):
        return {name: _as_data(entry) for name, entry in value.items()}
    return [_as_data(entry) for entry in value] if isinstance(value, list | tuple) else value
