import param

from dashboard.builder.saved_builds.library import Bin, SavedBuilds
from dashboard.builder.saved_builds.recent import RecentWork
from dashboard.builder.saved_builds.state import Keeping, Opener
from dashboard.builder.workbench.state import Workbench
from dashboard.session.state import uses
from dashboard.storage.locker import MOST_REMOVED, REMOVED_DAYS
from dashboard.ui.files import File, Upload, download
from dashboard.ui.page import Page
from dashboard.ui.view import View
from model.designs import buildfile


class StorageWarning(View):
    """The warning that work is not being kept. Being on every page, it also has links followed."""

    mount = "storage-warning"
    template = "builder/saved_builds/warning.html"
    always = True

    keeping = uses(Keeping)

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.session.state(Opener)


class MyBuilds(View):
    mount = "builds-body"
    template = "builder/saved_builds/library.html"

    bench = uses(Workbench)
    keeping = uses(Keeping)
    library = uses(SavedBuilds)
    recent = uses(RecentWork)
    linked = param.Boolean(doc="Whether the link is showing.")

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.upload, self.addition = (
            Upload(self, take, accept=".json,.txt,application/json", megabytes=buildfile.LARGEST_FILE / 1e6)
            for take in (self.take, self.take_parts)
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

    async def take_parts(self, files: list[File]) -> None:
        await self.library.add_file(files[0].content)
        self.page.cue("opened")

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
    template = "builder/saved_builds/removed.html"
    days, most = REMOVED_DAYS, MOST_REMOVED

    bin = uses(Bin)


VIEWS = [StorageWarning, MyBuilds, RecentlyRemoved]
