"""Params whose type is the annotation that they are declared with, and the numbers that menus put in them."""

from typing import Any

import param


def held(default: Any = None, doc: str = "") -> Any:
    """Any value. Replace it to change it, or nothing that depends on it hears. No two visitors share a default.

    Its declaration is not copied for each visitor, so a control cannot `bind` it.
    """
    return param.Parameter(default, instantiate=True, per_instance=False, allow_refs=False, doc=doc)


def choice(objects: Any, doc: str = "") -> Any:
    """One of a list, or of a dict's values by label. The first is the default."""
    return param.Selector(objects=objects, doc=doc)


def chosen_number(text: str) -> int | None:
    """What a menu's option stands for, such as an id. A page can send any text in its place.

    >>> [chosen_number(it) for it in ("12", "", "9" * 5000)]
    [12, None, None]
    """
    return int(text) if text.isdecimal() and len(text) < 16 else None
