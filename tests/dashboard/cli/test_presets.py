import pytest

import presets
from dashboard.cli.main import main
from model.designs import buildfile


def test_the_starters_are_listed_and_each_prints_as_a_build_file(capsys):
    main(["presets"])
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == list(presets.NAMES)
    for name in presets.NAMES:
        main(["presets", name])
        assert buildfile.loads(capsys.readouterr().out) == presets.load(name)


@pytest.mark.parametrize("arguments", [["presets", "../pyproject"], ["nonsense"], ["serve", "--port", "70000"]])
def test_bad_input_exits_with_2_and_a_plain_message(arguments, capsys):
    with pytest.raises(SystemExit) as stopped:
        main(arguments)
    printed = capsys.readouterr()
    assert (stopped.value.code, printed.out) == (2, "")
    assert printed.err.startswith("chainlab: ")
