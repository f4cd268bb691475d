"""A named save as an item of a locker."""

import hashlib
from typing import Any

from dashboard.builder.workbench.playback import drawing
from model.designs import buildfile
from model.designs.design import Design
from model.language.messages import Message

UNNAMED = Message("Unnamed machine")


def item_of(design: Design, starter: str | None) -> tuple[str, str, dict[str, Any]]:
    """Its name, content and `about`. `things` is for its picture, and `digest` tells its content without reading it."""
    build = buildfile.dumps(design, indent=None)
    about = {"starter": starter, "things": drawing(design)["things"], "digest": _digest_of(build)}
    return design.name.strip() or UNNAMED, build, about


def _digest_of(build: str) -> str:
    return hashlib.blake2s(build.encode(), digest_size=8).hexdigest()
