"""The base of what a page sends."""

from pydantic import BaseModel, ConfigDict

PIECE_BYTES = 2**18
"""What is larger goes to the browser in pieces, so that it hears something each second at 2 Mbit/s."""


class FromBrowser(BaseModel):
    """A browser can send anything, so each kind of message is declared."""

    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)
