"""Choosing what to export by the names that a teacher types."""

from collections.abc import Iterable, Sequence

from dashboard.storage.assignments import Assignment
from dashboard.storage.classes import Class
from dashboard.teacher.export.reading import Selection
from learning.classroom.names import same_name
from model.errors import Refusal, quote
from model.language.reader import current_reader


def selection(classes: Sequence[Class], class_name: str | None, title: str | None) -> Selection:
    """Without a class, the title chooses in every class that has it."""
    class_id = None
    if class_name is not None:
        named = [it for it in classes if same_name(it.name, class_name)]
        if not named:
            names = _list(it.name for it in classes)
            raise Refusal(
                "There is no class {typed}. These are the classes:{names}", typed=quote(class_name), names=names
            )
        classes, class_id = named, named[0].id
    if title is None:
        return Selection(class_id)
    if ids := frozenset(it.id for own in classes for it in _titled(own.assignments, title)):
        return Selection(class_id, ids)
    if titles := _list(it.title for own in classes for it in own.assignments):
        raise Refusal(
            "There is no assignment {typed}. These are the assignments:{names}", typed=quote(title), names=titles
        )
    raise Refusal("There is no assignment {typed}. Nothing has been set.", typed=quote(title))


def _titled(assignments: Sequence[Assignment], title: str) -> list[Assignment]:
    """A whole title comes first, so that every assignment can be chosen by itself."""
    say = current_reader().say
    whole = [it for it in assignments if same_name(it.title, title) or same_name(say(it.title), title)]
    return whole or [it for it in assignments if any(same_name(other, title) for other in _other_titles(it))]


def _other_titles(assignment: Assignment) -> list[str]:
    """A question's title is its number and its first words."""
    if not assignment.is_question:
        return []
    number = f"{assignment.question_number}. "
    whole = [question.ask, number + question.ask] if (question := assignment.question) else []
    return [assignment.title.removeprefix(number), *whole]


def _list(names: Iterable[str]) -> str:
    return "".join(f"\n  {name}" for name in dict.fromkeys(map(current_reader().say, names)))
