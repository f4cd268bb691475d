"""A lesson's text as HTML: emphasis, lists and formulas, and nothing that runs or leads anywhere."""

from functools import cache, lru_cache

from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from learning.lessons import formulas
from learning.lessons.texts import check_marks, lesson_text
from model.errors import Refusal
from model.language.reader import current_reader


def prose(text: str) -> Markup:
    """
    >>> str(prose("*Go* <b> $v^2$ for $5"))
    '<p><em>Go</em> &lt;b&gt; <tex-maths tex="v^2"></tex-maths> for $5</p>\\n'
    """
    return _html(current_reader().say(lesson_text(text)), False)


def inline(text: str) -> Markup:
    return _html(current_reader().say(lesson_text(text)), True)


@lru_cache(maxsize=1024)
def _html(said: str, is_inline: bool) -> Markup:
    return Markup(_parser().renderInline(said) if is_inline else _parser().render(said))


def check(text: str, *, is_inline: bool = False) -> None:
    """Refuses the first formula or marked amount that would be shown as plain text."""
    check_marks(text)
    if "$" in text:
        for block in _parser().parseInline(text) if is_inline else _parser().parse(text):
            for token in block.children or ():
                if token.type == "math_inline":
                    formulas.checked(token.content)


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("zero", {"breaks": True}).enable(["emphasis", "escape", "list", "newline"])
    parser.use(dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False).disable("math_block")
    parser.add_render_rule("math_inline", lambda _, tokens, place, *__: str(_formula(tokens[place].content)))
    return parser


def _formula(tex: str) -> Markup:
    """A lesson may be stored with one that is not allowed, and must still open."""
    try:
        return Markup('<tex-maths tex="{}"></tex-maths>').format(formulas.checked(tex))
    except Refusal:
        return Markup("${}$").format(tex)
