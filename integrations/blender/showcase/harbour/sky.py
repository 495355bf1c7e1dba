"""The sky, the light that it gives, and what flies in it."""

import math
from itertools import pairwise
from random import Random

import bpy
from mathutils import Vector

from .model import Model, map_by_height, ring
from .objects import cast_no_shadow, key, light, place, sway
from .paints import gradient, linear, paint, shader
from .timing import END, NIGHTFALL

RADIUS = 320
SUNSET = {0: "#ffd9a0", 0.035: "#ffb98c", 0.1: "#ee97a0", 0.2: "#a783b8", 0.36: "#5f6bb0", 1: "#34488c"}
NIGHT = {0: "#f09a78", 0.03: "#b86f8e", 0.09: "#66539a", 0.2: "#2f3878", 0.4: "#1a2456", 1: "#111a40"}


def build() -> None:
    # glTF has no sky, so each is a mesh.
    sunset = _dome("Sunset", SUNSET, RADIUS)
    night = _dome("Night", NIGHT, RADIUS + 10)
    stars = place("Stars", _stars(), parent=night)
    clouds = place("Clouds", _clouds())
    cast_no_shadow(stars)
    cast_no_shadow(clouds)
    key(sunset, "hide_render", {0: False, NIGHTFALL: True}, "CONSTANT")
    for name, dimmed in {"Cloud": 0.08, "Haze": 0.03}.items():
        glow = shader(paint(name)).inputs["Emission Strength"]
        key(glow, "default_value", {0: glow.default_value, NIGHTFALL: dimmed}, "CONSTANT")
    for item in (night, stars):
        key(item, "hide_render", {0: True, NIGHTFALL: False}, "CONSTANT")

    sun = _sun("Sun", "#ffc48a", (0.9, -0.28, 0.3))
    key(sun, "energy", {0: 3.6, NIGHTFALL: 0.45}, "CONSTANT")
    key(sun, "color", {0: linear("#ffc48a"), NIGHTFALL: linear("#ff9a8a")}, "CONSTANT")
    # This keeps the shade blue in an engine that has no light from the sky.
    fill = _sun("Skylight", "#a9b8ff", (-0.35, -0.6, 0.75))
    fill.angle = 0.9
    key(fill, "energy", {0: 1.0, NIGHTFALL: 0.6}, "CONSTANT")
    _gulls()


def _sun(name: str, color: str, towards: tuple[float, float, float]) -> bpy.types.Light:
    item = place(name, light(name, "SUN", color, 1), (0, 0, 30))
    item.rotation_euler = Vector(towards).to_track_quat("Z", "Y").to_euler()
    return item.data


def _dome(name: str, colors: dict[float, str], radius: float) -> bpy.types.Object:
    material = gradient(name, colors)
    inputs = shader(material).inputs
    (inputs.get("Specular IOR Level") or inputs["Specular"]).default_value = 0
    model = Model()
    rings = [ring(radius * math.cos(angle), radius * math.sin(angle), 12) for angle in (-0.1, 0.35, 0.9, math.pi / 2)]
    for lower, upper in pairwise(rings):
        for index in range(12):
            model.face([lower[index], lower[index - 1], upper[index - 1], upper[index]], name)
    mesh = model.mesh(name)
    map_by_height(mesh, 0, radius)
    dome = place(name, mesh)
    cast_no_shadow(dome)
    return dome


def _clouds() -> bpy.types.Mesh:
    random = Random(4)
    model = Model()
    for bearing, height, size in [(72, 36, 11), (106, 24, 8), (128, 37, 12), (152, 44, 10), (55, 20, 8), (182, 52, 12)]:
        with model.at((0, 0, height), (0, 0, bearing - 90)):
            for along, share in [(-1.15, 0.6), (0, 1), (1.2, 0.7)]:
                radius = size * share
                model.lump((along * size, 210, radius * 0.2), (radius * 1.2, radius, radius * 0.36), "Cloud", random)
    return model.mesh("Clouds")


def _stars() -> bpy.types.Mesh:
    random = Random(9)
    model = Model()
    for _ in range(70):
        with model.at((0, 0, 0), (random.uniform(-84, -62), 0, random.uniform(-45, 70))):
            model.face(ring(random.uniform(0.3, 0.65), 280, 4)[::-1], "Moon")
    with model.at((0, 0, 0), (-76, 0, 42)):
        angles = [math.pi * step / 8 for step in range(9)]
        outer = [(7 * math.sin(angle), 7 * math.cos(angle), 270) for angle in angles]
        inner = [(3.6 * math.sin(angle), 7 * math.cos(angle), 270) for angle in angles]
        with model.at((0, 0, 0), (0, 0, 25)):
            for index in range(8):
                model.face([outer[index], outer[index + 1], inner[index + 1], inner[index]], "Moon")
    return model.mesh("Stars")


def _gulls() -> None:
    body = Model()
    with body.at((0, 0, 0), (-90, 0, 0)):
        body.lathe((0, 0, 0), [(0, -0.45), (0.12, 0), (0.07, 0.28), (0, 0.45)], 4, ["White", "White", "Ochre"])
    wing = Model()
    wing.face([(0, -0.14, 0), (0.45, -0.08, 0.14), (0.45, 0.18, 0.14), (0, 0.16, 0)], "White")
    wing.face([(0.45, -0.08, 0.14), (1, -0.16, 0.04), (0.45, 0.18, 0.14)], "White")
    body_mesh = body.mesh("Gull")
    wing_mesh = wing.mesh("Wing")
    for number, (centre, radius, start) in enumerate([((3, -3, 8), 5, 0), ((6, -2, 9.5), 7, 2.2)], 1):
        circle = place(f"Thermal {number}", None, centre)
        key(circle, "rotation_euler", {0: (0, 0, start), END: (0, 0, start + 70 / radius)}, "LINEAR")
        gull = place(f"Gull {number}", body_mesh, (radius, 0, 0), (0, -18, 0), circle)
        for side, turn in [("right", 0), ("left", 180)]:
            flap = place(f"Gull {number} {side} wing", wing_mesh, turn=(0, 0, turn), parent=gull)
            sway(flap, "rotation_euler", 1, 0.35, start, period=30)
