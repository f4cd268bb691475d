"""`make translations` writes the template and brings each catalogue up to it. With --check, nothing is written."""

import re
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.pofile import write_po

from translations import FOLDER
from translations.extraction import messages_in
from translations.reading import BrokenCatalogue, entries_in, forms_used

TEMPLATE = FOLDER / "chainlab.pot"
SLOT_NOTES = FOLDER / "slots.txt"
_BRACED = re.compile(r"\{([^{}]+)\}")
_FORMULA = re.compile(r"\$[^$]+\$")
_MARKED_AMOUNT_NOTE = "an amount that is shown in the reader's units; copy it as it is"
_ABOUT: dict[str, Any] = {"project": "chainlab", "version": "0.1"} | dict.fromkeys(
    ("msgid_bugs_address", "last_translator", "language_team"), "none"
)
_DATES = re.compile(rb'^"(POT-Creation|PO-Revision)-Date: .*\n', re.MULTILINE)


def slots_of(text: str) -> list[str]:
    return _BRACED.findall(_FORMULA.sub("", text))


def template(faults: list[str]) -> Catalog:
    notes = dict(line.split(": ", 1) for line in SLOT_NOTES.read_text("utf-8").splitlines())
    made = Catalog(
        header_comment="# The template of every language. See docs/reference/languages.md.", fuzzy=False, **_ABOUT
    )
    used: set[str] = set()
    for file, found in messages_in(FOLDER.parent):
        english = tuple(filter(None, found.english))
        if None in found.english:
            faults.append(f"{file}: a message is put together from pieces. Write it whole, with slots.")
        if not english:
            continue
        slots = list(dict.fromkeys(slot for text in english for slot in slots_of(text)))
        names = {slot for slot in slots if slot.isidentifier()}
        used |= names
        if found.given and found.given - {"count"} != names - {"count"}:
            faults.append(f"{file}: {english[0]!r} is given the slots {sorted(found.given)}.")
        faults += (f"{file}: {{{name}}} has no note in {SLOT_NOTES.name}." for name in sorted(names - notes.keys()))
        made.add(
            english if len(english) > 1 else english[0],
            locations=[(file, 0)],
            auto_comments=[f"{{{slot}}}: {notes.get(slot, _MARKED_AMOUNT_NOTE)}" for slot in slots],
            context=found.context or None,
        )
    faults += (f"{SLOT_NOTES.name}: no message has {{{name}}}." for name in sorted(notes.keys() - used))
    return made


def mismatches(file: Path, entries: Catalog) -> Iterator[str]:
    """A form that is for one number alone may leave its count out, as in "one step"."""
    used = forms_used(entries)
    for entry in entries:
        if entry.id and not entry.fuzzy:
            wanted = {slot for text in _texts(entry.id) for slot in slots_of(text)}
            for form, text in enumerate(_texts(entry.string)):
                is_optional = entry.pluralizable and (used.count(form) <= 1 or "count" not in wanted)
                optional = {"count"} if is_optional else set()
                if text and set(slots_of(text)) - optional != wanted - optional:
                    yield f"{file.name}, line {entry.lineno}: {text!r} must have the slots {sorted(wanted)}."


def _texts(texts: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return (texts,) if isinstance(texts, str) else tuple(texts or ())


def written(entries: Catalog) -> bytes:
    """With no dates or line numbers, so that it changes only when its messages do."""
    for entry in entries:
        entry.flags &= {"fuzzy"}  # Babel guesses the others, and takes "50% of" for a slot.
    write_po(file := BytesIO(), entries, width=120, include_lineno=False, sort_by_file=True, ignore_obsolete=True)
    return _DATES.sub(b"", file.getvalue())


def main(*, check: bool) -> None:
    faults: list[str] = []
    wanted = template(faults)
    if not check:
        TEMPLATE.write_bytes(written(wanted))
    elif TEMPLATE.read_bytes() != written(wanted):
        faults.append(f"{TEMPLATE.name} is out of date. Run `make translations`.")
    for file in sorted(FOLDER.glob("*.po")):
        try:
            entries = entries_in(file)
        except BrokenCatalogue as fault:
            faults.append(str(fault))
            continue
        faults += mismatches(file, entries)
        if not check:
            entries.update(wanted, no_fuzzy_matching=True)
            file.write_bytes(written(entries))
        left = sum(bool(it.id) and (it.fuzzy or not all(_texts(it.string or ""))) for it in entries)
        print(f"{file.name}: {left} of {len(entries)} messages are still in English.")
    sys.exit("\n".join(dict.fromkeys(faults)) or None)


if __name__ == "__main__":
    main(check="--check" in sys.argv)
