"""Params whose type is the annotation that they are declared with."""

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
