//! What is saved of one player. The layout is frozen: anything more goes in a chunk of its own.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::Time;
use spark_timeline::LoopMode;

use crate::cues::SpanKey;
use crate::draft::EventCue;
use crate::mixer::{Found, Parting};
use crate::playback::Blend;
use crate::pose::is_near_unit;
use crate::sequence::TrackKey;
use crate::sink::NoticeKind;
use crate::transport::Run;
use crate::value::{Transform, Value, all_finite};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Record {
    pub(crate) sequence: String,
    pub(crate) fingerprint: u64,
    pub(crate) id: u64,
    pub(super) settings: Settings,
    pub(super) position: Position,
    pub(super) blend: Blend,
    pub(super) partings: Vec<Parting>,
    pub(super) found: Found,
    /// The voices to restart; `None` for all that span the playhead.
    pub(super) sounding: Option<Vec<SpanKey>>,
    pub(super) undelivered: Vec<(Time, Undelivered)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Settings {
    pub(super) tag: u64,
    pub(super) priority: i32,
    pub(super) started: u64,
    pub(super) weight: f32,
    pub(super) origin: Transform,
    pub(super) language: Option<String>,
    pub(super) fallback: Option<String>,
    pub(super) overrides: Vec<(TrackKey, bool)>,
    pub(super) passes_holds: bool,
    pub(super) rereads: bool,
    pub(super) fire_and_forget: bool,
    pub(super) removed: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Position {
    pub(super) run: Run,
    pub(super) finished: bool,
    pub(super) time: Time,
    pub(super) arriving: bool,
    pub(super) backwards: bool,
    pub(super) reverse: bool,
    pub(super) speed: i64,
    pub(super) remainder: u32,
    pub(super) loop_mode: LoopMode,
    pub(super) loop_count: u32,
    pub(super) lap: u64,
    /// The marker's name and time.
    pub(super) hold: Option<(Arc<str>, Time)>,
    pub(super) idling_until: Option<Time>,
    pub(super) shown: Option<Time>,
    pub(super) advanced: Time,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Undelivered {
    /// The cue, the player's name for its role, and whether it was skipped.
    Event(EventCue, Option<Arc<str>>, bool),
    Notice(NoticeKind),
}

impl Record {
    /// Whether it only waits to deliver its last output.
    pub(crate) fn is_removed(&self) -> bool {
        self.settings.removed
    }

    /// Whether nothing in it could make a player misbehave.
    pub(super) fn is_sound(&self) -> bool {
        let (blend, position) = (&self.blend, &self.position);
        let outro = blend.outro.iter().flat_map(|outro| [outro.pose_at, outro.elapsed]);
        let mut times = [blend.blend_in, blend.blend_out, blend.elapsed, position.time, position.advanced]
            .into_iter()
            .chain(outro)
            .chain(blend.handover);
        let mut shares = self
            .partings
            .iter()
            .map(|parting| parting.share)
            .chain([self.settings.weight])
            .chain(self.found.fade.map(|fade| fade.opacity));
        times.all(|time| time >= Time::ZERO)
            && shares.all(|share| (0.0..=1.0).contains(&share))
            && (position.run == Run::Stopped || !(position.finished || blend.outro.is_some()))
            && (!self.settings.removed
                || (position.run == Run::Stopped && blend.outro.is_none() && position.shown.is_none()))
            && self.settings.origin.is_valid()
            && self.partings.iter().all(|parting| parting.origin.is_valid())
            && self.found.fade.is_none_or(|fade| all_finite(&fade.color.to_srgb()))
            && self
                .found
                .transforms
                .iter()
                .all(|found| found.base.valid() == found.base && found.base.rotation.is_none_or(is_near_unit))
            && self.found.properties.iter().all(|found| found.base.as_ref().is_none_or(Value::is_valid))
    }
}
