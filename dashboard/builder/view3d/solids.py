from pathlib import Path

from dashboard.builder.workbench.packing import pack

READY_MADE = Path(__file__).with_name("solids.bin")
"""Only the portable folder has it, in place of PyVista and VTK."""


def packed_solids() -> bytes:
    if READY_MADE.exists():
        return READY_MADE.read_bytes()
    from dashboard.builder.view3d import meshes  # PyVista is slow to import, and many lessons never open this view

    return pack(meshes.solids())
