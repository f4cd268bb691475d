"""Whether a lesson covers the lab's rules, verdicts and conclusion."""

import param

from dashboard.session.notebooks import Progress
from dashboard.session.state import State, uses


class CartCover(State):
    progress = uses(Progress)

    is_on = param.Boolean()

    @param.depends("progress.notebook_list.in_cart_lab", "progress.notebook_list.revision", watch=True, on_init=True)
    def _follow(self) -> None:
        place = self.progress.notebook_list.cart_place
        self.is_on = self.progress.covers(place.reference if place else None)
