"""From the cart lab to the builder, and from a trial back to where it was made."""

from dashboard.carts.explosion import ExplosionLab
from dashboard.carts.measured import MeasuredCollision
from dashboard.carts.state import CartLab
from dashboard.visit.visit import Visit
from dashboard.workbench.state import Workbench
from learning.carts.blocks import as_blocks
from learning.carts.trials import Trial
from model.carts import Carts, Collision, Explosion


def try_on_board(visit: Visit, collision: Collision) -> str:
    """Returns a selector for what shows it."""
    design, said = as_blocks(collision)
    visit.state(Workbench).open(design, said=said)
    return "#machine-name"


def put_back(visit: Visit, trial: Trial) -> str:
    """Returns the id of the element that shows it."""
    if isinstance(trial.carts, Carts):
        visit.state(CartLab).load(trial.carts)
        return "cart-lab"
    if isinstance(trial.carts, Explosion):
        visit.state(ExplosionLab).load(trial.carts)
        return "cart-explosion"
    visit.state(MeasuredCollision).load(trial.carts, trial.errors)
    return "cart-real"
