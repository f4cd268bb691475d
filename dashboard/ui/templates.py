"""The templates of the dashboard."""

import zlib
from pathlib import Path
from typing import Any

import jinja2

from dashboard.session.language import language_names
from model.language.templates import environment

ROOT = Path(__file__).parents[1]

templates = environment(jinja2.FileSystemLoader(ROOT))
# With a version in its address it is kept, so that icons can be drawn with no connection.
templates.globals["icons"] = f"assets/ui/frame/icons.svg?v={zlib.crc32((ROOT / 'ui/frame/icons.svg').read_bytes())}"
templates.globals["language_names"] = language_names
_macros: Any = templates.get_template("ui/macros.html").module
templates.globals.update(icon=_macros.icon, dialog_head=_macros.dialog_head, when=_macros.when, day=_macros.day)
templates.globals.update(element=_macros.element, language_menu=_macros.language_menu)
templates.globals.update(measure_options=_macros.measure_options)
