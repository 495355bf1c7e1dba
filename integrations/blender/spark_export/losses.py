"""Finds what a scene has that the export does not carry."""

import bpy

from .lights import emission_inputs
from .modifiers import loses_motion
from .properties import carried_inputs
from .report import Report
from .versions import all_curves

CARRIED_DATA = {
    "CAMERA": {
        *("lens", "sensor_width", "sensor_height", "ortho_scale", "clip_start", "clip_end"),
        *("dof.focus_distance", "dof.aperture_fstop"),
    },
    "LIGHT": {"energy", "exposure", "color", "temperature"},
    "CURVE": {"eval_time"},
}
LOST_OBJECTS = {
    "SPEAKER": "this speaker; use a sound strip",
    "GPENCIL": "this Grease Pencil drawing",
    "GREASEPENCIL": "this Grease Pencil drawing",
    "VOLUME": "this volume",
}


def report_losses(scene: bpy.types.Scene, report: Report) -> None:
    for item in scene.objects:
        _object(item, report)
        _animation(item.name, item.data, CARRIED_DATA.get(item.type, set()), report)
        if item.type == "LIGHT":
            carried = {socket.path_from_id("default_value") for socket in emission_inputs(item.data).values()}
            _animation(item.name, item.data.node_tree, carried, report)
    materials = {slot.material for item in scene.objects for slot in item.material_slots if slot.material}
    for material in materials:
        carried = {socket.path_from_id("default_value") for socket in carried_inputs(material)}
        _animation(material.name, material.node_tree, carried, report)
        _animation(material.name, material, set(), report)
    if scene.world:
        _animation(scene.world.name, scene.world, set(), report)
        _animation(scene.world.name, scene.world.node_tree, set(), report)
    volumes = {curve.data_path for curve in all_curves(scene) if curve.data_path.endswith("].volume")}
    _animation(scene.name, scene, volumes, report)
    if scene.background_set:
        report.note(scene.background_set.name, "this background scene; export it by itself, and include both")
    if scene.render.frame_map_old != scene.render.frame_map_new:
        report.note(scene.name, "its time stretching, for markers, strips and clips")


def _object(item: bpy.types.Object, report: Report) -> None:
    if item.type in LOST_OBJECTS:
        report.note(item.name, LOST_OBJECTS[item.type])
    if item.type == "LIGHT" and item.data.type == "AREA":
        report.note(item.name, "this area light, as glTF has only suns, points and spots")
    if item.type == "CAMERA" and item.data.type not in {"PERSP", "ORTHO"}:
        report.note(item.name, "its panoramic lens")
    if item.type == "CAMERA" and (item.data.shift_x or item.data.shift_y):
        report.note(item.name, "its lens shift")
    if item.instance_collection and any(map(all_curves, item.instance_collection.all_objects)):
        report.note(item.name, "the animation inside the collection that it instances")
    for modifier in item.modifiers:
        if loses_motion(item, modifier):
            report.note(item.name, f'the motion of its modifier "{modifier.name}"')

    paths = {curve.data_path for curve in all_curves(item)}
    if "hide_viewport" in paths and "hide_render" not in paths:
        report.note(item.name, "its keys on Show in Viewports; key Show in Renders")
    for path in paths:
        if path == "color" or path.startswith("modifiers["):
            report.note(item.name, f"the animation of {path}")


def _animation(name: str, owner: bpy.types.ID | None, carried: set[str], report: Report) -> None:
    for curve in all_curves(owner):
        if curve.data_path not in carried:
            report.note(name, f"the animation of {curve.data_path}")
