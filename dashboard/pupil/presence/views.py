import param

from dashboard.pupil.presence.eyes_front import EyesFront
from dashboard.pupil.presence.state import PupilPage
from dashboard.pupil.sign_in.membership import Membership
from dashboard.session.lessons import classes_over
from dashboard.session.state import uses
from dashboard.storage.school import School
from dashboard.ui.page import Page
from dashboard.ui.view import BaseView, View


class PresenceView(View):
    """Asking for help, and the cover of Eyes front."""

    mount = "carts"
    """It is built at once, so all that its mount does is to tell whether the pupil is in the cart lab."""
    template = "pupil/presence/presence.html"
    always = True
    needs_person = False

    membership = uses(Membership)
    pupil_page = uses(PupilPage)
    paused = param.Boolean()

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._eyes_front = self.session.shared(EyesFront)
        self.session.watch(self._eyes_front, self._follow_eyes_front, "until")
        self.session.at_close.callback(self.session.shared(School).follow(self._follow_eyes_front, "deletion"))
        self._follow_eyes_front()

    @param.depends("membership.identity", watch=True)
    def _follow_eyes_front(self) -> None:
        classes = classes_over(self.session) if self.session.identified else []
        self.paused = any(it.id in self._eyes_front.until for it in classes)

    @param.depends("shown", watch=True)
    def _follow_tab(self) -> None:
        self.pupil_page.in_cart_lab = self.shown


VIEWS: list[type[BaseView]] = [PresenceView]
