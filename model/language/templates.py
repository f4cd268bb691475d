"""What every Jinja template has for its words. Render it within `Reader.reading`."""

import json
from collections.abc import Callable
from typing import Any

import jinja2
from markupsafe import Markup, escape

from model.language import amounts, messages
from model.language.messages import SLOT, Slots, filled, slot_text, translated, translated_for
from model.language.reader import current_reader


def environment(loader: jinja2.BaseLoader) -> jinja2.Environment:
    """It escapes what it is given, so users' text and translations stay text."""
    made = jinja2.Environment(
        loader=loader,
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.policies["json.dumps_function"] = _json
    made.policies["json.dumps_kwargs"] = {"separators": (",", ":")}  # unsorted, since fields keep their order
    made.globals.update(_=_message, plural=_plural, amounts=amounts, language=lambda: current_reader().language)
    lists: tuple[Callable[..., str], ...] = messages.all_of, messages.one_of
    made.filters.update({it.__name__: it for it in lists}, say=lambda text: current_reader().say(text))
    return made


def _message(english: str, /, *, context: str = "", **slots: object) -> str:
    return _filled(translated(current_reader(), english, context), slots)


def _plural(one: str, several: str, /, *, count: int, **slots: object) -> str:
    return _filled(translated_for(current_reader(), one, several, count), slots | {"count": count})


def _filled(text: str, slots: Slots) -> str:
    """A slot may hold an element, such as a link or a name in <bdi>."""
    reader = current_reader()
    if not any(isinstance(it, Markup) for it in slots.values()):
        return filled(reader, text, slots)
    html = {name: it if isinstance(it, Markup) else escape(slot_text(reader, it)) for name, it in slots.items()}
    return Markup(SLOT.sub(lambda it: html.get(it[1], it[0]), str(escape(text))))


def _json(data: object, **options: Any) -> str:
    return json.dumps(current_reader().throughout(data), **options)
