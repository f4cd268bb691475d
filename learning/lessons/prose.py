"""A lesson's text as HTML: emphasis, lists and formulas, and nothing that runs or leads anywhere."""

from functools import cache, lru_cache

from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin


@lru_cache(maxsize=512)
def prose(text: str) -> Markup:
    """
    >>> str(prose("*Go* <b> $v^2$ for $5"))
    '<p><em>Go</em> &lt;b&gt; <tex-maths tex="v^2"></tex-maths> for $5</p>\\n'
    """
    return Markup(_parser().render(text))


@lru_cache(maxsize=512)
def inline(text: str) -> Markup:
    return Markup(_parser().renderInline(text))


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("zero", {"breaks": True}).enable(["emphasis", "escape", "list", "newline"])
    parser.use(dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False).disable("math_block")
    formula = Markup('<tex-maths tex="{}"></tex-maths>')
    parser.add_render_rule("math_inline", lambda _, tokens, place, *__: str(formula.format(tokens[place].content)))
    return parser
