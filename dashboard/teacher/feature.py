from dataclasses import replace
from functools import partial
from sqlite3 import Connection, Row
from typing import get_args

import segno

from dashboard.classroom import export, handins, pictures, register, work
from dashboard.classroom.fairness import Differences
from dashboard.classroom.limits import LONGEST_NAME, LONGEST_QUESTION
from dashboard.classroom.school import School, Topic
from dashboard.hosting.addresses import Place, join_link
from dashboard.shell.feature import Feature, request
from dashboard.shell.visitor import Visitor
from dashboard.traces.feature import Traces
from dashboard.workbench.feature import Workbench
from dashboard.workbench.packing import uploaded
from dashboard.workbench.playback import drawing
from learning.exports.filenames import file_name
from learning.exports.tables import to_zip
from learning.traces import tracefile
from learning.traces.trace import LONGEST_LABEL, Trace
from model import buildfile
from model.errors import Refusal
from model.pausing import paced
from presets import NAMES

MOST_COMPARED = 100
MOST_NUMBERS = 16_000_000
"""What is compared or downloaded is held in memory while the class works. `chainlab export` has no such limit."""


class TeacherSide(Feature):
    folder = "teacher"

    def __init__(self, visitor: Visitor) -> None:
        super().__init__(visitor)
        self._school = visitor.shared(School)
        self._lending = visitor.errands.group()
        self._followers = {topic: partial(self.tell, "changed", topic) for topic in get_args(Topic)}
        for topic, changed in self._followers.items():
            self._school.follow(topic, changed)

    @classmethod
    def template_values(cls) -> dict[str, object]:
        return {
            "teacher_limits": {"name": LONGEST_NAME, "question": LONGEST_QUESTION},
            "teacher_words": {
                "experiments": {name: work.experiment_title(name) for name in (*NAMES, "", work.CARTS)},
                "outcomes": work.OUTCOMES,
                "largestFile": tracefile.LARGEST_MEGABYTES,
            },
        }

    def close(self) -> None:
        for changed in self._followers.values():
            self._school.unfollow(changed)

    @request
    async def overview(self, class_id: int | None, every_class: bool) -> dict[str, object]:
        """The classes, and the pupils and hand-ins of one: the one being taught, unless another is named."""
        found = await self._school.read(_overview, class_id, every_class)
        return found | {"warning": await self._school.look_again()}

    @request
    def invitation(self) -> dict[str, object]:
        """The ways in for the class being taught, and its starting design."""
        place, taught = self.visitor.shared(Place), self._school.taught
        ways = [{"url": url, "qr": _qr_rows(join_link(url, taught.code))} for url in place.pupil_urls()]
        start = drawing(buildfile.loads(taught.design)) if taught.design else None
        return {"classroom": place.classroom, "ways": ways, "code": taught.code, "start": start}

    @request
    async def add_class(self, name: str) -> None:
        await self._school.write("classes", register.add_class, name)

    @request
    async def teach(self, class_id: int) -> None:
        await self._school.write("classes", register.teach, class_id)

    @request
    async def rename_class(self, class_id: int, name: str) -> None:
        await self._school.write("classes", register.rename_class, class_id, name)

    @request
    async def renew_code(self, class_id: int) -> None:
        await self._school.write("classes", register.renew_code, class_id)

    @request
    async def set_question(self, class_id: int, question: str) -> None:
        await self._school.write("classes", register.set_question, class_id, question)

    @request
    async def set_start(self, class_id: int, offered: bool) -> None:
        """Offer the design on the teacher's workbench, or none."""
        draft = self.visitor.feature(Workbench).history.present
        design, starter = (draft.design, draft.starter or "") if offered else (None, "")
        await self._school.write("classes", register.set_start, class_id, design, starter)

    @request
    async def allow_what_if(self, class_id: int, allowed: bool) -> None:
        await self._school.write("classes", register.allow_what_if, class_id, allowed)

    @request
    async def delete_class(self, class_id: int) -> None:
        await self._school.write("deletion", register.delete_class, class_id)

    @request
    async def delete_pupil(self, pupil_id: int) -> None:
        await self._school.write("deletion", register.delete_pupil, pupil_id)

    @request
    async def rename_pupil(self, pupil_id: int, name: str) -> None:
        await self._school.write("names", register.rename_pupil, pupil_id, name)

    @request
    async def delete_hand_in(self, hand_in: int) -> None:
        await self._school.write("deletion", handins.delete, hand_in)

    @request
    async def pictures(self, ids: list[int]) -> list[dict[str, object]]:
        rows = await self._school.read(handins.pictures, ids)
        return await self.visitor.errands.do(lambda: list(map(_picture, paced(rows))))

    @request
    async def open(self, hand_in: int) -> None:
        """Put a run's design on the workbench."""
        # Without the name that the pupil gave it: the browser saves what is on the workbench, and outlasts a deletion.
        found = await self._entries([hand_in], named=False, kind="run")
        if not found:
            raise Refusal("That work has been deleted.")
        trace = await self.visitor.errands.do(found[0].trace)
        self.visitor.feature(Workbench).open(trace.run.design, trace.experiment)

    @request
    async def compare(self, ids: list[int], named: bool) -> dict[str, object]:
        """Lend those of these runs that can be read to the builder's comparison, in this order, and name them."""
        if len(ids) > MOST_COMPARED:
            raise Refusal(f"Up to {MOST_COMPARED} runs can be compared at once. Tick fewer.")
        # An earlier loan that ended later could bring the names back.
        lending = self._lending = self._lending.renewed()
        chosen = await self._entries(ids, named, kind="run")
        chosen.sort(key=lambda entry: ids.index(entry.hand_in.id))
        found = await lending.do(export.opened, chosen)
        self.visitor.feature(Traces).lend([_signed(entry, trace) for entry, trace in found.runs])
        return {"ids": [entry.hand_in.id for entry, _ in found.runs], "unread": found.unread}

    @request
    async def import_file(self, class_id: int, name: str, content: str) -> dict[str, int]:
        works = await self.visitor.lasting_errands.do(lambda: work.of_file(uploaded(content)))
        pairs = await self._school.read(handins.to_compare, class_id, name, works)
        compared = await self.visitor.lasting_errands.do(Differences.of, pairs)
        added = await self._school.write("hand-ins", handins.take_file, class_id, name, works, compared)
        return {"added": added, "known": len(works) - added}

    @request
    async def csv(self, ids: list[int], named: bool, semicolons: bool) -> dict[str, object]:
        chosen = await self._entries(ids, named)
        found = await self.visitor.errands.do(export.opened, chosen)
        content = await self.visitor.errands.do(lambda: to_zip(export.tables(found), semicolons=semicolons))
        classes = {entry.class_name for entry in chosen}
        name = file_name(classes.pop() if len(classes) == 1 else "classes", ".zip")
        return {"name": name, "content": content, "unread": found.unread}

    async def _entries(self, ids: list[int], named: bool, kind: str | None = None) -> list[export.Entry]:
        def fetch(db: Connection) -> list[export.Entry]:
            found = [hand_in for hand_in in handins.among(db, ids) if kind in (None, hand_in.kind)]
            if sum(hand_in.numbers for hand_in in found) > MOST_NUMBERS:
                raise Refusal("That is too much at once. Tick fewer, or write everything out with: chainlab export")
            return export.entries(db, found, named=named)

        return await self._school.read(fetch)


def _overview(db: Connection, class_id: int | None, every_class: bool) -> dict[str, object]:
    classes = register.classes(db)
    shown = None if every_class else next((found for found in classes if found.id == class_id), classes[0]).id
    return {
        "classes": [vars(found) | {"design": None, "what_if": bool(found.what_if)} for found in classes],
        "shownClass": shown,
        "pupils": register.pupils(db, shown),
        "joined": len(register.pupils(db, classes[0].id)),
        "handIns": handins.of_class(db, shown),
    }


def _signed(entry: export.Entry, trace: Trace) -> Trace:
    """Only its label has a name. Its design can be opened on the workbench, which Hide names does not reach."""
    return replace(entry.unnamed(trace), label=f"{entry.who}: {entry.label}"[:LONGEST_LABEL])


def _picture(row: Row) -> dict[str, object]:
    try:
        found = pictures.opened(row["kind"], row["setup"], row["picture"])
    except Refusal:
        return {"id": row["id"], "damaged": True}
    things = {"things": drawing(found.pop("design"))["things"]} if "design" in found else {}
    return {"id": row["id"], **things, **found}


def _qr_rows(link: str) -> list[str]:
    return ["".join(map(str, row)) for row in segno.make_qr(link, error="m").matrix]
