//! The bodies of track chunks, but for child sequences, which refer to the file's table.

use super::{pack_enum, pack_struct};
use crate::draft::{
    AudioCue, AudioTrack, CameraTrack, Clip, ClipTrack, Direction, EventCue, EventTrack, FadeTrack, LookAt, OnEnd,
    Path, PropertyTrack, Shake, Shot, ShotsTrack, SoundPosition, SubtitleCue, SubtitleTrack, TransformTrack,
    VectorKeys,
};

pack_enum! {
    OnEnd { 0 => Keep, 1 => Restore }
    VectorKeys { 0 => Whole(keys), 1 => Axes(axes) }
    LookAt { 0 => Point(keys), 1 => Role(role) }
    SoundPosition { 0 => Point(point), 1 => Role(role) }
    Direction { 0 => Both, 1 => Forward, 2 => Backward }
}

pack_struct! {
    Path { points, spline, closed, progress, orient }
    Shake { amplitude, frequency, seed }
    CameraTrack { position, path, look_at, quaternion, fov, roll, ortho_height, near, far, attach, shake }
    Shot { time, camera, blend, easing }
    ShotsTrack { shots }
    TransformTrack { target, position, path, rotation, order, quaternion, look_at, scale }
    PropertyTrack { target, property, keys, color_space }
    Clip { start, end, clip, offset, rate, blend_in, blend_out }
    ClipTrack { target, clips }
    AudioCue { time, sound, volume, duration, position, params }
    AudioTrack { cues }
    EventCue { time, name, params, target, cosmetic, direction }
    EventTrack { cues }
    SubtitleCue { start, end, text, speaker, color, id }
    SubtitleTrack { cues }
    FadeTrack { keys }
}
