import param

from dashboard.assigning.state import Assigning
from dashboard.exports.views import TableFiles
from dashboard.params import held
from dashboard.shelf.state import Shelf
from dashboard.shell.page import Page
from dashboard.shell.view import View
from dashboard.teacher.progress import ClassProgress
from dashboard.teacher.room import Room
from dashboard.visit.state import uses
from learning.lessons import library


class LessonBoard(View):
    mount = "class-lessons"
    template = "assigning/board.html"

    room = uses(Room)
    shelf = uses(Shelf)
    assigning = uses(Assigning)
    following = uses(ClassProgress)

    titles: dict[str, str] = held({}, doc="Of the shipped lessons.")
    deleting = param.Integer(0, doc="The set lesson whose deletion waits to be confirmed.")

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.visit.start(self._load())

    def ask_to_delete(self, lesson_id: int) -> None:
        self.deleting = lesson_id

    async def export(self, lesson_id: int) -> None:
        await self.following.refresh()
        if chosen := next((it for it in self.room.shown.lessons if it.id == lesson_id), None):
            title, table = f"{self.room.shown.name} {self.room.masked(chosen.title)}", self.following.answers(chosen)
            await self.page.view(TableFiles).download(title, lambda: [table], several=False)

    async def _load(self) -> None:
        self.titles = await self.visit.errands.do(lambda: {name: library.load(name).title for name in library.NAMES})

    @param.depends("shown", watch=True)
    def _watch(self) -> None:
        self.following.watch(self.mount, self.shown)


VIEWS = [LessonBoard]
