"""Placing objects in the scene, and animating them."""

import math
from collections.abc import Iterator, Mapping

import bpy

from .model import Point, degrees
from .paints import linear
from .timing import PERIOD


def place(
    name: str,
    data: bpy.types.ID | None = None,
    location: Point = (0, 0, 0),
    turn: Point = (0, 0, 0),
    parent: bpy.types.Object | None = None,
) -> bpy.types.Object:
    """`turn` is in degrees. Objects that share their data share it in the GLB too."""
    item = bpy.data.objects.new(name, data)
    item.location = location
    item.rotation_euler = degrees(turn)
    item.parent = parent
    bpy.context.scene.collection.objects.link(item)
    return item


def light(name: str, kind: str, color: str, power: float) -> bpy.types.Light:
    data = bpy.data.lights.new(name, kind)
    data.color = linear(color)
    data.energy = power
    return data


def cast_no_shadow(item: bpy.types.Object) -> None:
    """For what has a light inside or behind it. glTF cannot say this, so a game reads the custom property."""
    item.visible_shadow = False
    item["castShadow"] = 0


def key(owner: bpy.types.bpy_struct, path: str, values: Mapping[int, object], interpolation: str = "BEZIER") -> None:
    """Keys a property at each frame of `values`."""
    for frame, value in values.items():
        setattr(owner, path, value)
        owner.keyframe_insert(path, frame=frame)
    for curve in _curves(owner.id_data.animation_data.action):
        if curve.data_path == owner.path_from_id(path):
            for point in curve.keyframe_points:
                if point.co.x in values:
                    point.interpolation = interpolation
            curve.update()


def sway(item: bpy.types.Object, path: str, axis: int, reach: float, phase: float = 0, period: int = PERIOD) -> None:
    """Swings one axis for ever, about the value that it has."""
    middle = getattr(item, path)[axis]
    expression = f"{middle:.4f} + {reach} * sin(frame * {math.tau / period:.8f} + {phase})"
    item.driver_add(path, axis).driver.expression = expression


def float_on_water(item: bpy.types.Object, phase: float, roll: float = 0.03) -> None:
    sway(item, "location", 2, 0.03, phase)
    sway(item, "rotation_euler", 0, roll, phase + 1.3)


def _curves(action: bpy.types.Action) -> Iterator[bpy.types.FCurve]:
    if hasattr(action, "fcurves"):
        yield from action.fcurves
    else:
        for bag in action.layers[0].strips[0].channelbags:
            yield from bag.fcurves
