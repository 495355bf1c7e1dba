"""One export, from start to finish."""

from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

import bpy
import numpy as np

from . import document
from .actions import find_characters
from .cameras import Cameras, aspect
from .curve import Curve
from .document import Json
from .files import Files
from .fit import Shape
from .glb import Glb, NodeCurve
from .losses import report_losses
from .markers import Markers
from .motion import Motion, may_move, set_rest_pose, split_motion
from .properties import Properties, rendered_objects
from .recorder import INSTANT, Recorder
from .report import Report
from .roles import find_roles, unused_name
from .state import fully_built, fully_evaluated, object_mode
from .strips import Strips
from .timeline import Timeline
from .versions import all_curves

# The GLB's animation of the whole scene. Any others are clips for the game to play.
TIMELINE_ANIMATION = "Timeline"


class Bones(Enum):
    BAKE = auto()
    CLIPS = auto()


@dataclass(frozen=True)
class Result:
    sequence: Path
    notes: list[str]


def export(context: bpy.types.Context, path: Path, bones: Bones) -> Result:
    """Writes the current scene, and leaves it as it was."""
    files = Files.at(path)
    files.check()
    scene = context.scene
    timeline = Timeline.of(scene)
    report = Report()
    report_losses(scene, report)
    with object_mode(context), fully_evaluated(scene), fully_built(scene):
        scene.frame_set(timeline.first)
        glb = Glb.of_current_frame()
        glb.remove_cameras()
        contents = _record(context, files.name, timeline, glb, bones, report)
    sequence = {
        "name": files.name,
        "fps": _ratio(timeline.rate),
        "duration": timeline.time(timeline.end),
        "aspect": _ratio(Fraction(aspect(scene)).limit_denominator(10_000)),
        "include": [{"file": files.glb.name, "animation": TIMELINE_ANIMATION}],
        **contents,
    }
    files.write(glb.to_bytes(), document.text(sequence, report.notes()))
    return Result(files.sequence, report.notes())


def _record(context: bpy.types.Context, name: str, timeline: Timeline, glb: Glb, bones: Bones, report: Report) -> Json:
    """Adds the animations to `glb`, and gives the sequence's markers and tracks."""
    scene = context.scene
    rate = float(timeline.rate)
    scene.frame_set(timeline.first)
    roles = find_roles(glb, scene)
    for role in roles:
        set_rest_pose(role, report)
    characters = find_characters(roles, timeline, report) if bones is Bones.CLIPS else []
    clip_bones = {bone for character in characters for bone in character.bones}

    recorder = Recorder(_sample_times(scene, timeline))
    motions = [Motion.record(role, recorder, report) for role in roles if may_move(role) and role not in clip_bones]
    cameras = Cameras(scene, roles, clip_bones, recorder, report)
    strips = Strips(scene, name, timeline, recorder, report)
    properties = Properties(glb, recorder, report)
    rendered = rendered_objects(context.view_layer.layer_collection)
    for role in roles:
        properties.add_role(role, rendered)
    properties.add_materials()
    recorder.run(scene)

    smooth, cut_tracks = split_motion(motions, rate)
    glb.add_animation(TIMELINE_ANIMATION, smooth or [_placeholder(glb)], rate)
    clip_tracks = [character.export(scene, glb, rate, report) for character in characters]
    markers = Markers(scene, name, timeline, {role.name for role in roles}, report)
    tracks = cameras.tracks(timeline) + cut_tracks + clip_tracks + properties.tracks(rate)
    return {"markers": markers.markers(), "tracks": tracks + strips.tracks() + markers.tracks()}


def _sample_times(scene: bpy.types.Scene, timeline: Timeline) -> list[float]:
    """Every frame, and each cut that lies between two, as they do once keys have been scaled."""
    times: set[float] = set(timeline.whole_frames())
    for owner in [scene, *scene.objects, *(item.data for item in scene.objects)]:
        for curve in all_curves(owner):
            for earlier, key in pairwise(curve.keyframe_points):
                time = key.co.x
                is_between = abs(time - round(time)) > INSTANT / 2
                if earlier.interpolation == "CONSTANT" and is_between and timeline.first < time < timeline.last:
                    times.add(time)
    return sorted(times)


def _placeholder(glb: Glb) -> NodeCurve:
    """A glTF animation must have a channel. Where nothing moves, an empty node of its own gets one."""
    node = glb.add_root_node(unused_name(TIMELINE_ANIMATION, {node.get("name", "") for node in glb.nodes}))
    return NodeCurve(node, "translation", Curve(0.0, np.zeros(3), [], Shape.LINES))


def _ratio(value: Fraction) -> int | str:
    return value.numerator if value.denominator == 1 else f"{value.numerator}/{value.denominator}"
