import pytest

from dashboard.carts.recording.state import OpenRecording
from dashboard.carts.trials.state import KeptTrials
from dashboard.pupil.assignments.state import PupilAssignments
from dashboard.teacher.class_graph.trials import PooledTrials
from dashboard.teacher.classroom import Classroom
from learning.carts.trials import Trial
from learning.classroom import work
from model.carts import Measurements
from tests.dashboard.pupil.hand_in.helpers import hand_in
from tests.dashboard.pupils import pupil_page
from tests.dashboard.storage.helpers import copy_of
from tests.dashboard.teacher.helpers import ask, exported, send, teacher_page
from tests.track import Experiment


def real(name, before_a, after_a, after_b):
    """Of two 1 kg carts, so that a total momentum is a sum of velocities."""
    velocities = {"before_a": before_a, "before_b": 0, "after_a": after_a, "after_b": after_b}
    return work.of_trial(Trial.of(Measurements(mass_a=1, mass_b=1, **velocities), id=name, label=name))


async def pooled(world):
    teacher = await teacher_page(world)
    await teacher.show("cart-pool")
    await teacher.settled()
    return teacher


def points(teacher):
    return [(it.group, it.before, it.after) for it in teacher.session.state(PooledTrials).points]


async def test_two_trials_with_the_same_totals_both_count_and_one_sent_again_counts_once(world):
    bounced, stuck = real("one", 1, 0.25, 0.75), real("two", 1, 0.5, 0.5)
    await send(world, "Zoe", copy_of(bounced))
    await send(world, "Zoe", copy_of(bounced, stuck, conclusion="Both"))
    assert points(await pooled(world)) == [("Zoe", 1, 1), ("Zoe #2", 1, 1)]


async def test_a_recording_that_is_kept_again_after_a_nudge_is_one_trial(world):
    page = await pupil_page(world, "Zoe")
    await page.show("cart-recording")
    recording, kept = page.session.state(OpenRecording), page.session.state(KeptTrials)

    async def keep(content=None):
        if content:
            await recording.open("run.csv", content)
            recording.weighed = {"first": "0.25", "second": "0.5"}
        await page.settled()
        await page.press("cart-recording", "keep")
        await hand_in(page, where="carts")
        return kept.readable()[-1]

    first = await keep(Experiment(masses=(0.25, 0.5)).file())
    recording.move([recording.shown_ends[0] + 0.15, *recording.shown_ends[1:]])
    again = await keep()
    assert (kept.count, again.id, again.label) == (1, first.id, first.label) and again.carts != first.carts
    teacher = await pooled(world)
    assert points(teacher) == [("Zoe", *(pytest.approx(float(it.momentum)) for it in _moments(again)))]
    await keep(Experiment(masses=(0.3, 0.5)).file())
    await teacher.until(lambda: len(points(teacher)) == kept.count == 2)


def _moments(trial):
    collision = trial.carts.collision()
    return collision.before, collision.after


async def test_a_bad_point_is_left_out_of_the_graph_that_the_class_sees_without_names(world):
    sam = await pupil_page(world, "Sam")
    await send(world, "Al", copy_of(real("one", 2, 0.25, 0.25)))
    await send(world, "Zoe", copy_of(real("one", 1, 0.5, 0.5)))
    teacher = await pooled(world)
    await teacher.enter("cart-pool", "use", "false", 0)
    teacher = await pooled(world)  # as after a reload
    assert points(teacher) == [("Zoe", 1, 1)] and "Trials: 1." in teacher.text("cart-pool")
    await teacher.press("cart-pool", "show_to_all")
    await sam.show("shown-graph")
    await sam.shows("shown-graph", "Trials: 1. Momentum was conserved in 1.")
    assert "Zoe" not in repr(sam.session.state(PupilAssignments).graph)
    teacher.session.state(Classroom).set_hiding(True)
    await teacher.press("cart-pool", "download_csv")
    rows = [(it["group"], it["momentum_after_kg_m_per_s"], it["left_out"]) for it in exported(teacher)]
    assert rows == [("Pupil 2", "0.5", "true"), ("Pupil 3", "1", "false")]


async def test_each_assignments_trials_have_a_graph_of_their_own(world):
    await send(world, "Zoe", copy_of(real("one", 1, 0.5, 0.5)), first := await ask(world, "Does it stick?"))
    await send(world, "Zoe", copy_of(real("two", 2, 0.5, 1.5)), await ask(world, "Does it bounce?"))
    teacher = await pooled(world)
    assert points(teacher) == [("Zoe", 2, 2)]
    await teacher.enter("cart-pool", "choose", str(first))
    assert points(teacher) == [("Zoe", 1, 1)]
