//! From version 1's types to drafts. What version 1 lacks has its default, until an extension says otherwise.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::v1;
use crate::draft::{
    AudioCue, CameraTrack, Clip, ClipTrack, Direction, Draft, EventCue, FadeTrack, Goto, Length, LookAt, Marker, OnEnd,
    Path, PropertyTrack, Role, SequenceClip, Shake, Shot, SoundPosition, SubtitleCue, Track, TrackKind, TrackLayer,
    TransformTrack, VectorKeys,
};

/// With no tracks yet.
pub(super) fn sequence(stored: v1::Sequence) -> Draft {
    Draft {
        name: stored.name,
        fps: stored.fps,
        duration: match stored.duration {
            v1::Length::Auto => Length::Auto,
            v1::Length::Fixed { time } => Length::Fixed(time),
            v1::Length::Endless => Length::Endless,
        },
        loop_mode: stored.loop_mode,
        loop_count: stored.loop_count,
        blend_in: stored.blend_in,
        blend_out: stored.blend_out,
        cutscene: stored.cutscene,
        aspect: None,
        variables: BTreeMap::new(),
        roles: stored
            .roles
            .into_iter()
            .map(|v1::Role { name, parent, rest }| Role { name, parent, rest, spawn: None, is_virtual: false })
            .collect(),
        markers: stored.markers.into_iter().map(marker).collect(),
        tracks: Vec::new(),
    }
}

fn marker(v1::Marker { time, name, hold, skippable, loop_from, goto }: v1::Marker) -> Marker {
    Marker { hold, skippable, loop_from, goto: goto.map(self::goto), ..Marker::new(time, name) }
}

pub(super) fn goto(stored: v1::Goto) -> Goto {
    match stored {
        v1::Goto::Marker { name } => Goto::Marker(name),
        v1::Goto::End => Goto::End,
    }
}

pub(super) fn track(v1::TrackHead { name, enabled, language, on_end }: v1::TrackHead, kind: TrackKind) -> Track {
    let on_end = match on_end {
        v1::OnEnd::Keep => OnEnd::Keep,
        v1::OnEnd::Restore => OnEnd::Restore,
    };
    Track { name, enabled, language, on_end, when: None, kind }
}

pub(super) fn camera(stored: v1::CameraTrack<'_>) -> CameraTrack {
    CameraTrack {
        position: vector_keys(stored.position),
        path: stored.path.map(path),
        look_at: stored.look_at.map(look_at),
        quaternion: stored.quaternion.into_owned(),
        fov: stored.fov.into_owned(),
        roll: stored.roll.into_owned(),
        ortho_height: stored.ortho_height.into_owned(),
        near: stored.near.into_owned(),
        far: stored.far.into_owned(),
        attach: stored.attach,
        shake: stored.shake.map(shake),
        ..CameraTrack::default()
    }
}

fn shake(v1::Shake { amplitude, frequency, seed }: v1::Shake<'_>) -> Shake {
    Shake { amplitude: amplitude.into_owned(), frequency, seed }
}

pub(super) fn shot(v1::Shot { time, camera, blend, easing }: v1::Shot) -> Shot {
    Shot { blend, easing, ..Shot::new(time, camera) }
}

pub(super) fn transform(stored: v1::TransformTrack<'_>) -> TransformTrack {
    TransformTrack {
        target: stored.target,
        position: vector_keys(stored.position),
        path: stored.path.map(path),
        rotation: vector_keys(stored.rotation),
        order: stored.order,
        quaternion: stored.quaternion.into_owned(),
        look_at: stored.look_at.map(look_at),
        scale: vector_keys(stored.scale),
        layer: TrackLayer::new(),
    }
}

fn vector_keys(stored: v1::VectorKeys<'_>) -> VectorKeys {
    match stored {
        v1::VectorKeys::Whole { keys } => VectorKeys::Whole(keys.into_owned()),
        v1::VectorKeys::Axes { axes } => VectorKeys::Axes(axes.into_owned()),
    }
}

fn path(v1::Path { points, spline, closed, progress, orient }: v1::Path<'_>) -> Path {
    Path { points, spline, closed, progress: progress.into_owned(), orient, upright: true }
}

fn look_at(stored: v1::LookAt<'_>) -> LookAt {
    match stored {
        v1::LookAt::Point { keys } => LookAt::Point(vector_keys(keys)),
        v1::LookAt::Role { role } => LookAt::Role(role),
    }
}

pub(super) fn property(
    v1::PropertyTrack { target, property, keys, color_space }: v1::PropertyTrack<'_>,
) -> PropertyTrack {
    PropertyTrack { target, property, keys: keys.into_owned(), color_space, layer: TrackLayer::new() }
}

pub(super) fn clips(v1::ClipTrack { target, clips }: v1::ClipTrack) -> ClipTrack {
    ClipTrack { target, clips: clips.into_iter().map(clip).collect() }
}

fn clip(v1::Clip { start, end, clip, offset, rate, blend_in, blend_out }: v1::Clip) -> Clip {
    Clip { start, end, clip, offset, rate, blend_in, blend_out }
}

pub(super) fn audio(v1::AudioCue { time, sound, volume, duration, position, params }: v1::AudioCue) -> AudioCue {
    let position = position.map(|position| match position {
        v1::SoundPosition::Point { point } => SoundPosition::Point(point),
        v1::SoundPosition::Role { role } => SoundPosition::Role(role),
    });
    AudioCue { volume, duration, position, params, ..AudioCue::new(time, sound) }
}

pub(crate) fn event(v1::EventCue { time, name, params, target, cosmetic, direction }: v1::EventCue) -> EventCue {
    let direction = match direction {
        v1::Direction::Both => Direction::Both,
        v1::Direction::Forward => Direction::Forward,
        v1::Direction::Backward => Direction::Backward,
    };
    EventCue { time, name, params, target, cosmetic, direction, when: None }
}

pub(super) fn subtitle(v1::SubtitleCue { start, end, text, speaker, color, id }: v1::SubtitleCue) -> SubtitleCue {
    SubtitleCue { start, end, text, speaker, color, id, when: None }
}

pub(super) fn fade(stored: v1::FadeTrack<'_>) -> FadeTrack {
    FadeTrack { keys: stored.keys.into_owned() }
}

pub(super) fn child(stored: v1::SequenceClip, sequence: Arc<Draft>) -> SequenceClip {
    let v1::SequenceClip { start, sequence: _, rate, duration, repeat, roles } = stored;
    SequenceClip { rate, duration, repeat, roles: roles.into_iter().collect(), ..SequenceClip::new(start, sequence) }
}
