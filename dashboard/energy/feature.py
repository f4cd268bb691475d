from dashboard.shell.feature import Feature, request
from dashboard.workbench.feature import Workbench


class Energy(Feature):
    folder = "energy"

    @request
    async def account(self) -> object:
        workbench = self.visitor.feature(Workbench)
        if workbench.run is None:
            return None
        run = await workbench.run_with_energy()
        return {"t": run.t, "columns": run.energy}
