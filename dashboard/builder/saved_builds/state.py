"""What every page needs from the start: starters, links, and a draft of whatever is being built."""

from urllib.parse import parse_qs

import param

import presets
from dashboard.builder.saved_builds import links
from dashboard.builder.saved_builds.items import digest_of, item_of
from dashboard.builder.workbench.state import Workbench
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage.locker import Item
from dashboard.storage.workbenches import UndoStep
from learning.lessons.reference import StepReference
from model.designs.design import Design
from model.errors import Refusal
from model.parts import Ball

MOST_DRAFTS = 50


class Opener(State):
    bench = uses(Workbench)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        session.param.watch(lambda _: self._follow_link(), "link")
        self._follow_link()

    def open_starter(self, starter: str | None) -> None:
        """None is the blank board."""
        self.bench.open(
            Design(ball=Ball(x=120, y=80)) if starter is None else presets.load(starter), StepReference.parse(starter)
        )

    def _follow_link(self) -> None:
        values = {name: found[0] for name, found in parse_qs(self.session.link, keep_blank_values=True).items()}
        starter, design = values.get("starter"), values.get("design")
        if starter is None and design is None:
            return
        self.session.link = ""
        known = StepReference.parse(starter) if starter in presets.NAMES else None
        try:
            self.bench.open(presets.load(starter or "") if design is None else links.unpack(design), known)
        except Refusal as refusal:
            self.session.say(str(refusal), problem=True)


class Drafts(State):
    """An edit goes into the draft that held the design just before it, unless another page still shows that design.

    Otherwise it begins a draft. So nothing need be remembered through a reload, and no tab writes over another's work.
    """

    problem = param.String(doc="Why work is not being kept; empty while it is.")

    def __init__(self, session: Session) -> None:
        store = session.locker.store
        super().__init__(session, problem=store.problem)
        self._bench = session.state(Workbench)
        self._bench.param.watch(lambda event: self._keep(event.old.present, event.new.present), "history")
        session.watch(store, lambda: self.param.update(problem=store.problem), "problem")

    def go_on_with(self, draft: Item, design: Design) -> None:
        """Open it, so that edits go into it."""
        present = self._bench.history.present
        # Two tabs' drafts can share a lineage, and going from one to the other is no edit.
        is_sibling = _lineage_of(draft) == present.lineage and not _holds(draft, present)
        self._bench.open(
            design, StepReference.parse(draft.about.get("starter")), lineage=None if is_sibling else _lineage_of(draft)
        )
        if not _holds(draft, step := self._bench.history.present):
            about = {**draft.about, "lineage": step.lineage, "digest": digest_of(step.build)}
            self.session.locker.change(draft.id, about=about)

    def _keep(self, before: UndoStep, step: UndoStep) -> None:
        if step.lineage != before.lineage or step.build == before.build:
            return
        locker = self.session.locker
        own = (
            None if self._is_open_elsewhere(before) else next((it for it in locker.drafts if _holds(it, before)), None)
        )
        if own is None and len(locker.drafts) >= MOST_DRAFTS:
            locker.remove(locker.drafts[0].id)
        name, content, about = item_of(self._bench.design, step.reference)
        locker.put("drafts", name, content, about | {"lineage": step.lineage}, id=own.id if own else "")

    def _is_open_elsewhere(self, step: UndoStep) -> bool:
        locker = self.session.locker
        workbenches = (locker.workbenches.find(page) for page in locker.pages if page != self.session.browser.page)
        shown = (bench.steps[bench.position] for bench in workbenches if bench)
        return any((other.lineage, other.build) == (step.lineage, step.build) for other in shown)


def _lineage_of(draft: Item) -> str:
    return str(draft.about.get("lineage", draft.id))


def _holds(draft: Item, step: UndoStep) -> bool:
    return _lineage_of(draft) == step.lineage and draft.about.get("digest") == digest_of(step.build)
