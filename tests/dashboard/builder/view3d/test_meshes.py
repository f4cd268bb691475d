import math

import numpy as np
import pytest

from dashboard.builder.view3d.meshes import solids


@pytest.mark.parametrize(
    ("solid", "half_size", "rounding", "volume"),
    [
        ("block", (50, 20, 10), 0.01, 100 * 40 * 20),
        ("ball", (10, 10, 10), 10, 4 / 3 * math.pi * 10**3),
        ("ball", (10, 3, 10), 0, 4 / 3 * math.pi * 300),
        ("bar", (50, 4, 20), 0.01, 100 * 8 * 40),
        ("drum", (50, 50, 20), 0.01, math.pi * 50**2 * 40),
        ("wedge", (8, 5, 10), 0, 16 * 10 / 2 * 20),
        ("tooth", (4, 5, 10), 0, 8 * (10 + 4.5) / 2 * 20),
    ],
)
def test_a_solid_is_closed_faces_outward_and_takes_any_size(solid, half_size, rounding, volume):
    """By the divergence theorem, only a closed surface wound outward has the solid's volume."""
    mesh = solids()[solid]
    points = mesh["core"] * (np.array(half_size) - rounding) + mesh["normals"] * rounding
    assert np.linalg.det(points[mesh["triangles"]]).sum() / 6 == pytest.approx(volume, rel=0.04)


@pytest.mark.parametrize(
    ("solid", "rounding", "area"), [("block", 0.01, 400), ("ball", 10, 100 * math.pi), ("drum", 3, 100 * math.pi)]
)
def test_a_shadow_covers_the_solids_outline_once(solid, rounding, area):
    mesh = solids()[f"{solid} shadow"]
    first, second, third = (mesh["core"] * (10 - rounding) + mesh["normals"] * rounding)[mesh["triangles"].T]
    assert np.abs(np.cross(second - first, third - first)[:, 2]).sum() / 2 == pytest.approx(area, rel=0.04)
