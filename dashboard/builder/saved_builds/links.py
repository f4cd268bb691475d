"""A whole design in a link: its build file, deflated, in URL-safe base64."""

import base64
import zlib
from urllib.parse import urlencode

import presets
from model.designs import buildfile
from model.designs.design import Design
from model.errors import Refusal
from model.language.messages import Message

_DAMAGED = Message("This link is damaged or was cut short. Ask for it again.")


def fragment(design: Design, starter: str | None) -> str:
    """A starter that is as it came is only named."""
    named = {"starter": starter} if starter else {}
    return urlencode(named if starter and design == presets.load(starter) else named | {"design": pack(design)})


def pack(design: Design) -> str:
    packed = zlib.compress(buildfile.dumps(design, indent=None).encode(), level=9)
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")


def unpack(text: str) -> Design:
    inflater = zlib.decompressobj()
    try:
        content = inflater.decompress(base64.urlsafe_b64decode(text + "=="), buildfile.LARGEST_FILE + 1)
    except (ValueError, zlib.error):
        raise Refusal(_DAMAGED) from None
    if len(content) > buildfile.LARGEST_FILE:
        raise Refusal("This link holds over 1 MB, which is too large for a build.")
    if not inflater.eof:
        raise Refusal(_DAMAGED)
    return buildfile.loads(content)
