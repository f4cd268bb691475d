"""The part editor. What is typed is applied on Enter, when its box is left, and on Run."""

import json

import param

from dashboard.builder.editor import forms
from dashboard.builder.editor.motors import MotorButtons, buttons_of
from dashboard.builder.editor.rows import FormRow, rows_of
from dashboard.builder.workbench.crowding import crowding
from dashboard.builder.workbench.state import Workbench
from dashboard.params import held
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.session.units import UnitsSetting
from model.designs import edits
from model.errors import Refusal
from model.parts import Part
from model.typed_numbers import retyped
from model.units import GRAVITIES

_LONGEST_TYPED = 200
"""More than any field takes."""


class PartEditor(State):
    bench = uses(Workbench)
    units_setting = uses(UnitsSetting)
    thing: Part | None = held(doc="What it is open on, if that is not the design itself.")
    rows: list[FormRow] = held([], doc="Empty while it is closed.")
    warning = param.String(doc="If the thing starts inside another.")
    typed: dict[str, str] = held({}, doc="What is not yet applied. It lasts through other selections, until Close.")
    errors: dict[str, str] = held({}, doc="By path, why what is typed was refused.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._reader = session.reader
        """Whose units the boxes are in."""
        self.remember_for_page("typed")
        self._follow()

    @property
    def is_fixture(self) -> bool:
        """Whether the thing is one that its step keeps on the board."""
        step = self.bench.lesson_step
        return bool(step and step.has_locks and self.thing and any(it.id == self.thing.id for it in step.design.things))

    @property
    def motor(self) -> MotorButtons | None:
        return buttons_of(self.thing, self.rows) if self.thing else None

    def text_of(self, row: FormRow) -> str:
        text = self.typed.get(self._key(row.path), row.stored)
        chosen = json.loads(text) if row.most else [text]
        return text if row.options is None or all(it in row.options for it in chosen) else row.stored

    def listed(self, row: FormRow) -> list[str]:
        return list(json.loads(self.text_of(row)))

    def enter(self, path: str, text: str) -> None:
        if not any(row.path == path and row.most for row in self.rows):
            self._note(path, text[:_LONGEST_TYPED].replace("\t", " "))

    def enter_in_list(self, path: str, place: int, text: str) -> None:
        """Nothing takes that place out of the list, and a place past its end adds one."""
        for row in self.rows:
            if row.path == path and row.most and text in (row.options or ()):
                listed = self.listed(row)
                listed[place : place + 1] = [text] if text else []
                self._note(path, json.dumps(listed[: row.most]))

    def error_of(self, row: FormRow) -> str:
        return self.errors.get(self._key(row.path), "")

    def apply(self) -> None:
        """All that is typed in the rows that show, together. Failing that, each that can be applied by itself."""
        changed = {row.path: text for row in self.rows if (text := self.text_of(row)) != row.stored}
        errors = self._applied(changed) if changed else {}
        if errors and len(changed) > 1:
            errors = {path: why for path, text in changed.items() for why in self._applied({path: text}).values()}
        kept = {key: why for key, why in self.errors.items() if key in self.typed}
        self.errors = kept | {self._key(path): why for path, why in errors.items()}

    @property
    def has_error(self) -> bool:
        return any(map(self.error_of, self.rows))

    def _applied(self, changed: dict[str, str]) -> dict[str, str]:
        """Returns the errors."""
        result = forms.apply(self.bench.design, self.thing.id if self.thing else None, changed, self._reader)
        if isinstance(result, dict):
            return result
        try:
            self.bench.commit(result)
        except Refusal as refusal:
            return dict.fromkeys(changed, str(refusal))
        self._forget(*changed)
        return {}

    def choose_gravity(self, place: str) -> None:
        self.enter("gravity", self._reader.spelt(GRAVITIES[place], "px/s²"))
        self.apply()

    def choose_air(self, density: float) -> None:
        self.enter("air", self._reader.spelt(density))
        self.apply()

    def reverse(self) -> None:
        if self.motor:
            self._set_motor(self.motor.thing, self.motor.reversed)

    def switch(self) -> None:
        if self.motor:
            self._set_motor(self.motor.thing, self.motor.switched(self.bench.design, self.bench.history))

    def put_ball_above(self) -> None:
        self.bench.commit(edits.ball_above(self.bench.design, self._wheel.id))

    @property
    def _wheel(self) -> Part:
        if not (self.thing and self.thing.drive()):
            raise Refusal("Select a wheel first.")
        return self.thing

    def _set_motor(self, thing: Part, values: dict[str, float]) -> None:
        self.bench.commit(edits.adjust(self.bench.design, thing.id, values))
        self._forget(*(f"{thing.id}.{name}" for name in values))

    def _note(self, path: str, text: str) -> None:
        self._forget(path)
        if any(row.path == path and not row.locked and row.stored != text for row in self.rows):
            self.typed = self.typed | {self._key(path): text}

    def _key(self, path: str) -> str:
        return f"{self.thing.id}.{path}" if self.thing and path == forms.SPACING else path

    def _forget(self, *paths: str) -> None:
        keys = set(map(self._key, paths))
        self.param.update(
            typed={key: text for key, text in self.typed.items() if key not in keys},
            errors={key: why for key, why in self.errors.items() if key not in keys},
        )

    @param.depends("bench.design", "bench.place", "bench.selection", "bench.editor", watch=True)
    def _follow(self) -> None:
        design, selection, editor = self.bench.design, self.bench.selection, self.bench.editor
        if not editor and not self.rows:
            return
        thing = design.find(selection[0]) if editor == "selection" and len(selection) == 1 else None
        rows = rows_of(design, thing, self._reader, self.bench.lesson_step) if editor else []
        owners = {"", *(it.id for it in design.things)} if editor else set()  # An id may come back on a new part.
        # A value that a slider, a handle or Undo has changed takes the place of what was typed.
        before = {row.path: row.stored for row in self.rows}
        outdated = {self._key(row.path) for row in rows if before.get(row.path, row.stored) != row.stored}
        typed = {key: it for key, it in self.typed.items() if key.rpartition(".")[0] in owners and key not in outdated}
        self.param.update(
            thing=thing,
            rows=rows,
            warning=dict(crowding(design)).get(thing.id, "") if thing else "",
            typed=typed,
            errors={key: why for key, why in self.errors.items() if key in typed},
        )

    @param.depends("units_setting.units", watch=True)
    def _follow_units(self) -> None:
        """What is not yet applied keeps its meaning."""
        before, self._reader = self._reader, self.session.reader
        units = {self._key(row.path): row.unit for row in self.rows}
        typed = {
            key: retyped(text, units[key], before, self._reader) if units[key] else text
            for key, text in self.typed.items()
            if key in units
        }
        self._follow()
        self.typed = typed

    @param.depends("bench.opened", "bench.reference", watch=True)
    def _forget_typing(self) -> None:
        self.param.update(typed={}, errors={})
