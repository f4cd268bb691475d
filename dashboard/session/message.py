"""The base of what a page sends."""

from pydantic import BaseModel, ConfigDict


class Message(BaseModel):
    """A browser can send anything, so each kind of message is declared."""

    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)
