"""Every template escapes what it is given, so users' text stays text."""

import zlib
from pathlib import Path
from typing import Any

import jinja2

ROOT = Path(__file__).parents[1]

templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(ROOT),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.policies["json.dumps_kwargs"] = {"sort_keys": False, "separators": (",", ":")}  # fields keep their order
# With a version in its address it is kept, so that icons can be drawn with no connection.
templates.globals["icons"] = f"assets/ui/frame/icons.svg?v={zlib.crc32((ROOT / 'ui/frame/icons.svg').read_bytes())}"
_macros: Any = templates.get_template("ui/macros.html").module
templates.globals.update(icon=_macros.icon, dialog_head=_macros.dialog_head, when=_macros.when, day=_macros.day)
