"""What the page knows of each kind of part. It is the same for every visitor."""

from functools import cache

from model.designs.blueprints import LEFT_OUT, anchor_fields, blueprints
from model.designs.joining import MESH_GAP, SHORTEST_LEG, hinges
from model.fields import Choice, Field, Quantity, Reference, References, Sections
from model.geometry.board import FLOOR, WIDTH
from model.geometry.bodies import Motion
from model.geometry.joints import Cord
from model.geometry.sections import MOST_SECTIONS
from model.parts import PART_TYPES, Part
from model.parts.palette import GROUPS


@cache
def kinds() -> dict[str, object]:
    """What `useKinds` in blueprints.js takes."""
    return {
        "leftOut": LEFT_OUT,
        "sizes": {
            "WIDTH": WIDTH,
            "FLOOR": FLOOR,
            "MESH_GAP": MESH_GAP,
            "SHORTEST_LEG": SHORTEST_LEG,
            "MOST_SECTIONS": MOST_SECTIONS,
        },
        "kinds": {name: _described(kind) for name, kind in PART_TYPES.items()},
    }


def fields() -> dict[str, dict[str, object]]:
    """For each kind, what a gesture and its hint need of each field, with position last."""
    return {
        name: {
            field: _declared(kind.fields()[field]) | {"rare": field in kind.rare}
            for field in sorted(kind.fields(), key=lambda field: field in ("x", "y"))
            if field != "id"
        }
        for name, kind in PART_TYPES.items()
    }


def palette() -> list[dict[str, object]]:
    """The entries of the tray of parts, group by group. In each, rows come last."""
    entries = [(name, number, it) for name, kind in PART_TYPES.items() for number, it in enumerate(kind.palette)]
    return [
        {"type": name, "number": number, **entry._asdict(), "comes_with": [it._asdict() for it in entry.comes_with]}
        for name, number, entry in sorted(entries, key=lambda it: (GROUPS.index(it[2].group), it[2].row))
    ]


def _declared(field: Field) -> dict[str, object]:
    sized = {"unit": field.unit, "bounds": field.bounds, "step": field.step} if isinstance(field, Quantity) else {}
    words = {"shown": dict(field.shown)} if isinstance(field, Choice) else {}
    refers = isinstance(field, Reference | References)
    return {"label": field.label, "default": field.default, "refers": refers, **sized, **words}


def _described(kind: type[Part]) -> dict[str, object]:
    return {
        "defaults": {name: field.default for name, field in kind.fields().items()},
        "motion": _motion(kind),
        "loaded": kind().body().motion not in (Motion.FIXED, Motion.DRIVEN),
        "pulls": any(isinstance(joint, Cord) for joint in kind().joints()),
        "labelled": kind.labelled,
        "drawn": any(isinstance(field, Sections) for field in kind.fields().values()),
        "hinges": bool(hinges([kind()])),
        "masses": [
            {"field": name, "counterweight": name in kind.opposed_masses[:1]}
            for name, field in kind.fields().items()
            if isinstance(field, Quantity) and field.unit == "balls"
        ],
        "blueprints": blueprints(kind),
        "ends": [it._asdict() | _holds(kind.fields()[it.on]) for it in anchor_fields(kind)],
        "over": next(
            (
                {"field": name, "kinds": field.kinds, "most": field.most}
                for name, field in kind.fields().items()
                if isinstance(field, References)
            ),
            None,
        ),
    }


def _holds(field: Field) -> dict[str, object]:
    assert isinstance(field, Reference)
    return {"kinds": field.kinds, "backboard": bool(field.none)}


def _motion(kind: type[Part]) -> str | None:
    """Which of a run's tables says most about it."""
    body = kind().body()
    if kind.tracked:
        return "tracks"
    return "travel" if body.motion is Motion.SLIDING else "angles" if body.turns else None
