import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from sqlite3 import Connection
from typing import Any

from dashboard.classroom import handins, register, work
from dashboard.classroom.fairness import Differences
from dashboard.classroom.limits import LONGEST_NAME
from dashboard.classroom.school import School
from dashboard.pupil.throttle import Throttle
from dashboard.shell.feature import Feature, request
from dashboard.shell.visitor import Visitor
from dashboard.traces.view import suggested_label
from dashboard.whatif.feature import WhatIf
from dashboard.workbench.feature import Workbench
from learning.carts.trials import Trial
from learning.traces.trace import LONGEST_CONCLUSION
from model import buildfile
from model.errors import Refusal
from model.pausing import paced
from model.run import MODEL_VERSION

MOST_KEYS = 200


class PupilSide(Feature):
    """A pupil is whoever holds a key. The browser keeps it and sends it each time, so it outlasts a session."""

    folder = "pupil"

    def __init__(self, visitor: Visitor) -> None:
        super().__init__(visitor)
        self._school = visitor.shared(School)
        self._joining = False
        self._handing_in = asyncio.Lock()
        self._obey_switch()
        for topic in ("classes", "names", "deletion"):
            self._school.follow(topic, self._class_changed)

    @classmethod
    def template_values(cls) -> dict[str, object]:
        return {
            "pupil_limits": {"name": LONGEST_NAME, "conclusion": LONGEST_CONCLUSION},
            "model_version": MODEL_VERSION,
        }

    def close(self) -> None:
        self._school.unfollow(self._class_changed)

    def _class_changed(self) -> None:
        self._obey_switch()
        self.tell("changed", None)

    def _obey_switch(self) -> None:
        """Joined or not, or staying out of the class would be a way round it."""
        self.visitor.feature(WhatIf).allowed = bool(self._school.taught.what_if)

    @request
    async def standing(self, keys: list[Any]) -> dict[str, object]:
        """Whose a device's keys are, which belong to the class being taught and, if any does, that class's task."""
        return await self._school.read(_standing, [key for key in keys[-MOST_KEYS:] if isinstance(key, str)])

    @request
    async def join(self, code: str, name: str, key: str) -> str:
        if self._joining:
            raise Refusal("Wait a moment: your last try is still being checked.")
        throttle, address = self.visitor.shared(Throttle), self.visitor.address
        self._joining = True
        try:
            await asyncio.sleep(throttle.wait_for(address))
            return (await self._school.write("pupils", register.join, code, name, key)).name
        except Refusal as refusal:
            if refusal.field == "code":
                throttle.missed(address)
            raise
        finally:
            self._joining = False

    @request
    async def open_start(self, key: str) -> None:
        await self._school.read(register.member, key)
        task = self._school.taught
        if task.design is None:
            raise Refusal("There is no starting design just now.")
        self.visitor.feature(Workbench).open(buildfile.loads(task.design), task.experiment)

    @request
    async def receipts(self, key: str) -> list[dict[str, object]]:
        own = await self._school.read(lambda db: handins.of_pupil(db, register.member(db, key).id))
        return list(map(_receipt, own))

    @request
    async def recognise(self, key: str, offered: list[Any]) -> list[dict[str, object]]:
        """For each piece of work, as it would be handed in: what tells it from others, and any receipt."""
        numbers = await self._school.read(lambda db: handins.receipt_numbers(db, register.member(db, key).id))
        found = await self.visitor.errands.do(lambda: list(map(_fingerprint, paced(offered))))
        return [{"fingerprint": it, "number": it and numbers.get(it)} for it in found]

    @request
    async def hand_in_run(
        self,
        key: str,
        design: dict[str, Any],
        label: str,
        prediction: str,
        experiment: str,
        conclusion: str,
        model_version: str,
    ) -> dict[str, object]:
        def prepare() -> work.Work:
            built = buildfile.from_data(design)
            words = {"prediction": prediction, "experiment": experiment, "conclusion": conclusion}
            return work.of_run(
                built, label=label or suggested_label(built, experiment), model_version=model_version, **words
            )

        return await self._hand_in(key, prepare)

    @request
    async def hand_in_trial(self, key: str, record: dict[str, Any], conclusion: str) -> dict[str, object]:
        return await self._hand_in(key, partial(work.of_trial, Trial.from_record(record), conclusion))

    async def _hand_in(self, key: str, prepare: Callable[[], work.Work]) -> dict[str, object]:
        async with self._handing_in:
            pupil = await self._school.read(register.member, key)
            ready = await self.visitor.lasting_errands.do(prepare)
            pairs = await self._school.read(handins.to_compare, pupil.class_id, pupil.name, [ready])
            compared = await self.visitor.lasting_errands.do(Differences.of, pairs)
            return _receipt(await self._school.write("hand-ins", handins.hand_in, key, ready, compared))


def _standing(db: Connection, keys: list[str]) -> dict[str, object]:
    taught = register.current_class(db)
    holders = {key: pupil for key in keys if (pupil := register.holder_of(db, key))}
    members = [key for key, pupil in holders.items() if pupil.class_id == taught.id]
    task = {"name": taught.name, "question": taught.question, "start": taught.design}
    known = [
        {"key": key, "name": pupil.name, "className": register.find_class(db, pupil.class_id).name}
        for key, pupil in holders.items()
    ]
    return {"known": known, "members": members, "taught": task if members else None}


def _fingerprint(sent: object) -> str | None:
    """None for work that would be refused. Handing it in gives the reason, and holds up no other."""
    with suppress(Refusal):
        match sent:
            case {"record": dict(record)}:
                return work.trial_fingerprint(Trial.from_record(record))
            case {"design": design, "prediction": str(said), "experiment": str(starter), "model_version": str(model)}:
                return work.run_fingerprint(buildfile.from_data(design), said, starter, model)
    return None


def _receipt(stored: handins.HandIn) -> dict[str, object]:
    return {"number": stored.id, "at": stored.received_at, "label": stored.label, "conclusion": stored.conclusion}
