import pytest

from dashboard.builder.chain.diagram import diagram
from dashboard.builder.workbench.packing import pack
from model.parts import Ball, Gate
from model.runs.measures import measured
from model.simulate import simulate
from tests.model.random_scenes import random_scene
from tests.model.scenes import scene


@pytest.mark.parametrize("seed", range(20))
def test_a_diagram_counts_the_measured_steps_and_leaves_out_no_part_unsaid(seed):
    run = simulate(random_scene(seed, most=30, own_ball=seed % 2), seconds=4)
    found = diagram(run)
    nodes, starts = found["nodes"], [node["times"][0] for node in found["nodes"]]
    assert len(found["rises"]) == measured(run)["steps"] == max((node["depth"] for node in nodes), default=0)
    assert starts == sorted(starts) and pack(found)
    assert all(node["parent"] is None or node["parent"] < place for place, node in enumerate(nodes))
    undrawn = {link.target for link in run.chain} - {part for node in nodes for part in node["parts"]}
    assert len(found["others"]) == len(undrawn)


def test_what_a_gate_lets_go_together_is_one_node():
    waiting = (Ball(x=x, y=100, waits_for="gate-1") for x in (500, 600, 700))
    _, group = diagram(simulate(scene(Ball(x=100, y=50), Gate(x=100, y=300, angle=0), *waiting)))["nodes"]
    assert (group["kind"], len(group["parts"]), group["through"]) == ("Ball", 3, "gate-1")
    assert group["speed"] == pytest.approx((2 * 500 * 250) ** 0.5, rel=1e-4)
