//! The chunks of tracks. Each is a [`TrackHead`], and then the body that its tag names.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use spark_curves::{Color, ColorSpace, Easing, EulerOrder, Key, Keys, Ratio, SplineKind, Time};
use spark_timeline::Repeat;

use crate::value::{Fade, Value};
use crate::wire::pack::{wire_enums, wire_structs};

pub(crate) type Curve<'a, T> = Cow<'a, Keys<T>>;

wire_structs! {
    struct TrackHead { name: String, enabled: bool, language: Option<String>, on_end: OnEnd }

    /// `CAMR`.
    struct CameraTrack<'a> {
        position: VectorKeys<'a>,
        path: Option<Path<'a>>,
        look_at: Option<LookAt<'a>>,
        quaternion: Curve<'a, [f32; 4]>,
        fov: Curve<'a, f32>,
        roll: Curve<'a, f32>,
        ortho_height: Curve<'a, f32>,
        near: Curve<'a, f32>,
        far: Curve<'a, f32>,
        attach: Option<String>,
        shake: Option<Shake<'a>>,
    }

    struct Path<'a> { points: Vec<[f32; 3]>, spline: SplineKind, closed: bool, progress: Curve<'a, f32>, orient: bool }

    struct Shake<'a> { amplitude: Curve<'a, f32>, frequency: f32, seed: u64 }

    /// `SHOT` is a list of these.
    struct Shot { time: Time, camera: String, blend: Time, easing: Easing }

    /// `XFRM`.
    struct TransformTrack<'a> {
        target: String,
        position: VectorKeys<'a>,
        path: Option<Path<'a>>,
        rotation: VectorKeys<'a>,
        order: EulerOrder,
        quaternion: Curve<'a, [f32; 4]>,
        look_at: Option<LookAt<'a>>,
        scale: VectorKeys<'a>,
    }

    /// `PROP`.
    struct PropertyTrack<'a> { target: String, property: String, keys: Curve<'a, Value>, color_space: ColorSpace }

    /// `CLIP`.
    struct ClipTrack { target: String, clips: Vec<Clip> }

    struct Clip { start: Time, end: Time, clip: String, offset: Time, rate: Ratio, blend_in: Time, blend_out: Time }

    /// `AUDI` is a list of these.
    struct AudioCue {
        time: Time,
        sound: String,
        volume: f32,
        duration: Option<Time>,
        position: Option<SoundPosition>,
        params: String,
    }

    /// `EVNT` is a list of these.
    struct EventCue {
        time: Time,
        name: String,
        params: String,
        target: Option<String>,
        cosmetic: bool,
        direction: Direction,
    }

    /// `SUBT` is a list of these.
    struct SubtitleCue {
        start: Time,
        end: Time,
        text: String,
        speaker: Option<String>,
        color: Option<Color>,
        id: Option<String>,
    }

    /// `FADE`.
    struct FadeTrack<'a> { keys: Cow<'a, Vec<Key<Fade>>> }

    /// `CHLD` is a list of these.
    struct SequenceClip {
        start: Time,
        /// The child's place in the file's table.
        sequence: usize,
        rate: Ratio,
        duration: Option<Time>,
        repeat: Repeat,
        roles: Vec<(String, String)>,
    }
}

wire_enums! {
    enum OnEnd { 0 => Keep, 1 => Restore }

    enum VectorKeys<'a> { 0 => Whole { keys: Curve<'a, [f32; 3]> }, 1 => Axes { axes: Cow<'a, Box<[Keys<f32>; 3]>> } }

    enum LookAt<'a> { 0 => Point { keys: VectorKeys<'a> }, 1 => Role { role: String } }

    enum SoundPosition { 0 => Point { point: [f32; 3] }, 1 => Role { role: String } }

    enum Direction { 0 => Both, 1 => Forward, 2 => Backward }
}
