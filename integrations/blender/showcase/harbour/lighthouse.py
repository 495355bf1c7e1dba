"""The lighthouse, which is lit at nightfall."""

import math
from random import Random

import bpy

from .land import rocks
from .model import Model, map_by_height, ring
from .objects import cast_no_shadow, key, light, place
from .paints import gradient, paint, shader
from .timing import END, LAMP_LIT

FOOT = (6, 27, 2.2)
LAMP_HEIGHT = 9.6
BEAM_LENGTH = 42


def build() -> None:
    islet = place("Islet")
    random = Random(8)
    x, y, _ = FOOT
    spots = [(x, y, 0.2, 3.6), (x + 3, y - 1.6, 0, 2.1), (x - 1, y - 3.2, 0, 1.9), (x + 2.4, y + 2, 0, 2.4)]
    spots += [(x + 5.6, y - 2.4, -0.1, 0.9), (x + 1.6, y - 4.4, -0.1, 1)]
    # A breakwater curves out to it from the quay.
    for step in range(10):
        along = step / 10
        bend = 15.5 + 11.5 * math.sin(along * math.pi / 2) + random.uniform(-0.5, 0.5)
        spots.append((-9 + 13 * along**1.3, bend, 0.1, random.uniform(1.2, 1.8)))
    rocks("Breakwater", spots, islet)
    tower = place("Lighthouse", _tower(), FOOT, (0, 0, -70))
    _lamp(tower)


def _tower() -> bpy.types.Mesh:
    model = Model()
    model.lathe((0, 0, 0), [(2.5, -1.5), (2.3, 0.6)], 10, "Stone")
    shaft = [(1.75 - 0.125 * band, 0.6 + 1.52 * band) for band in range(6)]
    model.lathe((0, 0, 0), shaft, 10, ["White", "Red", "White", "Red", "White"])
    model.lathe((0, 0, 0), [(1.12, 8.1), (1.75, 8.55), (1.75, 8.7), (1, 8.7), (1, 9)], 10, "Iron")
    rail = ring(1.68, 9.4, 10)
    for index, (x, y, z) in enumerate(rail):
        model.rod((x, y, 8.7), (x, y, z), 0.035, "Iron", 3)
        model.rod(rail[index - 1], rail[index], 0.035, "Iron", 3)
    for x, y, z in ring(0.95, 9, 6):
        model.rod((x, y, z), (x, y, 10.3), 0.05, "Iron", 3)
    model.lathe((0, 0, 0), [(1.3, 10.25), (0.75, 10.95), (0.1, 11.35), (0, 12.1)], 10, ["Red", "Red", "Iron"])
    model.box((1.58, 0, 0.6), (0.3, 0.75, 1.4), "Navy")
    for radius, height in [(1.3, 4.05), (1.06, 7)]:
        model.box((radius, 0, height), (0.2, 0.36, 0.62), "Window")
    return model.mesh("Lighthouse")


def _lamp(tower: bpy.types.Object) -> None:
    glass = Model()
    glass.lathe((0, 0, 0), [(0.88, -0.6), (0.88, 0.7)], 6, "Lens")
    cast_no_shadow(place("Lens", glass.mesh("Lens"), (0, 0, LAMP_HEIGHT), parent=tower))
    glow = shader(paint("Lens")).inputs["Emission Strength"]
    key(glow, "default_value", {LAMP_LIT: 0, LAMP_LIT + 10: 4})
    lamp = place("Lamp", light("Lamp", "POINT", "#ffd08a", 0), (0, 0, LAMP_HEIGHT), parent=tower)
    key(lamp.data, "energy", {LAMP_LIT: 0, LAMP_LIT + 10: 2500})

    gradient("Beam", {0: "#ffe2a8a0", 0.12: "#ffdca048", 0.45: "#ffdca014", 1: "#ffdca000"})
    cone = Model()
    cone.lathe((0, 0, 0), [(0.45, 0.9), (4, BEAM_LENGTH)], 10, "Beam")
    mesh = cone.mesh("Beam")
    map_by_height(mesh, 0, BEAM_LENGTH)
    turntable = place("Turntable", None, (0, 0, LAMP_HEIGHT), parent=tower)
    key(turntable, "rotation_euler", {LAMP_LIT: (0, 0, 0.1), END: (0, 0, 1.7)}, "LINEAR")
    for number, tilt in enumerate((90, -90), 1):
        beam = place(f"Beam {number}", mesh, turn=(0, tilt, 0), parent=turntable)
        cast_no_shadow(beam)
        key(beam, "hide_render", {0: True, LAMP_LIT + 2: False}, "CONSTANT")
        key(beam, "scale", {LAMP_LIT + 2: (0.3, 0.3, 0.05), LAMP_LIT + 14: (1, 1, 1)})
