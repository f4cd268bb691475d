"""Sending the board what is large. One long message would hold up all others, until the page gave up its connection."""

from typing import Literal

from pydantic import Field

from dashboard.builder.workbench.packing import pack
from dashboard.session.message import PIECE_BYTES, FromBrowser


class NextPiece(FromBrowser):
    do: Literal["piece"]
    of: Literal["run", "overlays", "replay", "forces"]
    id: str = Field(max_length=40)
    start: int = Field(ge=0)

    def cut_from(self, content: bytes) -> bytes:
        """Empty if that has taken the place of what was asked for."""
        return content[self.start : self.start + PIECE_BYTES] if _id_of(content) == self.id else b""


def first_piece(content: bytes) -> bytes:
    """For a Param of the board. transfer.js asks for the rest, one at a time, and goes on after a lost connection."""
    return pack({"id": _id_of(content), "size": len(content), "first": content[:PIECE_BYTES]}) if content else b""


def _id_of(content: bytes) -> str:
    return str(hash(content))  # Python works this out once for each object.
