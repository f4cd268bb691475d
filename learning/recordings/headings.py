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
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_LABEL = re.compile(r"^([^:]+):\s*(?=\D)|\b((?:run|trial|data ?set|messung|versuch|essai)[ _]?#?\d+)", re.IGNORECASE)
_NUMBERED = re.compile(r"#\s*\d|([^\W\d_]{3}|[\u3040-\u9fff\uac00-\ud7af]{2})[\s_.-]*\d")
"""After a word, which in Chinese, Japanese and Korean has as few as two characters."""
_BODY = re.compile(
    r"(?<![^\W\d_])(cart?|glider|trolley|puck|ball|body|object|mass?[ae]?|sensor|detector|wagen|chariot|carr\w+)(?![^\W\d_])",
    re.IGNORECASE,
)
_TOKEN = re.compile(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+|\d+")
_WORDS: dict[Quantity, str] = {
    "time": "t|time|times|timestamp|zeit|temps|tiempo|tempo|tijd|tid|czas|aika|время",
    "frame": "frames?|step|sample|index",
    "velocity": "v[xyz]?|vel|velocity|speed|geschwindigkeit|vitesse|velocidad[e]?|snelheid",
    "position": "[xyz]|pos|position|distance|dist|displacement|posici[oó]n|weg|ort|abstand",
}
_OTHER = re.compile(
    r"^a_?\{?[xyz]\}?$|^p_?\{?[xyz]|[θωα]|(?<![a-z])(acc|pixel|force|moment|energ|angle|angular|date|resid)", re.I
)


class Meaning(NamedTuple):
    quantity: Quantity | None
    unit: str = ""
    """One of `UNITS` or `TIMES`, if the heading gives it."""
    body: str = ""
    """What is left of the heading, which tells one cart from the other."""
    axis: str = ""
    label: str = ""
    """What stands before a colon or after the unit. It names the run, or else the cart."""
    may_be_speed: bool = False
    """Whether it is called a speed, or only v. A speed has no sign."""


class RecordingColumn(NamedTuple):
    title: str
    meaning: Meaning


def meaning_of(heading: str) -> Meaning:
    """
    >>> meaning_of("Data Set 2:Position Y 1(cm)")
    Meaning(quantity='position', unit='cm', body='1', axis='y', label='Data Set 2', may_be_speed=False)
    """
    heading, label = _without_label(heading[:_LONGEST_HEADING].lstrip("#% "))
    unit, is_other = "", False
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
    may_be_speed = "speed" in tokens or ("v" in tokens and not axis)
    return Meaning(quantity, unit, " ".join(rest), axis, label, may_be_speed)


def is_numbered_run(name: str) -> bool:
    """Programs number their runs, in any language. A cart's number follows a word for it, or stands alone.

    >>> [is_numbered_run(it) for it in ("Raccolta 1", "Messreihe #2", "Cart 1", "2", "Red")]
    [True, True, False, False, False]
    """
    return bool(_NUMBERED.search(name)) and not names_body(name)


def names_body(name: str) -> bool:
    return bool(_BODY.search(name))


def _without_label(heading: str) -> tuple[str, str]:
    """PASCO writes "Position (m) Run #1", and Vernier "Run 1: Position (m)"."""
    brackets = list(_BRACKETS.finditer(heading))
    for found in ([it for it in brackets if _unit(it[1]) in UNITS | TIMES] or brackets)[-1:]:
        after = heading[found.end() :].strip(" ,:;-")
        if found.start() and after.casefold() not in ("", "x", "y", "z"):
            return heading[: found.end()], after
    if named := _LABEL.search(heading):
        return _LABEL.sub("", heading, count=1).strip(), named[1] or named[2]
    return heading, ""


def columns_under(above: list[list[str]], width: int) -> list[RecordingColumn]:
    """The headings may have a row of units under them, and a row that names the bodies or runs over them."""
    if markers := _of_markers(above, width):
        return markers
    rows = [[" ".join(cell.split())[:_LONGEST_HEADING] for cell in (row + [""] * width)[:width]] for row in above]
    scores = [sum(meaning_of(cell).quantity is not None for cell in row) for row in rows]
    if max(scores, default=0) < 2:
        return [RecordingColumn(title, meaning_of(title)) for title in (rows[-1] if rows else [""] * width)]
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


def is_tracker(above: list[list[str]]) -> bool:
    return any(row[0].startswith("#multi") for row in above)


def _unit(text: str) -> str:
    text = text.casefold().replace("_per_", "/").replace("_", "/")
    for pattern, plain in _SPELLINGS:
        text = re.sub(pattern, plain, text)
    return text


def _quantity_in(unit: str) -> Quantity | None:
    return "time" if unit in TIMES else "position" if unit in LENGTHS else "velocity" if unit else None


def _of_markers(above: list[list[str]], width: int) -> list[RecordingColumn]:
    """Qualisys lists its markers, whose names may be anything. Each has three columns, perhaps without headings."""
    stated = {row[0]: row[1:] for row in above}
    places = {
        f"{name} {axis}": Meaning("position", body=name, axis=axis.lower())
        for name in stated.get("MARKER_NAMES", [])
        for axis in "XYZ"
    }
    if not places or stated.get("DATA_INCLUDED", ["3D"]) != ["3D"]:
        return []
    titles = {0: [*places], 2: ["Frame", "Time", *places]}.get(width - len(places), [])
    if places.keys() & set(above[-1]):
        titles = (above[-1] + [""] * width)[:width]
    return [RecordingColumn(title[:_LONGEST_HEADING], places.get(title) or meaning_of(title)) for title in titles]


def _grouped(columns: list[RecordingColumn], names: list[str]) -> list[RecordingColumn]:
    """A name stands over the first of its columns only."""
    grouped, name = [], ""
    for (title, meaning), over in zip(columns, names, strict=True):
        name = over or name
        body = f"{name} {meaning.body}".strip()
        meaning = meaning._replace(label=name) if is_numbered_run(name) else meaning._replace(body=body)
        grouped.append(RecordingColumn(f"{name} {title}".strip(), meaning))
    return grouped
