import json
import subprocess
from dataclasses import replace
from pathlib import Path

import panel
import pytest
from markupsafe import escape

from dashboard.ui import internals
from learning.lessons import formulas, lessonfile
from learning.lessons.checking import problems
from learning.lessons.lesson import Question
from learning.lessons.prose import inline, prose
from model.errors import Refusal

SCHOOL = [
    r"E_k = \tfrac12 m v^2",
    r"T = 2\pi\sqrt{\frac{L}{g}} \approx 2.0\,\text{s}",
    r"\vec F = \begin{pmatrix} 3 \\ 4 \end{pmatrix} \mathrm{N}",
    r"\eta = 50% \text{ at } 30^\circ, Δv ≤ 2",
    r"\left\{ \frac{\Delta p}{\Delta t} \right\}",
]
REFUSED = {
    r"\begin{alignedat}{999999999}a\end{alignedat}": "alignedat",
    r"\begin {alignedat}{999999999}a\end {alignedat}": "begin",
    r"\def\a{\a\a}\a": "def",
    r"\raisebox{-99em}{a}": "raisebox",
    r"a\\[-99em]b": "cannot have",
    r"\pi@a": "cannot have",
    r"\frac{1}{2": "pair up",
    r"\hat{" * 20 + "a" + "}^2" * 20: "inside each other",
    "a" + "\u0301" * 50: "inside each other",
    "a" * 401: "401 characters",
}


def lesson_with(**step):
    return {"title": "A", "steps": [{"design": {}, **step}]}


@pytest.mark.parametrize("tex", REFUSED, ids=range(len(REFUSED)))
def test_another_formula_is_refused_in_a_file_and_is_plain_text_where_it_was_stored(tex):
    text = f"See ${tex}$."
    for step in ({"text": text}, {"questions": [{"ask": text}]}):
        with pytest.raises(Refusal, match=f"Step 1: .*{REFUSED[tex]}"):
            lessonfile.loads(json.dumps(lesson_with(**step)))
        assert len(list(problems(lessonfile.from_data(lesson_with(**step))))) == 1
    assert inline(text) == escape(text) and "tex-maths" not in prose(text)


def test_katex_typesets_a_schools_formulas_and_knows_every_command_that_is_allowed():
    katex = Path(panel.__file__).parent / "dist/bundled" / internals.LIBRARIES["katex"]
    script = """
        const [katex, [whole, commands]] = [require(process.argv[1]), JSON.parse(process.argv[2])];
        const fault = (it) => { try { katex.renderToString(it, { strict: false }); } catch (e) { return e.message; } };
        const unknown = commands.filter((it) => /Undefined control|No such environment/.test(fault(it)));
        console.log(JSON.stringify([...whole.filter(fault), ...unknown]));
    """
    given = json.dumps([list(map(formulas.checked, SCHOOL)), sorted(formulas.ALLOWED)])
    assert json.loads(subprocess.check_output(["node", "-e", script, katex, given])) == []
    assert all("<tex-maths" in prose(f"${tex}$") for tex in SCHOOL)


def test_on_the_page_a_problem_is_told_without_the_files_words():
    lesson = lessonfile.from_data(lesson_with())
    rules = ({"value": "gravity"}, {"measure": "fallen", "at_least": 2, "at_most": 1}, {"touches": "ramp-9"})
    step = replace(lesson.steps[0], questions=(Question(), Question("?", kind="choice")), rules=rules)
    found = list(problems(replace(lesson, title="", steps=(step,))))
    assert len(found) == 6 and found[1] == "Step 1: Question 1: Type the question, or remove it."
    assert not any(word in " ".join(found) for word in ("_", "ask ", "is empty", "touches"))
