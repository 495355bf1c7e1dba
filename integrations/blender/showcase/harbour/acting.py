"""The people's actions, and the NLA strips that play them."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

import bpy
from mathutils import Vector

from . import people
from .boats import DECK
from .land import QUAY_LEVEL
from .model import Point, degrees
from .objects import key
from .timing import ANSWER, END, HAIL, LAMP_LIT, PERIOD, TALK_SHOT, WALK_END, WALK_START

# The frames of two steps, and the metres that they cover.
STRIDE_FRAMES = 24
STRIDE_LENGTH = 1.25
KEEPER_MARK = Vector((1.7, 0.1, QUAY_LEVEL))
BLEND = 8


@dataclass
class Pose:
    """Each bone's turn, in degrees about the body's axes. A turn about X swings a limb back, and nods the head."""

    turns: dict[str, Point] = field(default_factory=dict)
    lift: float = 0


def build(boat: bpy.types.Object) -> None:
    keeper = people.keeper()
    idle = _action(keeper, "idle", _idle, PERIOD)
    walk = _action(keeper, "walk", _walk, STRIDE_FRAMES)
    talk = _action(keeper, "talk", _talk, PERIOD)
    _track(keeper, idle, [(0, END)], blend=0)
    _track(keeper, walk, [(WALK_START, WALK_END)])
    _track(keeper, talk, [(WALK_END + 2, TALK_SHOT + 4), (LAMP_LIT + 20, END - 12)])
    # He moves at the pace of his feet, which the strip's blends slow at each end.
    start = WALK_START + BLEND // 2
    stop = WALK_END - BLEND // 2
    distance = (stop - start) / STRIDE_FRAMES * STRIDE_LENGTH
    key(keeper, "location", {start: KEEPER_MARK - Vector((distance, 0, 0)), stop: KEEPER_MARK}, "LINEAR")
    key(keeper, "rotation_euler", {stop - 8: degrees((0, 0, 90)), stop + 10: degrees((0, 0, 122))})

    skipper = people.skipper()
    skipper.parent = boat
    skipper.location = (1.5, 0.25, DECK)
    _track(skipper, _action(skipper, "stand", _idle, PERIOD), [(0, END)], blend=0)
    _track(skipper, _action(skipper, "wave", _wave, 24), [(HAIL, 140)])
    _track(skipper, _action(skipper, "call", _talk, PERIOD), [(TALK_SHOT + 10, 330), (ANSWER + 6, ANSWER + 78)])
    key(skipper, "rotation_euler", {170: degrees((0, 0, 130)), 220: degrees((0, 0, 164))})


def _idle(phase: float) -> Pose:
    breath = math.sin(phase)
    turns: dict[str, Point] = {"Chest": (1.5 * breath, 0, 0), "Head": (-2 * breath, 0, 3 * math.cos(phase))}
    for side, x in people.SIDES.items():
        turns[f"{side}Arm"] = (2 * breath, -2 * x, 0)
        turns[f"{side}Forearm"] = (-10, 0, 0)
    return Pose(turns)


def _walk(phase: float) -> Pose:
    swing = math.cos(phase)
    turns: dict[str, Point] = {"Hips": (0, 0, -5 * swing), "Chest": (4, 0, 10 * swing), "Head": (-3, 0, -5 * swing)}
    for side, x in people.SIDES.items():
        # A knee bends while its leg swings forwards. The arm with the lantern swings less.
        bend = max(0, -x * math.sin(phase + 0.4))
        turns[f"{side}Thigh"] = (-26 * x * swing - 14 * bend, 0, 0)
        turns[f"{side}Shin"] = (4 + 52 * bend, 0, 0)
        turns[f"{side}Arm"] = ((12 if side == "Left" else 26) * x * swing, -4 * x, 0)
        turns[f"{side}Forearm"] = (-16, 0, 0)
    return Pose(turns, lift=-0.045 * swing**2)


def _talk(phase: float) -> Pose:
    pose = _idle(phase)
    beat = math.sin(2 * phase)
    pose.turns["Chest"] = (2 + 2 * beat, 0, 6 * math.sin(phase))
    pose.turns["Head"] = (-2 + 5 * math.sin(2 * phase + 1), 4 * math.sin(phase), 0)
    pose.turns["Jaw"] = (6 - 6 * math.cos(6 * phase), 0, 0)
    pose.turns["RightArm"] = (-24 - 9 * beat, 16, 0)
    pose.turns["RightForearm"] = (-72 + 16 * beat, 0, -24 - 18 * math.sin(phase))
    return pose


def _wave(phase: float) -> Pose:
    pose = _idle(0)
    pose.turns["Chest"] = (0, -5, 0)
    pose.turns["LeftArm"] = (0, -112 - 6 * math.sin(phase), 0)
    pose.turns["LeftForearm"] = (0, -34 - 26 * math.sin(phase - 0.6), 0)
    return pose


def _action(rig: bpy.types.Object, name: str, pose_at: Callable[[float], Pose], length: int) -> bpy.types.Action:
    """One cycle of a pose that depends on a phase from 0 to 2π."""
    poses = {frame: pose_at(math.tau * frame / length) for frame in range(0, length + 1, 2)}
    for bone in rig.pose.bones:
        rest = bone.bone.matrix_local.to_quaternion()
        turns = {frame: degrees(pose.turns.get(bone.name, (0, 0, 0))).to_quaternion() for frame, pose in poses.items()}
        key(bone, "rotation_quaternion", {frame: rest.inverted() @ turn @ rest for frame, turn in turns.items()})
    # A bone's own Y runs along it, which for the hips is up.
    key(rig.pose.bones["Hips"], "location", {frame: (0, pose.lift, 0) for frame, pose in poses.items()})
    action = rig.animation_data.action
    action.name = name
    action.use_fake_user = True
    rig.animation_data.action = None
    return action


def _track(rig: bpy.types.Object, action: bpy.types.Action, spans: list[tuple[int, int]], blend: int = BLEND) -> None:
    """A new top track, which repeats the action over each span."""
    track = rig.animation_data.nla_tracks.new()
    track.name = action.name
    for start, end in spans:
        strip = track.strips.new(action.name, start, action)
        strip.repeat = (end - start) / action.frame_range[1]
        strip.extrapolation = "NOTHING"
        strip.blend_in = blend
        strip.blend_out = blend
