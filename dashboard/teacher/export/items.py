"""Handed-in runs, trials and tables with who sent them, opened and laid out as tables."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import NamedTuple, cast

from dashboard.storage import hand_ins
from dashboard.storage.hand_in_list import HandIn, HandInItem
from dashboard.teacher.export.reading import ClassWork
from dashboard.teacher.hidden_names import table_without_names, with_parts_unnamed, without_part_names
from learning.carts.trials import Trial, trials_table
from learning.classroom import work
from learning.exports.blocks import Block, Blocks
from learning.exports.evidence import run_tables
from learning.exports.tables import Cell, Table
from learning.results.exports import many_tables
from learning.results.table import Results
from learning.traces.trace import LONGEST_PREDICTION, Trace
from model.errors import Refusal
from model.language.messages import Message, joined
from model.language.reader import ENGLISH
from model.pausing import paced, pause

_OF_FAIRNESS = ("compared_with", "changes", "what_changed", "prediction_changed_from")
_ITEMS_AT_ONCE, _NUMBERS_AT_ONCE = 25, 500_000

Listed = tuple[HandIn, HandInItem]


@dataclass(frozen=True)
class ExportedItem:
    found: ClassWork
    hand_in: HandIn
    item: HandInItem
    record: str

    @property
    def who(self) -> str:
        return self.found.name_of(self.hand_in.pupil_id)

    @property
    def label(self) -> str:
        """Without names, the label and the design's name go too: pupils put their names in them."""
        return self.item.label if self.found.named else Message("Hand-in {number}", number=self.hand_in.id)

    @property
    def left_out(self) -> str:
        return Message(
            "Hand-in {number} from {pupil} cannot be read, so it is left out.", number=self.hand_in.id, pupil=self.who
        )

    def about_parts(self, text: str) -> str:
        return text if self.found.named else without_part_names(text)

    def opened(self) -> Trace | Trial | Results:
        try:
            found = work.opened(self.item.kind, self.record)
        except Refusal as refusal:
            raise Refusal(
                "Hand-in {number} from {pupil} cannot be read. {reason}",
                number=self.hand_in.id,
                pupil=self.who,
                reason=str(refusal),
            ) from None
        if isinstance(found, Results):
            return found if self.found.named else table_without_names(found, self.found.masked)
        said = self.found.masked(self.item.prediction)  # The record has a chosen one only in its pupil's language.
        found = replace(found, prediction=said if len(said) <= LONGEST_PREDICTION else said[:LONGEST_PREDICTION])
        return replace(found, label=self.label) if self.found.named or isinstance(found, Trial) else self.unnamed(found)

    def unnamed(self, trace: Trace) -> Trace:
        name = Message("Hand-in {number}", number=self.hand_in.id)
        design = with_parts_unnamed(trace.run.design).replace(name=name)
        notes = tuple(map(without_part_names, trace.run.notes))
        return replace(trace, label=name, run=replace(trace.run, design=design, notes=notes))


class OpenedItems(NamedTuple):
    runs: list[tuple[ExportedItem, Trace]]
    trials: list[tuple[ExportedItem, Trial]]
    tables: list[tuple[ExportedItem, Results]]
    unread: list[ExportedItem]


def opened(chosen: Iterable[ExportedItem]) -> OpenedItems:
    """A record that cannot be read costs only itself."""
    found = OpenedItems([], [], [], [])
    for entry in paced(chosen):
        try:
            content = entry.opened()
        except Refusal:
            found.unread.append(entry)
            continue
        if isinstance(content, Trace):
            found.runs.append((entry, content))
        elif isinstance(content, Results):
            found.tables.append((entry, content))
        else:
            found.trials.append((entry, content))
    return found


def listed(found: ClassWork) -> Iterator[Listed]:
    return ((hand_in, item) for hand_in in found.hand_ins for item in hand_in.items)


def entries(found: ClassWork, chosen: Iterable[Listed]) -> Iterator[ExportedItem]:
    """With their records. One that has been deleted meanwhile is left out."""
    for batch in _batches(chosen):
        records = found.fetch(hand_ins.records, [item.id for _, item in batch])
        yield from (ExportedItem(found, sent, item, records[item.id]) for sent, item in batch if item.id in records)


def item_tables(found: ClassWork, unread: dict[int, str]) -> Iterator[Table]:
    """All the tables for a few items at a time, whose records are opened once, and only if rows are asked for.

    `unread` gets a sentence for each hand-in that has one that cannot be read.
    """
    empty = _tables(OpenedItems([], [], [], []), [0, 0, 0])
    counts, done, total = [0, 0, 0], 0, sum(len(it.items) for it in found.hand_ins)

    def rows_by_table(batch: list[Listed]) -> dict[str, Iterable[Sequence[Cell]]]:
        some = opened(entries(found, batch))
        unread.update({entry.hand_in.id: entry.left_out for entry in some.unread})
        tables = _tables(some, counts)
        counts[:] = counts[0] + len(some.runs), counts[1] + len(some.trials), counts[2] + len(some.tables)
        return {it.name: it.rows for it in tables}

    yield from empty
    for batch in _batches(listed(found)):
        pause(done / total)
        done, rows = done + len(batch), cache(partial(rows_by_table, batch))
        yield from (_with_rows(table, rows) for table in empty)


def _batches(chosen: Iterable[Listed]) -> Iterator[list[Listed]]:
    batch, numbers = list[Listed](), 0
    for hand_in, item in chosen:
        batch.append((hand_in, item))
        numbers += item.numbers if isinstance(item.numbers, int) else 0  # A damaged row is still listed.
        if len(batch) == _ITEMS_AT_ONCE or numbers >= _NUMBERS_AT_ONCE:
            yield batch
            batch, numbers = [], 0
    if batch:
        yield batch


def _with_rows(empty: Table, rows_by_table: Callable[[], dict[str, Iterable[Sequence[Cell]]]]) -> Table:
    def rows() -> Iterator[Sequence[Cell]]:
        yield from rows_by_table()[empty.name]

    def blocks() -> Iterator[Block]:
        yield from cast(Blocks, rows_by_table()[empty.name]).blocks

    return replace(empty, rows=Blocks(blocks()) if isinstance(empty.rows, Blocks) else rows())


def _tables(found: OpenedItems, before: Sequence[int]) -> list[Table]:
    """`before` is how many runs, trials and tables have been numbered."""
    runs, trials, tables = found.runs, found.trials, found.tables
    made = [
        *run_tables([trace for _, trace in runs], _columns([entry for entry, _ in runs]), before[0] + 1),
        trials_table([trial for _, trial in trials], _columns([entry for entry, _ in trials]), before[1] + 1),
        many_tables([results for _, results in tables], _sent([entry for entry, _ in tables]), before[2] + 1),
    ]
    return [replace(it, may_be_left_out=True) for it in made]


def _sent(chosen: Sequence[ExportedItem]) -> dict[str, list[Cell]]:
    return {name: cells for name, cells in _columns(chosen).items() if name not in _OF_FAIRNESS}


def _columns(chosen: Sequence[ExportedItem]) -> dict[str, list[Cell]]:
    sent, items = [entry.hand_in for entry in chosen], [entry.item for entry in chosen]
    set_work = (entry.found.assignment_of(entry.hand_in) for entry in chosen)
    return {
        "hand_in": [hand_in.id for hand_in in sent],
        "class": [entry.found.class_of(entry.hand_in.pupil_id).name for entry in chosen],
        "pupil": [entry.who for entry in chosen],
        "received_utc": [hand_in.received_at for hand_in in sent],
        "source": [hand_in.source for hand_in in sent],
        "conclusion": [entry.found.masked(entry.hand_in.conclusion) for entry in chosen],
        "compared_with": [ENGLISH.say(item.against) for item in items],
        "changes": [len(item.changes) if item.against else None for item in items],
        "what_changed": [entry.about_parts(joined(entry.item.changes, ". ")) for entry in chosen],
        "prediction_changed_from": [item.second_guess_of for item in items],
        "task": [entry.found.masked(it.title) if it else "" for entry, it in zip(chosen, set_work, strict=True)],
        "version": [hand_in.version for hand_in in sent],
        "mark": [entry.found.masked(entry.hand_in.mark) for entry in chosen],
        "comment": [entry.found.masked(entry.hand_in.comment) for entry in chosen],
    }
