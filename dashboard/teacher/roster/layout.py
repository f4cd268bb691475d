"""Which rows of a class list seem to be pupils, and which columns their names. The teacher has the last word."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from statistics import multimode

from dashboard.teacher.roster.headings import columns_of, kind_of, name_columns
from learning.classroom import names

Row = Sequence[str]

_NO_PUPIL = re.compile(
    r"(?i)points possible|test student|student,? test|(class |overall )?(totals?|average|mean|median)"
    r"|max(imum|\.)? (points|marks?|score)|out of|summe|gesamt|durchschnitt|moyenne|.*_previewuser"
)
"""The rows that gradebooks add."""
_STAFF = re.compile(
    r"(?i)(co-?)?(organi[sz]er|host)|(non-editing )?teacher|instructor|ta|observer|organisat(or|eur)|organizador"
    r"|lehrer(in)?|lehrkraft|trainer/in|enseignante?|profesora?|docente?"
)
_CLOCK_TIME = re.compile(r"\d:\d\d")
_MOST_TITLES = 40


@dataclass(frozen=True)
class Sheet:
    rows: list[Row]
    """Every row that is not empty, all of one length."""
    others: frozenset[int]
    """The places of those that seem not to be pupils: titles, headings, totals, staff and repeats."""
    headings: Row
    """Empty if there are none."""
    titles: list[str]
    """For each column: its heading, or else its first value. One that is empty has none."""
    name_columns: list[int]
    """The one or two that seem to make up a name, in that order."""


def name_in(row: Row, columns: Sequence[int]) -> str:
    cells = [row[place] for place in columns if row[place]]
    return names.first_name_first(cells[0]) if len(cells) == 1 else " ".join(cells)


def sheet_of(rows: list[Row], *, surname_first: bool) -> Sheet:
    """`surname_first` says that a comma has split names such as "Okri, Ben"."""
    top = _place_of_headings(rows)
    headings = () if top is None else rows[top]
    table = _table(rows, top)
    columns = [[rows[place][at] for place in table if rows[place][at]] for at in range(len(rows[0]))]
    chosen = _headed_columns(headings, columns) or _likely_columns([rows[place] for place in table])
    if len(chosen) == 2 and table:
        rows, chosen = _as_two_parts(rows, table, chosen, headings)
    if surname_first and len(name_columns(headings)) < 2 and not any(headings[1:]) and _holds_names(columns[1]):
        chosen = [1, 0]
    pupils = _without_repeats(rows, _without_notes(rows, table, chosen, headings), chosen, headings)
    if top is not None:
        pupils += _in_later_tables(rows, table[-1] + 1 if table else top + 1, chosen)
    firsts = [next((rows[place][at] for place in pupils or table if rows[place][at]), "") for at in range(len(columns))]
    titles = [(title or first or it[0]) if it else "" for it, first, title in zip_longest(columns, firsts, headings)]
    return Sheet(rows, frozenset(range(len(rows))) - set(pupils), headings, titles, chosen)


def _width(row: Row) -> int:
    return sum(map(bool, row))


def _usual_width(rows: list[Row]) -> int:
    return max(multimode(map(_width, rows)), default=0)


def _is_like_a_name(cell: str) -> bool:
    return not re.search(r"[\d@:]", cell) and sum(map(str.isalpha, cell)) > 1


def _is_plainly_headings(row: Row) -> bool:
    """One word alone may be a name or a role: Nimi, Child, Student."""
    known = [cell for cell in row if kind_of(cell)]
    return bool(name_columns(row)) and (len(known) > 1 or "name" in known[0].casefold())


def _place_of_headings(rows: list[Row]) -> int | None:
    """Titles and a summary may stand above them, and further tables below, so the first of the fullest is taken."""

    def are_headings(place: int) -> bool:
        row = rows[place]
        if not (named := name_columns(row)) or _is_plainly_headings(row):
            return bool(named)
        at, above, below = named[0], rows[:place][-1:], rows[place + 1 : place + 2]
        follows_a_pupil = any(_width(it) == _width(row) and _is_like_a_name(it[at]) for it in above)
        return not follows_a_pupil and not any(it[at] == row[at] for it in below)

    def rank(place: int) -> tuple[bool, int]:
        """In a summary, "Participants" has a count under it."""
        below = (row[at] for row in rows[place + 1 : place + 2] for at in columns_of("whole", rows[place]))
        counts = list(map(str.isdigit, below))
        return not counts or not all(counts) or len(name_columns(rows[place])) > 1, _width(rows[place])

    found = [place for place in range(min(len(rows), _MOST_TITLES)) if are_headings(place)]
    return max(found, key=rank, default=0 if _begins_with_words_over_figures(rows) else None)


def _begins_with_words_over_figures(rows: list[Row]) -> bool:
    """Headings in any language do."""
    has_figures = [[bool(re.search(r"[\d@]", cell)) for cell in column] for column in zip(*rows, strict=True)]
    return (
        len(rows) > 2 and 1 < _width(rows[0]) == len(rows[0]) and any(all(it[1:]) and not it[0] for it in has_figures)
    )


def _table(rows: list[Row], top: int | None) -> list[int]:
    """Down to the next headings. The same ones again only begin a new page."""
    places: list[int] = []
    for place in range(0 if top is None else top + 1, len(rows)):
        if top is not None and _is_plainly_headings(rows[place]) and rows[place] != rows[top] and places:
            break
        if top is None or (rows[place] != rows[top] and not _is_plainly_headings(rows[place])):
            places.append(place)
    return places


def _without_notes(rows: list[Row], table: list[int], chosen: list[int], headings: Row) -> list[int]:
    named = {place: name for place in table if (name := name_in(rows[place], chosen))}
    if not named:
        return []
    usual_width = _usual_width([rows[place] for place in named])
    usual = [name for place, name in named.items() if _width(rows[place]) == usual_width]
    names_are_plain = 2 * sum(map(_is_like_a_name, usual)) > len(usual)
    first_words = Counter(name.split()[0] for name in named.values())
    roles = columns_of("role", headings)

    def is_note(place: int, name: str) -> bool:
        row = rows[place]
        if _NO_PUPIL.fullmatch(name) or any(_STAFF.fullmatch(row[at]) for at in roles):
            return True
        is_title = (place == 0 and not headings) or any(map(_is_plainly_headings, rows[place + 1 : place + 2]))
        is_label = _width(row) < usual_width - 1 and not all(row[at] for at in chosen)  # "Date", "Points"
        if is_label or (_width(row) == 1 < usual_width and is_title):
            return True
        stands_apart = _width(row) < usual_width or (usual_width < 3 and place in (table[0], table[-1]))
        is_numbered_namesake = first_words[name.split()[0]] > 1 and re.fullmatch(r"[^\d:]+\d\)?", name)  # "Sam 2"
        has_figures = bool(re.search(r"[\d:]|^\W+$", name))
        return names_are_plain and has_figures and (stands_apart or ":" in name) and not is_numbered_namesake

    return [place for place, name in named.items() if not is_note(place, name)]


def _without_repeats(rows: list[Row], places: list[int], chosen: list[int], headings: Row) -> list[int]:
    """Two rows with one name are two pupils, unless an id says otherwise or they are times of arriving and leaving."""
    ids = set(columns_of("id", headings)) | {at for it in places for at, cell in enumerate(rows[it]) if "@" in cell}
    ids = {at for at in ids if len({rows[place][at] for place in places}) > 1}
    firsts: dict[tuple[object, ...], int] = {}
    for place in places:
        row = rows[place]
        own = [row[at] for at in ids]
        can_tell = any(own) or any(map(_CLOCK_TIME.search, row))
        firsts.setdefault((names.look(name_in(row, chosen)), *own) if can_tell else (place,), place)
    return list(firsts.values())


def _in_later_tables(rows: list[Row], start: int, chosen: list[int]) -> list[int]:
    """Those who have not been listed yet, in tables that have their names in the same columns."""
    seen, found = {name_in(row, chosen) for row in rows[:start]}, []
    tops = [place for place in range(start, len(rows)) if _is_plainly_headings(rows[place])]
    for top, end in zip_longest(tops, tops[1:], fillvalue=len(rows)):
        if name_columns(rows[top]) == chosen:
            for place in _without_notes(rows, list(range(top + 1, end)), chosen, rows[top]):
                if (name := name_in(rows[place], chosen)) not in seen:
                    seen.add(name)
                    found.append(place)
    return found


def _holds_names(column: list[str]) -> bool:
    return 2 * len(set(filter(_is_like_a_name, column))) > len(column)


def _headed_columns(headings: Row, columns: list[list[str]]) -> list[int]:
    """A column called "Student" may hold numbers, with the names beside it."""
    of_words = [title if any(map(_is_like_a_name, it)) else "" for title, it in zip(headings, columns, strict=False)]
    return name_columns(of_words) or [at for at in name_columns(headings) if columns[at]]


def _as_two_parts(rows: list[Row], table: list[int], chosen: list[int], headings: Row) -> tuple[list[Row], list[int]]:
    """One of the two columns may have the whole name, and the "van" of a Dutch surname has a column of its own."""
    for whole, part in (chosen, chosen[::-1]):
        words = [(set(re.findall(r"\w+", rows[it][part])), set(re.findall(r"\w+", rows[it][whole]))) for it in table]
        if 2 * sum(set() < some < every for some, every in words) > len(table):
            return rows, [whole]
    rows, last = list(rows), chosen[1]
    for particle in columns_of("particle", headings)[:1]:
        for place in table:
            row = rows[place]
            rows[place] = (*row[:last], f"{row[particle]} {row[last]}".strip(), *row[last + 1 :])
    return rows, chosen


def _likely_columns(rows: list[Row]) -> list[int]:
    """The first column of words that mostly differ, and the next if both hold single words, as first and last do."""
    usual_width = _usual_width(rows)
    columns = [list(filter(None, it)) for it in zip(*(row for row in rows if _width(row) >= usual_width), strict=True)]
    longest = max(map(len, columns), default=0)
    found = [at for at, column in enumerate(columns) if _holds_names(column) and 2 * len(column) >= longest]
    if not found:
        filled = [at for at, column in enumerate(columns) if column]
        return sorted(filled, key=lambda at: -sum(map(str.isalpha, "".join(set(columns[at])))))[:1]
    first = columns[found[0]]
    is_whole = 2 * sum(" " in cell for cell in first) > len(first)
    return found[:2] if found[0] + 1 in found and not is_whole else found[:1]
