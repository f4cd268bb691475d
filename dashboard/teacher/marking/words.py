"""A hand-in in words, as a teacher's page may show it just now."""

from dataclasses import dataclass
from datetime import datetime
from functools import cache

from dashboard.storage.hand_in_list import HandIn
from dashboard.teacher.classroom import Classroom
from learning.classroom import work
from learning.words.wording import ABSENT

experiment_title = cache(work.experiment_title)


@dataclass(frozen=True)
class DescribedHandIn:
    """Templates take every name and every piece of free text from here, and none from `hand_in`."""

    hand_in: HandIn
    who: str
    class_name: str
    label: str
    task: str
    experiment: str
    verdict: str
    changes: list[str]
    prediction: str
    conclusion: str
    comment: str
    mark: str
    ending: str
    sent_at: float | None

    @property
    def id(self) -> int:
        return self.hand_in.id

    @property
    def is_fair(self) -> bool:
        return len(self.hand_in.changes) == 1


def described(hand_in: HandIn, classroom: Classroom) -> DescribedHandIn:
    pupil = classroom.everyone[hand_in.pupil_id]
    task, changes = classroom.task(pupil.class_id, hand_in.task_id), len(hand_in.changes)
    return DescribedHandIn(
        hand_in,
        who=classroom.name_of(pupil),
        class_name=next(found.name for found in classroom.classes if found.id == pupil.class_id),
        label=f"Hand-in {hand_in.id}" if classroom.hide_names else hand_in.label,  # pupils put their names in labels
        task=classroom.masked(task.title) if task else "",
        experiment=experiment_title(hand_in.experiment),
        verdict={0: "No change", 1: "One change"}.get(changes, f"{changes} changes")
        if hand_in.against
        else {"table": ABSENT}.get(hand_in.kind, "First try"),
        changes=list(map(classroom.units_setting.units.restated, hand_in.changes)),
        prediction=classroom.masked(hand_in.prediction),
        conclusion=classroom.masked(hand_in.conclusion),
        comment=classroom.masked(hand_in.comment),
        mark=classroom.masked(hand_in.mark),
        ending=work.OUTCOMES.get(hand_in.outcome, hand_in.outcome),
        sent_at=_seconds(hand_in.received_at),
    )


def _seconds(stored: str) -> float | None:
    try:
        return datetime.fromisoformat(stored).timestamp()
    except ValueError:  # A damaged row is still listed.
        return None
