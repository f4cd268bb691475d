"""What a column holds, from the words over it."""

import re
from collections import Counter
from typing import Literal, NamedTuple

Quantity = Literal["time", "frame", "position", "velocity"]
LENGTHS = {"m": 1.0, "cm": 0.01, "mm": 0.001}
UNITS = LENGTHS | {f"{name}/s": scale for name, scale in LENGTHS.items()}
"""Those that a cart's column may be in, with their sizes in m or m/s."""
TIMES = {"s": 1.0, "ms": 0.001}
_LONGEST_HEADING = 200

_SPELLINGS = (
    (r"\s|\.$", ""),
    (r"met(er|re)s?", "m"),
    (r"centi", "c"),
    (r"milli", "m"),
    (r"se[ck](ond|und)?(en|es|s)?", "s"),
    (r"(per|(?<=m)p)s$|[·*]?s\^?(-1|⁻¹|−1)$", "/s"),
)
_UNIT = re.compile(
    r"[(\[]([^()\[\]]*)[)\]]|(?:\s/\s?|(?<=\w)/|\sin\s|,\s|_)([cm]?m(?:\s?(?:/|_per_|_|p)?\s?s\S*)?|m?s|seconds)$"
)
_RUN = re.compile(
    r"^([^:]+):\s*(?=\D)|\b((?:run|trial|data ?set|messung|versuch|essai)[ _]?#?\d+|auto$)", re.IGNORECASE
)
_TOKEN = re.compile(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+|\d+")
_WORDS: dict[Quantity, str] = {
    "time": "t|time|times|timestamp|zeit|temps|tiempo|tempo|tijd|tid|czas|aika|время",
    "frame": "frames?|step|sample|index",
    "velocity": "v[xyz]?|vel|velocity|geschwindigkeit|vitesse|velocidad[e]?|snelheid",
    "position": "[xyz]|pos|position|distance|dist|displacement|posici[oó]n|weg|ort|abstand",
}
_OTHER = re.compile(r"^a_?\{?[xyz]\}?$|acc|pixel|force|moment|energ|angle|angular|date|speed|resid|^p_?\{?[xyz]", re.I)


class Meaning(NamedTuple):
    quantity: Quantity | None
    unit: str = ""
    """One of `UNITS` or `TIMES`, if the heading gives it."""
    body: str = ""
    """What is left of the heading, which tells one cart from the other."""
    axis: str = ""
    run: str = ""


class RecordingColumn(NamedTuple):
    title: str
    meaning: Meaning


def meaning_of(heading: str) -> Meaning:
    """
    >>> meaning_of("Data Set 2:Position Y 1(cm)")
    Meaning(quantity='position', unit='cm', body='1', axis='y', run='Data Set 2')
    """
    heading, run, unit, is_other = heading[:_LONGEST_HEADING].lstrip("#% "), "", "", False
    if found := _RUN.search(heading):
        run, heading = found[1] or found[2], _RUN.sub("", heading, count=1).strip()
    for found in _UNIT.finditer(heading):
        if (spelt := _unit(found[1] or found[2] or "")) in UNITS | TIMES:
            unit, heading = spelt, heading.replace(found[0], " ")
        else:
            is_other = is_other or bool(re.search(r"/|°|^(n|j|kg|rad|deg|px|in|ft|%)$", spelt))
    tokens = [token.casefold() for token in _TOKEN.findall(heading)]
    named = [kind for kind, words in _WORDS.items() if any(re.fullmatch(words, token) for token in tokens)]
    quantity = _quantity_in(unit) or next(iter(named), None)
    if is_other or _OTHER.search(heading.strip()):
        quantity = None
    axis = next((token[-1] for token in tokens if re.fullmatch("v?[xyz]", token)), "")
    rest = [token for token in tokens if not re.fullmatch("|".join([*_WORDS.values(), "s|d"]), token)]
    return Meaning(quantity, unit, " ".join(rest), axis, run)


def columns_under(above: list[list[str]], width: int) -> list[RecordingColumn]:
    """The headings may have a row of units under them, and a row that names the bodies or runs over them."""
    rows = [[" ".join(cell.split())[:_LONGEST_HEADING] for cell in (row + [""] * width)[:width]] for row in above]
    scores = [sum(meaning_of(cell).quantity is not None for cell in row) for row in rows]
    if max(scores, default=0) < 2:
        titles = _of_markers(above, width) or (rows[-1] if rows else [""] * width)
        return [RecordingColumn(title, meaning_of(title)) for title in titles]
    place = scores.index(max(scores))
    titles = rows[place]
    for row in rows[place + 1 :]:
        if sum(_unit(cell.strip("()[]")) in UNITS | TIMES for cell in row) > 1:
            titles = [
                f"{title} ({unit.strip('()[]')})" if unit else title for title, unit in zip(titles, row, strict=True)
            ]
    columns = [RecordingColumn(title, meaning_of(title)) for title in titles]
    repeated = Counter(it.meaning for it in columns if it.meaning.quantity in ("position", "velocity"))
    return _grouped(columns, rows[place - 1]) if place and max(repeated.values(), default=0) > 1 else columns


def stated_rate(above: list[list[str]]) -> float | None:
    """Readings a second, where a title gives them."""
    named = r"(?:frequency|(?:sampl\w+ |frame )?rate|fps)\W*(?:hz|fps)?\W*([\d.,]+)|([\d.,]+) ?(?:hz|fps)\b"
    for row in above:
        if found := re.search(rf"(?<![\w.,])(?:{named})", " ".join(row)[:_LONGEST_HEADING], re.IGNORECASE):
            number = re.match(r"\d*(\.\d+)?", (found[1] or found[2]).replace(",", "."))
            if number and float(number[0] or 0):
                return float(number[0])
    return None


def is_qualisys(above: list[list[str]]) -> bool:
    return any(row[0] in ("NO_OF_MARKERS", "MARKER_NAMES") for row in above)


def _unit(text: str) -> str:
    text = text.casefold().replace("_per_", "/").replace("_", "/")
    for pattern, plain in _SPELLINGS:
        text = re.sub(pattern, plain, text)
    return text


def _quantity_in(unit: str) -> Quantity | None:
    return "time" if unit in TIMES else "position" if unit in LENGTHS else "velocity" if unit else None


def _of_markers(above: list[list[str]], width: int) -> list[str]:
    """Qualisys may leave the headings out. Each marker has three columns."""
    names = next((row[1:] for row in above if row[0] == "MARKER_NAMES"), [])
    titles = [f"{name} {axis}" for name in names for axis in "XYZ"]
    return {0: titles, 2: ["Frame", "Time", *titles]}.get(width - len(titles), []) if names else []


def _grouped(columns: list[RecordingColumn], names: list[str]) -> list[RecordingColumn]:
    """A name stands over the first of its columns only."""
    grouped, name = [], ""
    for (title, meaning), over in zip(columns, names, strict=True):
        name = over or name
        run = meaning_of(name).run
        meaning = meaning._replace(run=run) if run else meaning._replace(body=f"{name} {meaning.body}".strip())
        grouped.append(RecordingColumn(f"{name} {title}".strip(), meaning))
    return grouped
