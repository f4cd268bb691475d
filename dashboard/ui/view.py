"""A view: a Panel `Viewer` that shows state, and binds controls to it."""

import inspect
from collections.abc import Callable
from functools import wraps
from types import MethodType
from typing import Any, ClassVar, TypeVar, cast

import param
from markupsafe import Markup
from panel.viewable import Viewer

from dashboard.params import held
from dashboard.session.state import used_by
from dashboard.ui.controls import Controls
from dashboard.ui.page import ControlUsed, Frame, Page
from dashboard.ui.templates import templates
from model.errors import Refusal
from model.language.reader import ENGLISH, Reader

_Draw = TypeVar("_Draw", bound=Callable[[Any], None])


def follows(*names: str) -> Callable[[_Draw], _Draw]:
    """`param.depends` for a method that updates a figure or a component: it is called in the next redraw."""

    def decorate(draw: _Draw) -> _Draw:
        @wraps(draw)
        def scheduled(view: "BaseView") -> None:
            view.page.redraw(MethodType(draw, view))

        return cast(_Draw, param.depends(*names, watch=True, on_init=True)(scheduled))

    return decorate


class BaseView(Viewer):
    """What `Page` builds: a `View`, or the `Viewer` of a component of its own."""

    mount: ClassVar[str]
    """The id of an element of the static page. It is built when that is first shown."""
    always: ClassVar[bool] = False
    """Whether it is built at once instead."""
    needs_person: ClassVar[bool] = True

    shown = param.Boolean(doc="Whether its mount is showing.")
    reader: Reader = held(ENGLISH, doc="The session's, for `follows`.")

    def __init__(self, page: Page) -> None:
        self.page, self.session = page, page.session
        states = used_by(type(self), page.session)
        super().__init__(**states, reader=page.session.reader)  # type: ignore[no-untyped-call]

    @classmethod
    def constants(cls, reader: Reader) -> dict[str, object]:
        """Values for its folder's share of the static page. They are the same for all who share a language."""
        return {}

    def focus(self, selector: str) -> None:
        self.page.cue("focus", selector=selector)

    def reveal(self, selector: str) -> None:
        """Open the tabs or the dialog that an element lies in, and scroll to it."""
        self.page.cue("reveal", selector=selector)

    def share(self, selector: str, fragment: str) -> None:
        """Show a link to the pupils' page in a read-only field, and copy it."""
        self.page.cue("share", selector=selector, fragment=fragment, address=self.session.pupils_address)

    def dismiss(self, selector: str = "dialog[open]") -> None:
        self.page.cue("dismiss", selector=selector)


class View(BaseView):
    """Its template is rendered again when any Param changes, of its own or of a state that it `uses`."""

    template: ClassVar[str]

    refusals: dict[str, Refusal] = held({}, doc="By the name of a method, why it was refused last time.")

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._html: str | None = None
        self._controls: dict[str, Controls] = {}
        self._roots: dict[int, tuple[object, str]] = {}
        page.workers[self.mount] = self._work
        for source in (self, *used_by(type(self), page.session).values()):
            source.param.watch(lambda *_: page.redraw(self._render), list(source.param))
        page.redraw(self._render)

    def __panel__(self) -> Frame:
        return self.page.frame

    def controls(self, group: str) -> Controls:
        """For controls outside the template, as in the wall's tiles. They replace this group's earlier ones."""
        self._controls[group] = Controls(self.refusals)
        return self._controls[group]

    def place(self, widget: object, classes: str = "") -> Markup:
        """An element that holds a Panel widget or pane."""
        if id(widget) not in self._roots:
            self._roots[id(widget)] = widget, self.page.add(widget)
        root = self._roots[id(widget)][1]
        return Markup('<div class="placed {}" data-key="{}" data-root="{}"></div>').format(classes, root, root)

    def _render(self) -> None:
        controls = self.controls("template")
        helpers = {name: getattr(controls, name) for name in ("press", "entry", "bind", "refusal")}
        states = used_by(type(self), self.session)
        own = {"view": self, "place": self.place, "reader": self.reader}
        html = templates.get_template(self.template).render(**own, **helpers, **states)
        # The browser sends what was typed meanwhile on a session's first HTML, so that must not be blank.
        if html != self._html and html.strip():
            self._html = html
            self.page.show(self.mount, html)

    async def _work(self, message: ControlUsed) -> None:
        found = [
            controls.by_token[message.token]
            for controls in self._controls.values()
            if message.token in controls.by_token
        ]
        if not found:  # It has gone since the browser drew it.
            raise Refusal("")
        control = found[0]
        if self.refusals and (control.name in self.refusals or not control.takes_text):
            self.refusals = {}
        try:
            if inspect.iscoroutine(result := control.work(message.text)):
                await result
        except Refusal as refusal:
            if control.name not in self._controls["template"].showing_refusals:
                raise
            self.refusals = {control.name: refusal}
            if refusal.field:
                self.page.cue("focus", selector="[aria-invalid=true]", within=self.mount)
            raise Refusal("") from None
