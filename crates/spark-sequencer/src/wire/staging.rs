//! The bodies of the chunks for layers, spawns, attachments, spans and trimmed children, and drafts to and from them.
//! Those that a snapshot holds are converted in `snapshot/extensions.rs`.
//!
//! As with version 1, nothing that is stored here may change once it is released. Drafts are taken apart without `..`,
//! so that a new field fails to compile here.

use alloc::borrow::Cow::Borrowed;
use alloc::string::String;
use alloc::vec::Vec;

use spark_curves::{Easing, Time};

use super::pack::{wire_enums, wire_structs};
use super::v1::Curve;
use crate::draft;
use crate::value::Value;

wire_structs! {
    /// `LAYR`.
    struct Layer<'a> {
        start: Option<Time>,
        end: Option<Time>,
        blend_in: Time,
        blend_out: Time,
        blend_easing: Easing,
        weight: Curve<'a, f32>,
        blend: BlendMode,
    }

    /// `SPWN` is a list with an optional one of these for each role.
    struct Spawn { prefab: String, params: String, start: Time, end: Option<Time>, keep: bool }

    /// `ATCH` is a track's head, its target, and a list of these.
    struct Attachment {
        start: Time,
        end: Option<Time>,
        to: String,
        offset: AttachOffset,
        blend_in: Time,
        then: AfterAttach,
    }

    /// `SPAN` is a track's head and a list of these.
    struct Span<'a> {
        start: Time,
        end: Time,
        name: String,
        target: Option<String>,
        params: String,
        values: Vec<(String, Curve<'a, Value>)>,
        blend_in: Time,
        blend_out: Time,
        cosmetic: bool,
    }

    /// `TRIM` is a list with one of these for each clip.
    struct Trim<'a> { offset: Time, blend_in: Time, blend_out: Time, rate_curve: Curve<'a, f32> }



    /// `SPNS` is a list of these. `begin` and `end` are places among the player's undelivered cues.
    struct PassedSpan<'a> { span: Span<'a>, begin: usize, end: usize, begin_time: Time, end_time: Time }

    /// `WAIT`.
    struct Queued { after: u64, ends_before: usize, entrance: SavedEntrance }
}

wire_enums! {
    enum BlendMode { 0 => Override, 1 => Add }

    enum AttachOffset { 0 => Fixed { position: [f32; 3], quaternion: [f32; 4] }, 1 => Keep }

    enum AfterAttach { 0 => Stay, 1 => Return }

    enum SavedEntrance { 0 => Beginning, 1 => At { time: Time }, 2 => CatchUp { time: Time } }
}

impl<'a> Layer<'a> {
    pub(super) fn freeze(layer: &'a draft::TrackLayer) -> Self {
        let draft::TrackLayer { start, end, blend_in, blend_out, blend_easing, weight, blend } = layer;
        Self {
            start: *start,
            end: *end,
            blend_in: *blend_in,
            blend_out: *blend_out,
            blend_easing: blend_easing.clone(),
            weight: Borrowed(weight),
            blend: match blend {
                draft::BlendMode::Override => BlendMode::Override,
                draft::BlendMode::Add => BlendMode::Add,
            },
        }
    }

    pub(super) fn thaw(self) -> draft::TrackLayer {
        let Self { start, end, blend_in, blend_out, blend_easing, weight, blend } = self;
        let blend = match blend {
            BlendMode::Override => draft::BlendMode::Override,
            BlendMode::Add => draft::BlendMode::Add,
        };
        draft::TrackLayer { start, end, blend_in, blend_out, blend_easing, weight: weight.into_owned(), blend }
    }
}

impl Spawn {
    pub(super) fn freeze(spawn: &draft::Spawn) -> Self {
        let draft::Spawn { prefab, params, start, end, keep } = spawn.clone();
        Self { prefab, params, start, end, keep }
    }

    pub(super) fn thaw(self) -> draft::Spawn {
        let Self { prefab, params, start, end, keep } = self;
        draft::Spawn { prefab, params, start, end, keep }
    }
}

impl Attachment {
    pub(super) fn freeze(span: &draft::Attachment) -> Self {
        let draft::Attachment { start, end, to, offset, blend_in, then } = span.clone();
        let offset = match offset {
            draft::AttachOffset::Fixed { position, quaternion } => AttachOffset::Fixed { position, quaternion },
            draft::AttachOffset::Keep => AttachOffset::Keep,
        };
        let then = match then {
            draft::AfterAttach::Stay => AfterAttach::Stay,
            draft::AfterAttach::Return => AfterAttach::Return,
        };
        Self { start, end, to, offset, blend_in, then }
    }

    pub(super) fn thaw(self) -> draft::Attachment {
        let Self { start, end, to, offset, blend_in, then } = self;
        let offset = match offset {
            AttachOffset::Fixed { position, quaternion } => draft::AttachOffset::Fixed { position, quaternion },
            AttachOffset::Keep => draft::AttachOffset::Keep,
        };
        let then = match then {
            AfterAttach::Stay => draft::AfterAttach::Stay,
            AfterAttach::Return => draft::AfterAttach::Return,
        };
        draft::Attachment { start, end, to, offset, blend_in, then }
    }
}

impl<'a> Span<'a> {
    pub(crate) fn freeze(span: &'a draft::SpanCue) -> Self {
        let draft::SpanCue { start, end, name, target, params, values, blend_in, blend_out, cosmetic, when: _ } = span;
        Self {
            start: *start,
            end: *end,
            name: name.clone(),
            target: target.clone(),
            params: params.clone(),
            values: values.iter().map(|draft::SpanValue { name, keys }| (name.clone(), Borrowed(keys))).collect(),
            blend_in: *blend_in,
            blend_out: *blend_out,
            cosmetic: *cosmetic,
        }
    }

    pub(crate) fn thaw(self) -> draft::SpanCue {
        let Self { start, end, name, target, params, values, blend_in, blend_out, cosmetic } = self;
        let values =
            values.into_iter().map(|(name, keys)| draft::SpanValue { name, keys: keys.into_owned() }).collect();
        draft::SpanCue { start, end, name, target, params, values, blend_in, blend_out, cosmetic, when: None }
    }
}

impl<'a> Trim<'a> {
    pub(super) fn freeze(clip: &'a draft::SequenceClip) -> Self {
        let rate_curve = Borrowed(&clip.rate_curve);
        Self { offset: clip.offset, blend_in: clip.blend_in, blend_out: clip.blend_out, rate_curve }
    }

    pub(super) fn is_default(&self) -> bool {
        [self.offset, self.blend_in, self.blend_out] == [Time::ZERO; 3] && *self.rate_curve == Default::default()
    }

    pub(super) fn thaw_into(self, clip: &mut draft::SequenceClip) {
        clip.offset = self.offset;
        clip.blend_in = self.blend_in;
        clip.blend_out = self.blend_out;
        clip.rate_curve = self.rate_curve.into_owned();
    }
}
