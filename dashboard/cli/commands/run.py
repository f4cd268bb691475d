from contextlib import suppress
from json import dumps
from typing import Annotated

from cyclopts import Parameter

from dashboard.cli.builds import ThroughGoal, open_build
from dashboard.cli.forces import forces_text
from dashboard.cli.output import about, aligned, chain_text, log_rows, refusals_about, say, simulated, tell
from dashboard.cli.table_options import NO_FILES, TableOptions
from learning.energy_stores import LATER_COLUMNS
from learning.exports.evidence import ball_top_speed, run_data, run_tables
from learning.reports.measurements import measure_rows
from learning.traces.trace import Trace
from learning.words import wording
from model.designs.buildfile import parse_json
from model.designs.design import Design
from model.errors import Refusal, quote
from model.fields import Flag, OptionalQuantity, Quantity, Reference, References
from model.language import amounts
from model.language.messages import Message, Plural, joined
from model.language.reader import ENGLISH
from model.parts import PART_TYPES
from model.runs.run import DEFAULT_RATE
from model.typed_numbers import read_amount
from model.units import ENERGY
from presets import shown_name

_UNSET = ("", "none", "null")
_STORES = {"kinetic": Message("{thing} kinetic"), "potential": Message("{thing} potential")}
_FLOWS = {
    "motor_work": Message("Motor work"),
    "push_work": Message("Push work"),
    "fan_work": Message("Fan work"),
    "upthrust_work": Message("Upthrust work"),
    "impact_loss": Message("Impact loss"),
    "friction_loss": Message("Friction loss"),
    "damping_loss": Message("Damping loss"),
    "drag_loss": Message("Drag loss"),
    "remainder": Message("Remainder"),
}


def run(
    build: list[str],
    /,
    *,
    seconds: float | None = None,
    through_goal: ThroughGoal = None,
    settings: Annotated[list[str] | None, Parameter(name="--set")] = None,
    rate: int = DEFAULT_RATE,
    energy: bool = False,
    forces: bool = False,
    json: bool = False,
    files: TableOptions = NO_FILES,
) -> None:
    """Run builds and report what happened.

    Parameters
    ----------
    build
        Build files or starters.
    seconds
        The time limit, at most 120, in place of each build's own.
    through_goal
        Go on after a goal is reached, or stop there, whatever each build says.
    settings
        ID.FIELD=VALUE, such as ramp-1.angle=25, ball.mass=250g, ramp-1.friction=none or
        rope-1.over=sheave-1,sheave-2. May be given several times.
    rate
        Samples a second; a divisor of 240.
    energy
        Add the energy account to the samples in JSON and CSV, and its totals to the text.
    forces
        Add the forces and knocks on each thing that moves to JSON and CSV, and their sizes to the text.
    json
        Print one line of JSON for each build.
    """
    files.check()
    typed = _split(settings or [])
    for path, given in (("seconds", seconds), ("through_goal", through_goal)):
        if given is not None and path in typed:
            raise Refusal(
                "--set and {option} both give {typed}. Keep one.",
                option=f"--{path.replace('_', '-')}",
                typed=quote(path),
            )
    designs = [_with_settings(name, open_build(name), typed).with_ending(seconds, through_goal) for name in build]
    traces = simulated(build, designs, rate=rate, energy=energy, forces=forces)
    files.save(lambda: run_tables(traces))
    if not json:
        print("\n\n".join(map(_readable, traces)))
        return
    for name, trace in zip(build, traces, strict=True):
        for note in trace.run.notes:
            tell(about(name, note))
        print(dumps(run_data(trace), ensure_ascii=False))


def _split(settings: list[str]) -> dict[str, str]:
    typed: dict[str, str] = {}
    for setting in settings:
        path, equals, text = setting.partition("=")
        if not equals:
            raise Refusal(
                "--set {typed} must be ID.FIELD=VALUE, such as ramp-1.angle=25 or gravity=0.", typed=quote(setting)
            )
        if typed.setdefault(path.strip(), text) != text:
            raise Refusal("--set gives {typed} two values. Keep one.", typed=quote(path))
    return typed


def _with_settings(name: str, design: Design, typed: dict[str, str]) -> Design:
    ids = {thing.id for thing in design.things}

    def value(path: str, text: str) -> object:
        field, word = design.locate(path)[1], text.strip().lower()
        if isinstance(field, Reference | References | OptionalQuantity) and word in _UNSET and text not in ids:
            return None
        if isinstance(field, Flag):
            return {"true": True, "false": False}.get(word, text)
        if isinstance(field, Reference):
            return text if text in ids else text.strip()
        if isinstance(field, References):
            return [text] if text in ids else _listed(text, ids)
        if not isinstance(field, Quantity):
            return text
        with refusals_about(path):
            return read_amount(text, field.unit, ENGLISH)

    with refusals_about(about(name, "--set")):
        return design.with_values({path: value(path, text) for path, text in typed.items()})


def _listed(text: str, ids: set[str]) -> object:
    """As JSON, or with commas between. A shell may have taken the quotes off a list in brackets."""
    with suppress(Refusal):
        if isinstance(listed := parse_json(text), list):
            return listed
    names = text.strip().removeprefix("[").removesuffix("]").split(",")
    return [name if name in ids else name.strip() for name in names]


def _readable(trace: Trace) -> str:
    result = trace.run
    ending = Message("{event} at {time}", event=wording.ENDINGS[result.outcome], time=wording.seconds(result.duration))
    summary: list[tuple[str, str]] = [
        (Message("Outcome"), f"{say(ending)} ({result.outcome})"),
        (Message("Arrival time"), wording.seconds(result.goal_time)),
        (Message("Contacts"), str(result.contacts)),
        (Message("Fallen tiles"), str(result.fallen)),
        (Message("Top speed"), wording.speed(ball_top_speed(result))),
    ]
    for wheel, motor in result.motors.items():
        measured: str = Message("never touched")
        if motor.episodes:
            measured = Plural(
                "{count} contact, the latest {before} → {after}",
                "{count} contacts, the latest {before} → {after}",
                count=motor.episodes,
                before=wording.speed(motor.entry_speed),
                after=wording.speed(motor.exit_speed),
            )
        setting = Message(
            "{number} rpm, rim {speed}", number=amounts.fixed(motor.rpm, 1), speed=wording.speed(motor.rim_speed)
        )
        summary.append((result.design.label_of(wheel), joined((setting, measured), "; ")))
    summary += measure_rows(trace)
    for account, values in result.energy.items():
        if account in LATER_COLUMNS and not values.any():
            continue
        start, end = (amounts.fixed(it, 0, ENERGY) for it in values[[0, -1]])
        summary.append((_account_label(account), joined((start.number, end), " → ")))
    summary += [(Message("Note"), note) for note in result.notes]
    log = [aligned(log_rows(result))] if result.events else []
    forces = [forces_text(result, result.forces)] if result.forces else []
    return "\n\n".join(
        [f"{say(shown_name(result.design.name))}\n{aligned(summary)}", chain_text(result), *log, *forces]
    )


def _account_label(account: str) -> str:
    kind, _, store = account.partition("_")
    return _FLOWS.get(account) or _STORES[store].format(thing=PART_TYPES[kind].noun)
