"""Reading a class list as spreadsheets save it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest

from learning import spreadsheets
from learning.classroom.limits import MOST_PUPILS
from model.errors import Refusal

MOST_MEGABYTES = 1
_MOST_ROWS, _MOST_COLUMNS = 5000, 60
_WANTED = "Save the list as .xlsx or .csv, or copy the names and paste them."

_FIRST = re.compile(
    "(legal|preferred|student|pupil)?s?((first|given|fore|christian)(names?)?)|vorname|rufname|prenoms?|voornaam|imie"
    "|fornamn|fornavn|etunimi|имя"
)
_LAST = re.compile(
    "(legal|preferred|student|pupil)?s?((last|family)(name)?|surname)|(nach|familien)name|nomdefamille|apellidos?"
    "|cognome|sobrenome|achternaam|nazwisko|efternamn|etternavn|efternavn|sukunimi|фамилия"
)
_WHOLE = re.compile(
    "(full|student|pupil|learner|child|team|display)?s?names?|students?|pupils?|learners?|schuler(in)?|eleves?"
    "|alumn[oa]s?|nom|nombre|nome|naam|namn|navn|nimi|фио|名前|氏名|姓名|이름|الاسم|שם"
)


@dataclass(frozen=True)
class Sheet:
    rows: list[list[str]]
    """All of one length, without the headings and whatever is above them."""
    titles: list[str]
    """For each column: its heading, or else its first value. One that is empty has none."""
    name_columns: list[int]
    """The one or two that seem to make up a name, in that order."""
    encoding_is_guessed: bool = False


def of_file(content: bytes) -> Sheet:
    if len(content) > MOST_MEGABYTES * 1e6:
        raise Refusal(f"A class list may be at most {MOST_MEGABYTES} MB. Copy the names and paste them instead.")
    if spreadsheets.is_workbook(content):
        return _sheet(
            spreadsheets.workbook_rows(content, _WANTED, most_rows=_MOST_ROWS + 1, most_columns=_MOST_COLUMNS)
        )
    text, guessed = spreadsheets.decoded(content, _WANTED)
    return of_text(text, guessed=guessed)


def of_text(text: str, *, guessed: bool = False) -> Sheet:
    return _sheet(spreadsheets.text_rows(text, _WANTED), guessed=guessed)


def _sheet(found: Iterable[Sequence[object]], *, guessed: bool = False) -> Sheet:
    filled = (row for row in found if any(cell is not None and str(cell).strip() for cell in row))
    cells = [
        ["" if cell is None else " ".join(str(cell).split()) for cell in row] for row in islice(filled, _MOST_ROWS)
    ]
    if len(cells) == 1 and sum(map(bool, cells[0])) > 2 and not _named_columns(cells[0]):  # "Ada, Ben, Cy"
        cells = [[cell] for cell in cells[0] if cell]
    rows = [list(row) for row in zip(*islice(zip_longest(*cells, fillvalue=""), _MOST_COLUMNS), strict=True)]
    # A title such as "Pupils" may stand above the headings, so the last of the fullest is taken.
    headed = [(sum(map(bool, row)), place) for place, row in enumerate(rows[:20]) if _named_columns(row)]
    headings = rows[max(headed)[1]] if headed else []
    rows = rows[max(headed)[1] + 1 :] if headed else rows
    rows = _without_notes([row for row in rows if row != headings])
    if not rows:
        raise Refusal("There are no names in that.")
    if len(rows) > MOST_PUPILS:
        raise Refusal(f"That list has more than {MOST_PUPILS} lines, which is the most that a class can have.")
    columns = [list(filter(None, column)) for column in zip(*rows, strict=True)]
    titles = [(title or column[0]) if column else "" for column, title in zip_longest(columns, headings)]
    chosen = [place for place in _named_columns(headings) if columns[place]] or _likely_columns(columns)
    return Sheet(rows, titles, chosen, guessed)


def _without_notes(rows: list[list[str]]) -> list[list[str]]:
    """In a table of three or more columns, a first or last line with one cell is a title or a remark."""
    widths = [sum(map(bool, row)) for row in rows]
    wide = [place for place, width in enumerate(widths) if width > 1]
    return rows[wide[0] : wide[-1] + 1] if wide and Counter(widths).most_common(1)[0][0] > 2 else rows


def _named_columns(headings: Sequence[str]) -> list[int]:
    plain = ["".join(filter(str.isalpha, unicodedata.normalize("NFKD", it))).casefold() for it in headings]
    first, last, whole = (
        [place for place, it in enumerate(plain) if kind.fullmatch(it) and not re.search(r"\d", headings[place])][:1]
        for kind in (_FIRST, _LAST, _WHOLE)
    )
    # Beside "Prénom", "Nom" is the last name; beside "Apellidos", "Nombre" is the first.
    return (first or whole) + (last or (whole if first else []))


def _likely_columns(columns: list[list[str]]) -> list[int]:
    """The first column of words that mostly differ, and the next if both hold single words, as first and last do."""

    def holds_names(column: list[str]) -> bool:
        words = [cell for cell in column if not re.search(r"[\d@]", cell) and sum(map(str.isalpha, cell)) > 1]
        return 2 * len(set(words)) > len(column)

    found = [place for place, column in enumerate(columns) if holds_names(column)]
    if not found:
        filled = [place for place, column in enumerate(columns) if column]
        return [max(filled, key=lambda place: sum(map(str.isalpha, "".join(set(columns[place])))))]
    first = columns[found[0]]
    is_whole = 2 * sum(" " in cell for cell in first) > len(first)
    return found[:2] if found[0] + 1 in found and not is_whole else found[:1]
