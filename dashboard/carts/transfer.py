"""From the cart lab to the builder, and from a trial back to where it was made."""

from dashboard.builder.workbench.state import Workbench
from dashboard.carts.explosion import ExplosionLab
from dashboard.carts.measured import MeasuredCollision
from dashboard.carts.state import CartLab
from dashboard.session.session import Session
from learning.carts.blocks import as_blocks
from learning.carts.trials import Trial
from model.carts import Carts, Collision, Explosion


def try_on_board(session: Session, collision: Collision) -> str:
    """Returns a selector for what shows it."""
    design, said = as_blocks(collision, session.reader)
    session.state(Workbench).open(design, said=said)
    return "#machine-name"


def put_back(session: Session, trial: Trial) -> str:
    """Returns the id of the element that shows it."""
    if isinstance(trial.carts, Carts):
        session.state(CartLab).load(trial.carts)
        return "cart-lab"
    if isinstance(trial.carts, Explosion):
        session.state(ExplosionLab).load(trial.carts)
        return "cart-explosion"
    session.state(MeasuredCollision).load(trial.carts, trial.errors)
    return "cart-real"
