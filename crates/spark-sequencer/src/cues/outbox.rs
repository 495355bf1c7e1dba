//! Where a dispatcher's deliveries go.

use spark_curves::Time;

use super::active::ActiveCue;
use super::pace::{Pace, When};
use super::step::Step;
use crate::draft::AudioCue;
use crate::index::RoleId;
use crate::sequence::{Program, TrackSet};
use crate::sink::{Delivery, Notice, NoticeKind, Source, StopReason};

/// What the dispatcher asks of the game, and where its deliveries go.
pub(crate) trait CueContext {
    fn length(&mut self, sound: &str) -> Option<Time>;

    /// Where a sound is in the world. `role` is the one that it follows.
    fn position(&mut self, cue: &AudioCue, role: Option<RoleId>) -> Option<[f32; 3]>;

    /// An event or a span has no target yet. That is looked up when it is sent.
    fn deliver(&mut self, when: When, delivery: Delivery);

    /// What is delivered from here on happens while these tracks play.
    fn select(&mut self, _: &TrackSet) {}
}

/// For working out what steps come to, with nothing delivered.
pub(crate) struct OnlyLengths<F>(pub(crate) F);

impl<F: FnMut(&str) -> Option<Time>> CueContext for OnlyLengths<F> {
    fn length(&mut self, sound: &str) -> Option<Time> {
        (self.0)(sound)
    }

    fn position(&mut self, _: &AudioCue, _: Option<RoleId>) -> Option<[f32; 3]> {
        None
    }

    fn deliver(&mut self, _: When, _: Delivery) {}
}

/// What stays the same while one player's steps are dispatched.
pub(super) struct Outbox<'a> {
    pub(super) program: &'a Program,
    pub(super) source: &'a Source,
    pub(super) pace: Pace,
    pub(super) context: &'a mut dyn CueContext,
    /// False after a reload, until the cues of the old program have been ended.
    pub(super) knows_active_cues: bool,
}

impl Outbox<'_> {
    pub(super) fn length(&mut self, sound: &str) -> Option<Time> {
        self.context.length(sound).map(|length| length.max(Time::ZERO))
    }

    /// `time` is the playhead where it happened.
    pub(super) fn send(&mut self, when: When, time: Time, mut delivery: Delivery) {
        let source = delivery.source_mut();
        source.time = time;
        source.tag = self.source.tag;
        self.context.deliver(when, delivery);
    }

    pub(super) fn notice(&mut self, step: &Step, kind: NoticeKind) {
        self.send(step.when, step.at, Delivery::Notice(Notice { source: self.source.clone(), kind }));
    }

    /// Ends cues where the playhead was before `step`.
    pub(super) fn end_all<'c>(
        &mut self,
        step: &Step,
        cues: impl IntoIterator<Item = &'c mut ActiveCue>,
        reason: StopReason,
    ) {
        for cue in cues {
            if self.knows_active_cues {
                cue.move_span_to(self.program, step.at);
            }
            if let Some(delivery) = cue.end(reason) {
                self.send(step.when, step.at, delivery);
            }
        }
    }

    /// Sends what a snapshot carried, as this player's.
    pub(super) fn resend(&mut self, step: &Step, mut delivery: Delivery) {
        delivery.source_mut().player = self.source.player;
        self.send(step.when, delivery.source().time, delivery);
    }
}
