from dashboard.builder.workbench.packing import pack


def packed_solids() -> bytes:
    from dashboard.builder.view3d import meshes  # PyVista is slow to import, and many lessons never open this view

    return pack(meshes.solids())
