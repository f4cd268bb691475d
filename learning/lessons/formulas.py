"""The formulas that a lesson may have. TeX is a programming language, in which one line can freeze a page."""

import re
from itertools import accumulate

from model.errors import Refusal

LONGEST = 400
DEEPEST = 8

_COMMANDS = """
alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi rho varrho sigma tau
upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega
frac dfrac tfrac over sqrt binom sum prod int iint oint lim partial nabla infty
times cdot div pm mp ast bullet circ degree prime hbar ell angle triangle square perp parallel checkmark
approx sim simeq cong equiv propto ne neq lt gt le leq leqslant ge geq geqslant ll gg in notin subset cup cap
to rightarrow leftarrow leftrightarrow Rightarrow Leftarrow Leftrightarrow longrightarrow Longrightarrow uparrow
downarrow rightleftharpoons implies iff therefore because dots ldots cdots
sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh log ln lg exp min max operatorname
vec hat bar dot ddot tilde overline underline overrightarrow overbrace underbrace boxed cancel
text textbf textit textrm mathrm mathbf mathit mathsf mathcal mathbb boldsymbol displaystyle textstyle
left right big Big bigl bigr Bigl Bigr langle rangle lvert rvert vert mid quad qquad
""".split()  # noqa: SIM905
_ARRAYS = ("aligned", "cases", "matrix", "pmatrix", "bmatrix", "vmatrix")
ALLOWED = frozenset(
    [
        *(f"\\{name}" for name in (*_COMMANDS, *" ,;:!{}|%$&#_\\")),
        *(f"\\{end}{{{name}}}" for name in _ARRAYS for end in ("begin", "end")),
    ]
)
# KaTeX counts @ as a letter, and reads a length in the brackets after a line break.
_TOKEN = re.compile(r"\\(?:begin|end)\{[^{}]*\}|\\[a-zA-Z@]+|\\\\\s*\[|\\.?|[{}]", re.DOTALL)
_DEPTH = {"{": 1, "}": -1}


def checked(tex: str) -> str:
    r"""As KaTeX is to have it, or a Refusal.

    >>> print(checked(r"\frac{1}{2} = 50%"))
    \frac{1}{2} = 50\%
    """
    if len(tex) > LONGEST:
        raise Refusal(
            "A formula has {number} characters. Split it into parts of up to {most}.", number=len(tex), most=LONGEST
        )
    tokens = _TOKEN.findall(tex)
    if unknown := next((it for it in tokens if it not in ALLOWED and it not in _DEPTH), None):
        raise Refusal(
            "A formula cannot have {typed} in it. Check the spelling, or write it more simply.", typed=unknown[:40]
        )
    depths = [0, *accumulate(_DEPTH.get(token, 0) for token in tokens)]
    if min(depths) < 0 or depths[-1]:
        raise Refusal("The {first} and {second} of a formula do not pair up.", first="{", second="}")
    if max(depths) > DEEPEST or re.search("[\u0300-\u036f]{4}", tex):
        raise Refusal("A formula has too many parts inside each other. Write it more simply.")
    # In TeX a bare % would hide the rest of the formula.
    return re.sub(r"\\.|%", lambda found: r"\%" if found[0] == "%" else found[0], tex, flags=re.DOTALL)
