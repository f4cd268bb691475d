"""What a step lets a pupil change and add."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from learning.lessons.hiding import stand_in
from learning.lessons.lesson import LessonStep
from model.designs import edits
from model.designs.carrying import only_carried
from model.designs.design import CONDITIONS, Design
from model.designs.variables import DERIVED_LABELS, value_title
from model.fields import Declared, Field
from model.language.messages import Message, all_of, joined, uncapitalised
from model.parts import PART_TYPES, Part
from model.parts.appearance import Appearance

NO_CHANGE = ("name", "seconds", "through_goal")
"""A challenge is judged with the step's own ending, so a pupil may watch with another."""
_MOST_NAMED = 4


def with_kit(step: LessonStep) -> dict[str, Part]:
    """Its things by id, and one for each id that an added part would get. A free step offers one of each kind."""
    if "_with_kit" not in vars(step):
        vars(step)["_with_kit"] = _with_kit(step)
    things: dict[str, Part] = vars(step)["_with_kit"]
    return things


def _with_kit(step: LessonStep) -> dict[str, Part]:
    kit = dict.fromkeys(PART_TYPES, 1) | dict(step.kit) if step.may_change is None else step.kit
    kinds = [kind for kind, count in kit.items() for _ in range(count)]
    added = {
        name: PART_TYPES[kind](id=name) for name, kind in zip(edits.next_ids(step.design, kinds), kinds, strict=True)
    }
    return {thing.id: thing for thing in step.design.things} | added


def broken_lock(step: LessonStep, design: Design) -> str:
    """A sentence on the first value or part that `may_change` does not leave free; empty if there is none."""
    if step.may_change is None:
        return broken_secret(step, design)
    now = {thing.id: thing for thing in design.things}
    pairs: list[tuple[str, Declared, Declared]] = [("", step.design, design)]
    for thing in step.design.things:
        if type(now.get(thing.id)) is not type(thing):
            return Message("{thing} must stay on the board.", thing=thing.label)
        pairs.append((f"{thing.id}.", thing, now[thing.id]))
    for prefix, before, after in pairs:
        # A rope that is locked still goes with a thing that is not.
        followed = only_carried(step.design, design, before) if isinstance(before, Part) and before != after else ()
        for name in before.fields():
            path = prefix + name
            is_open = path in NO_CHANGE or path in step.hidden or step.is_free(path) or name in followed
            if not is_open and getattr(before, name) != getattr(after, name):
                return Message("{quantity} must stay as it is.", quantity=title_of(*step.design.locate(path)))
    return broken_secret(step, design)


def broken_secret(step: LessonStep, design: Design) -> str:
    ids = {(thing.id, thing.kind) for thing in design.things}
    for path in step.hidden:
        owner, field = step.design.locate(path)
        is_there = not isinstance(owner, Part) or (owner.id, owner.kind) in ids
        if is_there and design.value_at(path) != stand_in(field):
            return Message("{quantity} is hidden, and must stay as it is.", quantity=title_of(owner, field))
    return ""


def kit_left(step: LessonStep, design: Design) -> dict[str, int]:
    """By kind. It is below 0 for any of which too many were added."""
    own = {(thing.id, thing.kind) for thing in step.design.things}
    left = Counter(step.kit)
    left.subtract(thing.kind for thing in design.things if (thing.id, thing.kind) not in own)
    return dict(left)


def broken_kit(step: LessonStep, design: Design) -> str:
    over = (kind for kind, left in kit_left(step, design).items() if left < 0)
    if step.may_change is None or (kind := next(over, None)) is None:
        return ""
    if count := step.kit.get(kind):
        return Message("The kit has only {parts}.", parts=counted_parts(kind, count))
    return Message("There is no {kind} in the kit.", kind=uncapitalised(PART_TYPES[kind].noun))


def may_set(step: LessonStep | None, path: str) -> bool:
    """Whether the server will take a new value. All is free in a part from the kit."""
    if step is None or path in NO_CHANGE or path.rpartition(".")[2] in Appearance.fields():
        return True
    if not step.has_locks:
        return path not in step.hidden
    target = path.rpartition(".")[0]
    return step.is_free(path) or (bool(target) and all(thing.id != target for thing in step.design.things))


def free_fields(step: LessonStep, thing: Part) -> list[str]:
    """Of one of the step's own things."""
    return [name for name in thing.fields() if name != "id" and step.is_free(f"{thing.id}.{name}")]


def title_of(owner: Declared, field: Field) -> str:
    """Such as "Ramp 1 angle"."""
    if not isinstance(owner, Part):
        return str(field.label)
    return value_title(owner.label, str(field.label))


def counted_parts(kind: str, count: int) -> str:
    return PART_TYPES[kind].counted.format(count=count)


def lock_text(step: LessonStep) -> str:
    if step.may_change is None:
        return Message("Leave the hidden values as they are.")
    if free := list(_free_in_words(step)):
        return Message("Change only {things}.", things=joined(free, "; "))
    return Message("Leave what is on the board as it is.")


def kit_text(step: LessonStep) -> str:
    kit = [counted_parts(kind, count) for kind, count in step.kit.items() if count]
    return Message("Add at most {parts}.", parts=all_of(kit)) if kit else Message("Add no parts.")


def _free_in_words(step: LessonStep) -> Iterator[str]:
    yield from (uncapitalised(str(Design.fields()[name].label)) for name in CONDITIONS if step.is_free(name))
    alike = defaultdict[tuple[str, ...], list[Part]](list)
    for thing in step.design.things:
        if thing.id in (step.may_change or ()):
            alike[()].append(thing)
        elif names := free_fields(step, thing):
            shown = {"direction": DERIVED_LABELS[thing.elevation]} if thing.elevation else {}
            labelled = (shown.get(name) or str(thing.fields()[name].label) for name in names)
            alike[tuple(map(uncapitalised, labelled))].append(thing)
    for labels, things in alike.items():
        named = _named(step.design, things)
        yield Message("the {properties} of {things}", properties=all_of(labels), things=named) if labels else named


def _named(design: Design, things: list[Part]) -> str:
    names: list[str] = []
    for kind in dict.fromkeys(type(thing) for thing in things):
        own = [thing.label for thing in things if type(thing) is kind]
        is_all = len(own) == len(design.parts_of(kind)) > 1 and (len(things) > _MOST_NAMED or len(own) > 2)
        names += [Message("all {parts}", parts=counted_parts(kind.kind, len(own)))] if is_all else own
    return all_of(names)
