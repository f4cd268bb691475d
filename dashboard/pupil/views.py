from dashboard.classroom.limits import LONGEST_NAME
from dashboard.pupil.entrance import Entrance
from dashboard.pupil.membership import Membership
from dashboard.shell.page import Page
from dashboard.shell.view import View, follows
from dashboard.store import devices, guests, people
from dashboard.visit.state import uses


class Joining(View):
    """The badge, the dialog that asks who is here, and the one that shows their pass."""

    mount = "join"
    template = "pupil/joining.html"
    always = True
    needs_person = False

    membership = uses(Membership)
    entrance = uses(Entrance)

    longest_name, guest_days, guest_megabytes = LONGEST_NAME, guests.KEPT_DAYS, people.GUEST_MEGABYTES

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.membership.param.watch(lambda _: self.visit.start(self._end()), "ended")

    @classmethod
    def constants(cls) -> dict[str, object]:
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

    @follows("membership.standing")
    def _tell_device(self) -> None:
        if here := self.membership.standing:
            about = {"own": here.own_device, "released": here.released, "isPupil": here.pupil is not None}
            self.page.cue("seated", person=here.person_id, **about)
            if not here.knows_pass and not self.membership.asking:
                self.reveal("#member")

    @follows("entrance.released_names")
    def _tell_names(self) -> None:
        if self.entrance.released_names is not None:
            self.page.cue("released-names", names=self.entrance.released_names)

    @follows("entrance.claimed", "membership.asking")
    def _focus_first_field(self) -> None:
        if self.membership.asking:
            first = "pass" if self.entrance.claimed else "name" if self.entrance.code else "code"
            self.focus(f"#join [name={first}]")

    async def _end(self) -> None:
        self.page.cue("start-again")
        await self.page.end()


VIEWS = [Joining]
