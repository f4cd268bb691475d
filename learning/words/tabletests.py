"""The real-table test in words."""

from learning.words import wording
from model.language import amounts
from model.language.messages import Message
from model.runs.run import Event
from model.what_if.real_table import CONFIDENCE, Break, TableTest, TableTestVerdict

BREAK_HEADING = Message("First thing that did not happen")
ORIGINAL_FAILS = Message("The design itself does not work.")
_VERDICTS = {
    "goal": Message("{successes} of {copies} copies reach the goal, with parts up to {amount} out of place."),
    "tiles": Message("{successes} of {copies} copies topple every tile, with parts up to {amount} out of place."),
    "contacts": Message(
        "{successes} of {copies} copies do all that the original does, with parts up to {amount} out of place."
    ),
}


def percent(share: float) -> str:
    return amounts.setting(100 * share, "%", 1)


def verdict_text(test: TableTest, found: TableTestVerdict) -> str:
    amount = amounts.setting(test.amount, "px")
    return _VERDICTS[test.aim].format(successes=found.successes, copies=found.copies, amount=amount)


def interval_text(found: TableTestVerdict) -> str:
    low, high = map(percent, found.interval)
    return Message("{percent} interval: {low} to {high}.", percent=percent(CONFIDENCE), low=low, high=high)


def break_text(test: TableTest, at: Break) -> str:
    """What did not happen in the copies that broke here, as the original's log or chain has it."""
    if at is None:
        return Message("Nothing: they fail as the original does")
    if at == "limit":
        return wording.ENDINGS[at]
    what, run = test.stages[at].what, test.original
    return wording.happening(run, what) if isinstance(what, Event) else wording.setting_off(run, what)
