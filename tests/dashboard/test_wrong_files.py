"""Every Import, and the commands, given each kind of file that a user might choose by mistake."""

import io
import json
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import presets
from dashboard.cli.main import main
from learning.carts import trials
from learning.classroom import work
from learning.exports.tables import to_csv, to_zip
from learning.reports.report import lab_report
from learning.traces import tracefile
from model.designs import buildfile
from model.errors import Refusal

RELEASED = Path(__file__).parents[1] / "fixtures/released"
BUILD, TRACES, TRIALS = ((RELEASED / f"{name}.json").read_bytes() for name in ("build-2", "traces-1", "cart-trials-1"))
IMPORTS = {
    "builds": (buildfile.loads, [BUILD], "Choose a build file"),
    "traces": (tracefile.loads, [TRACES], "Choose a file of runs:"),
    "trials": (trials.loads, [TRIALS], "Choose a file of cart trials"),
    "teacher": (work.of_file, [TRACES, TRIALS], "Choose a file of runs or of cart trials"),
}
each_import = pytest.mark.parametrize("name", IMPORTS)


def archive(entries):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as file:
        for name, text in entries.items():
            file.writestr(name, text)
    return content.getvalue()


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def cart_table():
    return trials.trials_table(trials.loads(TRIALS))


def table(**style):
    return as_bytes(to_csv(cart_table(), **style))


FOREIGN = {
    "empty": b"",
    "blank": "\ufeff \r\n".encode(),
    "csv": table(semicolons=False),
    "semicolons": table(semicolons=True),
    "tabs": "t\tx\r\n0\t1\r\n".encode("utf-16"),
    "two lines": b"t,x\n0,1",
    "xlsx": archive({"[Content_Types].xml": "", "_rels/.rels": "", "xl/workbook.xml": ""}),
    "ods": archive({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}),
    "zip": to_zip([cart_table()], semicolons=False),
    "zipped build": archive({"build.json": BUILD}),
    "pdf": b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n",
    "png": (RELEASED.parents[2] / "docs/pictures/workbench.png").read_bytes(),
    "large photo": b"\xff\xd8\xff\xe1" + bytes(10_000_001),
    "svg": b'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"></svg>',
    "report": as_bytes(lab_report(tracefile.loads(TRACES), author="", question="", conclusion="")),
    "rtf": rb'{\rtf1\ansi \{"parts": []\}}',
    "class": (RELEASED / "classes-1.sqlite").read_bytes(),
    "fenced": b"```json\n" + BUILD + b"```\n",
    "notes": b"My machine has a ramp.\nIt works.\n",
}


def refusal(name, content):
    with pytest.raises(Refusal) as refused:
        IMPORTS[name][0](content)
    assert IMPORTS[name][2] in str(refused.value)
    return str(refused.value).partition(" Choose ")[0]


@each_import
@pytest.mark.parametrize("kind", FOREIGN)
def test_a_wrong_file_is_refused_with_what_is_wanted(name, kind):
    assert refusal(name, FOREIGN[kind]) == "This is the wrong kind of file."


@pytest.mark.parametrize("name", ["traces", "trials", "teacher"])
@pytest.mark.parametrize("content", [b"[]", b'{"format": "geojson"}', b'{"parts": []}'])
def test_json_that_names_none_of_our_formats_is_refused_where_one_must_be_named(name, content):
    assert refusal(name, content) == "This is the wrong kind of file."


def test_a_bare_design_opens():
    assert buildfile.loads(json.dumps(json.loads(BUILD)["design"]).encode("utf-16")) == buildfile.loads(BUILD)


@each_import
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_each_of_our_files_opens_or_is_sent_to_its_own_import(name, encoding):
    for content, home in [(BUILD, "My builds"), (TRACES, "Compare"), (TRIALS, "cart lab")]:
        saved = content.decode().encode(encoding)
        assert IMPORTS[name][0](saved) if content in IMPORTS[name][1] else home in refusal(name, saved)


def test_a_file_of_runs_too_large_for_a_build_is_still_named():
    assert "file of runs" in refusal("builds", TRACES + b" " * buildfile.LARGEST_FILE)


def test_no_text_in_a_good_file_makes_it_seem_another_kind():
    # A tar archive has "ustar" at byte 257.
    for place in range(225, 260):
        assert buildfile.loads("{" + " " * place + '"name": "Mustard"}').name == "Mustard"
    design = presets.load("marble-delivery").replace(name='"format": "cart-trials"')
    assert buildfile.loads(json.dumps(buildfile.to_data(design))) == design


@given(st.binary(max_size=60) | st.text('<>![]-?{}",;\t\r\n\0 a1', max_size=40).map(str.encode))
def test_any_bytes_get_a_refusal_and_no_other_error(content):
    with pytest.raises(Refusal):
        trials.loads(content)


@pytest.mark.parametrize("command", ["run FILE", "compare marble-delivery FILE", "sweep FILE --vary gravity=0:100:2"])
def test_a_command_names_the_wrong_file(command, tmp_path, capsys):
    (path := tmp_path / "results").write_bytes(FOREIGN["csv"])
    with pytest.raises(SystemExit) as stopped:
        raise SystemExit(main([str(path) if word == "FILE" else word for word in command.split()]))
    assert stopped.value.code == 2
    assert f"{path}: This is the wrong kind of file. Choose a build file" in capsys.readouterr().err
