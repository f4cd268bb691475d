"""What crosses to and from the browser besides plain JSON: arrays and bytes out, files in."""

import base64
import json
from dataclasses import fields, is_dataclass

import numpy as np

from model.errors import Refusal

_ALIGNMENT = 8


def encode(message: object) -> dict[str, str | bytes]:
    """JSON, with NumPy arrays and bytes beside it in one buffer that arrives as typed arrays."""
    buffer = bytearray()

    def plain(value: object) -> object:
        if isinstance(value, np.generic):
            return value.item()
        if is_dataclass(value):
            return {field.name: getattr(value, field.name) for field in fields(value)}
        if isinstance(value, bytes):
            value = np.frombuffer(value, np.uint8)
        if not isinstance(value, np.ndarray):
            raise TypeError(f"{type(value).__name__} cannot be sent to the browser")
        reference = {"$array": [value.dtype.name, len(buffer), value.size]}
        buffer.extend(value.tobytes())
        buffer.extend(bytes(-len(buffer) % _ALIGNMENT))
        return reference

    text = json.dumps(message, default=plain, allow_nan=False, separators=(",", ":"))
    return {"text": text, "buffer": bytes(buffer)} if buffer else {"text": text}


def uploaded(content: str) -> bytes:
    """The bytes of a file that `readBase64` in files.js has sent."""
    try:
        return base64.b64decode(content, validate=True)
    except ValueError:
        raise Refusal("The file could not be read.") from None
