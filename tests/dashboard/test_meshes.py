import math

import numpy as np
import pytest

from dashboard.view3d.meshes import solids


@pytest.mark.parametrize(
    ("solid", "half_size", "rounding", "volume"),
    [
        ("block", (50, 20, 10), 0.01, 100 * 40 * 20),
        ("ball", (10, 10, 10), 10, 4 / 3 * math.pi * 10**3),
        ("drum", (50, 50, 20), 0.01, math.pi * 50**2 * 40),
    ],
)
def test_a_solid_is_closed_faces_outward_and_takes_any_size(solid, half_size, rounding, volume):
    """By the divergence theorem, only a closed surface wound outward has the solid's volume."""
    mesh = solids()[solid]
    points = mesh["core"] * (np.array(half_size) - rounding) + mesh["normals"] * rounding
    assert np.linalg.det(points[mesh["triangles"]]).sum() / 6 == pytest.approx(volume, rel=0.04)
