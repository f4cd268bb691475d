import param

from dashboard.addresses import ServerAddress
from dashboard.session.lessons import classes_over
from dashboard.storage.school import School
from dashboard.ui.component import Component
from dashboard.ui.page import Page
from dashboard.ui.view import BaseView


class SoundRule(Component):
    allowed = param.Boolean(doc="Whether every class whose rules hold for this person allows sound.")


class SoundView(BaseView):
    mount = "mute"
    always = True

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.rule = SoundRule(role="sound")
        self.session.at_close.callback(self.session.shared(School).follow(self._follow_classes, "classes", "deletion"))
        self.session.watch(self.session, self._follow_classes, "identified")
        self._follow_classes()

    def __panel__(self) -> SoundRule:
        return self.rule

    def _follow_classes(self) -> None:
        self.page.redraw(self._show)

    def _show(self) -> None:
        is_alone = not self.session.shared(ServerAddress).classroom
        self.rule.allowed = is_alone or all(it.sound for it in classes_over(self.session))


VIEWS: list[type[BaseView]] = [SoundView]
