//! The cues and notices of one update: collected player by player, and sent in the order in which they happened.

use alloc::vec::Vec;

use spark_curves::Time;
use spark_timeline::Clock;

use super::entry::Entry;
use crate::cast::Cast;
use crate::cues::{CueContext, Moment, When};
use crate::draft::{AudioCue, SoundPosition};
use crate::ids::EntityId;
use crate::index::RoleId;
use crate::mixer::Layer;
use crate::playback::Playback;
use crate::pose::{Space, narrow, widen};
use crate::sequence::Sequence;
use crate::sink::{Delivery, Notice, Stage};

#[derive(Debug, Default)]
pub(super) struct Log {
    entries: Vec<Logged>,
}

#[derive(Debug)]
struct Logged {
    moment: Moment,
    /// Keeps those of one moment in the order of logging, without the allocation of a stable sort.
    serial: usize,
    delivery: Delivery,
}

/// What turns a distance that a playhead moved into the game's time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pace {
    /// The player's, as it was before the step.
    pub(super) clock: Clock,
    pub(super) step: Time,
}

impl Pace {
    fn moment(self, when: When) -> Moment {
        match when {
            When::Played(distance) => {
                Moment::InStep(self.clock.step_to_cover(distance).unwrap_or(self.step).min(self.step))
            }
            When::At(Moment::InStep(time)) => Moment::InStep(time.min(self.step)),
            When::At(moment) => moment,
        }
    }
}

/// Whether [`Log::collect`] has anything to do for a player.
#[inline]
pub(super) fn has_output(playback: &Playback) -> bool {
    !playback.transport.steps.is_empty()
        || !playback.inputs.cast.notices.is_empty()
        || playback.sequence().program().has_spatial_sounds
}

impl Log {
    pub(super) fn clear_and_reserve(&mut self, room: usize) {
        self.entries.clear();
        self.entries.reserve(room);
    }

    /// Turns the steps that a player took since the last update into deliveries.
    pub(super) fn collect(&mut self, entry: &mut Entry, pace: Pace, stage: &mut dyn Stage) {
        let Entry { playback, layer } = entry;
        let source = playback.source();
        let sequence = playback.sequence().clone();
        let (origin, cast) = playback.inputs.origin_and_cast();
        let latest = Moment::Earlier(0);
        let mut context = Collector { sequence: &sequence, cast, origin, layer, stage, log: self, pace, latest };

        playback.dispatcher.dispatch(sequence.program(), &playback.transport.steps, &source, &mut context);
        playback.transport.steps.clear();
        if sequence.program().has_spatial_sounds {
            playback.dispatcher.move_voices(&source, &mut context);
        }
        for kind in core::mem::take(&mut context.cast.notices) {
            context.deliver(When::END_OF_STEP, Delivery::Notice(Notice { source: source.clone(), kind }));
        }
    }

    pub(super) fn send(&mut self, stage: &mut dyn Stage) {
        self.entries.sort_unstable_by_key(|logged| (logged.moment, logged.serial));
        for logged in &self.entries {
            logged.delivery.send(stage);
        }
    }

    pub(super) fn deliveries(&self) -> impl Iterator<Item = &Delivery> {
        self.entries.iter().map(|logged| &logged.delivery)
    }
}

/// Answers one dispatcher's questions, and logs what it delivers.
struct Collector<'a> {
    sequence: &'a Sequence,
    cast: &'a mut Cast,
    origin: Option<&'a Space>,
    layer: &'a Layer,
    stage: &'a mut dyn Stage,
    log: &'a mut Log,
    pace: Pace,
    /// When this player's last delivery happened, which the next may not precede.
    latest: Moment,
}

impl CueContext for Collector<'_> {
    fn length(&mut self, sound: &str) -> Option<Time> {
        self.stage.audio()?.length(sound)
    }

    fn entity(&mut self, role: RoleId) -> Option<EntityId> {
        match self.stage.entities() {
            Some(sink) => self.cast.require(self.sequence.program(), role, sink),
            None => self.cast.entity(role),
        }
    }

    fn position(&mut self, cue: &AudioCue, role: Option<RoleId>) -> Option<[f32; 3]> {
        match (cue.position.as_ref()?, self.origin) {
            (SoundPosition::Point(point), None) => Some(*point),
            (SoundPosition::Point(point), Some(origin)) => Some(narrow(origin.point(widen(*point)))),
            (SoundPosition::Role(_), origin) => Some(self.layer.position_of(self.sequence, role?, origin)),
        }
    }

    fn deliver(&mut self, when: When, mut delivery: Delivery) {
        self.latest = self.latest.max(self.pace.moment(when));
        delivery.source_mut().late = match self.latest {
            Moment::InStep(time) => self.pace.step - time,
            Moment::Earlier(_) | Moment::Command(_) => Time::ZERO,
        };
        self.log.entries.push(Logged { moment: self.latest, serial: self.log.entries.len(), delivery });
    }
}
