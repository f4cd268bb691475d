from dashboard.carts.momentum.figures import MomentumFigure
from learning.carts.momentum_points import MomentumPoint


def test_the_whole_bar_is_in_sight_so_an_explosion_is_seen_to_reach_the_line():
    figure = MomentumFigure()
    figure.show([MomentumPoint("Sam", before=0.001, after=-0.008, margin=0.017, conserved=True)])
    up = figure.pane.object.y_range
    assert up.start < -0.025 and up.end > 0.009
