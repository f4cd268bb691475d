"""A run's forces, in the terminal."""

import numpy as np

from dashboard.cli.output import aligned
from learning.exports.forces import by_kind, owner
from model.language import amounts
from model.language.messages import Message
from model.runs.forces import Forces
from model.runs.run import Run
from model.units import FORCE, TORQUE

_DECIMALS = {FORCE: 1, TORQUE: 0}


def forces_text(run: Run, forces: Forces) -> str:
    """The size of each kind of force on each thing. Kinds are the codes of the JSON, in every language."""
    rows: list[tuple[str, ...]] = [
        (Message("Acts on"), Message("Force"), Message("At the start"), Message("Greatest"), Message("At the end"))
    ]
    for name in forces:
        part = owner(run, name)
        label = part.label if name == part.id else Message("Left bucket of {thing}", thing=part.label)
        for kind, columns in by_kind(run, forces, name).items():
            sizes, unit = np.hypot(columns["x"], columns["y"]), FORCE
            if not sizes.any() and "moment" in columns and columns["moment"].any():
                sizes, unit = np.abs(columns["moment"]), TORQUE
            shown = (amounts.fixed(it, _DECIMALS[unit], unit) for it in (sizes[0], sizes.max(), sizes[-1]))
            rows.append((label, kind, *shown))
    return aligned(rows)
