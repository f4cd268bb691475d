from typing import NamedTuple

import param

from dashboard.builder.editor.rows import editable, is_usual
from dashboard.builder.editor.state import PartEditor
from dashboard.builder.workbench.crowding import crowding
from dashboard.builder.workbench.state import Workbench
from dashboard.params import held
from dashboard.session.state import uses
from dashboard.ui.page import Page
from dashboard.ui.view import View
from learning.lessons import hiding
from learning.lessons.lesson import LessonStep
from learning.lessons.locks import may_set
from model.designs.design import Design
from model.fields import Choice, Flag, Quantity, Reference, References
from model.language import amounts
from model.language.messages import Message, all_of, joined
from model.parts import Part
from model.units import GRAVITIES

_PLACES = {"Earth": Message("Earth"), "Moon": Message("Moon"), "Mars": Message("Mars"), "Jupiter": Message("Jupiter")}


class EditorForm(View):
    """The popup's frame and title are the browser's, so that it opens at once."""

    mount = "editor"
    template = "builder/editor/form.html"
    gravities = GRAVITIES
    places = _PLACES

    editor = uses(PartEditor)

    def apply(self) -> None:
        self.editor.apply()
        if self.editor.errors:
            self.focus("#editor [aria-invalid=true]")


class _Line(NamedTuple):
    id: str
    label: str
    values: str
    warning: str


class PartsList(View):
    """The design in words. The browser ticks what is selected."""

    mount = "parts"
    template = "builder/editor/parts.html"

    lines: list[_Line] = held([])

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._bench = self.session.state(Workbench)
        self._bench.param.watch(lambda *_: self._list(), ["design", "place"])

    @param.depends("shown", watch=True)
    def _list(self) -> None:
        if self.shown:
            design = self._bench.design
            warnings = dict(crowding(design))
            self.lines = [
                _Line(it.id, it.label, _in_words(design, it, self._bench.lesson_step), warnings.get(it.id, ""))
                for it in design.things
            ]


def _in_words(design: Design, thing: Part, step: LessonStep | None) -> str:
    withheld = hiding.withheld(step)

    def said(name: str) -> str:
        field, value = thing.fields()[name], getattr(thing, name)
        if withheld.has_value(f"{thing.id}.{name}"):
            return Message("{label} hidden", label=field.label)
        if isinstance(field, Quantity):
            value = amounts.setting(value, field.unit)
        elif isinstance(field, Reference):
            value = design.label_of(value)
        elif isinstance(field, References):
            value = all_of(map(design.label_of, value))
        elif isinstance(field, Flag):
            return str(field.label)
        elif isinstance(field, Choice):
            value = field.shown[value]
        return joined((str(field.label), value))

    listed = (it for it in editable(thing) if _is_set(getattr(thing, it)) and not is_usual(thing, it))
    is_locked = not any(may_set(step, f"{thing.id}.{name}") for name in editable(thing))
    return joined((Message("Locked.") if is_locked else "", joined(map(said, listed), ", ")))


def _is_set(value: object) -> bool:
    return value is not False and value not in ("", (), None)


VIEWS = [EditorForm, PartsList]
