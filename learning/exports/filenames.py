"""File names made from what a user typed."""

import re
import unicodedata

_LONGEST_STEM = 50
"""Characters. At four bytes each this is within every file system's 255."""


def file_name(title: str, suffix: str) -> str:
    """A name that every system takes as one plain file. Letters of any script stay.

    >>> file_name('Zoë, "B" ../x', ".csv")
    'chainlab-Zoë-B-x.csv'
    """
    letters = (c if unicodedata.category(c)[0] in "LMN" else " " for c in unicodedata.normalize("NFC", title))
    stem = re.sub(" +", "-", "".join(letters).strip())[:_LONGEST_STEM].rstrip("-")
    # The prefix also keeps clear of Windows' device names, such as CON.
    return f"chainlab-{stem}".rstrip("-") + suffix
