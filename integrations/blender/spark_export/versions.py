"""The parts of Blender's API that differ between 3.4 and 5.x."""

from typing import Any

import bpy


def renamed(owner: bpy.types.bpy_struct, new: str, old: str) -> Any:  # noqa: ANN401 (it may be of any type)
    return getattr(owner, new if hasattr(owner, new) else old)


def action_curves(user: bpy.types.AnimData | bpy.types.NlaStrip) -> list[bpy.types.FCurve]:
    """The curves of the action that `user` plays. Since 4.4 an action has a set of them for each slot."""
    action = user.action
    if action is None:
        return []
    if not hasattr(user, "action_slot"):
        return list(action.fcurves)
    if user.action_slot is None:
        return []
    bags = [strip.channelbag(user.action_slot) for layer in action.layers for strip in layer.strips]
    return [curve for bag in bags if bag for curve in bag.fcurves]


def all_curves(owner: bpy.types.ID | None) -> list[bpy.types.FCurve]:
    """Every curve that animates `owner`: its action's, its NLA strips' and its drivers."""
    animation = getattr(owner, "animation_data", None)
    if animation is None:
        return []
    curves = action_curves(animation) + list(animation.drivers)
    for track in animation.nla_tracks:
        for strip in track.strips:
            curves += action_curves(strip)
    return curves


def play_action(animation: bpy.types.AnimData, action: bpy.types.Action, slot: bpy.types.bpy_struct | None) -> None:
    animation.action = action
    if slot is not None:
        animation.action_slot = slot


def slot_of(user: bpy.types.AnimData | bpy.types.NlaStrip) -> bpy.types.bpy_struct | None:
    return getattr(user, "action_slot", None)


def node_inputs(modifier: bpy.types.Modifier) -> list[object]:
    """What is given to a Geometry Nodes modifier. Older versions keep that in its custom properties."""
    if modifier.type != "NODES":
        return []
    if not hasattr(modifier, "properties"):
        return list(modifier.values())
    inputs = getattr(modifier.properties, "inputs", None)
    fields = inputs.bl_rna.properties if inputs else []
    return [getattr(getattr(inputs, field.identifier), "value", None) for field in fields]


def strips_of(owner: bpy.types.bpy_struct) -> bpy.types.bpy_prop_collection:
    """The strips directly in a sequence editor or a meta strip."""
    return renamed(owner, "strips", "sequences")


def strip_range(strip: bpy.types.bpy_struct) -> tuple[int, int]:
    """A strip's first frame, and the frame after its last."""
    return renamed(strip, "left_handle", "frame_final_start"), renamed(strip, "right_handle", "frame_final_end")


def sound_origin(strip: bpy.types.bpy_struct, rate: float) -> float:
    """The frame at which a strip's sound would begin if it were not trimmed."""
    start = renamed(strip, "content_start", "frame_start")
    hard_trim = renamed(strip, "content_trim_start", "animation_offset_start")
    return float(start - hard_trim + getattr(strip, "sound_offset", 0.0) * rate)


def is_retimed(strip: bpy.types.bpy_struct) -> bool:
    keys = getattr(strip, "retiming_keys", ())
    return len(keys) > 0 or getattr(strip, "speed_factor", 1.0) != 1.0
