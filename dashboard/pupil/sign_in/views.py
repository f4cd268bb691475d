from dashboard.pupil.sign_in.membership import Membership
from dashboard.pupil.sign_in.state import SignIn
from dashboard.session.state import uses
from dashboard.storage import devices, guests, people
from dashboard.ui.page import Page
from dashboard.ui.view import View, follows
from learning.classroom.limits import LONGEST_NAME
from model.language.reader import Reader


class SignInView(View):
    """The badge, the dialog that asks who is here, and the one that shows their pass."""

    mount = "join"
    template = "pupil/sign_in/joining.html"
    always = True
    needs_person = False

    membership = uses(Membership)
    sign_in_state = uses(SignIn)

    longest_name, guest_days, guest_megabytes = LONGEST_NAME, guests.KEPT_DAYS, people.GUEST_MEGABYTES

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.membership.param.watch(lambda _: self.session.start(self._end()), "ended")

    @classmethod
    def constants(cls, reader: Reader) -> dict[str, object]:
        return {"idle_minutes": devices.IDLE_MINUTES}

    def ask(self) -> None:
        self.membership.asking = True

    def keep_asking(self, is_open: str) -> None:
        """Only a guest can close the question without an answer."""
        if self.membership.guest_id:
            self.membership.asking = is_open == "true"

    async def close_pass(self) -> None:
        await self.membership.note_pass()
        self.dismiss("#member")

    @follows("membership.identity")
    def _tell_device(self) -> None:
        if here := self.membership.identity:
            about = {"own": here.own_device, "released": here.released, "isPupil": here.pupil is not None}
            self.page.cue("identified", person=here.person_id, **about)
            if not here.knows_pass and not self.membership.asking:
                self.reveal("#member")

    @follows("sign_in_state.released_names")
    def _tell_names(self) -> None:
        if self.sign_in_state.released_names is not None:
            self.page.cue("released-names", names=self.sign_in_state.released_names)

    @follows("sign_in_state.claimed", "membership.asking")
    def _focus_first_field(self) -> None:
        if self.membership.asking:
            first = "pass" if self.sign_in_state.claimed else "name" if self.sign_in_state.code else "code"
            self.focus(f"#join [name={first}]")

    async def _end(self) -> None:
        self.page.cue("start-again")
        await self.page.end()


VIEWS = [SignInView]
