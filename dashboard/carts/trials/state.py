"""The trials that a person has kept."""

import hashlib
import json
import re
import secrets
from contextlib import suppress
from dataclasses import replace
from functools import partial

import param

from dashboard.carts.cover import CartCover
from dashboard.carts.state import CartLab
from dashboard.carts.transfer import put_back
from dashboard.carts.trials.items import RecordedImpact, trial_item, trial_of
from dashboard.params import held
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from dashboard.storage.locker import Item
from learning.carts import trials
from learning.carts.trials import MOST_TRIALS, Setup, Trial, default_label, number_in, shown_label
from learning.traces.trace import LONGEST_LABEL, checked_text
from model.carts import Uncertainties
from model.errors import Refusal
from model.language.messages import Message, joined
from model.language.reader import isolated

NOT_KEPT = Message("This trial was not kept. Correct the value in the red box first.")


class KeptTrials(State):
    lab = uses(CartLab)
    cover = uses(CartCover)
    items: list[Item] = held([], doc="Oldest first. One just removed on this page holds its place, for its Undo.")
    any_removed = param.Boolean(doc="Whether the bin holds a trial.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._locker, self._just_removed = session.locker, set[str]()
        self._read: dict[str, tuple[Item, Trial]] = {}
        session.watch(self._locker, self._list, "trials", "removed")
        self._list()

    @property
    def count(self) -> int:
        return len(self._locker.trials)

    def trial(self, item: Item) -> Trial:
        """Reading takes a while, so each is read once."""
        if self._read.get(item.id, (None,))[0] is not item:
            self._read[item.id] = item, trial_of(item)
        trial = self._read[item.id][1]
        return replace(trial, is_covered=True) if self.cover.is_on or self.cover.progress.covers(item.at) else trial

    def readable(self) -> list[Trial]:
        return self._readable(self._locker.trials)

    async def keep(self) -> None:
        """The prediction goes with the trial, so it cannot be changed once it has uncovered the results."""
        lab = self.lab
        if lab.mistyped:
            raise Refusal(NOT_KEPT)
        if lab.awaits_prediction:
            raise Refusal("Answer the lesson's question first.")
        if lab.covered and not lab.prediction.strip():
            raise Refusal("Write what you think will happen first.")
        label = self._next_label()
        self._add([Trial.of(lab.carts, id=secrets.token_hex(12), label=label, prediction=lab.prediction)])
        if lab.prediction.strip():
            lab.param.update(predicted={"inputs": lab.inputs, "words": lab.prediction})
        lab.prediction = ""
        await self._locker.store.stored()
        self.session.say(Message("Kept as {name}, in the table below.", name=label))

    async def keep_other(
        self, carts: Setup, errors: Uncertainties | None = None, source: RecordedImpact | None = None
    ) -> None:
        """An explosion or a real collision. The same one again would count twice on the class's graph.

        So one that is read again from its recording takes the earlier one's place, with its name and its prediction.
        """
        if same := next((it for it in self.readable() if (it.carts, it.errors) == (carts, errors)), None):
            self.session.say(Message("That is in your trials already, as {name}.", name=isolated(same.label)))
            return
        about = {"source": source} if source else {}
        items = [it for it in self._locker.trials if source and source.is_same(it.about.get("source"))]
        if earlier := self._readable(items[-1:]):
            again = Trial.of(carts, errors, id=earlier[0].id, label=earlier[0].label, prediction=earlier[0].prediction)
            name, content, described = trial_item(again)
            self._locker.put(
                "trials", name, content, described | about, id=items[-1].id, made_at=items[-1].made_at, at=items[-1].at
            )
            await self._locker.store.stored()
            self.session.say(Message("{name} is this collision, so it now has these numbers.", name=isolated(name)))
            return
        label, prediction = self._next_label(), self.lab.prediction
        self._add([Trial.of(carts, errors, id=secrets.token_hex(12), label=label, prediction=prediction)], **about)
        self.lab.prediction = ""
        await self._locker.store.stored()
        if prediction.strip():
            self.session.say(Message("Kept as {name}, with your prediction.", name=label))
        else:
            self.session.say(Message("Kept as {name}, in your trials.", name=label))

    def rename(self, item_id: str, name: str) -> None:
        """A name that reads like a default one is that, so the next trial is not given it too."""
        defaults = (default_label(int(it)) for it in re.findall("[0-9]{1,6}", name[:LONGEST_LABEL]))
        name = next((it for it in defaults if self.session.reader.say(it) == name), name)
        self._locker.change(item_id, name=checked_text(name, "name", LONGEST_LABEL))

    def put_in_lab(self, item_id: str) -> str:
        """Returns the id of the element that shows it."""
        return put_back(self.session, self.trial(self._item(item_id)))

    def remove(self, item_id: str) -> None:
        name = isolated(shown_label(self._item(item_id).name))
        self._just_removed.add(item_id)
        self._locker.remove(item_id)
        self.session.say(
            Message("Removed {name}.", name=name), offer=Message("Undo"), accept=partial(self.restore, item_id)
        )

    def restore(self, item_id: str) -> None:
        if self._item(item_id).removed_at:
            self._check_count(adding=1)
            self._locker.restore(item_id)
        self.session.notice = None

    async def export(self) -> str:
        if len(kept := self.readable()) > MOST_TRIALS:  # More can come back from the bin.
            raise Refusal("A file holds up to {number} trials. Remove some first.", number=MOST_TRIALS)
        return await self.session.jobs.do(trials.dumps, kept)

    async def take_in(self, content: bytes) -> None:
        """Add a file's trials, but for those that are here already, under whatever name."""
        brought = await self.session.jobs.do(trials.loads, content)
        here = self.readable()
        binned = self._readable([item for item in self._locker.removed if item.kind == "trials"])
        known = {mark for trial in here for mark in (_fingerprint(trial), trial.id)}
        fresh = [trial for trial in brought if _fingerprint(trial) not in known]
        taken = {trial.id for trial in (*here, *binned)}
        self._add([_with_free_id(trial, taken) for trial in fresh])
        await self._locker.store.stored()
        again = Message("Already here: {number}.", number=len(brought) - len(fresh)) if fresh != brought else ""
        self.session.say(joined((Message("Trials added: {number}.", number=len(fresh)), again)))

    def _next_label(self) -> str:
        kept = self._locker.trials
        return default_label(max([len(kept), *(number_in(item.name) for item in kept)]) + 1)

    def _add(self, new: list[Trial], **more: object) -> None:
        self._check_count(adding=len(new))
        items = [trial_item(trial) for trial in new]
        self._locker.check_room(sum(len(content) + len(json.dumps(about)) for _, content, about in items))
        self._just_removed.clear()
        for trial, (name, content, about) in zip(new, items, strict=True):
            item = self._locker.put("trials", name, content, about | more, at=self.lab.notebook_list.cart_lab)
            self._read[item.id] = item, trial

    def _check_count(self, adding: int) -> None:
        if adding and self.count + adding > MOST_TRIALS:
            raise Refusal("There is room for {number} trials. Export them, then remove some.", number=MOST_TRIALS)

    def _item(self, item_id: str) -> Item:
        if not (item := self._locker.find(item_id)):
            raise Refusal("That trial is no longer here.")
        return item

    def _readable(self, items: list[Item]) -> list[Trial]:
        found = []
        for item in items:
            with suppress(Refusal):  # The table says why, in its row.
                found.append(self.trial(item))
        return found

    def _list(self) -> None:
        undoable = [item for item in self._locker.removed if item.id in self._just_removed]
        self.any_removed = any(item.kind == "trials" for item in self._locker.removed)
        if (items := sorted([*self._locker.trials, *undoable], key=lambda item: item.made_at)) != self.items:
            self.items = items


def _fingerprint(trial: Trial) -> str:
    unnamed = json.dumps(trial.to_record() | {"label": ""}, sort_keys=True)
    return hashlib.blake2s(unnamed.encode(), digest_size=12).hexdigest()


def _with_free_id(trial: Trial, taken: set[str]) -> Trial:
    """A file cannot hold an id twice. Under its fingerprint, a trial is known when its file is imported again."""
    free = next(it for it in (trial.id, _fingerprint(trial), secrets.token_hex(12)) if it not in taken)
    return replace(trial, id=free)
