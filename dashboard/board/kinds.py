"""What the page knows of each kind of part. It is the same for every visitor."""

from functools import cache

from model.blueprints import LEFT_OUT, blueprints
from model.bodies import Motion
from model.parts import PART_TYPES, Part


@cache
def kinds() -> dict[str, object]:
    """What `useKinds` in shapes.js takes."""
    return {"leftOut": LEFT_OUT, "kinds": {name: _described(kind) for name, kind in PART_TYPES.items()}}


def _described(kind: type[Part]) -> dict[str, object]:
    return {
        "defaults": {name: field.default for name, field in kind.fields().items()},
        "motion": _motion(kind),
        "blueprints": blueprints(kind),
    }


def _motion(kind: type[Part]) -> str | None:
    """Which of a run's tables says most about it."""
    body = kind().body()
    if kind.tracked:
        return "tracks"
    return "travel" if body.motion is Motion.SLIDING else "angles" if body.turns else None
