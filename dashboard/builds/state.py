"""Opening designs: starters, files and links."""

from urllib.parse import parse_qs

import presets
from dashboard.builds import links
from dashboard.visit.state import State, uses
from dashboard.workbench.state import Workbench
from model.errors import Refusal


class Builds(State):
    bench = uses(Workbench)

    def __init__(self, visit):
        super().__init__(visit)
        visit.param.watch(lambda _: self._follow_link(), "link")
        self._follow_link()

    def _follow_link(self) -> None:
        values = {name: found[0] for name, found in parse_qs(self.visit.link, keep_blank_values=True).items()}
        starter, design = values.get("starter"), values.get("design")
        if starter is None and design is None:
            return
        self.visit.link = ""
        try:
            self.bench.open(presets.load(starter or "") if design is None else links.unpack(design), starter)
        except Refusal as refusal:
            self.visit.say(str(refusal), problem=True)
