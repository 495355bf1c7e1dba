//! A draft that uses every field and every variant, for the tests of all that must keep up with drafts.
//!
//! Outside this crate a match on a draft's enum needs a `_` arm, and a struct may gain fields unnoticed. So the
//! specimen is made of struct literals without `..`, and of [`one_of_each!`]: it stops compiling when a draft grows.
//! Give the new field a value other than its default, and the tests of the JSON, the plot, `info` and the editor then
//! fail until they handle it.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use spark_curves::{
    Color, ColorSpace, Easing, EulerOrder, Extend, FrameRate, Handle, Interp, Key, Keys, Ratio, SplineKind, Time,
};
use spark_timeline::{LoopMode, Repeat};

use super::{
    AudioCue, AudioTrack, CameraTrack, Clip, ClipTrack, Direction, Draft, EventCue, EventTrack, FadeTrack, Goto,
    Length, LookAt, Marker, OnEnd, Path, PropertyTrack, Role, SequenceClip, SequenceTrack, Shake, Shot, ShotsTrack,
    SoundPosition, SubtitleCue, SubtitleTrack, Track, TrackKind, TransformTrack, VectorKeys,
};
use crate::value::{Fade, Transform, Value};

/// Every place on the timeline.
pub(super) const INSTANT: Time = Time::from_secs(7);
/// Every length of time.
const LENGTH: Time = Time::from_secs(3);
/// Every mention of a role.
pub(super) const ROLE: &str = "understudy";

const POINT: [f32; 3] = [1.0, 2.0, 3.0];
const TURN: [f32; 4] = [0.0, 1.0, 0.0, 0.0];
const RED: Color = Color::srgb(1.0, 0.0, 0.0);

/// A list with a value of each variant of an enum. It does not compile if one is left out.
macro_rules! one_of_each {
    ($type:ident: $($variant:ident $(($held:expr))?),* $(,)?) => {{
        let _is_exhaustive = |value: $type| match value {
            $($type::$variant { .. } => {})*
        };
        [$($type::$variant $(($held))?),*]
    }};
}

/// The specimen. It does not build, since it has fields together that exclude each other.
pub fn specimen() -> Draft {
    let endings = one_of_each!(OnEnd: Keep, Restore);
    let tracks = track_kinds().into_iter().zip(endings.into_iter().cycle());
    let gotos = one_of_each!(Goto: Marker(text()), End);
    Draft {
        name: text(),
        fps: FrameRate::FPS_24,
        duration: Length::Fixed(LENGTH),
        loop_mode: LoopMode::PingPong,
        loop_count: 2,
        blend_in: LENGTH,
        blend_out: LENGTH,
        cutscene: false,
        roles: vec![Role {
            name: role(),
            parent: Some(role()),
            rest: Transform { position: POINT, rotation: TURN, scale: POINT },
        }],
        markers: gotos.map(marker).into(),
        tracks: tracks
            .map(|(kind, on_end)| Track { name: text(), enabled: false, language: Some(text()), on_end, kind })
            .collect(),
    }
}

fn track_kinds() -> Vec<TrackKind> {
    let positions = one_of_each!(SoundPosition: Point(POINT), Role(role()));
    let directions = one_of_each!(Direction: Both, Forward, Backward);
    let lengths = one_of_each!(Length: Auto, Fixed(LENGTH), Endless);
    let kinds = one_of_each!(TrackKind:
        Camera(camera().into()),
        Shots(ShotsTrack { shots: vec![shot()] }),
        Transform(transform(LookAt::Role(role())).into()),
        Property(property(Value::Number(1.0))),
        Clip(ClipTrack { target: role(), clips: vec![clip()] }),
        Audio(AudioTrack { cues: positions.map(audio_cue).into() }),
        Event(EventTrack { cues: directions.map(event_cue).into() }),
        Subtitle(SubtitleTrack { cues: vec![subtitle_cue()] }),
        Fade(FadeTrack { keys: curve(Fade { opacity: 0.5, color: RED }).keys }),
        Sequence(SequenceTrack { clips: lengths.map(sequence_clip).into() }),
    );
    let targets = one_of_each!(LookAt: Point(curve(POINT).into()), Role(role()));
    let values = one_of_each!(Value:
        Number(1.0),
        Vec2([1.0, 2.0]),
        Vec3(POINT),
        Vec4(TURN),
        Quaternion(TURN),
        Color(RED),
        Bool(true),
        Text(text().into()),
        Weights(POINT.into()),
    );
    let transforms = targets.map(|target| TrackKind::Transform(transform(target).into()));
    let properties = values.map(|value| TrackKind::Property(property(value)));
    kinds.into_iter().chain(transforms).chain(properties).collect()
}

fn text() -> String {
    "text".into()
}

fn role() -> String {
    ROLE.into()
}

fn easing() -> Easing {
    Easing::cubic_bezier(0.25, 0.0, 0.5, 1.0).unwrap_or_default()
}

fn curve<T: Clone>(value: T) -> Keys<T> {
    let handle = Handle::new(INSTANT, 1.0);
    let plain = Key::new(INSTANT, value.clone()).interp(Interp::Step).easing(easing());
    let sloped = Key::new(INSTANT, value.clone()).tangents(value.clone(), value).handles(handle, handle);
    Keys::from([plain, sloped]).before(Extend::Repeat).after(Extend::Repeat).count(2)
}

fn marker(goto: Goto) -> Marker {
    Marker { time: INSTANT, name: text(), hold: true, skippable: false, loop_from: Some(INSTANT), goto: Some(goto) }
}

fn path() -> Path {
    Path { points: vec![POINT, POINT], spline: SplineKind::Chordal, closed: true, progress: curve(0.5), orient: true }
}

fn camera() -> CameraTrack {
    CameraTrack {
        position: curve(POINT).into(),
        path: Some(path()),
        look_at: Some(LookAt::Role(role())),
        quaternion: curve(TURN),
        fov: curve(1.0),
        roll: curve(2.0),
        ortho_height: curve(3.0),
        near: curve(4.0),
        far: curve(5.0),
        attach: Some(role()),
        shake: Some(Shake { amplitude: curve(1.0), frequency: 2.0, seed: 3 }),
    }
}

fn shot() -> Shot {
    Shot { time: INSTANT, camera: text(), blend: LENGTH, easing: easing() }
}

fn transform(look_at: LookAt) -> TransformTrack {
    let [whole, by_axis] = one_of_each!(VectorKeys: Whole(curve(POINT)), Axes(Box::new(POINT.map(curve))));
    TransformTrack {
        target: role(),
        position: whole.clone(),
        path: Some(path()),
        rotation: by_axis,
        order: EulerOrder::Zyx,
        quaternion: curve(TURN),
        look_at: Some(look_at),
        scale: whole,
    }
}

fn property(value: Value) -> PropertyTrack {
    PropertyTrack { target: role(), property: text(), keys: curve(value), color_space: ColorSpace::Oklab }
}

fn clip() -> Clip {
    Clip {
        start: INSTANT,
        end: INSTANT,
        clip: text(),
        offset: LENGTH,
        rate: Ratio::ZERO,
        blend_in: LENGTH,
        blend_out: LENGTH,
    }
}

fn audio_cue(position: SoundPosition) -> AudioCue {
    AudioCue {
        time: INSTANT,
        sound: text(),
        volume: 0.5,
        duration: Some(LENGTH),
        position: Some(position),
        params: text(),
    }
}

fn event_cue(direction: Direction) -> EventCue {
    EventCue { time: INSTANT, name: text(), params: text(), target: Some(role()), cosmetic: true, direction }
}

fn subtitle_cue() -> SubtitleCue {
    SubtitleCue {
        start: INSTANT,
        end: INSTANT,
        text: text(),
        speaker: Some(text()),
        color: Some(RED),
        id: Some(text()),
    }
}

fn sequence_clip(length: Length) -> SequenceClip {
    SequenceClip {
        start: INSTANT,
        sequence: Arc::new(Draft { duration: length, ..Draft::new(text()) }),
        rate: Ratio::ZERO,
        duration: Some(LENGTH),
        repeat: Repeat::Endless,
        roles: [(text(), role())].into(),
    }
}
