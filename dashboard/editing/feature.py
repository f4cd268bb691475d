from dashboard.editing import forms
from dashboard.shell.feature import Feature, request
from dashboard.workbench.feature import Workbench
from model import edits
from model.errors import Refusal
from model.parts import Wheel

Answer = dict[str, object]


class Editing(Feature):
    """Each request is one undo step. Its answer names what to select, and what differs from what was asked for."""

    folder = "editing"

    @classmethod
    def template_values(cls) -> dict[str, object]:
        return {"declarations": {"fields": forms.declarations(), "about": forms.about(), "offers": forms.offers()}}

    @property
    def _bench(self) -> Workbench:
        return self.visitor.feature(Workbench)

    def _commit(self, edit: edits.Edit, *, same_step: bool = False) -> Answer:
        self._bench.change(edit.design, same_step=same_step)
        return {"selected": edit.selected, "notes": edit.notes}

    @request
    def add(
        self, kind: str, xs: list[float], y: float, offer: int = 0, values: dict[str, object] | None = None
    ) -> Answer:
        return self._commit(edits.add(self._bench.design, kind, [(x, y) for x in xs], offer, values))

    @request
    def adjust(self, target: str, values: dict[str, object], same_step: bool = False) -> Answer:
        edit = edits.adjust(self._bench.design, target, values)
        launch = edit.design.find(target).handles().launch
        if "direction" in values and launch and not launch.speed:
            edit = edit._replace(notes=("The ball has no launch speed yet. Give it one in Values.",))
        return self._commit(edit, same_step=same_step)

    @request
    def move(self, targets: list[str], across: float, down: float, same_step: bool = False) -> Answer:
        return self._commit(edits.move(self._bench.design, targets, across, down), same_step=same_step)

    @request
    def remove(self, targets: list[str]) -> Answer:
        return self._commit(edits.remove(self._bench.design, targets))

    @request
    def duplicate(self, targets: list[str]) -> Answer:
        return self._commit(edits.duplicate(self._bench.design, targets))

    @request
    def apply(self, target: str | None, typed: dict[str, object]) -> Answer:
        if target is not None:
            self._bench.design.find(target)  # No field of the form is to blame for a part that is not there.
        result = forms.apply(self._bench.design, target, {path: str(text) for path, text in typed.items()})
        return self._commit(result) if isinstance(result, edits.Edit) else {"errors": result}

    @request
    def ball_above(self, target: str) -> Answer:
        return self._commit(edits.ball_above(self._bench.design, target))

    @request
    def motor(self, target: str, reverse: bool) -> Answer:
        """Reverse a wheel, or switch it: off, or on at the speed it last had."""
        wheel = self._bench.design.find(target)
        if not isinstance(wheel, Wheel):
            raise Refusal(f"{wheel.label} has no motor.")
        speed = -wheel.speed if reverse else 0 if wheel.speed else self._earlier_speed(wheel)
        return self._commit(edits.adjust(self._bench.design, target, {"speed": speed}))

    def _earlier_speed(self, wheel: Wheel) -> float:
        history = self._bench.history
        earlier = (draft.design for draft in reversed(history.past) if draft.lineage == history.present.lineage)
        speeds = (was.speed for design in earlier for was in design.parts_of(Wheel) if was.id == wheel.id)
        return next(filter(None, speeds), Wheel.speed)
