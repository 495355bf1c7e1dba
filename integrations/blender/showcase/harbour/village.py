"""The houses, the quay and the pier."""

from random import Random

import bpy

from .land import QUAY_EDGE, QUAY_LEVEL, ground, rocks
from .model import Model, Point
from .objects import cast_no_shadow, light, place

PIER_END = 4.2


def build() -> None:
    village = place("Village")
    _houses(village)
    place("Quay", _quay(), parent=village)
    place("Pier", _pier(), parent=village)
    _cargo(village)
    _lamps(village)
    shore = [(-8.6, -11, 0.2, 1.5), (-7.2, -12, -0.1, 0.9), (-10, -13.4, 0.2, 1.7), (-11, -17, 0, 1.2)]
    rocks("Shore rock", shore, village)


def lantern(model: Model, base: Point, size: float) -> None:
    with model.at(base, scale=(size,) * 3):
        profile = [(0.3, 0), (0.3, 0.1), (0.45, 0.8), (0.6, 0.8), (0, 1.2)]
        model.lathe((0, 0, 0), profile, 4, ["Iron", "Flame", "Iron", "Iron"])


def _house(wall: str, roof: str, height: float) -> bpy.types.Mesh:
    """Its gable faces +X."""
    model = Model()
    model.box((0, 0, -2), (4.7, 3.9, 2.4), "Stone dark")
    ridge = height + 2
    gable = [(-1.9, 0.4), (1.9, 0.4), (1.9, height), (0, ridge), (-1.9, height)]
    model.loft([[(x, y, z) for y, z in gable] for x in (-2.3, 2.3)], wall)
    for side in (-1, 1):
        eave = height - 0.35
        slope = [(0, ridge), (side * 2.25, eave), (side * 2.25, eave + 0.22), (0, ridge + 0.24)][::side]
        model.loft([[(x, y, z) for y, z in slope] for x in (-2.6, 2.65)], roof)
    model.box((-0.8, 0.9, height + 0.6), (0.6, 0.6, 1.8), "Stone")

    def opening(y: float, z: float, width: float, tall: float, paint: str) -> None:
        for depth, margin, each in [(0.02, 0.11, "White"), (0.04, 0, paint)]:
            left, right = y - width / 2 - margin, y + width / 2 + margin
            low, high = z - margin, z + tall + margin
            model.face([(depth, left, low), (depth, right, low), (depth, right, high), (depth, left, high)], each)

    with model.at((2.3, 0, 0)):
        opening(-0.8, 0.4, 0.8, 1.7, "Navy")
        opening(0.85, 1.2, 0.75, 0.85, "Window")
        opening(0, height + 0.2, 0.55, 0.65, "Window")
        if height > 4:
            opening(-0.85, 2.9, 0.7, 0.85, "Window")
            opening(0.85, 2.9, 0.7, 0.85, "Slate")
    with model.at((0, -1.9, 0), (0, 0, -90)):
        opening(-1, height - 1.7, 0.7, 0.85, "Slate")
        opening(1, height - 1.7, 0.7, 0.85, "Window")
    return model.mesh(f"{wall} house")


def _houses(village: bpy.types.Object) -> None:
    styles = [("Red", "Slate", 3), ("Cream", "Tile", 4.4), ("Teal", "Slate", 3.2), ("Ochre", "Tile", 4.3)]
    red, cream, teal, ochre = (_house(*style) for style in styles)
    front = [(red, -7.2, 6), (cream, -2.4, 0), (teal, 2.3, -3), (ochre, 7, 0), (red, 11.8, -8)]
    plots = [(mesh, -15 - 0.5 * (index % 2), y, turn) for index, (mesh, y, turn) in enumerate(front)]
    plots += [(teal, -23, -7.5, 12), (ochre, -24.5, -1, 4), (red, -24, 5.5, -5), (cream, -23, 13, -16)]
    for number, (mesh, x, y, turn) in enumerate(plots, 1):
        level = max(ground(x + 1, y), QUAY_LEVEL - 0.2)
        place(f"House {number}", mesh, (x, y, level), (0, 0, turn), village)


def _quay() -> bpy.types.Mesh:
    random = Random(6)
    model = Model()
    model.box((QUAY_EDGE - 3.2, 2.5, -1), (6, 25, QUAY_LEVEL + 0.96), "Stone")
    for index in range(14):
        y = -9.1 + index * 1.785
        model.box((QUAY_EDGE - 0.45 + random.uniform(-0.05, 0.05), y, 0.72), (1, 1.72, 0.52), "Stone")
        model.box((QUAY_EDGE - 0.5 + random.uniform(-0.06, 0.06), y + 0.4, -1), (0.9, 1.72, 1.7), "Stone dark")
    return model.mesh("Quay")


def _pier() -> bpy.types.Mesh:
    random = Random(7)
    model = Model()
    planks = 27
    pitch = (PIER_END - QUAY_EDGE) / planks
    for index in range(planks):
        middle = (QUAY_EDGE + (index + 0.5) * pitch, random.uniform(-0.07, 0.07), QUAY_LEVEL - 0.1)
        with model.at(middle, (0, 0, random.uniform(-1.2, 1.2))):
            model.box((0, 0, 0), (pitch - 0.04, 2.5, 0.1), random.choice(["Wood", "Wood", "Wood pale"]))
    for y in (-1.2, 1.2):
        model.box(((QUAY_EDGE + PIER_END) / 2, y * 0.85, 0.85), (PIER_END - QUAY_EDGE, 0.2, 0.25), "Wood dark")
        for x in (-6.2, -2.9, 0.4, PIER_END - 0.2):
            top = random.uniform(1.6, 1.8)
            profile = [(0.17, -1), (0.17, 0.3), (0.16, top - 0.05), (0.11, top)]
            model.lathe((x, y * 1.08, 0), profile, 6, ["Bark", "Wood dark", "Wood pale"])
    return model.mesh("Pier")


def _cargo(village: bpy.types.Object) -> None:
    crate = Model()
    crate.box((0, 0, 0.02), (0.68, 0.68, 0.68), "Wood pale")
    for height in (0, 0.62):
        crate.box((0, 0, height), (0.74, 0.74, 0.1), "Wood")
    for across, along in [(-1, -1), (1, -1), (1, 1), (-1, 1)]:
        crate.box((across * 0.32, along * 0.32, 0.1), (0.1, 0.1, 0.52), "Wood")
    barrel = Model()
    profile = [(0.27, 0), (0.33, 0.2), (0.345, 0.27), (0.345, 0.58), (0.33, 0.65), (0.27, 0.85)]
    barrel.lathe((0, 0, 0), profile, 8, ["Wood", "Iron", "Wood", "Iron", "Wood"])
    # Each spot is a place on the quay or the pier, a height above it, and a turn.
    crates: list[Point] = [(-9.6, -3, 0, 10), (-9.7, -3.9, 0, -8), (-9.6, -3.4, 0.72, 30), (-4.6, 0.85, 0, 12)]
    crates.append((-9.8, 6, 0, 40))
    barrels: list[Point] = [(-3.7, 0.9, 0, 0), (-9.5, 2.6, 0, 0), (-10.1, 3.1, 0, 20), (-10, -7, 0, 0)]
    for name, model, spots in [("Crate", crate, crates), ("Barrel", barrel, barrels)]:
        mesh = model.mesh(name)
        for number, (x, y, z, turn) in enumerate(spots, 1):
            place(f"{name} {number}", mesh, (x, y, QUAY_LEVEL + z), (0, 0, turn), village)


def _lamps(village: bpy.types.Object) -> None:
    post = Model()
    post.lathe((0, 0, 0), [(0.14, 0), (0.12, 0.4), (0.05, 0.5), (0.04, 2.5)], 6, "Iron")
    lantern(post, (0, 0, 2.5), 0.46)
    mesh = post.mesh("Lamp post")
    for number, (x, y) in enumerate([(-2.2, -1.05), (-8.8, -5.5), (-8.8, 8.5)], 1):
        lamp = place(f"Lamp post {number}", mesh, (x, y, QUAY_LEVEL), parent=village)
        cast_no_shadow(lamp)
        place(f"Lamplight {number}", light(f"Lamplight {number}", "POINT", "#ffb765", 110), (0, 0, 2.7), parent=lamp)
