"""A step's challenge, judged on a run that is made here."""

from collections.abc import Iterator
from contextlib import suppress

from learning.lessons import hiding, locks, rules
from learning.lessons.lesson import LessonStep
from learning.lessons.rules import RuleVerdict
from model.designs.design import Design
from model.errors import Refusal
from model.runs.run import Run


def rule_texts(step: LessonStep) -> list[str]:
    """Keeping to the locks and to the kit come last."""
    if "_rule_texts" not in vars(step):
        texts = [rules.text_of(rule, step) for rule in step.rules]
        texts += [locks.lock_text(step)] if step.may_change is not None or step.hidden else []
        vars(step)["_rule_texts"] = texts + ([] if step.may_change is None else [locks.kit_text(step)])
    return list(vars(step)["_rule_texts"])


def verdicts(step: LessonStep, design: Design, run: Run | None = None) -> list[RuleVerdict]:
    """Of a pupil's design, which has no hidden value in it. Its `run` is used if that ended as the step's would."""
    found = _outcomes(step, design, run)
    return [RuleVerdict(text, *outcome) for text, outcome in zip(rule_texts(step), found, strict=False)]


def is_met(step: LessonStep, design: Design) -> bool:
    return all(holds for holds, _ in _outcomes(step, design, None))


def as_pupils(step: LessonStep, design: Design) -> Design:
    """A build that has the true hidden values, as a teacher's does, with their stand-ins. Any other is left alone."""
    return hiding.masked(design, step) if hiding.revealed(design, step) == design else design


def with_values_of(step: LessonStep, design: Design) -> LessonStep:
    """A handed-in build has its pupil's own hidden values. One with the stand-ins leaves the step as it is."""
    found = {path: design.value_at(path) for path in hiding.present_in(design, step) if path in step.ranges}
    own = {
        path: it for path, it in found.items() if it is not None and step.ranges[path][0] <= it <= step.ranges[path][1]
    }
    return step if hiding.masked(design, step) == design else hiding.with_hidden(step, own)


def _outcomes(step: LessonStep, design: Design, run: Run | None) -> Iterator[tuple[bool, str]]:
    ending = {name: getattr(step.design, name) for name in ("seconds", "through_goal") if not step.is_free(name)}
    if any(getattr(design, name) != value for name, value in ending.items()):
        design, run = design.replace(**ending), None
    if run is None and step.rules:
        with suppress(Refusal):
            run = hiding.run_of(design, step)
    for rule in step.rules:
        counted = hiding.revealed(design, step) if "most_changes" in rule else design
        yield rules.outcome(rule, step, counted, run)
    for broken in (locks.broken_lock(step, design), locks.broken_kit(step, design)):
        yield not broken, broken
