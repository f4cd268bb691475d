import json as json_format
from dataclasses import replace
from pathlib import Path

from dashboard.cli.builds import open_build
from dashboard.cli.output import explain_first_wait, refusals_about, show
from model.errors import Refusal
from model.fields import as_word
from model.language.messages import Message
from model.language.reader import ENGLISH, current_reader
from model.units import BY_NAME, PIXELS


def check(lesson: str, build: str, /, *, step: int = 1, json: bool = False) -> None:
    """Say whether a build meets the challenge of a lesson's step. It exits with 0 either way.

    Parameters
    ----------
    lesson
        A lesson file, or the name of a lesson that comes with chainlab.
    build
        A build file or a starter.
    step
        Counted from 1.
    json
        Print JSON.
    """
    from learning.lessons import judging, lessonfile, library

    explain_first_wait()
    if (name := as_word(lesson, library.NAMES)) and not Path(lesson).is_file():
        found = library.load(name)
    else:
        try:
            with refusals_about(lesson), Path(lesson).open("rb") as file:
                found = lessonfile.loads(file.read(lessonfile.LARGEST_FILE + 1))
        except FileNotFoundError:
            raise Refusal(
                "{file} is neither a file nor a lesson. List those with: chainlab lessons", file=lesson
            ) from None
    if not 1 <= step <= len(found.steps):
        raise Refusal("--step is {number}; it must be from 1 to {most}.", number=step, most=len(found.steps))
    chosen, units = found.steps[step - 1], BY_NAME.get(found.units, PIXELS)
    if chosen.carts:
        raise Refusal("Step {number} is in the cart lab, so it has no build to check.", number=step)
    chosen = judging.with_values_of(chosen, design := open_build(build))
    verdicts = judging.verdicts(chosen, judging.as_pupils(chosen, design))
    met, reader = all(it.holds for it in verdicts), replace(ENGLISH if json else current_reader(), units=units)
    if json:
        print(json_format.dumps({"met": met, "rules": reader.throughout([it._asdict() for it in verdicts])}))
        return
    show(Message("The challenge is met.") if met else Message("The challenge is not met."))
    for it in verdicts:
        print(f"  {'✓' if it.holds else '✗'} {reader.say(it.text)} {reader.say(it.reason)}".rstrip())
