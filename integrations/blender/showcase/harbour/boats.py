"""The boat that comes in, the one that follows it, and what lies at anchor."""

import math
from itertools import pairwise

import bpy

from .model import Model, Point
from .objects import float_on_water, key, place, sway
from .timing import BOAT_DOCKED, END, NIGHTFALL
from .village import lantern

DECK = 0.72
# From stern to bow, which is +X: the place, the half width, and the height of the rail.
STATIONS = [(-2.9, 0.8, 1.15), (-1.7, 1.12, 1.02), (0, 1.22, 1), (1.6, 1, 1.1), (2.7, 0.5, 1.28), (3.4, 0, 1.48)]


def build() -> bpy.types.Object:
    """Gives the boat, for the skipper to stand on."""
    mesh = _sailing_boat()
    course = place("Course")
    key(course, "location", {-60: (21, 9, 0), BOAT_DOCKED: (4.3, 2.9, 0)})
    key(course, "rotation_euler", {0: (0, 0, math.radians(212)), BOAT_DOCKED: (0, 0, math.pi)})
    boat = place("Boat", mesh, parent=course)
    float_on_water(boat, 0, roll=0.018)
    _pennant(boat)
    wake = place("Wake", _wake(), (0, 0, 0.11), parent=course)
    key(wake, "scale", {150: (1, 1, 1), BOAT_DOCKED: (0.35, 0.4, 1)})
    key(wake, "hide_render", {0: False, BOAT_DOCKED: True}, "CONSTANT")

    straggler = place("Straggler", mesh, turn=(0, 0, 215))
    key(straggler, "location", {NIGHTFALL: (24, 58, 0), END: (21, 54, 0)}, "LINEAR")
    key(straggler, "hide_render", {0: True, NIGHTFALL: False}, "CONSTANT")

    dinghy = Model()
    with dinghy.at((0, 0, 0), scale=(0.46, 0.55, 0.5)):
        _hull(dinghy, ["Teal", "White", "White"], 0.5)
        for x in (-1.4, 0.8):
            dinghy.box((x, 0, 0.8), (0.6, 2, 0.1), "Wood pale")
    mesh = dinghy.mesh("Dinghy")
    for number, (x, y, turn) in enumerate([(-4.4, -3, 15), (-5.4, 7, -40)], 1):
        float_on_water(place(f"Dinghy {number}", mesh, (x, y, 0), (0, 0, turn)), 2 * number)
    buoy = Model()
    profile = [(0.45, -0.3), (0.5, 0.25), (0.22, 0.4), (0.16, 0.8), (0.1, 1.2)]
    buoy.lathe((0, 0, 0), profile, 6, ["Red", "Red", "White", "Red"])
    lantern(buoy, (0, 0, 1.2), 0.25)
    float_on_water(place("Buoy", buoy.mesh("Buoy"), (11, -4, 0)), 1, roll=0.1)
    return boat


def _hull(model: Model, strakes: list[str], deck: float) -> None:
    def section(x: float, half: float, rail: float) -> list[Point]:
        """Half a cross-section: up the outside, over the rail, and down to the middle of the deck."""
        inner = max(half - 0.12, 0)
        outside = [(x * 0.84, half * 0.55, -0.35), (x * 0.93, half * 0.88, rail * 0.35), (x * 0.98, half, rail * 0.8)]
        return [*outside, (x, half, rail), (x, inner, rail), (x * 0.96, inner * 0.92, deck), (x * 0.96, 0, deck)]

    sections = [section(*station) for station in STATIONS]
    paints = [*strakes, "Wood dark", "Wood", "Wood pale"]
    for side in (1, -1):
        halves = [[(x, y * side, z) for x, y, z in each] for each in sections]
        for aft, fore in pairwise(halves):
            for index, paint in enumerate(paints):
                model.face([aft[index], aft[index + 1], fore[index + 1], fore[index]][::side], paint)
    for (low, high), paint in zip(pairwise(sections[0]), strakes, strict=False):
        model.face([low, (low[0], -low[1], low[2]), (high[0], -high[1], high[2]), high], paint)


def _sail(model: Model, corners: list[Point], belly: float, paints: list[str]) -> None:
    """A triangle from its tack, clew and head, in bands that swell to one side."""
    tack, clew, head = corners

    def point(across: float, up: float) -> Point:
        x, y, z = ((a + (b - a) * across) * (1 - up) + c * up for a, b, c in zip(tack, clew, head, strict=True))
        return x, y - belly * math.sin(across * math.pi) * math.sin((0.2 + 0.8 * up) * math.pi), z

    for band, paint in enumerate(paints):
        low, high = band / len(paints), (band + 1) / len(paints)
        for left, right in pairwise((0, 0.33, 0.66, 1)):
            model.face([point(left, low), point(right, low), point(right, high), point(left, high)], paint)


def _sailing_boat() -> bpy.types.Mesh:
    model = Model()
    _hull(model, ["Red", "Blue", "White"], DECK)
    model.box((-1.4, 0, DECK), (1.6, 1.3, 0.85), "White")
    model.box((-1.4, 0, DECK + 0.85), (1.85, 1.5, 0.1), "Red")
    for x in (-1.8, -1):
        model.box((x, 0, DECK + 0.42), (0.4, 1.34, 0.28), "Window")
    model.rod((0, 0, DECK), (0, 0, 7), 0.1, "Wood dark", 6, taper=0.5)
    model.rod((0, 0, 2.1), (-3.1, -0.4, 2.2), 0.06, "Wood dark")
    model.rod((2.9, 0, 1.3), (4.1, 0, 1.65), 0.06, "Wood dark")
    _sail(model, [(-0.1, 0, 2.2), (-3, -0.4, 2.3), (-0.05, 0, 6.7)], 0.5, ["Canvas", "Red", *["Canvas"] * 3])
    # The jib is furled on its stay, which leaves the foredeck open to the cameras.
    model.rod((4, 0, 1.65), (0, 0, 6.6), 0.035, "Canvas", taper=0.4)
    for side in (-1, 1):
        model.rod((-0.3, side * 1.15, 1), (0, 0, 6.2), 0.014, "Iron", 3)
    for x in (-1.2, 0.6):
        model.lathe((x, 1.3, 0.35), [(0.04, 0), (0.13, 0.1), (0.13, 0.42), (0.02, 0.6)], 6, "Ochre")
    model.rod((-2.7, 0.6, 1.1), (-2.7, 0.6, 1.9), 0.03, "Iron")
    lantern(model, (-2.7, 0.6, 1.9), 0.34)
    model.rod((0, 0, 2.6), (0.3, 0, 2.6), 0.025, "Iron")
    model.lathe((0.24, 0, 2.35), [(0.14, 0), (0.09, 0.07), (0.07, 0.2), (0, 0.25)], 6, "Brass")
    return model.mesh("Boat")


def _pennant(boat: bpy.types.Object) -> None:
    model = Model()
    model.face([(0, 0, -0.16), (0, 0, 0.16), (-0.5, 0.08, 0.08), (-0.5, 0.08, -0.1)], "Red")
    model.face([(-0.5, 0.08, -0.1), (-0.5, 0.08, 0.08), (-1.1, -0.05, -0.04)], "Red")
    sway(place("Pennant", model.mesh("Pennant"), (0, 0, 6.85), parent=boat), "rotation_euler", 2, 0.3)


def _wake() -> bpy.types.Mesh:
    model = Model()
    for side in (-1, 1):
        for x, y, length in [(3.1, 0.1, 3.2), (0.4, 1.3, 3), (-2.2, 1.9, 2.6), (-2.6, 0.4, 3.4)]:
            corners = [(x, y), (x - length * 0.6, y + length * 0.36), (x - length, y + length * 0.36)]
            model.face([(along, across * side, 0) for along, across in corners][::side], "Foam")
    return model.mesh("Wake")
