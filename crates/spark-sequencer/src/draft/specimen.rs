//! A draft that uses every field and every variant, for the tests of all that must keep up with drafts.
//!
//! Outside this crate a match on a draft's enum needs a `_` arm, and a struct may gain fields unnoticed. So the
//! specimen is made of struct literals without `..`, and of [`one_of_each!`]: it stops compiling when a draft grows.
//! Give the new field a value other than its default, and the tests of the JSON, the plot, `info` and the editor then
//! fail until they handle it.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use spark_curves::{
    Color, ColorSpace, Easing, EulerOrder, Extend, FrameRate, Handle, Interp, Key, Keys, Ratio, SplineKind, Time,
};
use spark_timeline::{LoopMode, Repeat};

use super::{
    AfterAttach, Aim, AttachOffset, AttachTrack, Attachment, AudioCue, AudioTrack, BlendMode, CameraTrack, Choice,
    Clip, ClipTrack, Direction, Draft, Duck, EventCue, EventTrack, FadeTrack, FollowSource, FollowTrack, FramedRole,
    Framing, Goto, Length, LookAt, Marker, OnEnd, Path, PropertyTrack, Role, SequenceClip, SequenceTrack, Shake,
    ShakeCenter, ShakeTrack, Shot, ShotPath, ShotsTrack, SoundPosition, SpanCue, SpanTrack, SpanValue, Spawn,
    SubtitleCue, SubtitleTrack, TimeScaleTrack, Track, TrackKind, TrackLayer, TransformTrack, VariableValue,
    VectorKeys, VoiceClock,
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
        aspect: Some(Ratio::ONE),
        variables: variables(),
        roles: vec![Role {
            name: role(),
            parent: Some(role()),
            rest: Transform { position: POINT, rotation: TURN, scale: POINT },
            spawn: Some(Spawn { prefab: text(), params: text(), start: INSTANT, end: Some(INSTANT), keep: true }),
            is_virtual: true,
        }],
        markers: gotos.map(marker).into(),
        tracks: tracks
            .map(|(kind, on_end)| Track {
                name: text(),
                enabled: false,
                language: Some(text()),
                on_end,
                when: Some(text()),
                kind,
            })
            .collect(),
    }
}

fn track_kinds() -> Vec<TrackKind> {
    let positions = one_of_each!(SoundPosition: Point(POINT), Role(role()));
    let directions = one_of_each!(Direction: Both, Forward, Backward);
    let lengths = one_of_each!(Length: Auto, Fixed(LENGTH), Endless);
    let kinds = one_of_each!(TrackKind:
        Camera(camera().into()),
        Shots(ShotsTrack { shots: shots() }),
        Transform(transform(LookAt::Role(role())).into()),
        Property(property(Value::Number(1.0))),
        Clip(ClipTrack { target: role(), clips: vec![clip()] }),
        Audio(AudioTrack { cues: positions.map(audio_cue).into(), bus: Some(text()), duck: Some(duck()) }),
        Event(EventTrack { cues: directions.map(event_cue).into() }),
        Subtitle(SubtitleTrack { cues: vec![subtitle_cue()] }),
        Fade(FadeTrack { keys: curve(Fade { opacity: 0.5, color: RED }).keys }),
        Sequence(SequenceTrack { clips: lengths.map(sequence_clip).into() }),
        Attach(AttachTrack { target: role(), spans: attachments() }),
        Span(SpanTrack { spans: vec![span_cue()] }),
        TimeScale(TimeScaleTrack { keys: curve(0.5) }),
        Follow(FollowTrack { target: role(), of: vec![FollowSource { role: role(), offset: POINT, weight: 2.0 }], damping: LENGTH }),
        Shake(shake(ShakeCenter::Role(role()))),
    );
    let targets = one_of_each!(LookAt: Point(curve(POINT).into()), Role(role()), Aim(Aim { role: role(), offset: POINT, upright: true }));
    let [center, _] = one_of_each!(ShakeCenter: Point(POINT), Role(role()));
    // A file has one field for the two ways to focus.
    let focused = CameraTrack { focus: Keys::new(), focus_role: Some(role()), ..camera() };
    let others = [TrackKind::Shake(shake(center)), TrackKind::Camera(focused.into())];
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
    kinds.into_iter().chain(transforms).chain(properties).chain(others).collect()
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

/// One that is timed from the start of what holds it.
fn local_curve<T: Clone>(value: T) -> Keys<T> {
    Keys::from([Key::new(LENGTH, value).interp(Interp::Step).easing(easing())])
}

fn layer() -> TrackLayer {
    let [_, blend] = one_of_each!(BlendMode: Override, Add);
    TrackLayer {
        start: Some(INSTANT),
        end: Some(INSTANT),
        blend_in: LENGTH,
        blend_out: LENGTH,
        blend_easing: easing(),
        weight: curve(0.5),
        blend,
    }
}

fn attachments() -> Vec<Attachment> {
    let _is_exhaustive = |offset: AttachOffset| match offset {
        AttachOffset::Fixed { .. } | AttachOffset::Keep => {}
    };
    let offsets = [AttachOffset::Fixed { position: POINT, quaternion: TURN }, AttachOffset::Keep];
    let endings = one_of_each!(AfterAttach: Stay, Return);
    let attachment =
        |(offset, then)| Attachment { start: INSTANT, end: Some(INSTANT), to: role(), offset, blend_in: LENGTH, then };
    offsets.into_iter().zip(endings).map(attachment).collect()
}

fn span_cue() -> SpanCue {
    SpanCue {
        when: Some(text()),
        start: INSTANT,
        end: INSTANT,
        name: text(),
        target: Some(role()),
        params: text(),
        values: vec![SpanValue { name: text(), keys: local_curve(Value::Number(1.0)) }],
        blend_in: LENGTH,
        blend_out: LENGTH,
        cosmetic: true,
    }
}

fn marker(goto: Goto) -> Marker {
    let plain = Choice {
        id: text(),
        text: text(),
        translations: Vec::new(),
        when: Some(text()),
        set: variables(),
        goto: Some(goto.clone()),
    };
    // A file has one field for the text and its translations, so no choice has both.
    let translated = Choice { text: String::new(), translations: vec![(text(), text())], ..plain.clone() };
    Marker {
        time: INSTANT,
        name: text(),
        hold: true,
        skippable: false,
        loop_from: Some(INSTANT),
        goto: Some(goto),
        when: Some(text()),
        choices: vec![plain, translated],
        default: Some(text()),
        timeout: Some(LENGTH),
        until: Some(text()),
    }
}

fn variables() -> BTreeMap<String, VariableValue> {
    let values = one_of_each!(VariableValue: Bool(true), Number(0.5), Text(text().into()));
    ["a", "b", "c"].map(String::from).into_iter().zip(values).collect()
}

fn duck() -> Duck {
    Duck { under: text(), to: 0.5, attack: LENGTH, release: LENGTH }
}

fn path() -> Path {
    Path {
        points: vec![POINT, POINT],
        spline: SplineKind::Chordal,
        closed: true,
        progress: curve(0.5),
        orient: true,
        upright: false,
    }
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
        screen: curve([0.5, 0.25]),
        frame: Some(Framing { roles: vec![FramedRole { role: role(), radius: 2.0 }], fill: 0.5 }),
        focal_length: curve(6.0),
        sensor_width: Some(24.0),
        focus: curve(7.0),
        focus_role: None,
        f_stop: curve(8.0),
        aspect: Some(Ratio::ONE),
        avoid: Some(0.5),
    }
}

fn shots() -> Vec<Shot> {
    let [straight, orbit] = one_of_each!(ShotPath: Straight, Orbit);
    vec![
        Shot { time: INSTANT, camera: text(), blend: LENGTH, easing: easing(), path: orbit, gameplay: false },
        Shot { time: INSTANT, camera: String::new(), blend: LENGTH, easing: easing(), path: straight, gameplay: true },
    ]
}

fn shake(at: ShakeCenter) -> ShakeTrack {
    ShakeTrack { rotation: curve(1.0), position: curve(2.0), frequency: 2.0, seed: 3, at: Some(at), radius: Some(4.0) }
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
        layer: layer(),
    }
}

fn property(value: Value) -> PropertyTrack {
    PropertyTrack {
        target: role(),
        property: text(),
        keys: curve(value),
        color_space: ColorSpace::Oklab,
        layer: layer(),
    }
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
    // A file has one field for the volume and its curve, so no cue has both.
    let is_keyed = matches!(position, SoundPosition::Role(_));
    let [playhead, real] = one_of_each!(VoiceClock: Playhead, Real);
    AudioCue {
        time: INSTANT,
        sound: text(),
        volume: if is_keyed { 1.0 } else { 0.5 },
        duration: Some(LENGTH),
        position: Some(position),
        params: text(),
        offset: LENGTH,
        looping: true,
        pitch: 2.0,
        fade_in: LENGTH,
        fade_out: LENGTH,
        volume_curve: if is_keyed { [(LENGTH, 0.5)].into() } else { Keys::new() },
        clock: if is_keyed { real } else { playhead },
        when: Some(text()),
    }
}

fn event_cue(direction: Direction) -> EventCue {
    EventCue {
        time: INSTANT,
        name: text(),
        params: text(),
        target: Some(role()),
        cosmetic: true,
        direction,
        when: Some(text()),
    }
}

fn subtitle_cue() -> SubtitleCue {
    SubtitleCue {
        start: INSTANT,
        end: INSTANT,
        text: text(),
        speaker: Some(text()),
        color: Some(RED),
        id: Some(text()),
        when: Some(text()),
    }
}

fn sequence_clip(length: Length) -> SequenceClip {
    // A file has one field for the ratio and the curve, so no clip has both.
    let is_warped = length == Length::Auto;
    SequenceClip {
        start: INSTANT,
        when: Some(text()),
        sequence: Arc::new(Draft { duration: length, ..Draft::new(text()) }),
        rate: if is_warped { Ratio::ONE } else { Ratio::ZERO },
        duration: Some(LENGTH),
        repeat: Repeat::Endless,
        roles: [(text(), role())].into(),
        offset: LENGTH,
        blend_in: LENGTH,
        blend_out: LENGTH,
        rate_curve: if is_warped { local_curve(0.5) } else { Keys::new() },
    }
}
