"""One team's section of the class machine. It is run afresh, so nothing that a hand-in says of itself counts."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise

from learning.guidance import guide
from learning.guidance.words import Mark
from learning.lessons import hiding, locks
from learning.lessons.lesson import LessonStep
from model.designs import buildfile, edits
from model.designs.design import Design
from model.designs.joining import tied_pairs
from model.errors import Refusal
from model.geometry.board import FLOOR, WIDTH
from model.geometry.pieces import Point
from model.parts import Part
from model.runs.chain import furthest, steps_of
from model.runs.run import Event, Run
from model.runs.trails import followed, wanted
from model.simulate import simulate

LONGEST_LULL = 6.0
"""Seconds in which nothing new happens. What is left of a longer lull is hurried through."""
LAST_LULL = 3.0
"""The same, at the end of a section that has stopped."""
HURRY_SECONDS = 1.0
_MOST_FINDINGS = 2
_NO_START, _NO_GOAL = (0.0, FLOOR), (WIDTH, FLOOR)


@dataclass(frozen=True)
class TeamSection:
    step_times: list[float]
    """Of each step of its longest chain."""
    goal_time: float | None
    start: Point
    goal: Point
    end: Point
    """Where the run leaves what reached the goal, or what should have."""
    carried: str | None
    """That thing's id, unless it is tied or pinned to something."""
    pace: list[tuple[float, float]]
    """Seconds of watching against seconds of the run, to be joined by straight lines."""
    findings: list[str]
    """Why it stopped."""
    marks: list[Mark]
    broken_rule: str
    """How it departs from the step's locks or kit, if it does."""


def built(step: LessonStep, board: str, last_run: str) -> Design:
    """The board of a hand-in. A team that built elsewhere, or sent a file, has only a run to show for it."""
    designs = []
    for build in filter(None, (board, last_run)):
        with suppress(Refusal):
            designs.append(buildfile.reopened(build))
    if not designs:
        raise Refusal("This hand-in has no machine in it.")
    untouched = hiding.masked(step.design, step).things
    return next((it for it in designs if hiding.masked(it, step).things != untouched), designs[0])


def run_of(step: LessonStep, design: Design, *, knocks: bool = False) -> Run:
    """With the step's own time limit. It moves by any hidden values, and holds none of them."""
    run = simulate(design, seconds=step.design.seconds, through_goal=False, knocks=knocks)
    return replace(run, design=hiding.masked(run.design, step))


def does_without_ball(step: LessonStep, design: Design, run: Run) -> bool:
    """Whether something else reaches the goal even with the first ball taken away, as one that is put above it does."""
    if design.ball and (arrival := _arrival(run)) and arrival.by != design.ball.id:
        with suppress(Refusal):
            return run_of(step, edits.remove(design, [design.ball.id]).design).goal_time is not None
    return False


def section_of(step: LessonStep, run: Run) -> TeamSection:
    findings, marks = _why_it_stopped(step, run)
    design, last, mover = run.design, furthest(steps_of(run)), _to_carry(run, marks)
    start = (first.x, first.y) if (first := design.ball or mover) else _NO_START
    goal = design.find(arrival.target) if (arrival := _arrival(run)) else next(iter(design.goals), None)
    tied = {name for pair in tied_pairs(design.things) for name in pair}
    return TeamSection(
        step_times=[it.t for it in last.path()[1:]] if last else [],
        goal_time=run.goal_time,
        start=start,
        goal=(goal.x, goal.y) if goal else _NO_GOAL,
        end=_end_of(run, mover) if mover else start,
        carried=mover.id if mover and mover.id not in tied else None,
        pace=pace_of(run),
        findings=findings,
        marks=marks,
        broken_rule=locks.broken_lock(step, design) or locks.broken_kit(step, design),
    )


def pace_of(run: Run) -> list[tuple[float, float]]:
    """Real time, but for long lulls, so that a class never sits through two minutes of nothing."""
    news = sorted({0.0, run.duration, *(it.t for it in run.events), *(it.t for it in run.chain)})
    pace, saved = [(0.0, 0.0)], 0.0
    for begin, end in pairwise(news):
        watched = LAST_LULL if end == run.duration and run.goal_time is None else LONGEST_LULL
        if (spare := end - begin - watched - HURRY_SECONDS) > 0:
            pace += [(begin + watched - saved, begin + watched), (begin + watched + HURRY_SECONDS - saved, end)]
            saved += spare
    return pace if pace[-1][1] == run.duration else [*pace, (run.duration - saved, run.duration)]


def _arrival(run: Run) -> Event | None:
    return next((event for event in run.events if event.kind == "goal"), None)


def _to_carry(run: Run, marks: list[Mark]) -> Part | None:
    """Of the things that a goal wants, a helping hand takes the nearest to where the section stopped."""
    if marks and (things := wanted(run.design)):
        return min(things, key=lambda it: math.dist(_end_of(run, it), marks[-1].points[-1]))
    return followed(run)


def _end_of(run: Run, thing: Part) -> Point:
    return float(run.tracks[thing.id].x[-1]), float(run.tracks[thing.id].y[-1])


def _why_it_stopped(step: LessonStep, run: Run) -> tuple[list[str], list[Mark]]:
    """Guidance would give a hidden value away. It ends with the place to look and the reason."""
    if run.goal_time is not None or hiding.withheld(step):
        return [], []
    guidance = guide(run)
    findings = [it.text for it in guidance.up_to(run.duration) if it.tone == "finding"]
    return findings[-_MOST_FINDINGS:], guidance.marks
