"""Native controls, bound to Params and methods. A browser can work only those that it has been shown."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import param
from markupsafe import Markup, escape

from model.errors import Refusal

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
"""Pasting can bring these."""


@dataclass(frozen=True)
class Control:
    name: str
    """Of its method or Param."""
    act: Callable[..., object]
    takes_text: bool

    def work(self, text: str | None) -> object:
        return self.act(_UNPRINTABLE.sub(" ", text or "")) if self.takes_text else self.act()


class Controls:
    """Those of one rendering. Each method gives the attributes for an element; ui/controls.js gives them life."""

    def __init__(self, refusals: dict[str, Refusal]) -> None:
        self.by_token: dict[str, Control] = {}
        self.showing_refusals: set[str] = set()
        self._refusals = refusals

    def press(self, method: Callable[..., object], *arguments: object) -> Markup:
        """For a button or a form: `method(*arguments)`. The arguments are ids, never places in a list."""
        return Markup(f'data-press="{escape(self._add(method.__name__, method, arguments, takes_text=False))}"')

    def entry(
        self, method: Callable[..., object], *arguments: object, value: object, on: Literal["input", "change"] = "input"
    ) -> Markup:
        """For a field that shows `value`: `method(*arguments, text)`, as it is typed or once it is left."""
        return _field(self._add(method.__name__, method, arguments, takes_text=True), value, on)

    def bind(self, parameter: param.Parameter[Any], on: Literal["input", "change"] = "input") -> Markup:
        """For a field, a tick box, a radio button, a dialog or a details element, which follows a Param both ways."""
        owner, name = parameter.owner, str(parameter.name)
        assert isinstance(owner, param.Parameterized), f"{name} is declared with `held`, which cannot be bound"
        token = self._add(name, partial(_set, parameter), (), takes_text=True, owner=type(owner).__name__)
        wrong = any(refusal.field == name for refusal in self._refusals.values())
        return _field(token, getattr(owner, name), on) + Markup(' aria-invalid="true"' if wrong else "")

    def refusal(self, method: Callable[..., object]) -> Markup:
        """Why this method was last refused. Without a place like this, that is said in a notice."""
        self.showing_refusals.add(method.__name__)
        return Markup('<p class="error" role="alert">{}</p>').format(self._refusals.get(method.__name__, ""))

    def _add(
        self, name: str, act: Callable[..., object], arguments: tuple[object, ...], *, takes_text: bool, owner: str = ""
    ) -> str:
        """The token is the same in every rendering and session, and gives no argument away."""
        about = repr((owner or act.__qualname__, arguments)).encode(errors="replace")
        token = f"{name}-{hashlib.blake2s(about, digest_size=6).hexdigest()}"
        self.by_token[token] = Control(name, partial(act, *arguments), takes_text)
        return token


def _field(token: str, value: object, on: str) -> Markup:
    text = str(value).lower() if isinstance(value, bool) else value
    return Markup(f'data-entry="{escape(token)}" data-value="{escape(text)}" data-on="{escape(on)}"')


def _set(parameter: param.Parameter[Any], text: str) -> None:
    value: object = text
    if isinstance(parameter, param.Boolean):
        value = text == "true"
    elif isinstance(parameter, param.Selector):
        choices = {str(choice): choice for choice in parameter.objects}
        if text not in choices:
            raise Refusal("That is no longer one of the choices.")
        value = choices[text]
    setattr(parameter.owner, str(parameter.name), value)
