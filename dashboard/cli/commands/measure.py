from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Parameter

from dashboard.cli.output import about, aligned, number, show
from model.errors import Refusal
from model.language import amounts
from model.language.messages import Message, joined

if TYPE_CHECKING:
    from learning.recordings.recording import CartMotion, ColumnChoice

_Two = Annotated[tuple[str, str], Parameter(allow_leading_hyphen=True)]


def measure(
    file: Path,
    *,
    masses: _Two,
    run: int = 1,
    columns: tuple[int, int] = (0, 0),
    time_column: int = 0,
    unit: Literal["m", "cm", "mm", "m/s", "cm/s", "mm/s"] | None = None,
    rate: float = 0,
    second_sensor: Literal["same", "reversed"] | None = None,
    json: bool = False,
) -> None:
    """Find the collision in a recording of two carts, and say whether momentum was conserved.

    Parameters
    ----------
    file
        CSV, TSV, text or .xlsx, as Vernier, PASCO, Tracker and Qualisys export them.
    masses
        In kg, in the order of the file's columns.
    run
        Which of the file's runs.
    columns
        The two carts' columns, counted from 1, where the headings do not say.
    time_column
        The column of times, where the headings do not say.
    unit
        Of the carts' columns, where the headings do not say.
    rate
        Readings a second, where the file has no times.
    second_sensor
        Which way it faces, beside the first. Otherwise that is worked out from the motion.
    json
        Print the results as JSON.
    """
    from learning.carts import real
    from learning.carts.numbers import read_typed
    from learning.recordings import reading, speeds
    from learning.recordings.recording import ColumnChoice
    from model.carts import Weighing

    weighed = read_typed(Weighing, dict(zip(Weighing.fields(), masses, strict=True)))
    if not 0 <= rate <= 1e6:
        raise Refusal("The rate must be a number of readings a second, up to a million.")
    motion = _motion(file, run, ColumnChoice(time_column, *columns, unit or "", rate))
    facing = None if second_sensor is None else second_sensor == "reversed"
    found = reading.read(motion, speeds.speeds_of(motion), facing=facing)
    measured, errors = found.measured((weighed.first, weighed.second))
    collision = measured.collision()
    check = real.check(collision, errors)
    notes = [*reading.notes_on(motion, found, check.momentum.conserved), *check.problems]
    if json:
        restitution = None if found.is_explosion else collision.restitution
        result = {
            "kind": "explosion" if found.is_explosion else "collision",
            "time": round(found.time, 3),
            "before": _rounded(found.before),
            "after": _rounded(found.after),
            "uncertainty": {"before": _rounded(found.before_errors), "after": _rounded(found.after_errors)},
            "reversed": found.is_reversed,
            "restitution": None if restitution is None else round(float(restitution), 3) + 0.0,
            "momentum_kept": check.momentum.conserved,
            "notes": notes,
        }
        print(dumps(result))
        return
    velocities = [
        (about(who, motion.tracks[place].name), *real.velocities(measured, errors, who.lower()))
        for who, place in zip("AB", found.order, strict=True)
    ]
    event = (
        Message("The carts push apart at {time}.") if found.is_explosion else Message("The carts collide at {time}.")
    )
    show(
        joined((check.momentum.verdict, check.momentum.reason)),
        event.format(time=amounts.fixed(found.time, 2, "s")),
        *notes,
    )
    when = (amounts.titled(it, "m/s") for it in (Message("Before"), Message("After")))
    show("", aligned([(Message("Cart"), *when), *velocities]))
    show("", aligned([(Message("Quantity"), Message("Measured"), Message("Model")), *check.rows]))


def _motion(file: Path, run: int, choice: "ColumnChoice") -> "CartMotion":
    from learning.recordings import cells, recording

    with file.open("rb") as opened:
        takes = recording.takes_of(opened.read(cells.MOST_MEGABYTES * 1_000_000 + 1))
    if not 1 <= run <= len(takes):
        raise Refusal(
            "There is no run {number}. The number of runs in the file is {total}.", number=run, total=len(takes)
        )
    take = takes[run - 1]
    try:
        return recording.motion_of(take, choice)
    except recording.Unclear as unclear:
        rows = [
            (str(place + 1), take.title(place), *(number(it) for it in take.numbers[:3, place])) for place in take.own
        ]
        options = Message("The options for that are --columns, --time-column, --unit and --rate. The columns begin:")
        raise Refusal(joined((str(unclear), options, aligned(rows)), "\n")) from None


def _rounded(velocities: tuple[float, float]) -> list[float]:
    return [round(it, 3) + 0.0 for it in velocities]
