//! From drafts to version 1's types.
//!
//! Every struct is taken apart without `..` and every enum matched without `_`. So a new field or variant fails to
//! compile here, and the way out is an [extension](super::extensions), never a change to version 1. A new row of the
//! camera's scalars has its extension already, and only needs to be passed over here.

use alloc::borrow::Cow::Borrowed;

use super::v1;
use crate::draft::{
    Aim, AudioCue, CameraTrack, Clip, ClipTrack, Direction, Draft, EventCue, FadeTrack, Goto, Length, LookAt, Marker,
    OnEnd, Path, PropertyTrack, Role, SequenceClip, Shake, Shot, SoundPosition, SubtitleCue, Track, TransformTrack,
    VectorKeys,
};

pub(super) fn sequence(draft: &Draft) -> v1::Sequence {
    let Draft {
        name,
        fps,
        duration,
        loop_mode,
        loop_count,
        blend_in,
        blend_out,
        cutscene,
        roles,
        markers,
        tracks: _,
        aspect: _,
        variables: _,
    } = draft;
    v1::Sequence {
        name: name.clone(),
        fps: *fps,
        duration: match *duration {
            Length::Auto => v1::Length::Auto,
            Length::Fixed(time) => v1::Length::Fixed { time },
            Length::Endless => v1::Length::Endless,
        },
        loop_mode: *loop_mode,
        loop_count: *loop_count,
        blend_in: *blend_in,
        blend_out: *blend_out,
        cutscene: *cutscene,
        roles: roles.iter().map(role).collect(),
        markers: markers.iter().map(marker).collect(),
    }
}

fn role(role: &Role) -> v1::Role {
    let Role { name, parent, rest, spawn: _, is_virtual: _ } = role.clone();
    v1::Role { name, parent, rest }
}

fn marker(marker: &Marker) -> v1::Marker {
    let Marker { time, name, hold, skippable, loop_from, goto, when: _, choices: _, default: _, timeout: _, until: _ } =
        marker.clone();
    v1::Marker { time, name, hold, skippable, loop_from, goto: goto.map(self::goto) }
}

pub(super) fn goto(goto: Goto) -> v1::Goto {
    match goto {
        Goto::Marker(name) => v1::Goto::Marker { name },
        Goto::End => v1::Goto::End,
    }
}

pub(super) fn track_head(track: &Track) -> v1::TrackHead {
    let Track { name, enabled, language, on_end, when: _, kind: _ } = track;
    let on_end = match on_end {
        OnEnd::Keep => v1::OnEnd::Keep,
        OnEnd::Restore => v1::OnEnd::Restore,
    };
    v1::TrackHead { name: name.clone(), enabled: *enabled, language: language.clone(), on_end }
}

pub(super) fn camera(track: &CameraTrack) -> v1::CameraTrack<'_> {
    let CameraTrack {
        position,
        path,
        look_at,
        quaternion,
        fov,
        roll,
        ortho_height,
        near,
        far,
        attach,
        shake,
        screen: _,
        frame: _,
        focal_length: _,
        sensor_width: _,
        focus: _,
        focus_role: _,
        f_stop: _,
        aspect: _,
        avoid: _,
    } = track;
    v1::CameraTrack {
        position: vector_keys(position),
        path: path.as_ref().map(self::path),
        look_at: look_at.as_ref().map(self::look_at),
        quaternion: Borrowed(quaternion),
        fov: Borrowed(fov),
        roll: Borrowed(roll),
        ortho_height: Borrowed(ortho_height),
        near: Borrowed(near),
        far: Borrowed(far),
        attach: attach.clone(),
        shake: shake.as_ref().map(self::shake),
    }
}

fn shake(Shake { amplitude, frequency, seed }: &Shake) -> v1::Shake<'_> {
    v1::Shake { amplitude: Borrowed(amplitude), frequency: *frequency, seed: *seed }
}

pub(super) fn shot(shot: &Shot) -> v1::Shot {
    let Shot { time, camera, blend, easing, path: _, gameplay: _ } = shot.clone();
    v1::Shot { time, camera, blend, easing }
}

pub(super) fn transform(track: &TransformTrack) -> v1::TransformTrack<'_> {
    let TransformTrack { target, position, path, rotation, order, quaternion, look_at, scale, layer: _ } = track;
    v1::TransformTrack {
        target: target.clone(),
        position: vector_keys(position),
        path: path.as_ref().map(self::path),
        rotation: vector_keys(rotation),
        order: *order,
        quaternion: Borrowed(quaternion),
        look_at: look_at.as_ref().map(self::look_at),
        scale: vector_keys(scale),
    }
}

fn vector_keys(keys: &VectorKeys) -> v1::VectorKeys<'_> {
    match keys {
        VectorKeys::Whole(keys) => v1::VectorKeys::Whole { keys: Borrowed(keys) },
        VectorKeys::Axes(axes) => v1::VectorKeys::Axes { axes: Borrowed(axes) },
    }
}

fn path(Path { points, spline, closed, progress, orient, upright: _ }: &Path) -> v1::Path<'_> {
    v1::Path { points: points.clone(), spline: *spline, closed: *closed, progress: Borrowed(progress), orient: *orient }
}

fn look_at(look_at: &LookAt) -> v1::LookAt<'_> {
    match look_at {
        LookAt::Point(keys) => v1::LookAt::Point { keys: vector_keys(keys) },
        LookAt::Role(role) | LookAt::Aim(Aim { role, .. }) => v1::LookAt::Role { role: role.clone() },
    }
}

pub(super) fn property(
    PropertyTrack { target, property, keys, color_space, layer: _ }: &PropertyTrack,
) -> v1::PropertyTrack<'_> {
    v1::PropertyTrack {
        target: target.clone(),
        property: property.clone(),
        keys: Borrowed(keys),
        color_space: *color_space,
    }
}

pub(super) fn clips(ClipTrack { target, clips }: &ClipTrack) -> v1::ClipTrack {
    v1::ClipTrack { target: target.clone(), clips: clips.iter().map(clip).collect() }
}

fn clip(clip: &Clip) -> v1::Clip {
    let Clip { start, end, clip, offset, rate, blend_in, blend_out } = clip.clone();
    v1::Clip { start, end, clip, offset, rate, blend_in, blend_out }
}

pub(super) fn audio(cue: &AudioCue) -> v1::AudioCue {
    let AudioCue {
        time,
        sound,
        volume,
        duration,
        position,
        params,
        offset: _,
        looping: _,
        pitch: _,
        fade_in: _,
        fade_out: _,
        volume_curve: _,
        clock: _,
        when: _,
    } = cue.clone();
    let position = position.map(|position| match position {
        SoundPosition::Point(point) => v1::SoundPosition::Point { point },
        SoundPosition::Role(role) => v1::SoundPosition::Role { role },
    });
    v1::AudioCue { time, sound, volume, duration, position, params }
}

pub(crate) fn event(cue: &EventCue) -> v1::EventCue {
    let EventCue { time, name, params, target, cosmetic, direction, when: _ } = cue.clone();
    let direction = match direction {
        Direction::Both => v1::Direction::Both,
        Direction::Forward => v1::Direction::Forward,
        Direction::Backward => v1::Direction::Backward,
    };
    v1::EventCue { time, name, params, target, cosmetic, direction }
}

pub(super) fn subtitle(cue: &SubtitleCue) -> v1::SubtitleCue {
    let SubtitleCue { start, end, text, speaker, color, id, when: _ } = cue.clone();
    v1::SubtitleCue { start, end, text, speaker, color, id }
}

pub(super) fn fade(FadeTrack { keys }: &FadeTrack) -> v1::FadeTrack<'_> {
    v1::FadeTrack { keys: Borrowed(keys) }
}

/// `place` is the child's in the file's table.
pub(super) fn child(clip: &SequenceClip, place: usize) -> v1::SequenceClip {
    let SequenceClip {
        start,
        sequence: _,
        rate,
        duration,
        repeat,
        roles,
        offset: _,
        blend_in: _,
        blend_out: _,
        rate_curve: _,
        when: _,
    } = clip.clone();
    v1::SequenceClip { start, sequence: place, rate, duration, repeat, roles: roles.into_iter().collect() }
}
