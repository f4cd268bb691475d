import param

import presets
from dashboard.builds.library import Bin, Library
from dashboard.builds.state import MOST_DRAFTS, Drafts, Opener
from dashboard.shell.controls import Controls
from dashboard.shell.files import File, Upload, download
from dashboard.shell.page import Page
from dashboard.shell.view import View
from dashboard.store.locker import MOST_REMOVED, REMOVED_DAYS
from dashboard.visit.state import uses
from dashboard.workbench.playback import drawing
from dashboard.workbench.state import Workbench
from model import buildfile


class Keeping(View):
    """The warning that work is not being kept. It also answers the starters' cards, which are in the static page."""

    mount = "storage-warning"
    template = "builds/warning.html"
    always = True

    drafts = uses(Drafts)

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        opener, cards = self.visit.state(Opener), self.controls("starters")
        for starter in (None, *presets.NAMES):
            cards.press(opener.open_starter, starter)

    @classmethod
    def constants(cls) -> dict[str, object]:
        designs = {None: {"name": "Blank board", "things": []}} | {
            it: drawing(presets.load(it)) for it in presets.NAMES
        }
        press = Controls({}).press  # A token depends only on the method's name and its arguments.
        return {"starters": [design | {"press": press(Opener.open_starter, it)} for it, design in designs.items()]}


class MyBuilds(View):
    mount = "builds-body"
    template = "builds/library.html"
    most_drafts = MOST_DRAFTS

    bench = uses(Workbench)
    drafts = uses(Drafts)
    library = uses(Library)
    linked = param.Boolean(doc="Whether the link is showing.")

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.upload = Upload(
            self, self.take, accept=".json,.txt,application/json", megabytes=buildfile.LARGEST_FILE / 1e6
        )

    async def save(self) -> None:
        await self.library.save()
        if self.library.clash:
            self.focus("#save-rename")

    async def replace(self) -> None:
        self.focus("#save-form button")
        await self.library.save(replace=True)

    def rename(self) -> None:
        self.library.clash = False
        self.page.cue("select-name")

    async def export(self) -> None:
        await download(self.page, *self.library.file())

    async def take(self, files: list[File]) -> None:
        await self.library.open_file(files[0].content)

    def get_link(self) -> None:
        self.share("#build-link", self.library.link())
        self.linked = True

    @param.depends("bench.design", watch=True)
    def _withdraw_link(self) -> None:
        self.linked = False

    @param.depends("shown", watch=True)
    def _tidy(self) -> None:
        if not self.shown:
            self.linked = False
            self.library.start_afresh()


class RecentlyRemoved(View):
    mount = "removed-body"
    template = "builds/removed.html"
    days, most = REMOVED_DAYS, MOST_REMOVED

    bin = uses(Bin)


VIEWS = [Keeping, MyBuilds, RecentlyRemoved]
