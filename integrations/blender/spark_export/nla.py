"""An armature's NLA strips, as the clips of a clip track.

The NLA is a stack, in which a strip covers those beneath it. Spark's clips are side by side, each with a weight. So
each strip's share of the pose is worked out at every frame, and each stretch in which it has one becomes a clip:

    NLA      track 2          /walk----\\           clips    idle----\\        /idle----
             track 1   idle------------------                       /walk----\\
"""

from collections import defaultdict
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby

import bpy

from .document import Json, frames, number
from .timeline import Timeline
from .versions import action_curves

WEIGHT_TOLERANCE = 0.02
# In frames. A game that wraps a clip's time would show its first pose at its very end.
SHORT_OF_END = 0.001


class NeedsBakingError(Exception):
    """Clips would not look as the NLA does. The message says why."""


class Phase(Enum):
    HOLDING_FIRST = auto()
    PLAYING = auto()
    HOLDING_LAST = auto()


@dataclass(frozen=True)
class Play:
    """A stretch of a strip over which its action's time runs evenly."""

    strip: bpy.types.NlaStrip
    phase: Phase
    lap: int = 0


@dataclass(frozen=True)
class Clip:
    strip: bpy.types.NlaStrip
    start: int
    fields: Json


def playing_tracks(armature: bpy.types.Object) -> list[bpy.types.NlaTrack]:
    """From the bottom up, without those that move no bone."""
    animation = armature.animation_data
    if animation is None or not animation.use_nla:
        return []
    solo = [track for track in animation.nla_tracks if track.is_solo]
    tracks = solo or [track for track in animation.nla_tracks if not track.mute]
    return [track for track in tracks if any(strip.type != "CLIP" or _moves_bones(strip) for strip in track.strips)]


def clips(armature: bpy.types.Object, timeline: Timeline) -> list[Clip]:
    tracks = playing_tracks(armature)
    _check(armature, tracks)
    weights: dict[Play, dict[int, float]] = defaultdict(dict)
    for frame in timeline.whole_frames():
        uncovered = 1.0
        for track in reversed(tracks):
            play = _play_at(track, frame)
            weight = uncovered * _influence(play.strip, frame) if play else 0.0
            if play and weight > 0:
                weights[play][frame] = weight
                uncovered -= weight
    found = []
    for play, by_frame in weights.items():
        # Frames that follow each other are all equally far from their places in the list.
        for _, stretch in groupby(enumerate(by_frame), key=lambda pair: pair[1] - pair[0]):
            found.append(_clip(play, {frame: by_frame[frame] for _, frame in stretch}, timeline))
    return sorted(found, key=lambda clip: (clip.start, clip.strip.name))


def _moves_bones(user: bpy.types.AnimData | bpy.types.NlaStrip) -> bool:
    return any(curve.data_path.startswith("pose.bones") for curve in action_curves(user))


def _check(armature: bpy.types.Object, tracks: list[bpy.types.NlaTrack]) -> None:
    if armature.animation_data.use_tweak_mode:
        raise NeedsBakingError("a strip is being tweaked")
    if _moves_bones(armature.animation_data):
        raise NeedsBakingError("its active action moves bones; push it down")
    for bone in armature.pose.bones:
        if any(getattr(constraint, "target", None) not in {None, armature} for constraint in bone.constraints):
            raise NeedsBakingError(f'the bone "{bone.name}" is constrained to another object')
    for track in tracks:
        for strip in track.strips:
            if strip.type != "CLIP" or strip.action is None:
                raise NeedsBakingError(f'the strip "{strip.name}" is not an action')
            if strip.blend_type != "REPLACE":
                raise NeedsBakingError(f'the strip "{strip.name}" does not blend by Replace')
            if strip.use_reverse or strip.use_animated_time or strip.use_animated_influence or strip.modifiers:
                raise NeedsBakingError(f'the strip "{strip.name}" is reversed, modified or animated')


def _play_at(track: bpy.types.NlaTrack, frame: int) -> Play | None:
    begun = [strip for strip in track.strips if strip.frame_start <= frame]
    if not begun:
        first = track.strips[0]
        return Play(first, Phase.HOLDING_FIRST) if first.extrapolation == "HOLD" and not first.mute else None
    # Where two strips touch, Blender shows the earlier.
    strip = next((strip for strip in begun if frame <= strip.frame_end), begun[-1])
    if strip.mute or (frame > strip.frame_end and strip.extrapolation == "NOTHING"):
        return None
    if frame >= strip.frame_end:
        return Play(strip, Phase.HOLDING_LAST)
    # The game wraps a clip's time at the action's end, so only the repeats of a part need a clip each.
    is_whole = (strip.action_frame_start, strip.action_frame_end) == tuple(strip.action.frame_range)
    lap = 0 if is_whole else int((frame - strip.frame_start) / strip.scale // _length(strip))
    return Play(strip, Phase.PLAYING, lap)


def _length(strip: bpy.types.NlaStrip) -> float:
    return float(strip.action_frame_end - strip.action_frame_start) or 1.0


def _influence(strip: bpy.types.NlaStrip, frame: float) -> float:
    frame = min(max(frame, strip.frame_start), strip.frame_end)
    return _ramps(frame - strip.frame_start, strip.blend_in, strip.frame_end - frame, strip.blend_out)


def _ramps(since_start: float, blend_in: float, until_end: float, blend_out: float) -> float:
    return min(1.0, since_start / blend_in if blend_in else 1.0, until_end / blend_out if blend_out else 1.0)


def _action_time(play: Play, frame: int) -> float:
    """In frames from the action's first."""
    strip = play.strip
    into = 0.0
    if play.phase is Phase.PLAYING:
        into = (frame - strip.frame_start) / strip.scale - play.lap * _length(strip)
    elif play.phase is Phase.HOLDING_LAST:
        into = (strip.repeat % 1 or 1) * _length(strip) - SHORT_OF_END
    return max(0.0, float(strip.action_frame_start - strip.action.frame_range[0] + into))


def _clip(play: Play, weights: dict[int, float], timeline: Timeline) -> Clip:
    first, last = min(weights), max(weights)
    peak = max(weights.values())
    at_peak = [frame for frame, weight in weights.items() if weight > peak - 1e-6]
    # A blend starts from the frame before, where the weight was still 0.
    start = first - 1 if weights[first] < 1 - 1e-6 and first > timeline.first else first
    end = last + 1
    blend_in = (at_peak[0] - start) / peak
    blend_out = (end - at_peak[-1]) / peak if weights[last] < 1 - 1e-6 else 0.0
    for frame, weight in weights.items():
        if abs(_ramps(frame - start, blend_in, end - frame, blend_out) - weight) > WEIGHT_TOLERANCE:
            raise NeedsBakingError(f'the strip "{play.strip.name}" does not blend evenly at frame {frame}')

    fields: Json = {"start": timeline.time(start), "end": timeline.time(end)}
    rate = number(1 / play.strip.scale) if play.phase is Phase.PLAYING else 0
    if rate != 1:
        fields["rate"] = rate
    times = {"offset": _action_time(play, start), "blendIn": blend_in, "blendOut": blend_out}
    fields.update({name: frames(time) for name, time in times.items() if time > 0})
    return Clip(play.strip, start, fields)
