from json import dumps
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from dashboard.cli.builds import open_build
from dashboard.cli.output import about, aligned, explain_first_wait, refusals_about, say, tell, with_progress
from dashboard.cli.table_options import NO_FILES, TableOptions
from model.language.messages import Message, joined
from model.language.reader import ENGLISH
from model.typed_numbers import parse_number
from presets import shown_name

if TYPE_CHECKING:
    from model.what_if.real_table import TableTest, TableTestVerdict


def table_test(
    build: str,
    /,
    *,
    amount: Annotated[str | None, Parameter(allow_leading_hyphen=True)] = None,
    json: bool = False,
    files: TableOptions = NO_FILES,
) -> None:
    """Would it work on a real table? Run 200 copies of a build, with every part a little out of place.

    Parameters
    ----------
    build
        A build file or a starter.
    amount
        How far a part may be from its place, from 0 to 50 px. Without this it is 3.
    json
        Print JSON.
    """
    files.check()
    design = open_build(build)

    from learning.exports.tabletests import table_test_data, table_test_tables
    from model.what_if.real_table import AMOUNT, COPIES, TableTest, checked_amount, verdict

    with refusals_about("--amount"):
        distance = AMOUNT.default if amount is None else checked_amount(parse_number(amount, ENGLISH))
    explain_first_wait()
    with refusals_about(build):
        test = TableTest(design, distance)
    copies = with_progress(test.copies(), COPIES)
    files.save(lambda: table_test_tables(test, copies))
    for note in test.original.notes:
        tell(about(build, note))
    print(dumps(table_test_data(test, copies), ensure_ascii=False) if json else _readable(test, verdict(copies)))


def _readable(test: "TableTest", found: "TableTestVerdict") -> str:
    from learning.words import tabletests as words

    lines = [shown_name(test.design.name), words.verdict_text(test, found)]
    lines.append(joined((Message("That is {share}.", share=words.percent(found.share)), words.interval_text(found))))
    if not test.succeeds(test.original):
        lines.append(words.ORIGINAL_FAILS)
    breaks = [(words.break_text(test, at), str(count)) for at, count in found.breaks.items()]
    table = [aligned([(words.BREAK_HEADING, Message("Copies")), *breaks])] if breaks else []
    return "\n\n".join(["\n  ".join(map(say, lines)), *table])
