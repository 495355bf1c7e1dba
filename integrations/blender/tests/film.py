"""A scene that uses everything that the add-on carries."""

import math
from pathlib import Path

import bpy
from support import SAMPLE_RATE, add, add_camera, add_mesh, add_rig, add_text, key, mark, push_down, strips, write_wave

FIRST = 101
LAST = 196


def build(folder: Path) -> None:
    scene = bpy.context.scene
    scene.frame_start = FIRST
    scene.frame_end = LAST
    scene.render.resolution_x = 2048
    scene.render.resolution_y = 858
    _props()
    _actor()
    _lights()
    _cameras()
    mark("arrival", 110)
    mark("hold:choice", 150)
    mark("event:open_gate", 120)
    mark('event:splash@Båt({"size": 2})', 130)
    mark("F_140", 140)
    _sequencer(folder)


def _props() -> None:
    boat = add_mesh("Båt")
    key(boat, "location", {90: (-6, 2, 0), 150: (0, 3, 0.4), 210: (4, 0, 0)})
    key(boat, "rotation_euler", {101: (0, 0, 0), 196: (0.3, 0, 9)})
    key(boat, '["wake"]', {101: 0.0, 140: 2.5, 180: 1.0})
    key(boat, '["crew"]', {101: 1, 160: 4})
    key(boat, '["wind"]', {101: [0.0, 1.0, 0.0], 196: [3.0, 0.0, 1.0]})
    boat["tonnage"] = 12.5

    flag = add_mesh("Flag", parent=boat, location=(0, 0, 2))
    flag.driver_add("rotation_euler", 2).driver.expression = "sin(frame / 9)"
    key(flag, "hide_render", {101: False, 125: True, 140: False})
    key(flag, "hide_viewport", {101: False, 125: True, 140: False})
    flag.shape_key_add(name="Basis")
    furled = flag.shape_key_add(name="Furled")
    furled.data[3].co.z = 1
    key(furled, "value", {110: 0, 130: 1})

    # It slides along x all the while, and jumps along y.
    crate = add_mesh("Crate")
    key(crate, "location", {101: (0, 0, 0), 196: (5, 0, 0)}, "LINEAR")
    key(crate, "delta_location", {101: (0, 0, 0), 133: (0, 4, 0)}, "CONSTANT")
    key(crate, "scale", {101: (1, 1, 1), 170: (2, 1, 0.5)})
    material = bpy.data.materials.new("Paint")
    material.use_nodes = True
    crate.data.materials.append(material)
    shader = material.node_tree.nodes["Principled BSDF"]
    key(shader.inputs["Base Color"], "default_value", {101: (1, 0.2, 0, 1), 160: (0, 0.5, 1, 1)})
    add_mesh("Proxy", hide_render=True)


def _actor() -> None:
    rig = add_rig("Captain", location=(1, -1, 0), rotation_euler=(0, 0, 0.7))
    arm, hand = rig.pose.bones
    key(hand, "rotation_quaternion", {0: (1, 0, 0, 0), 10: (0.9, 0.4, 0, 0), 20: (1, 0, 0, 0)})
    key(arm, "location", {0: (0, 0, 0), 10: (0, 0.1, 0), 20: (0, 0, 0)})
    push_down(rig, "idle", 95, repeat=6)
    key(hand, "rotation_quaternion", {1: (1, 0, 0, 0), 13: (0.7, 0, 0.1, 0.7), 31: (0.9, 0, 0.4, 0)})
    key(arm, "location", {1: (0.5, 0, 0), 31: (0, 0, 1)})
    push_down(rig, "wave", 120, scale=1.5, blend_in=6, blend_out=9, extrapolation="NOTHING")
    key(rig, "location", {101: (1, -1, 0), 196: (2, 1, 0)})
    add_mesh("Lantern", parent=rig, parent_type="BONE", parent_bone="Hand", location=(0, 0.1, 0))


def _lights() -> None:
    for kind in ("POINT", "SPOT", "SUN"):
        lamp = add(kind, bpy.data.lights.new(kind, kind), location=(0, 1, 4), rotation_euler=(0.5, 0.2, 0))
        key(lamp.data, "energy", {101: 2, 150: 60})
    key(bpy.data.lights["POINT"], "color", {101: (1, 1, 1), 150: (1, 0.3, 0.1)})


def _cameras() -> None:
    scene = bpy.context.scene
    wide = add_camera("Wide", location=(0, -14, 3), rotation_euler=(1.4, 0, 0))
    key(wide.data, "lens", {101: 24, 119: 50})

    crane = add("Crane", scale=(2, 2, 2))
    key(crane, "rotation_euler", {101: (0, 0, 0), 196: (0, 0, 1)})
    tracking = add_camera("Caméra grue", parent=crane, location=(0, -5, 2))
    tracking.constraints.new("TRACK_TO").target = scene.objects["Båt"]
    tracking.data.sensor_fit = "VERTICAL"
    tracking.data.dof.use_dof = True
    tracking.data.dof.focus_object = scene.objects["Båt"]

    # It cuts within its own shot, and pulls focus.
    close = add_camera("Close")
    key(close, "location", {101: (2, -6, 1), 160: (-3, -5, 2)}, "CONSTANT")
    key(close, "rotation_euler", {101: (1.5, 0, 0.3), 160: (1.3, 0, -0.5)}, "CONSTANT")
    key(close.data, "lens", {101: 85, 160: 35}, "CONSTANT")
    close.data.dof.use_dof = True
    key(close.data.dof, "focus_distance", {145: 2, 158: 9})
    key(close.data.dof, "aperture_fstop", {145: 1.4, 170: 8})

    hand = add_camera("Hand cam", location=(1, -7, 1), rotation_euler=(1.57, 0, 0))
    hand.data.dof.use_dof = True
    hand.data.dof.focus_object = scene.objects["Captain"]
    hand.data.dof.focus_subtarget = "Hand"

    plan = add_camera("Plan", location=(0, 0, 20))
    plan.data.type = "ORTHO"
    key(plan.data, "ortho_scale", {185: 10, 196: 16})

    scene.camera = close
    for frame, camera in {105: wide, 120: tracking, 145: close, 172: hand, 185: plan}.items():
        mark(f"F_{frame}", frame, camera)


def _sequencer(folder: Path) -> None:
    write_wave(folder / "bell.wav", (math.sin(index / 9) / 2 for index in range(2 * SAMPLE_RATE)))
    bell = strips().new_sound("Bell", str(folder / "bell.wav"), 1, 110)
    bell.frame_final_start = 116
    bell.frame_final_end = 152
    key(bell, "volume", {116: 1, 128: 1, 152: 0.25}, "LINEAR")
    add_text("Captain: lantern", "Light the\nlantern!", 2, 107, 149)
    add_text("Capitaine: fanal", "Allumez le fanal !", 3, 107, 149)
    add_text("Draft", "Not this", 2, 160, 180).mute = True
    channels = bpy.context.scene.sequence_editor.channels
    for index, name in {1: "effects", 2: "subtitles:en", 3: "subtitles:fr"}.items():
        channels[index].name = name
