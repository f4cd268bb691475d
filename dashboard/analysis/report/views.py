import param

from dashboard.analysis.report.state import LONGEST, Report
from dashboard.analysis.results.state import ResultsTables
from dashboard.carts.trials.state import KeptTrials
from dashboard.session.state import uses
from dashboard.ui.files import download
from dashboard.ui.view import View


class ReportForm(View):
    mount = "report-form"
    template = "analysis/report/form.html"
    longest = LONGEST

    report = uses(Report)
    results_tables = uses(ResultsTables)

    @param.depends("shown", watch=True)
    def _take_up(self) -> None:
        if self.shown:
            self.report.take_up()
        else:
            self.report.trials = []

    async def open_in_tab(self) -> None:
        """The browser has opened an empty tab in the click itself, since a pop-up blocker would stop a later one."""
        html = None
        try:
            _, html = await self.report.file()
        finally:
            self.page.cue("report", html=html)

    async def save(self) -> None:
        await download(self.page, *await self.report.file())


class CartReport(View):
    mount = "cart-report"
    template = "analysis/report/cart-report.html"

    kept = uses(KeptTrials)

    def open_form(self) -> None:
        self.session.state(Report).trials = self.kept.readable()
        self.reveal("#report-form")


VIEWS = [ReportForm, CartReport]
