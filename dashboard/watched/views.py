import param

from dashboard.pupil.membership import Membership
from dashboard.shell.page import Page
from dashboard.shell.view import Part, View
from dashboard.visit.state import uses
from dashboard.watched.attention import Attention
from dashboard.watched.desks import Desk


class Watched(View):
    """Asking for help, and the cover of Eyes front."""

    mount = "carts"
    """It is built at once, so all that its mount does is to tell whether the pupil is in the cart lab."""
    template = "watched/watched.html"
    always = True
    needs_person = False

    membership = uses(Membership)
    desk = uses(Desk)
    paused = param.Boolean()

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._attention = self.visit.shared(Attention)
        self.visit.watch(self._attention, self._follow_attention, "until")
        self._follow_attention()

    def _follow_attention(self) -> None:
        self.paused = bool(self._attention.until)

    @param.depends("shown", watch=True)
    def _follow_tab(self) -> None:
        self.desk.in_cart_lab = self.shown


VIEWS: list[type[Part]] = [Watched]
