"""The sea, the hills, and what grows on them."""

import math
from collections.abc import Callable, Iterator, Sequence
from random import Random

import bpy
from mathutils import Vector
from mathutils.geometry import normal

from .model import Model, ring
from .objects import place, sway

QUAY_EDGE = -8
QUAY_LEVEL = 1.2


def build() -> None:
    _sea()
    _hills()
    _islands()
    _trees()


def ground(x: float, y: float) -> float:
    """The height of the land, which is level behind the quay."""
    inland = QUAY_EDGE - 2 - x - 0.02 * max(abs(y - 3) - 11, 0) ** 2
    if inland < 1:
        return QUAY_LEVEL - 0.3 + 0.7 * (inland - 1)
    rise = max(inland - 8, 0)
    bumps = 1 + 0.22 * math.sin(y * 0.21 + 1) + 0.12 * math.sin(x * 0.33)
    return QUAY_LEVEL - 0.3 + 15 * (1 - math.exp(-rise / 24)) * bumps


def rocks(name: str, places: Sequence[tuple[float, float, float, float]], parent: bpy.types.Object) -> None:
    """Each place is a point and a radius."""
    random = Random(name)
    for number, (x, y, z, radius) in enumerate(places, 1):
        paint = random.choice(["Rock", "Rock", "Rock dark"])
        if paint not in bpy.data.meshes:
            model = Model()
            model.lump((0, 0, 0), (1.15, 1, 0.8), paint, random)
            model.mesh(paint)
        turn = (random.uniform(-20, 20), random.uniform(-20, 20), random.uniform(0, 360))
        place(f"{name} {number}", bpy.data.meshes[paint], (x, y, z), turn, parent).scale = (radius,) * 3


def _triangles(columns: int, rows: int, point: Callable[[int, int], Vector]) -> Iterator[list[Vector]]:
    grid = [[point(column, row) for row in range(rows + 1)] for column in range(columns + 1)]
    for column in range(columns):
        for row in range(rows):
            a, b, c, d = grid[column][row], grid[column + 1][row], grid[column + 1][row + 1], grid[column][row + 1]
            yield from ([[a, b, c], [a, c, d]] if (column + row) % 2 else [[a, b, d], [b, c, d]])


def _sea() -> None:
    """Two sheets of facets rise and fall through each other, which makes waves with no morph targets or shader."""
    random = Random(1)
    cells = 24

    def spread(index: int) -> float:
        """Facets are small in the harbour, and grow towards the horizon."""
        offset = (index + random.uniform(-0.3, 0.3)) / cells * 2 - 1
        return 19 * offset + 26 * offset**5 + 290 * offset**21

    def point(column: int, row: int) -> Vector:
        return Vector((spread(column), spread(row), random.uniform(-0.13, 0.13)))

    model = Model()
    for triangle in _triangles(cells, cells, point):
        model.face(triangle, random.choice(["Water", "Water", "Water light"]))
    mesh = model.mesh("Sea")
    for name, turn, phase in [("Sea", 12, 0), ("Swell", 141, 3.14)]:
        sheet = place(name, mesh, (6, 2, -0.08), (0, 0, turn))
        sway(sheet, "location", 2, 0.045, phase)
        sway(sheet, "location", 0, 0.12, phase + 1.57)


def _hills() -> None:
    random = Random(2)

    def point(column: int, row: int) -> Vector:
        x = -76 + 68 * (column / 14) ** 0.75 + random.uniform(-0.8, 0.8)
        y = -42 + row * 4.6 + random.uniform(-1.2, 1.2)
        return Vector((x, y, max(ground(x, y), -1.5)))

    model = Model()
    for triangle in _triangles(14, 21, point):
        heights = [corner.z for corner in triangle]
        if max(heights) < -0.4:
            continue
        paint = random.choice(["Grass", "Grass", "Grass dark"])
        if normal(triangle).z < 0.74:
            paint = random.choice(["Rock", "Rock dark"])
        elif min(heights) < 0.2:
            paint = "Sand"
        model.face(triangle, paint)
    place("Hills", model.mesh("Hills"))


def _islands() -> None:
    random = Random(3)
    model = Model()
    peaks = [(-128, 128, 48, 30), (-92, 150, 40, 23), (-62, 160, 30, 13), (-36, 172, 24, 8), (66, 190, 24, 9)]
    for x, y, radius, height in peaks:
        rings = [ring(radius * share, height * up, 7) for share, up in [(1, -0.05), (0.45, 0.55)]]
        rough = [[Vector(corner) * random.uniform(0.75, 1.25) for corner in each] for each in rings]
        with model.at((x, y, 0)):
            model.loft([*rough, ring(0, height, 7)], "Haze")
    place("Islands", model.mesh("Islands"))


def _trees() -> None:
    random = Random(5)
    pine = Model()
    pine.rod((0, 0, -1), (0, 0, 1), 0.2, "Bark")
    for radius, base in [(1.4, 0.7), (1.1, 1.8), (0.75, 2.9)]:
        pine.lathe((0, 0, base), [(radius, 0), (0, 1.9)], 6, "Pine")
    birch = Model()
    birch.rod((0, 0, -1), (0, 0, 1.8), 0.18, "Bark")
    birch.lump((0, 0, 2.6), (1.4, 1.4, 1.4), "Ochre", random)
    birch.lump((0.7, 0.5, 1.8), (0.9, 0.9, 0.8), "Ochre", random)
    meshes = [pine.mesh("Pine")] * 3 + [birch.mesh("Birch")]

    wood = place("Wood")
    spots: list[Vector] = []
    while len(spots) < 44:
        spot = Vector((random.uniform(-44, -11), random.uniform(-20, 40)))
        is_in_village = spot.x > -29 and -12 < spot.y < 18
        if is_in_village or ground(*spot) < 0.8 or any((spot - other).length < 2.8 for other in spots):
            continue
        spots.append(spot)
        turn = (0, 0, random.uniform(0, 360))
        tree = place(f"Tree {len(spots)}", random.choice(meshes), (*spot, ground(*spot)), turn, wood)
        tree.scale = (random.uniform(0.85, 1.35),) * 3
