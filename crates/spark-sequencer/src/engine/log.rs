//! The cues and notices of one update: collected player by player, and sent in the order in which they happened.

use alloc::vec::Vec;

use spark_curves::Time;

use super::entry::Entry;
use crate::cues::{CueContext, Dispatch, Moment, Pace, When};
use crate::draft::{AudioCue, SoundPosition};
use crate::ids::{EntityId, PlayerId};
use crate::index::RoleId;
use crate::mixer::Layer;
use crate::playback::Playback;
use crate::pose::{Space, narrow, widen};
use crate::sequence::{Sequence, TrackSet};
use crate::sink::{Delivery, Notice, NoticeKind, Stage};
use crate::transport::Run;

#[derive(Debug, Default)]
pub(super) struct Log {
    entries: Vec<Logged>,
}

#[derive(Debug)]
struct Logged {
    moment: Moment,
    /// Keeps those of one moment in the order of logging, without the allocation of a stable sort.
    serial: usize,
    /// Its player's place among the entries.
    entry: usize,
    /// Those that played then, if variables may have changed that since.
    tracks: Option<TrackSet>,
    delivery: Delivery,
}

/// Whether [`Log::collect`] has anything to do for a player.
#[inline]
pub(super) fn has_output(playback: &Playback) -> bool {
    !playback.transport.steps.is_empty()
        || !playback.inputs.cast.notices.is_empty()
        || playback.sequence().program().has_changing_voices
}

impl Log {
    pub(super) fn clear_and_reserve(&mut self, room: usize) {
        self.entries.clear();
        self.entries.reserve(room);
    }

    /// Turns the steps that a player took since the last update into deliveries.
    pub(super) fn collect(&mut self, entries: &mut [Entry], entry: usize, pace: Pace, stage: &mut dyn Stage) {
        let Entry { playback, layer, .. } = &mut entries[entry];
        let source = playback.source();
        let sequence = playback.sequence().clone();
        let (origin, cast) = playback.inputs.origin_and_cast();
        let latest = Moment::Earlier(0);
        let tracks = playback.dispatcher.tracks_before_steps(sequence.program());
        let mut context = Collector {
            sequence: &sequence,
            player: source.player,
            entry,
            origin,
            layer,
            stage,
            log: self,
            pace,
            latest,
            tracks,
        };
        let player = Dispatch { program: sequence.program(), source: &source, pace };
        playback.dispatcher.dispatch(player, &playback.transport.steps, &mut context);
        playback.transport.steps.clear();
        if sequence.program().has_changing_voices {
            playback.dispatcher.end_update(player, playback.transport.run == Run::Paused, &mut context);
        }
        for kind in cast.notices.drain(..) {
            context.deliver(When::END_OF_STEP, Delivery::Notice(Notice { source: source.clone(), kind }));
        }
    }

    /// A target is looked up just before its cue is sent, so that it may be what an earlier cue's handler has made.
    pub(super) fn send(&mut self, entries: &mut [Entry], stage: &mut dyn Stage) {
        self.entries.sort_unstable_by_key(|logged| (logged.moment, logged.serial));
        let mut next = 0;
        while let Some(Logged { entry, tracks, delivery, .. }) = self.entries.get_mut(next) {
            let place = *entry;
            let entry = &mut entries[place];
            if let Some(role) = delivery.role().and_then(|role| entry.playback.sequence().program().role(role)) {
                delivery.set_target(target(entry, role, delivery, tracks.as_ref(), stage));
            }
            delivery.send(stage);
            if let (Some(spawner), Delivery::Notice(Notice { kind: NoticeKind::Finished | NoticeKind::Stopped, .. })) =
                (&mut entry.spawner, delivery)
            {
                spawner.note_end_sent();
            }
            // The lookup may have found that nobody plays the role.
            while let Some(kind) = entry.playback.inputs.cast.notices.pop() {
                let delivery = Delivery::Notice(Notice { source: entry.playback.source(), kind });
                self.entries.push(Logged {
                    moment: Moment::InStep(Time::MAX),
                    serial: self.entries.len(),
                    entry: place,
                    tracks: None,
                    delivery,
                });
            }
            next += 1;
        }
    }

    pub(super) fn deliveries(&self) -> impl Iterator<Item = &Delivery> {
        self.entries.iter().map(|logged| &logged.delivery)
    }
}

/// Who plays `role` for a cue.
fn target(
    entry: &mut Entry,
    role: RoleId,
    cue: &Delivery,
    tracks: Option<&TrackSet>,
    stage: &mut dyn Stage,
) -> Option<EntityId> {
    let inputs = &mut entry.playback.inputs;
    if inputs.cast.spawns(inputs.sequence.program(), role) {
        return entry.spawner.as_ref()?.target(&entry.playback, role, cue, tracks);
    }
    match stage.entities() {
        Some(sink) => inputs.cast.target(inputs.sequence.program(), role, sink),
        None => inputs.cast.entity(role),
    }
}

/// Brings a player's spans to its playhead, and tells the sink.
pub(super) fn update_spans(playback: &mut Playback, stage: &mut dyn Stage) {
    if !playback.sequence().program().has_spans {
        return;
    }
    let source = playback.source();
    let program = playback.inputs.sequence.program();
    playback.dispatcher.update_spans(program, &source, |span| {
        span.target = span.role().and_then(|role| playback.inputs.cast.entity(program.role(role)?));
        if let Some(sink) = stage.spans() {
            sink.update_span(span);
        }
    });
}

/// Answers one dispatcher's questions, and logs what it delivers.
struct Collector<'a> {
    sequence: &'a Sequence,
    player: PlayerId,
    entry: usize,
    origin: Option<&'a Space>,
    layer: &'a Layer,
    stage: &'a mut dyn Stage,
    log: &'a mut Log,
    pace: Pace,
    /// When this player's last delivery happened, which the next may not precede.
    latest: Moment,
    tracks: Option<TrackSet>,
}

impl CueContext for Collector<'_> {
    fn length(&mut self, sound: &str) -> Option<Time> {
        self.stage.audio()?.length_for(self.player, sound)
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
        self.log.entries.push(Logged {
            moment: self.latest,
            serial: self.log.entries.len(),
            entry: self.entry,
            tracks: self.tracks.clone(),
            delivery,
        });
    }

    fn select(&mut self, tracks: &TrackSet) {
        self.tracks = self.sequence.program().has_variables().then(|| tracks.clone());
    }
}
