"""The solids of the 3D view. PyVista only builds them, so the server needs no display or OpenGL.

A solid is a core with rounded edges. A vertex lies at `core * (half size - rounding) + normal * rounding`, so the
browser can give one mesh any size without stretching its edges, and follow a drag without asking again.
"""

from functools import cache
from typing import Any

import numpy as np
import pyvista as pv
from numpy.typing import NDArray

from model.geometry.pieces import BELL_SIDE

_Solid = dict[str, NDArray[Any]]
_CORE = 1 / 3
"""Half the size of the core in a unit mesh, where a twice-cut cube has its inner vertices."""
_BAR_SLICES = 49
_BAR_NORMALS = ((1, 0), (0, 1), (0, 1), (-1, 0), (-1, 0), (0, -1), (0, -1), (1, 0))
_COIL_TURNS = 6


@cache
def solids() -> dict[str, _Solid]:
    cube = pv.Box(level=2).points
    faces = cube[np.count_nonzero(np.abs(cube) > 2 * _CORE, axis=1) == 1]
    block = pv.PolyData(faces).delaunay_3d().extract_surface(algorithm=None)  # their hull: a cube with cut edges
    ball = pv.Sphere(radius=1, theta_resolution=20, phi_resolution=13)

    outline = [(0, 0, 1), (_CORE, 0, 1), (1, 0, _CORE), (1, 0, -_CORE), (_CORE, 0, -1), (0, 0, -1)]
    drum = pv.lines_from_points(np.array(outline, float)).extrude_rotate(resolution=36, capping=False).triangulate()
    drum_core = np.clip(drum.points, -_CORE, _CORE)
    drum_core[:, :2] = drum.points[:, :2] * _CORE / np.maximum(np.hypot(*drum.points.T[:2]), _CORE)[:, None]

    dot = pv.Circle(radius=1, resolution=6).triangulate()

    whole = {
        "block": _solid(block, np.clip(block.points, -_CORE, _CORE)),
        "ball": _solid(ball, np.zeros_like(ball.points)) | {"core": np.asarray(ball.points, np.float32)},
        "drum": _solid(drum, drum_core),
        "bar": _bar(),
        "coil": _coil(),
        "wedge": _faceted(_prism([(-1, -1), (1, 0), (-1, 1)])),
        "tooth": _faceted(_prism([(-1, -1), (1, -0.45), (1, 0.45), (-1, 1)])),
        "blades": _blades(),
        "bell": _bell(),
    }
    return {
        **whole,
        **{f"{name} shadow": _front(solid) for name, solid in whole.items()},
        "dot": _solid(dot, dot.points - (0, 0, 1)) | {"core": np.asarray(dot.points, np.float32)},
    }


def _bar() -> _Solid:
    """A block in many slices, which the browser bends into an arc."""
    corners = [(1, 1), (-1, 1), (-1, -1), (1, -1)]
    section = [(corners[side // 2], normal) for side, normal in enumerate(_BAR_NORMALS)]
    slices = [[((x, *corner), (0, *normal)) for corner, normal in section] for x in np.linspace(-1, 1, _BAR_SLICES)]
    first, last = (
        [[((end, y * across, z), (end, 0, 0)) for (y, z), _ in section] for across in (0, 1)] for end in (-1, 1)
    )
    rings = np.array([*first, *slices, *reversed(last)], float)
    return _tube(rings[:, :, 0], rings[:, :, 1])


def _coil() -> _Solid:
    """A wire wound about the x axis."""
    along = np.linspace(-1, 1, _COIL_TURNS * 12 + 1)[:, None, None]
    turn, around = along * np.pi * _COIL_TURNS, np.linspace(0, 2 * np.pi, 5, endpoint=False)[None, :, None]
    outward, axis = np.sin(turn) * (0, 1, 0) + np.cos(turn) * (0, 0, 1), np.array((1, 0, 0))
    normals = np.cos(around) * outward + np.sin(around) * axis
    return _tube(np.broadcast_to(along * axis + outward, normals.shape), normals)


def _prism(corners: list[tuple[float, float]]) -> pv.PolyData:
    base = pv.PolyData.from_regular_faces([(x, y, -1.0) for x, y in corners], [list(range(len(corners)))])
    prism: pv.PolyData = base.extrude((0, 0, 2), capping=True)
    return prism


def _blades() -> _Solid:
    """A propeller about the x axis."""
    blade = pv.Sphere(radius=1, theta_resolution=8, phi_resolution=7).scale((0.2, 0.5, 0.3)).translate((0, 0.5, 0))
    pitched = blade.rotate_y(35).scale((4, 1, 1))
    return _faceted(pv.merge([pitched.rotate_x(turn) for turn in (0, 90, 180, 270)], merge_points=False))


def _bell() -> _Solid:
    """Turned about the y axis, which points up here."""
    side = np.array([(across, -down, 0) for across, down in (*BELL_SIDE, (0, 1))], float)
    return _faceted(pv.lines_from_points(side).extrude_rotate(resolution=16, rotation_axis=(0, 1, 0), capping=False))


def _faceted(mesh: pv.PolyData) -> _Solid:
    """With sharp edges, for a rounding of 0."""
    split = mesh.triangulate().clean().compute_normals(auto_orient_normals=True, split_vertices=True, feature_angle=50)
    return {
        "core": np.asarray(split.points, np.float32),
        "normals": np.asarray(split.point_data["Normals"], np.float32),
        "triangles": np.asarray(split.regular_faces, np.uint32),
    }


def _tube(cores: NDArray[np.float64], normals: NDArray[np.float64]) -> _Solid:
    """The skin over rings of vertices."""
    index = np.arange(cores[..., 0].size).reshape(cores.shape[:2])
    beside = np.roll(index, -1, axis=1)
    quads = np.stack([index[:-1], beside[:-1], beside[1:], index[1:]], axis=-1).reshape(-1, 4)
    core = cores.reshape(-1, 3) * _CORE
    points = core + normals.reshape(-1, 3) * _CORE / 20
    return _solid(pv.PolyData.from_regular_faces(points, quads.tolist()).triangulate(), core)


def _front(solid: _Solid) -> _Solid:
    """Only the triangles that face the viewer: all that is needed of a solid that is pressed flat."""
    facing = solid["normals"][solid["triangles"], 2].sum(axis=1) > 0.1
    return solid | {"triangles": solid["triangles"][facing]}


def _solid(mesh: pv.PolyData, core: NDArray[np.floating]) -> _Solid:
    outward = np.asarray(mesh.points) - core
    normals = outward / np.linalg.norm(outward, axis=1, keepdims=True)
    triangles = np.array(mesh.regular_faces)
    # The browser skips faces that point away, so all must wind the same way seen from outside.
    first, second, third = (np.asarray(mesh.points)[triangles[:, corner]] for corner in range(3))
    inward = np.sum(np.cross(second - first, third - first) * normals[triangles].sum(axis=1), axis=1) < 0
    triangles[inward] = triangles[inward, ::-1]
    return {
        "core": np.asarray(core / _CORE, np.float32),
        "normals": normals.astype(np.float32),
        "triangles": triangles.astype(np.uint32),
    }
