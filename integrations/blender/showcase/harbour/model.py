"""Flat-shaded meshes, put together from simple solids."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from random import Random

import bpy
from mathutils import Euler, Matrix, Vector

from .paints import paint

Point = Sequence[float]
# One paint for a whole solid, or one for each band of it.
Paints = str | Sequence[str]


@dataclass(frozen=True)
class Face:
    corners: list[Vector]
    paint: str
    bone: str


class Model:
    def __init__(self) -> None:
        self.faces: list[Face] = []
        # The bone that moves what is added next.
        self.bone = ""
        self._place = Matrix.Identity(4)

    @contextmanager
    def at(self, origin: Point, turn: Point = (0, 0, 0), scale: Point = (1, 1, 1)) -> Iterator[None]:
        """Moves what is added meanwhile. `turn` is in degrees."""
        outer = self._place
        self._place = outer @ Matrix.LocRotScale(origin, degrees(turn), scale)
        yield
        self._place = outer

    def face(self, corners: Sequence[Point], paint: str) -> None:
        """The corners run anticlockwise, seen from outside."""
        placed = [self._place @ Vector(corner) for corner in corners]
        # A ring that has shrunk to a point leaves a triangle, or nothing.
        distinct = [corner for index, corner in enumerate(placed) if (corner - placed[index - 1]).length > 1e-5]
        if len(distinct) >= 3:
            self.faces.append(Face(distinct, paint, self.bone))

    def loft(self, rings: Sequence[Sequence[Point]], paints: Paints) -> None:
        """A closed solid through rings that run anticlockwise, seen from beyond the last."""
        bands = [paints] * (len(rings) - 1) if isinstance(paints, str) else paints
        for (lower, upper), band in zip(pairwise(rings), bands, strict=True):
            for index in range(len(lower)):
                self.face([lower[index - 1], lower[index], upper[index], upper[index - 1]], band)
        self.face(rings[0][::-1], bands[0])
        self.face(rings[-1], bands[-1])

    def box(self, base: Point, size: Point, paint: str) -> None:
        """`base` is the middle of its underside."""
        x, y = size[0] / 2, size[1] / 2
        with self.at(base):
            self.loft([[(-x, -y, z), (x, -y, z), (x, y, z), (-x, y, z)] for z in (0, size[2])], paint)

    def lathe(self, base: Point, profile: Sequence[tuple[float, float]], sides: int, paints: Paints) -> None:
        """Turns a profile of radii and heights about the upright through `base`."""
        with self.at(base):
            self.loft([ring(radius, height, sides) for radius, height in profile], paints)

    def rod(self, start: Point, end: Point, radius: float, paint: str, sides: int = 4, taper: float = 1) -> None:
        along = Vector(end) - Vector(start)
        turn = [math.degrees(angle) for angle in along.to_track_quat("Z", "Y").to_euler()]
        with self.at(start, turn):
            self.lathe((0, 0, 0), [(radius, 0), (radius * taper, along.length)], sides, paint)

    def lump(self, centre: Point, size: Point, paint: str, random: Random) -> None:
        """An uneven ball of twenty triangles, for rocks, leaves and clouds. `size` has its radii."""

        def shaken(point: Point) -> Vector:
            return Vector(point) + Vector([random.uniform(-0.16, 0.16) for _ in range(3)])

        bottom = shaken((0, 0, -0.9))
        top = shaken((0, 0, 0.9))
        circle = ring(0.9, 0, 10)
        lower = [shaken((x, y, -0.45)) for x, y, _ in circle[0::2]]
        upper = [shaken((x, y, 0.45)) for x, y, _ in circle[1::2]]
        with self.at(centre, scale=size):
            for index in range(5):
                self.face([bottom, lower[index], lower[index - 1]], paint)
                self.face([lower[index - 1], lower[index], upper[index - 1]], paint)
                self.face([upper[index - 1], lower[index], upper[index]], paint)
                self.face([top, upper[index - 1], upper[index]], paint)

    def mesh(self, name: str) -> bpy.types.Mesh:
        """Each face has vertices of its own, in the order of `faces`."""
        vertices: list[Vector] = []
        polygons = []
        for face in self.faces:
            polygons.append(list(range(len(vertices), len(vertices) + len(face.corners))))
            vertices += face.corners
        mesh = bpy.data.meshes.new(name)
        mesh.from_pydata(vertices, [], polygons)
        paints = sorted({face.paint for face in self.faces})
        for each in paints:
            mesh.materials.append(paint(each))
        for polygon, face in zip(mesh.polygons, self.faces, strict=True):
            polygon.material_index = paints.index(face.paint)
            polygon.use_smooth = False
        return mesh


def ring(radius: float, height: float, sides: int) -> list[Point]:
    """A regular polygon, with a side towards +X."""
    angles = [(index + 0.5) * math.tau / sides for index in range(sides)]
    return [(radius * math.cos(angle), radius * math.sin(angle), height) for angle in angles]


def degrees(turn: Point) -> Euler:
    return Euler([math.radians(angle) for angle in turn])


def map_by_height(mesh: bpy.types.Mesh, low: float, high: float) -> None:
    """Gives each corner the V of its height, for a gradient."""
    for loop, corner in zip(mesh.loops, mesh.uv_layers.new().data, strict=True):
        corner.uv = (0.5, (mesh.vertices[loop.vertex_index].co.z - low) / (high - low))
