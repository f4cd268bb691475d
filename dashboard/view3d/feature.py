from dashboard.shell.feature import Feature, request


class View3d(Feature):
    folder = "view3d"

    @request
    async def solids(self) -> object:
        return await self.visitor.errands.do(_solids)


def _solids() -> object:
    from dashboard.view3d import meshes  # PyVista is slow to import, and many lessons never open this view

    return meshes.solids()
