"""A link carries the inputs after its section: what-are-we-trying-to-do?mass-a=1&velocity-b=-2"""

from urllib.parse import parse_qsl, urlencode

from learning.carts.lab import typed_inputs
from model.carts import Carts
from model.errors import Refusal, quote

LAB = "what-are-we-trying-to-do"
SECTIONS = ("before-we-start", LAB, "what-is-a-collision", "conclusion")


def fragment(carts: Carts) -> str:
    return f"{LAB}?{urlencode({_dashed(name): text for name, text in typed_inputs(carts).items()})}"


def is_for_carts(fragment: str) -> bool:
    return fragment.partition("?")[0] in SECTIONS


def read(fragment: str) -> dict[str, str]:
    """The text for each input's box. One that the link leaves out has its starting value."""
    start, given = typed_inputs(Carts()), dict[str, str]()
    for key, text in parse_qsl(fragment.partition("?")[2], keep_blank_values=True):
        name = key.replace("-", "_")
        if name in given:
            raise Refusal("The link's values were not used: it gives {typed} twice.", typed=quote(key))
        if name not in start:
            known = ", ".join(map(_dashed, start))
            raise Refusal(
                "The link's values were not used: it gives {typed} but the lab has only {fields}.",
                typed=quote(key),
                fields=known,
            )
        given[name] = text
    return start | given


def _dashed(name: str) -> str:
    return name.replace("_", "-")
