"""What the board sends: one message for each finished gesture. Each knows what it does to the workbench."""

from typing import Annotated, Literal

from pydantic import Field

from dashboard.builder.workbench import clipboard
from dashboard.builder.workbench.state import Workbench
from dashboard.session.message import FromBrowser
from model.designs import edits
from model.designs.design import MOST_PARTS, Design
from model.errors import Refusal
from model.language.messages import Message

_Ids = Annotated[list[str], Field(max_length=MOST_PARTS + 1)]
_Values = Annotated[dict[str, float | str | _Ids], Field(max_length=20)]
_Others = Annotated[dict[str, _Values], Field(max_length=4)]
"""By id, what the same gesture does to other parts, such as the rope that a sheave is dropped on."""


class _OnBoard(FromBrowser):
    board: str | None = None
    """That which was showing. Another may have been opened while this was on its way."""

    def carry_out(self, bench: Workbench) -> None:
        raise NotImplementedError

    def apply(self, bench: Workbench) -> None:
        if self.board not in (None, str(bench.reference)):
            raise Refusal("Another design was opened first, so that change was not made.")
        self.carry_out(bench)


class _Edit(_OnBoard):
    same_step: bool = False

    def made(self, design: Design) -> edits.Edit:
        raise NotImplementedError

    def carry_out(self, bench: Workbench) -> None:
        bench.commit(self.made(bench.design), same_step=self.same_step)


class Add(_OnBoard):
    do: Literal["add"]
    kind: str
    entry: int
    xs: list[float] = Field(max_length=MOST_PARTS + 1)
    y: float
    values: _Values | None = None
    others: _Others | None = None

    def carry_out(self, bench: Workbench) -> None:
        places, reader = [(x, self.y) for x in self.xs], bench.session.reader
        bench.commit(edits.add(bench.design, self.kind, places, self.entry, self.values, self.others, reader))


class Adjust(_Edit):
    do: Literal["adjust"]
    target: str
    values: _Values
    others: _Others | None = None

    def made(self, design: Design) -> edits.Edit:
        edit = edits.adjust(design, self.target, self.values, self.others)
        launch = edit.design.find(self.target).handles().launch
        if "direction" in self.values and launch and not launch.speed:
            note = Message(
                "{thing} has no launch speed yet. Give it one in Values.", thing=design.label_of(self.target)
            )
            return edit._replace(notes=(note,))
        return edit


class Move(_Edit):
    do: Literal["move"]
    targets: _Ids
    across: float
    down: float

    def made(self, design: Design) -> edits.Edit:
        return edits.move(design, self.targets, self.across, self.down)


class SetCondition(_Edit):
    do: Literal["condition"]
    name: Literal["gravity", "air"]
    value: float

    def made(self, design: Design) -> edits.Edit:
        return edits.set_exactly(design, None, {self.name: self.value})


class Remove(_Edit):
    do: Literal["remove"]
    targets: _Ids

    def made(self, design: Design) -> edits.Edit:
        return edits.remove(design, self.targets)


class CopyParts(_OnBoard):
    do: Literal["duplicate", "copy", "cut"]
    targets: _Ids

    def carry_out(self, bench: Workbench) -> None:
        {"duplicate": clipboard.duplicate, "copy": clipboard.copy, "cut": clipboard.cut}[self.do](bench, self.targets)


class Paste(_OnBoard):
    do: Literal["paste"]

    def carry_out(self, bench: Workbench) -> None:
        clipboard.paste(bench)


class Select(FromBrowser):
    do: Literal["select"]
    selection: _Ids
    editor: Literal["", "selection", "design"]

    def apply(self, bench: Workbench) -> None:
        bench.select(self.selection)
        bench.editor = self.editor


class SetEnding(FromBrowser):
    do: Literal["ending"]
    seconds: float | None = None
    through_goal: bool | None = None

    async def apply(self, bench: Workbench) -> None:
        await bench.set_ending(self.seconds, self.through_goal)


class Press(FromBrowser):
    do: Literal["undo", "redo", "run", "reset"]
    again: bool = False
    """Whether a run is only to be played again, so that what is typed in Values stays as it is."""

    def apply(self, bench: Workbench) -> object:
        return {"undo": bench.undo, "redo": bench.redo, "run": bench.start, "reset": bench.reset}[self.do]()


Gesture = Annotated[
    Add | Adjust | Move | SetCondition | Remove | CopyParts | Paste | Select | SetEnding | Press,
    Field(discriminator="do"),
]
