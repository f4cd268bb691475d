"""The order of names."""

import re
import unicodedata


def in_order(text: str) -> list[str | int]:
    """A key for sorting: Pupil 2 comes before Pupil 10, and Émile beside Emil."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)).casefold()
    return [int(part) if place % 2 else part for place, part in enumerate(re.split(r"(\d+)", plain))]
