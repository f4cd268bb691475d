from json import dumps
from typing import Annotated

from cyclopts import Parameter

from dashboard.cli.builds import ThroughGoal, open_build
from dashboard.cli.output import aligned, chain_text, log_rows, simulated, tell
from dashboard.cli.table_options import NO_FILES, TableOptions
from learning.exports.evidence import ball_top_speed, run_data, run_tables
from learning.words import wording
from model.designs.design import Design
from model.errors import Refusal, quote
from model.fields import Flag, Quantity, Reference
from model.language import amounts
from model.runs.run import DEFAULT_RATE, Run
from model.units import ENERGY, PIXELS, Units


def run(
    build: list[str],
    /,
    *,
    seconds: float | None = None,
    through_goal: ThroughGoal = None,
    settings: Annotated[list[str] | None, Parameter(name="--set")] = None,
    rate: int = DEFAULT_RATE,
    energy: bool = False,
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
        ID.FIELD=VALUE, such as ramp-1.angle=25, ball.mass=250g or ball.waits_for=gate-1. May be given several times.
    rate
        Samples a second; a divisor of 240.
    energy
        Add the energy account to the samples in JSON and CSV, and its totals to the text.
    json
        Print one line of JSON for each build.
    """
    files.check()
    typed = _split(settings or [])
    for path, given in (("seconds", seconds), ("through_goal", through_goal)):
        if given is not None and path in typed:
            raise Refusal(f"--set and --{path.replace('_', '-')} both give {quote(path)}. Keep one.")
    designs = [_with_settings(name, open_build(name), typed).with_ending(seconds, through_goal) for name in build]
    traces = simulated(build, designs, rate=rate, energy=energy)
    files.save(lambda: run_tables(traces))
    if not json:
        print("\n\n".join(_readable(trace.run, files.units) for trace in traces))
        return
    for name, trace in zip(build, traces, strict=True):
        for note in trace.run.notes:
            tell(f"{name}: {note}")
        print(dumps(run_data(trace), ensure_ascii=False))


def _split(settings: list[str]) -> dict[str, str]:
    typed: dict[str, str] = {}
    for setting in settings:
        path, equals, text = setting.partition("=")
        if not equals:
            raise Refusal(f"--set {quote(setting)} must be ID.FIELD=VALUE, such as ramp-1.angle=25 or gravity=0.")
        if typed.setdefault(path.strip(), text) != text:
            raise Refusal(f"--set gives {quote(path)} two values. Keep one.")
    return typed


def _with_settings(name: str, design: Design, typed: dict[str, str]) -> Design:
    def value(path: str, text: str) -> object:
        field, word = design.locate(path)[1], text.strip().lower()
        if isinstance(field, Flag):
            return {"true": True, "false": False}.get(word, text)
        if isinstance(field, Reference) and all(thing.id != text for thing in design.things):
            return None if word in ("", "none", "null") else text.strip()
        if not isinstance(field, Quantity):
            return text
        try:
            return PIXELS.read(text, field.unit)
        except Refusal as refusal:
            raise Refusal(f"{path}: {refusal}") from None

    try:
        return design.with_values({path: value(path, text) for path, text in typed.items()})
    except Refusal as refusal:
        raise Refusal(f"{name}: --set: {refusal}") from None


def _readable(result: Run, units: Units) -> str:
    summary = [
        ("Outcome", f"{wording.ENDINGS[result.outcome]} at {wording.seconds(result.duration)} ({result.outcome})"),
        ("Arrival time", wording.seconds(result.goal_time)),
        ("Contacts", str(result.contacts)),
        ("Fallen tiles", str(result.fallen)),
        ("Top speed", wording.speed(ball_top_speed(result))),
    ]
    for wheel, motor in result.motors.items():
        measured = "never touched"
        if motor.episodes:
            measured = (
                f"{wording.counted(motor.episodes, 'contact')}, the latest "
                f"{wording.speed(motor.entry_speed)} → {wording.speed(motor.exit_speed)}"
            )
        setting = f"{amounts.fixed(motor.rpm, 1)} rpm, rim {wording.speed(motor.rim_speed)}"
        summary.append((result.design.label_of(wheel), f"{setting}; {measured}"))
    for account, values in result.energy.items():
        ends = " → ".join(amounts.fixed(units.value(it, ENERGY), units.places(ENERGY)) for it in values[[0, -1]])
        summary.append((account.replace("_", " ").capitalize(), f"{ends} {units.unit(ENERGY)}"))
    summary += [("Note", note) for note in result.notes]
    log = [aligned(log_rows(result), units)] if result.events else []
    return "\n\n".join([f"{result.design.name}\n{aligned(summary, units)}", chain_text(result), *log])
