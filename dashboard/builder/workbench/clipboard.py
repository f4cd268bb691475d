"""Copy, Cut, Paste and Duplicate. What was copied is kept in the person's locker, so it is theirs on any page."""

from collections.abc import Sequence

from dashboard.builder.workbench.state import Workbench
from learning.lessons import hiding
from model.designs import buildfile, copying, edits
from model.designs.design import Design
from model.errors import Refusal
from model.language.messages import Plural

_NOTE = "clipboard.build"
_COPIED = Plural("Copied {count} part. Paste is under More.", "Copied {count} parts. Paste is under More.")
_CUT = Plural("Cut {count} part. Paste is under More.", "Cut {count} parts. Paste is under More.")


def duplicate(bench: Workbench, targets: Sequence[str]) -> None:
    _refuse_hidden(bench, targets)
    bench.commit(copying.duplicate(bench.design, targets))


def copy(bench: Workbench, targets: Sequence[str]) -> None:
    _keep(bench, _excerpt(bench, targets), _COPIED)


def cut(bench: Workbench, targets: Sequence[str]) -> None:
    """If a lesson keeps them on the board, the clipboard stays as it was."""
    taken = _excerpt(bench, targets)
    bench.commit(edits.remove(bench.design, [thing.id for thing in taken.things]))
    _keep(bench, taken, _CUT)


def paste(bench: Workbench) -> None:
    if (build := bench.session.locker.note(_NOTE)) is None:
        raise Refusal("There is nothing to paste. Select a part and copy it first.")
    bench.commit(copying.paste(bench.design, buildfile.loads(build)))


def _excerpt(bench: Workbench, targets: Sequence[str]) -> Design:
    _refuse_hidden(bench, targets)
    taken = copying.excerpt(bench.design, targets)
    # Or the step's machine could be tried out on another board first.
    if bench.lesson_step and bench.progress.awaits_prediction(bench.place):
        given = {thing.id for thing in bench.lesson_step.design.things}
        if any(thing.id in given for thing in taken.things):
            raise Refusal("Make your prediction and run it first. Then you can copy this step's parts.")
    return taken


def _refuse_hidden(bench: Workbench, targets: Sequence[str]) -> None:
    """The board has only a stand-in for a hidden value, so a copy would look the same and behave differently."""
    hidden = hiding.present_in(bench.design, bench.lesson_step) if bench.lesson_step else []
    owners = {path.rpartition(".")[0] for path in hidden}
    for thing in copying.copied_with(bench.design, targets):
        if thing.id in owners:
            raise Refusal("{thing} has a hidden value, so it cannot be copied.", thing=thing.label)


def _keep(bench: Workbench, taken: Design, said: Plural) -> None:
    bench.session.locker.set_note(_NOTE, buildfile.dumps(taken, indent=None))
    bench.session.say(said.format(count=len(taken.things)))
