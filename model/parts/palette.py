"""What the tray of parts offers."""

from collections.abc import Mapping
from typing import NamedTuple

from model.geometry.pieces import Point
from model.language.messages import Message

LOOSE = Message("Things that move")
TRACKS = Message("Tracks and goals")
MACHINES = Message("Machines")
JOINING = Message("Join and push")
GROUPS = (LOOSE, TRACKS, MACHINES, JOINING)


class Companion(NamedTuple):
    """A further part of a ready-made assembly."""

    kind: str
    at: Point
    """From the first part's x, y."""
    values: Mapping[str, object] = {}
    on: Mapping[str, int] = {}
    """By field, the part that it names: 0 is the first, 1 its first companion, and so on."""
    name: str = ""


class PaletteEntry(NamedTuple):
    label: str
    group: str
    values: Mapping[str, object] = {}
    row: bool = False
    """A tap lays several."""
    comes_with: tuple[Companion, ...] = ()
    is_name: bool = False
    """Whether the part is given the label as its name, so that a shelf is not called a ramp."""
