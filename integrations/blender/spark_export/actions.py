"""The actions that a clip track names, as animations in the GLB for the game to play."""

import math
from contextlib import ExitStack
from dataclasses import dataclass, replace

import bpy
import numpy as np

from . import nla
from .document import Json
from .fit import line
from .glb import Glb, NodeCurve
from .motion import Motion
from .recorder import Recorder
from .report import Report
from .roles import Role, unused_name
from .state import override
from .timeline import Timeline
from .versions import action_curves, play_action, slot_of

# A clip may be played slowly, so what lies between its frames counts too.
SAMPLES_PER_FRAME = 5
# What the NLA gives a channel that the playing strip has no curve for.
BONE_DEFAULTS = {
    "location": (0, 0, 0),
    "rotation_quaternion": (1, 0, 0, 0),
    "rotation_euler": (0, 0, 0),
    "rotation_axis_angle": (0, 0, 1, 0),
    "scale": (1, 1, 1),
}


@dataclass(frozen=True)
class Character:
    """An armature whose bones the game moves."""

    role: Role
    bones: list[Role]
    clips: list[nla.Clip]

    def export(self, scene: bpy.types.Scene, glb: Glb, rate: float, report: Report) -> Json:
        """Adds its actions to the GLB, and gives the track that plays them."""
        strips = {clip.strip.action.name: clip.strip for clip in self.clips}
        recorded = {name: self._record(scene, strips[name], report) for name in sorted(strips)}
        # Every action keys the same channels, so that none keeps a value from the one before.
        moving = {(item.node, item.path) for curves in recorded.values() for item in curves if _moves(item, glb)}
        names = {}
        for action, curves in recorded.items():
            taken = {animation["name"] for animation in glb.root["animations"]}
            names[action] = unused_name(f"{self.role.name}/{action}" if action in taken else action, taken)
            kept = [item for item in curves if (item.node, item.path) in moving] or curves[:1]
            glb.add_animation(names[action], _lasting(kept, strips[action].action), rate)
        clips = [{"clip": names[clip.strip.action.name], **clip.fields} for clip in self.clips]
        return {"type": "clip", "target": self.role.name, "clips": clips}

    def _record(self, scene: bpy.types.Scene, strip: bpy.types.NlaStrip, report: Report) -> list[NodeCurve]:
        """Plays a strip's action alone."""
        armature = self.role.owner
        animation = armature.animation_data
        first, last = strip.action.frame_range
        times = np.linspace(first, last, math.ceil(last - first) * SAMPLES_PER_FRAME + 1)
        recorder = Recorder(times.tolist(), SAMPLES_PER_FRAME)
        keyed = {curve.data_path for clip in self.clips for curve in action_curves(clip.strip)}
        with ExitStack() as undo:
            for bone in armature.pose.bones:
                for name, default in BONE_DEFAULTS.items():
                    if bone.path_from_id(name) in keyed:
                        override(undo, bone, name, default)
            override(undo, animation, "use_nla", value=False)
            override(undo, animation, "action_influence", 1.0)
            override(undo, animation, "action_blend_type", "REPLACE")
            undo.callback(play_action, animation, animation.action, slot_of(animation))
            play_action(animation, strip.action, slot_of(strip))
            motions = [Motion.record(bone, recorder, report) for bone in self.bones]
            recorder.run(scene)
        return [item for motion in motions for item in motion.curves()]


def find_characters(roles: list[Role], timeline: Timeline, report: Report) -> list[Character]:
    """The armatures whose NLA strips can be clips. The others are left to be baked."""
    characters = []
    for role in roles:
        if role.owner.type != "ARMATURE" or role.bone is not None or not nla.playing_tracks(role.owner):
            continue
        bones = [other for other in roles if other.owner == role.owner and other.bone is not None]
        try:
            clips = nla.clips(role.owner, timeline)
        except nla.NeedsBakingError as reason:
            report.note(role.name, f"its strips as clips, as {reason}. Its bones are baked instead")
            continue
        if bones and clips:
            characters.append(Character(role, bones, clips))
    return characters


def _moves(item: NodeCurve, glb: Glb) -> bool:
    rest = glb.nodes[item.node][item.path]
    return not item.curve.is_constant or not np.allclose(item.curve.first_value, rest, atol=1e-5)


def _lasting(curves: list[NodeCurve], action: bpy.types.Action) -> list[NodeCurve]:
    """A glTF animation is as long as its keys, so a still pose needs one at its end."""
    first, last = action.frame_range
    if last <= first or not all(item.curve.is_constant for item in curves):
        return curves
    curve = curves[0].curve
    still = line(np.array([first, last]), np.array([curve.first_value, curve.first_value]))
    return [replace(curves[0], curve=replace(curve, runs=[[still]])), *curves[1:]]
