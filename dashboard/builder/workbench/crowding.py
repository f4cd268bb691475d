"""What the page says of things that start inside each other."""

from model.designs.design import Design
from model.designs.joining import assemblies
from model.language.messages import Message
from model.simulate import starting

_INSIDE = Message("{thing} is inside something, so it will start at the nearest free place.")
_JOINED = Message(
    "{thing}, or a part that is joined to it, is inside something. They will start at the nearest free place."
)
_OVERLAP = Message("{thing} and {other} overlap, so they pass through each other until they are apart.")


def crowding(design: Design) -> list[tuple[str, str]]:
    """The id of each such thing, with a sentence. A thing in several pairs has the sentence of its first."""
    start, label = starting(design), design.label_of
    order = [thing.id for thing in design.things]
    joined = {name for group in assemblies(design.things) if len(group) > 1 for name in group} if start.moved else ()
    said = {name: (_JOINED if name in joined else _INSIDE).format(thing=label(name)) for name in start.moved}
    for pair in start.overlapped:
        one, other = map(label, sorted(pair, key=order.index))
        for name in pair:
            said.setdefault(name, _OVERLAP.format(thing=one, other=other))
    return [(name, said[name]) for name in order if name in said]
