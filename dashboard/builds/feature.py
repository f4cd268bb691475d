from datetime import UTC, datetime

import presets
from dashboard.builds import links
from dashboard.shell.feature import Feature, request
from dashboard.workbench.feature import Workbench
from dashboard.workbench.packing import uploaded
from dashboard.workbench.playback import drawing
from learning.exports.filenames import file_name
from model import buildfile
from model.design import Design
from model.parts import Ball

_BLANK = Design(ball=Ball(x=120, y=80))


class Builds(Feature):
    folder = "builds"

    @classmethod
    def template_values(cls) -> dict[str, object]:
        return {"starters": [{"starter": name, **drawing(presets.load(name))} for name in presets.NAMES]}

    @property
    def _bench(self) -> Workbench:
        return self.visitor.feature(Workbench)

    @request
    def resume(self, build: str | None = None, starter: str | None = None, lineage: str | None = None) -> None:
        """Begin a session with the design that the browser kept, or with the first starter."""
        if build is None:
            self._bench.resume(presets.load(presets.NAMES[0]), presets.NAMES[0])
        else:
            self._bench.resume(buildfile.loads(build), starter, lineage)

    @request
    def open_starter(self, starter: str | None) -> None:
        self._bench.open(presets.load(starter) if starter is not None else _BLANK, starter)

    @request
    def open_saved(self, build: str, starter: str | None) -> None:
        self._bench.open(buildfile.loads(build), starter)

    @request
    def open_file(self, content: str) -> None:
        self._bench.open(buildfile.loads(uploaded(content)))

    @request
    def open_link(self, design: str, starter: str | None) -> None:
        self._bench.open(links.unpack(design), starter)

    @request
    def rename(self, name: str) -> None:
        self._bench.change(self._bench.design.replace(name=name))

    @request
    def link(self) -> dict[str, str]:
        """The link's fragment, as names and values."""
        present = self._bench.history.present
        starter = {"starter": present.starter} if present.starter else {}
        unchanged = present.starter and present.design == presets.load(present.starter)
        return starter if unchanged else starter | {"design": links.pack(present.design)}

    @request
    def export(self) -> dict[str, str]:
        design = self._bench.design
        return {"name": file_name(design.name, ".json"), "content": buildfile.dumps(design, saved_at=datetime.now(UTC))}
