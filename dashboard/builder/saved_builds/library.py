"""My builds: named saves, recent work, files and links."""

from datetime import UTC, datetime

import param

from dashboard.builder.saved_builds import links
from dashboard.builder.saved_builds.items import UNNAMED, item_of
from dashboard.builder.saved_builds.recent import Entry, RecentWork
from dashboard.builder.workbench.state import Workbench
from dashboard.params import held
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage.guests import KEPT_DAYS
from dashboard.storage.locker import Item
from dashboard.storage.people import OWNER
from learning.exports.filenames import file_name
from model.designs import buildfile, copying
from model.errors import Refusal
from model.language.messages import Message, Plural, joined
from model.language.reader import isolated

_OWNERS = Message("Your work is kept in chainlab's data folder, so it is there in any browser that is signed in.")
_PUPILS = Message("Your work is kept on the chainlab computer, under your name.")
_GUESTS = Plural(
    "Your work is kept on the chainlab computer until {count} day after your last visit. "
    "Only this browser can open it.",
    "Your work is kept on the chainlab computer until {count} days after your last visit. "
    "Only this browser can open it.",
    count=KEPT_DAYS,
)
_GONE = Message("That is no longer there.")


class SavedBuilds(State):
    bench = uses(Workbench)
    recent = uses(RecentWork)
    typed_name: str | None = held(doc="None until it is typed over the design's own.")
    clash = param.Boolean(doc="Whether Save has stopped, because another save has the name.")
    undoable: list[str] = held([], doc="What was removed here. It keeps its place in its list, with the way back.")
    changed = param.Event(doc="The saves or the bin have changed, on any of this person's pages.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.remember_for_page("typed_name", "undoable")
        session.watch(session.locker, lambda: self.param.trigger("changed"), "saves", "removed")

    @property
    def build_name(self) -> str:
        return self.session.reader.say(self.bench.title) if self.typed_name is None else self.typed_name

    @property
    def whereabouts(self) -> str:
        """Where the work is kept and, once over half of its room is taken, how much."""
        locker, person = self.session.locker, self.session.locker.person
        where = _OWNERS if person.id == OWNER else _PUPILS if person.pupil_id else _GUESTS
        used = sum(item.size for item in (*locker.saves, *locker.traces, *locker.trials)) / 1e6
        room = Message("You have used {number} MB of your {most} MB.", number=round(used), most=person.megabytes)
        return joined((where, room)) if used > person.megabytes / 2 else where

    @property
    def listed(self) -> list[Entry]:
        """Newest first."""
        locker = self.session.locker
        removed = [item for item in locker.removed if item.kind == "saves" and item.id in self.undoable]
        return sorted(map(_entry_of, [*locker.saves, *removed]), key=lambda it: -it.changed_at)

    def start_afresh(self) -> None:
        self.param.update(typed_name=None, clash=False, undoable=[])
        self.recent.start_afresh()

    def set_name(self, name: str) -> None:
        self.param.update(typed_name=name.replace("\t", " "), clash=False)

    async def save(self, *, replace: bool = False) -> None:
        """The design takes the name too. A save that is replaced goes to the bin."""
        locker, say = self.session.locker, self.session.reader.say
        typed = self.build_name.strip() or say(UNNAMED)
        # A name that chainlab gave, and that was left as it is, goes on following each reader's language.
        name = self.bench.title if typed == say(self.bench.title) else typed
        design = self.bench.design.replace(name=name)
        _, content, about = item_of(design, self.bench.starter)
        namesake = next((item for item in reversed(locker.saves) if say(item.name) == typed), None)
        is_saved = namesake is not None and namesake.about.get("digest") == about["digest"]
        self.clash = bool(namesake) and not is_saved and not (replace and self.clash)
        if self.clash:
            return
        if not is_saved:
            locker.check_room(len(content))
            locker.put("saves", name, content, about, at=self.bench.reference)
            if namesake:
                locker.remove(namesake.id)
        self.bench.change(design)
        await locker.store.stored()
        self.session.say(Message("Saved {name}", name=isolated(name)))

    async def open(self, item_id: str) -> None:
        locker = self.session.locker
        item, content = locker.find(item_id), (await locker.contents([item_id])).get(item_id)
        if item is None or content is None:
            raise Refusal(_GONE)
        notebook = locker.notebooks.by_id.get(item.at.notebook) if item.at else None
        # One from a lesson goes back to its step, with that step's locks and hidden values.
        at = item.at if notebook and notebook.is_for_lesson else None
        self.bench.put_back(buildfile.loads(content), at, item.about.get("starter"))

    def remove(self, item_id: str) -> None:
        self.undoable = [*self.undoable, item_id]
        self.session.locker.remove(item_id)

    def restore(self, item_id: str) -> None:
        self.session.locker.restore(item_id)

    async def open_file(self, content: bytes) -> None:
        self.bench.open(await self.session.jobs.do(buildfile.loads, content))

    async def add_file(self, content: bytes) -> None:
        at, other = self.bench.reference, await self.session.jobs.do(buildfile.loads, content)
        if self.bench.reference != at:
            raise Refusal("Another design was opened first, so that change was not made.")
        self.bench.commit(copying.add_machine(self.bench.design, other))

    def file(self) -> tuple[str, str]:
        """Its name and its content."""
        design = self.bench.shareable()
        return file_name(self.session.reader.say(self.bench.title), ".json"), buildfile.dumps(
            design, saved_at=datetime.now(UTC)
        )

    def link(self) -> str:
        return links.fragment(self.bench.shareable(), self.bench.starter)


class Bin(State):
    """All that was recently removed, of every kind."""

    recent = uses(RecentWork)
    changed = param.Event()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        session.watch(session.locker, lambda: self.param.trigger("changed"), "removed")
        session.watch(session.locker.notebooks, lambda: self.param.trigger("changed"), "revision")

    @property
    def items(self) -> list[Entry]:
        """The latest first."""
        items = map(_entry_of, self.session.locker.removed)
        return sorted([*items, *self.recent.removed], key=lambda it: -(it.removed_at or 0))

    def bring_back(self, item_id: str) -> None:
        item = next((it for it in self.items if it.id == item_id), None)
        if item is None:
            raise Refusal(_GONE)
        (self.recent.restore if item.kind == "notebooks" else self.session.locker.restore)(item_id)
        self.session.say(Message("Brought back {name}", name=isolated(item.name)))


def _entry_of(item: Item) -> Entry:
    return Entry(item.id, item.kind, item.name, item.made_at, item.removed_at, item.about.get("things"))
