import json

import pytest

from dashboard.cli.main import main

OPTIONS = ("--mass-a", "--mass-b", "--velocity-a", "--velocity-b", "--restitution")


def run(values, *more):
    main(["carts", *(word for pair in zip(OPTIONS, values.split(), strict=False) for word in pair), *more])


def test_json(capsys):
    run("1 4 5 0 0.5", "--json")
    assert json.loads(capsys.readouterr().out) == {
        "collides": True,
        "velocity_a": -1,
        "velocity_b": 1.5,
        "impulse": 6,
        "momentum_before": 5,
        "momentum_after": 5,
        "energy_before": 12.5,
        "energy_after": 5,
        "energy_lost": 7.5,
    }


@pytest.mark.parametrize("velocity", ["-0.5", "-.5", "-0,5", "-5e-1", "−0.5"])
def test_a_negative_velocity_is_not_taken_for_an_option(capsys, velocity):
    run(f"1 1 0 {velocity} 1", "--json")
    assert json.loads(capsys.readouterr().out)["velocity_a"] == -0.5


def test_text(capsys):
    run("0.5 3.5 4 -0 1")
    assert "A moves left at 3 m/s and B moves right at 1 m/s" in capsys.readouterr().out
    run("1 1 1 2 1")
    assert capsys.readouterr().out.startswith("The carts never meet: B is in front and faster")


@pytest.mark.parametrize(
    ("values", "named"),
    [
        ("0 1 1 0 1", "Mass of cart A"),
        ("1 true 1 0 1", "Mass of cart B"),
        ("1 1 nan 0 1", "Velocity of cart A"),
        ("1 1 1 -inf 1", "Velocity of cart B"),
        ("1 1 1 0 1.01", "Restitution"),
        ("1 1 1 0", "--restitution"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_value(capsys, values, named):
    with pytest.raises(SystemExit) as stopped:
        run(values)
    output = capsys.readouterr()
    assert (stopped.value.code, output.out) == (2, "")
    assert named in output.err
