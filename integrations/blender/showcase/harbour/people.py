"""The keeper and the skipper: a skeleton and a skinned mesh for each. They face -Y, and their left is +X."""

from dataclasses import dataclass

import bpy

from .model import Model, Point
from .objects import place
from .village import lantern

SIDES = {"Left": 1, "Right": -1}


@dataclass(frozen=True)
class Bone:
    parent: str | None
    head: Point
    tail: Point


def _skeleton() -> dict[str, Bone]:
    bones = {
        "Hips": Bone(None, (0, 0, 0.72), (0, 0, 0.9)),
        "Chest": Bone("Hips", (0, 0, 0.9), (0, 0, 1.3)),
        "Head": Bone("Chest", (0, 0, 1.3), (0, 0, 1.7)),
        "Jaw": Bone("Head", (0, -0.02, 1.45), (0, -0.18, 1.4)),
    }
    for side, x in SIDES.items():
        bones[f"{side}Arm"] = Bone("Chest", (0.24 * x, 0, 1.22), (0.32 * x, 0, 0.97))
        bones[f"{side}Forearm"] = Bone(f"{side}Arm", (0.32 * x, 0, 0.97), (0.35 * x, 0, 0.75))
        bones[f"{side}Thigh"] = Bone("Hips", (0.11 * x, 0, 0.72), (0.11 * x, 0, 0.38))
        bones[f"{side}Shin"] = Bone(f"{side}Thigh", (0.11 * x, 0, 0.38), (0.11 * x, 0, 0.06))
    return bones


SKELETON = _skeleton()


def keeper() -> bpy.types.Object:
    model = _body(coat="Navy", trousers="Slate", boots="Iron", scarf="Red", hair="White")
    model.bone = "Head"
    cap = [(0.205, 0), (0.21, 0.05), (0.26, 0.12), (0.17, 0.17)]
    model.lathe((0, 0, 1.65), cap, 8, ["Navy", "White", "White"])
    model.box((0, -0.22, 1.65), (0.25, 0.15, 0.02), "Iron")
    model.box((0, -0.21, 1.69), (0.05, 0.02, 0.05), "Brass")
    for x in SIDES.values():
        model.rod((0, -0.2, 1.465), (0.12 * x, -0.17, 1.43), 0.035, "White", taper=0.4)
    model.bone = "Jaw"
    with model.at((0, -0.09, 1.22), scale=(1, 0.75, 1)):
        model.lathe((0, -0.03, 0), [(0.03, 0), (0.14, 0.09), (0.18, 0.21)], 6, "White")
    model.bone = "LeftForearm"
    model.rod((0.355, 0, 0.68), (0.355, 0, 0.58), 0.012, "Iron", 3)
    lantern(model, (0.355, 0, 0.35), 0.21)
    return _rig("Keeper", model)


def skipper() -> bpy.types.Object:
    model = _body(coat="Yellow", trousers="Navy", boots="Red", scarf="White", hair="Ginger")
    model.bone = "Head"
    with model.at((0, 0.01, 1.65), (-10, 0, 0)):
        hat = [(0.215, 0), (0.215, 0.07), (0.19, 0.07), (0.14, 0.17), (0.03, 0.21), (0.06, 0.26), (0, 0.31)]
        model.lathe((0, 0, 0), hat, 8, ["Teal"] * 4 + ["White"] * 2)
    for x in SIDES.values():
        model.rod((0.17 * x, 0.03, 1.5), (0.2 * x, -0.13, 1.22), 0.06, "Ginger", 5, taper=0.5)
    model.bone = "Jaw"
    model.box((0, -0.16, 1.415), (0.075, 0.03, 0.02), "Tile")
    return _rig("Skipper", model)


def _body(coat: str, trousers: str, boots: str, scarf: str, hair: str) -> Model:
    model = Model()
    with model.at((0, 0, 0), scale=(1, 0.78, 1)):
        model.bone = "Hips"
        model.lathe((0, 0, 0), [(0.3, 0.58), (0.255, 0.92)], 8, coat)
        model.bone = "Chest"
        model.lathe((0, 0, 0), [(0.26, 0.86), (0.265, 1.17), (0.15, 1.3)], 8, coat)
    model.lathe((0, 0, 0), [(0.17, 1.26), (0.17, 1.32), (0.1, 1.36)], 8, scarf)
    for height in (0.93, 1.03, 1.13):
        model.box((0, -0.19, height), (0.04, 0.02, 0.04), "Brass")

    model.bone = "Head"
    model.lathe((0, 0, 0), [(0.11, 1.33), (0.185, 1.42), (0.195, 1.6), (0.16, 1.7)], 8, "Skin")
    model.lathe((0, 0.05, 0), [(0.14, 1.39), (0.2, 1.47), (0.195, 1.66)], 8, hair)
    model.rod((0, -0.16, 1.51), (0, -0.235, 1.49), 0.042, "Skin", taper=0.6)
    for x in SIDES.values():
        model.box((0.068 * x, -0.172, 1.53), (0.03, 0.02, 0.045), "Iron")
        model.box((0.072 * x, -0.175, 1.595), (0.065, 0.025, 0.018), hair)

    for side, x in SIDES.items():
        for part, radius, paint in [("Arm", 0.085, coat), ("Forearm", 0.078, coat), ("Thigh", 0.105, trousers)]:
            model.bone = side + part
            bone = SKELETON[model.bone]
            # Each limb begins above its joint, so that a bend opens no gap.
            start = [head + 0.15 * (head - tail) for head, tail in zip(bone.head, bone.tail, strict=True)]
            model.rod(start, bone.tail, radius, paint, 6, taper=0.88)
        model.bone = f"{side}Forearm"
        model.lathe((0.355 * x, 0, 0.64), [(0.035, 0), (0.065, 0.05), (0.045, 0.12)], 5, "Skin")
        model.bone = f"{side}Shin"
        model.lathe((0.11 * x, 0, 0), [(0.08, 0.05), (0.098, 0.3), (0.088, 0.42)], 6, [boots, trousers])
        model.box((0.11 * x, -0.045, 0), (0.15, 0.27, 0.1), boots)
    return model


def _rig(name: str, model: Model) -> bpy.types.Object:
    rig = place(name, bpy.data.armatures.new(name))
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    for bone_name, bone in SKELETON.items():
        edited = rig.data.edit_bones.new(bone_name)
        edited.head = bone.head
        edited.tail = bone.tail
        if bone.parent:
            edited.parent = rig.data.edit_bones[bone.parent]
    bpy.ops.object.mode_set(mode="OBJECT")

    skin = place(f"{name} body", model.mesh(name), parent=rig)
    groups = {bone_name: skin.vertex_groups.new(name=bone_name) for bone_name in SKELETON}
    for polygon, face in zip(skin.data.polygons, model.faces, strict=True):
        groups[face.bone].add(list(polygon.vertices), 1, "REPLACE")
    skin.modifiers.new("Armature", "ARMATURE").object = rig
    return rig
