"""What every page needs from the start: starters, links, and whether work is being kept."""

from urllib.parse import parse_qs

import param

import presets
from dashboard.builder.saved_builds import links
from dashboard.builder.workbench.boards import blank
from dashboard.builder.workbench.state import Workbench
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from model.errors import Refusal


class Opener(State):
    bench = uses(Workbench)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        session.param.watch(lambda _: self._follow_link(), "link")
        self._follow_link()

    def open_starter(self, starter: str | None) -> None:
        """None is the blank board."""
        self.bench.open(blank() if starter is None else presets.load(starter), starter)

    def _follow_link(self) -> None:
        values = {name: found[0] for name, found in parse_qs(self.session.link, keep_blank_values=True).items()}
        starter, design = values.get("starter"), values.get("design")
        if starter is None and design is None:
            return
        self.session.link = ""
        try:
            self.bench.open(presets.load(starter or "") if design is None else links.unpack(design), starter)
        except Refusal as refusal:
            self.session.say(str(refusal), problem=True)


class Keeping(State):
    problem = param.String(doc="Why work is not being kept; empty while it is.")

    def __init__(self, session: Session) -> None:
        store = session.locker.store
        super().__init__(session, problem=store.problem)
        session.watch(store, lambda: self.param.update(problem=store.problem), "problem")
