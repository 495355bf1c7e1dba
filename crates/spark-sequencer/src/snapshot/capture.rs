//! From a player to a record, and back.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::Time;
use spark_timeline::{Clock, Speed};

use super::record::{Position, Record, Settings, Undelivered};
use crate::cues::{Action, Context, Ending, Timed};
use crate::draft::AudioCue;
use crate::engine::Entry;
use crate::ids::EntityId;
use crate::mixer::Mixer;
use crate::playback::{Blend, Playback};
use crate::sequence::{Hold, Program, Selection, Sequence};
use crate::sink::{Delivery, Event, Notice, StopReason};
use crate::transport::{Run, Transport};

/// Stands in for the sinks, to learn what the steps since the last update would deliver.
struct Rehearsal(Vec<(Time, Undelivered)>);

impl Context for Rehearsal {
    fn length(&mut self, _: &str) -> Option<Time> {
        None
    }

    fn entity(&mut self, _: u32) -> Option<EntityId> {
        None
    }

    fn position(&mut self, _: &AudioCue, _: Option<u32>) -> Option<[f32; 3]> {
        None
    }

    fn deliver(&mut self, (_, delivery): Timed) {
        let time = delivery.source().time;
        match delivery {
            Delivery::Event(event) => {
                self.0.push((time, Undelivered::Event((*event.cue).clone(), event.role, event.skipped)))
            }
            Delivery::Notice(notice) => self.0.push((time, Undelivered::Notice(notice.kind))),
            _ => {}
        }
    }
}

impl Entry {
    pub(crate) fn record(&self, mixer: &Mixer) -> Record {
        let Self { playback, layer } = self;
        let (transport, directions, playhead) =
            (&playback.transport, &playback.directions, &playback.transport.playhead);
        let (mut performer, mut rehearsal) = (playback.performer.clone(), Rehearsal(Vec::new()));
        performer.perform(&directions.sequence.0, &transport.steps, &playback.source(), &mut rehearsal);
        let Selection { language, fallback, overrides } = playback.selection.clone();
        Record {
            sequence: directions.sequence.name().into(),
            fingerprint: directions.sequence.fingerprint(),
            id: playback.id.0,
            settings: Settings {
                tag: playback.tag,
                priority: playback.priority,
                started: playback.started,
                weight: playback.weight,
                origin: playback.origin(),
                language,
                fallback,
                overrides,
                passes_holds: transport.passes_holds,
                rereads: directions.rereads,
                fire_and_forget: playback.fire_and_forget,
                removed: playback.removed,
            },
            position: Position {
                run: transport.run,
                finished: transport.finished,
                time: playhead.time(),
                arriving: playhead.is_arriving(),
                backwards: playhead.is_backwards(),
                reverse: transport.reverse,
                speed: transport.clock.speed().numerator(),
                remainder: transport.clock.remainder(),
                loop_mode: playhead.loop_mode(),
                loop_count: playhead.loop_count(),
                lap: playhead.lap(),
                hold: transport.hold.as_ref().map(|hold| (hold.name.clone(), hold.time)),
                idling_until: transport.idling_until,
                shown: playback.shown,
                advanced: playback.advanced,
            },
            blend: playback.blend.clone(),
            partings: directions.partings.clone(),
            found: layer.found(directions, mixer),
            sounding: match (transport.resound, playhead.is_backwards()) {
                (_, true) => None,
                (true, _) => performer.restartable,
                _ => Some(performer.sounding()),
            },
            undelivered: rehearsal.0,
        }
    }
}

impl Playback {
    /// Becomes the recorded player, on `sequence`. It is a jump like any other: what the sinks hold ends, and what
    /// covers the new place starts. Says whether the sequence is the recorded one.
    pub(crate) fn restore(&mut self, record: &Record, sequence: Sequence) -> bool {
        let (program, settings) = (&*sequence.0, record.settings.clone());
        let (exact, restored) =
            (record.fingerprint == program.fingerprint, restore_transport(&record.position, program));

        // The steps that were not yet delivered are replaced, so the sinks still hold what the performer knows of.
        let stays = restored.run != Run::Stopped && self.performer.fingerprint == program.fingerprint;
        let known_at = self.transport.steps.first().map_or(self.time(), |step| step.at);
        self.transport.steps.clear();
        self.transport.note_at(
            known_at,
            Action::Leave { to: stays.then(|| restored.time()), voices: Ending::All, reason: StopReason::Seek },
        );
        let (steps, ticket) = (core::mem::take(&mut self.transport.steps), self.transport.ticket);
        self.transport = restored;
        (self.transport.steps, self.transport.ticket) = (steps, ticket);
        self.transport.passes_holds = settings.passes_holds;

        (self.tag, self.priority, self.started, self.weight) =
            (settings.tag, settings.priority, settings.started, settings.weight);
        (self.fire_and_forget, self.removed) = (settings.fire_and_forget, settings.removed);
        self.selection =
            Selection { language: settings.language, fallback: settings.fallback, overrides: settings.overrides };
        self.set_origin(settings.origin);
        let outro =
            record.blend.outro.map(|outro| crate::playback::Outro { pose_at: program.clamp(outro.pose_at), ..outro });
        self.blend = Blend { outro, ..record.blend.clone() };
        (self.shown, self.advanced) = (record.position.shown, record.position.advanced);
        self.written = None;

        let directions = &mut self.directions;
        directions.enabled = self.selection.enabled(program);
        directions.rereads = settings.rereads;
        directions.partings.clone_from(&record.partings);
        for parting in
            directions.partings.iter_mut().filter(|parting| !exact || parting.enabled.len() != program.tracks.len())
        {
            parting.enabled = directions.enabled.clone();
        }
        directions.former_casts.clear();
        directions.found = Some(Box::new(record.found.clone()));
        directions.cast.reset(program);
        directions.cast.reports.clear();
        directions.sequence = sequence.clone();

        self.transport.note(Action::Select(self.directions.enabled.clone()));
        self.transport.note(Action::Speed(self.speed().as_f64().abs()));
        if let Some(mut keys) = record.sounding.clone().filter(|_| exact && self.transport.run != Run::Stopped) {
            keys.sort_unstable();
            self.transport.note(Action::RestartOnly(keys));
        }
        for (time, undelivered) in record.undelivered.iter().cloned() {
            let source = crate::sink::Source { time, ..self.source() };
            self.transport.note(Action::Deliver(Box::new(match undelivered {
                Undelivered::Event(cue, role, skipped) => {
                    Delivery::Event(Event { source, cue: Arc::new(cue), role, target: None, skipped })
                }
                Undelivered::Notice(kind) => Delivery::Notice(Notice { source, kind }),
            })));
        }
        exact
    }

    /// Becomes a player that a restored snapshot does not have: it ends in silence, and is dropped.
    pub(crate) fn vanish(&mut self) {
        let mut record = Entry::new(self.sequence().clone(), self.id).record(&Mixer::default());
        record.settings.removed = true;
        self.restore(&record, self.sequence().clone());
    }

    /// Hot reload is a snapshot restored against the edited sequence. Blends that the file set follow the file.
    pub(crate) fn reload(&mut self, record: &Record, sequence: Sequence) -> bool {
        let (old, new) = (self.sequence().clone(), sequence.clone());
        let exact = self.restore(record, sequence);
        if (self.blend.blend_in, self.blend.blend_out) == (old.0.blend_in, old.0.blend_out) {
            self.set_blend(new.0.blend_in, new.0.blend_out);
        }
        let (before, after) = ((old.0.loop_mode, old.0.loop_count), (new.0.loop_mode, new.0.loop_count));
        if before != after && (self.loop_mode(), self.loop_count()) == before {
            self.set_loop(after.0, after.1);
        }
        exact
    }
}

fn restore_transport(saved: &Position, program: &Program) -> Transport {
    let mut transport = Transport::new(program);
    let playhead = &mut transport.playhead;
    playhead.set_loop(saved.loop_mode, saved.loop_count);
    playhead.set_lap(saved.lap);
    playhead.set_backwards(saved.backwards);
    playhead.seek(saved.time);
    if !saved.arriving {
        playhead.travel(Time::ZERO);
    }
    transport.clock = Clock::new(Speed::from_numerator(saved.speed));
    transport.clock.set_remainder(saved.remainder);
    (transport.run, transport.finished, transport.reverse) = (saved.run, saved.finished, saved.reverse);
    if saved.run != Run::Stopped {
        let time = transport.time();
        transport.hold =
            saved.hold.as_ref().filter(|_| !saved.backwards).map(|(name, at)| restore_hold(name, *at, time, program));
        let idling = transport.hold.as_ref().map(|hold| hold.loop_from.map(|_| hold.time));
        transport.idling_until = idling.unwrap_or(saved.idling_until.filter(|marker| *marker >= time));
        (transport.resound, transport.reshow) = (true, true);
    }
    transport.jumped = true;
    transport
}

/// A hold stays held even if an edit has moved or removed its marker.
fn restore_hold(name: &Arc<str>, at: Time, playhead: Time, program: &Program) -> Hold {
    let holds = || program.markers.stops.iter().filter_map(|stop| stop.hold.as_ref());
    let named = holds().find(|hold| !name.is_empty() && hold.name == *name);
    match named.or_else(|| holds().find(|hold| hold.time == at)) {
        Some(hold) => Hold { loop_from: hold.loop_from.filter(|_| playhead <= hold.time), ..hold.clone() },
        None => Hold { name: name.clone(), time: playhead, skippable: true, loop_from: None },
    }
}
