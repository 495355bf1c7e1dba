//! From a snapshot to players, and hot reload. To the sinks both are a jump like any other: what they hold ends, and
//! what covers the new place starts.

use alloc::boxed::Box;
use alloc::vec::Vec;

use spark_curves::Time;
use spark_timeline::{Clock, Speed};

use super::capture;
use super::saved::{SavedPlayer, SavedSpan, Snapshot};
use super::undelivered::{self, DryRun, Undelivered};
use crate::cues::{Action, CueKey, Moment, SavedVoices, Step, VoicesToEnd, When};
use crate::engine::Entry;
use crate::index::{CueId, Id, TrackId};
use crate::mixer::{EndOrder, LayerInputs, Mixer, PendingEnd, Rank, SavedBases, SavedProperty, SavedTransform};
use crate::playback::{Blend, BlendOut, Lifetime, Playback};
use crate::pose::Axes;
use crate::sequence::{Hold, Program, Selection, Sequence, TimeLimit, TrackKey, TrackSet};
use crate::sink::StopReason;
use crate::transport::{Run, Transport};
use crate::wire::v1;

/// Where a player is to go on from, in a sequence that may have been edited.
struct Resumption<'a> {
    sequence: &'a Sequence,
    position: &'a v1::Position,
    /// When it leaves its old place.
    moment: Moment,
    /// The only voices that restart; `None` for all that cover the playhead.
    voices: Option<Vec<CueKey>>,
    saved_voices: SavedVoices,
    time_left: Option<Time>,
    has_passed_gotos: bool,
    undelivered: Vec<Undelivered>,
    spans: &'a [SavedSpan],
}

impl Entry {
    /// Becomes the saved player, on `sequence`.
    pub(crate) fn restore(&mut self, saved: &SavedPlayer, sequence: &Sequence) {
        let stored = &saved.stored;
        let playback = &mut self.playback;
        playback.restore_settings(&stored.settings);
        playback.selection.variables.clone_from(&saved.story.variables);
        playback.selection.voice_language.clone_from(&saved.story.voice_language);
        playback.blend = blend(&stored.blend);
        playback.shown = stored.position.shown;
        playback.advanced = stored.position.advanced;

        let key = |voice: &v1::Sounding| CueKey {
            start: voice.start,
            track: TrackId::new(voice.track as usize),
            cue: CueId::new(voice.cue as usize),
        };
        // The keys of voices mean nothing in an edited sequence.
        let voices = stored.sounding.as_ref().filter(|_| saved.is_of(sequence));
        playback.resume_from(Resumption {
            sequence,
            position: &stored.position,
            moment: Moment::Earlier(0),
            voices: voices.map(|voices| voices.iter().map(key).collect()),
            saved_voices: saved.voices.clone().for_sequence(saved.is_of(sequence)),
            time_left: saved.story.time_left,
            has_passed_gotos: saved.story.has_passed_gotos,
            undelivered: undelivered(saved),
            spans: &saved.spans,
        });

        playback.is_listed = saved.own_sequence.is_none();
        playback.queued = saved.queued;
        playback.inputs.origin_role.clone_from(&saved.origin_role);
        playback.is_staged |= saved.queued.is_some() || saved.origin_role.is_some();
        playback.inputs.epoch.advance();
        playback.inputs.ends = pending_ends(saved, &playback.inputs).collect();
        // An end changes the bases, so the next play must not take over the anchors that were made for it.
        let is_under_way = playback.transport.run.is_under_way();
        for end in &mut playback.inputs.ends {
            playback.inputs.epoch.advance();
            end.epoch = playback.inputs.epoch;
        }
        if is_under_way {
            playback.inputs.epoch.advance();
        }
        playback.inputs.load(bases(saved), !is_under_way);
        if let Some(spawner) = &mut self.spawner {
            spawner.replace_all();
        }
        self.layer.kept_fade = stored.fade;
        // In an edited sequence it would be of other roles, or of poses that have changed.
        if saved.is_of(sequence) {
            self.layer.recall(saved.live.clone(), &playback.inputs);
        }
    }

    /// Becomes a player that a restored snapshot does not have: it ends in silence, and is dropped.
    pub(crate) fn vanish(&mut self) {
        let sequence = self.playback.sequence().clone();
        let never_started = Entry::new(sequence.clone(), self.playback.id);
        for saved in &Snapshot::of(&[never_started], &Mixer::default(), 0).players {
            self.restore(saved, &sequence);
        }
        self.playback.lifetime = Lifetime::Removed;
    }
}

impl Playback {
    /// Goes on in an edited sequence. The layer keeps its slots and bases, since the world is the same.
    pub(crate) fn reload(&mut self, sequence: &Sequence) {
        let old = self.sequence().clone();
        let DryRun { dispatcher, undelivered, spans } = DryRun::of(self);
        let is_unedited = old.program().packed == sequence.program().packed;
        let saved_voices = dispatcher.save_voices().for_sequence(is_unedited);
        let voices = capture::voices_to_restart(self, dispatcher).filter(|_| is_unedited);
        let moment = undelivered.first().map_or(self.transport.command(), |first| first.moment);
        if is_unedited {
            self.inputs.prepare_to_recast();
        } else {
            // The ends that are waiting belong to the old sequence, which numbers its roles otherwise.
            self.inputs.freeze_cast();
            self.inputs.forget_bases_of_spawns_not_in(sequence.program());
        }
        self.resume_from(Resumption {
            sequence,
            position: &capture::position(self),
            moment,
            voices,
            saved_voices,
            time_left: self.transport.time_left,
            has_passed_gotos: self.transport.has_passed_gotos,
            undelivered,
            spans: &spans,
        });
        self.follow_file_settings(old.program(), sequence.program());
    }

    /// Takes up the file's new loop and blend times, unless the game had set its own.
    fn follow_file_settings(&mut self, old: &Program, new: &Program) {
        if self.blend.blend_in == old.blend_in && self.blend.blend_out == old.blend_out {
            self.set_blend(new.blend_in, new.blend_out);
        }
        let has_old_loop = self.loop_mode() == old.loop_mode && self.loop_count() == old.loop_count;
        let loop_changed = new.loop_mode != old.loop_mode || new.loop_count != old.loop_count;
        if has_old_loop && loop_changed {
            self.set_loop(new.loop_mode, new.loop_count);
        }
    }

    fn restore_settings(&mut self, settings: &v1::Settings) {
        self.tag = settings.tag;
        self.priority = settings.priority;
        self.started = settings.started;
        self.weight = settings.weight;
        self.transport.passes_holds = settings.passes_holds;
        self.inputs.rereads_base = settings.rereads_base;
        self.inputs.set_origin(settings.origin);
        self.lifetime = match settings {
            v1::Settings { removed: true, .. } => Lifetime::Removed,
            v1::Settings { fire_and_forget: true, .. } => Lifetime::WhileActive,
            v1::Settings { .. } => Lifetime::UntilRemoved,
        };
        self.selection = Selection::default();
        self.selection.language.clone_from(&settings.language);
        self.selection.fallback.clone_from(&settings.fallback);
        for (key, enabled) in settings.overrides.iter().cloned() {
            let key = match key {
                v1::TrackKey::Name { name } => TrackKey::Name(name),
                v1::TrackKey::Index { index } => TrackKey::Index(index),
            };
            self.selection.set_override(key, enabled);
        }
    }

    /// Replaces the sequence, the transport and the steps that were waiting.
    fn resume_from(&mut self, to: Resumption<'_>) {
        let program = to.sequence.program();
        // Those steps were never dispatched, so the sinks are still where the first of them began.
        let left_at = self.transport.steps.first().map_or(self.time(), |step| step.at);
        let mut transport = transport(to.position, program);
        transport.ticket = self.transport.ticket;
        transport.has_passed_gotos = to.has_passed_gotos;
        transport.time_left = match transport.hold.as_ref().and_then(|hold| hold.limit) {
            // An edit may have added the timeout, or shortened it.
            Some(TimeLimit::Timeout(timeout)) => Some(to.time_left.map_or(timeout, |left| left.min(timeout))),
            Some(TimeLimit::Until(_)) => to.time_left,
            None => None,
        };
        transport.passes_holds = self.transport.passes_holds;
        transport.steps = core::mem::take(&mut self.transport.steps);
        transport.steps.clear();
        self.transport = transport;

        self.is_staged |= program.needs_staging();
        self.inputs.sequence = to.sequence.clone();
        self.inputs.enabled = self.selection.enabled(program);
        self.inputs.cast.reset(program);
        self.inputs.cast.notices.clear();
        self.written = None;
        self.shown = self.shown.map(|time| program.clamp(time));
        if let Some(leaving) = &mut self.blend.leaving {
            leaving.pose_at = program.clamp(leaving.pose_at);
        }

        let time = self.time();
        let source = self.source();
        let is_under_way = self.transport.run.is_under_way();
        let speed = self.speed().as_f64().abs();
        let first_serial = self.dispatcher.reserve_serials(to.spans.len() as u64);
        let steps = &mut self.transport.steps;
        let mut note = |at, moment, action| steps.push(Step { at, when: When::At(moment), action });
        // A subtitle that covers both places stays, if the dispatcher can still tell which one it is.
        let stays_at = (is_under_way && self.dispatcher.fingerprint == program.fingerprint).then_some(time);
        note(left_at, to.moment, Action::Leave { to: stays_at, voices: VoicesToEnd::All, reason: StopReason::Seek });
        note(time, to.moment, Action::Select(self.inputs.enabled.clone()));
        note(time, to.moment, Action::Speed(speed));
        if program.has_variables() {
            note(time, to.moment, Action::Variables(self.selection.values(program)));
        }
        if is_under_way && program.sound_count > 0 {
            note(time, to.moment, Action::Recall(Box::new(to.saved_voices)));
        }
        if let Some(mut keys) = to.voices.filter(|_| is_under_way) {
            keys.sort_unstable();
            note(time, to.moment, Action::RestartOnly(keys));
        }
        for (moment, delivery) in undelivered::thaw_all(to.undelivered, to.spans, &source, first_serial) {
            note(time, moment, Action::Deliver(Box::new(delivery)));
        }
    }
}

fn transport(saved: &v1::Position, program: &Program) -> Transport {
    let mut transport = Transport::new(program);
    let playhead = &mut transport.playhead;
    playhead.set_loop(saved.loop_mode, saved.loop_count);
    playhead.set_lap(saved.lap);
    playhead.set_backwards(saved.backwards);
    playhead.seek(saved.time);
    if !saved.arriving {
        // The cues on its tick have fired.
        playhead.travel(Time::ZERO);
    }
    transport.clock = Clock::new(Speed::from_numerator(saved.speed));
    transport.clock.set_remainder(saved.remainder);
    transport.is_reversed = saved.reversed;
    transport.jumped = true;
    transport.run = match saved.run {
        v1::Run::Stopped if saved.finished => Run::Finished,
        v1::Run::Stopped => Run::Stopped,
        v1::Run::Playing => Run::Playing,
        v1::Run::Paused => Run::Paused,
    };
    if transport.run.is_under_way() {
        let time = transport.time();
        transport.hold = saved.hold.as_ref().filter(|_| !saved.backwards).map(|saved| hold(saved, time, program));
        transport.idling_until = match &transport.hold {
            Some(hold) => hold.loop_from.map(|_| hold.time),
            None => saved.idling_until.filter(|marker| *marker >= time),
        };
        transport.restart_lasting_cues();
    }
    transport
}

/// A hold stays held even if an edit has moved or removed its marker.
fn hold(saved: &v1::Hold, playhead: Time, program: &Program) -> Hold {
    let hold_at = |time| program.markers.at(time).and_then(|stop| stop.hold.as_ref());
    let named = program.markers.named(&saved.name).and_then(|marker| hold_at(marker.time));
    match named.filter(|hold| hold.name == saved.name).or_else(|| hold_at(saved.time)) {
        Some(hold) => Hold { loop_from: hold.loop_from.filter(|_| playhead <= hold.time), ..hold.clone() },
        None => Hold::plain(saved.name.clone(), playhead),
    }
}

fn blend(saved: &v1::Blend) -> Blend {
    let v1::Blend { blend_in, blend_out, easing, elapsed, handover, leaving } = saved.clone();
    let leaving = leaving.map(|v1::BlendOut { pose_at, elapsed }| BlendOut { pose_at, elapsed });
    Blend { blend_in, blend_out, easing, elapsed, handover, leaving }
}

/// They come after every player has left its old place, at `Earlier(0)`. With no saved order they go by player.
fn undelivered(saved: &SavedPlayer) -> Vec<Undelivered> {
    let in_order = |(index, stored): (usize, &v1::Undelivered)| {
        let place = saved.order.undelivered.get(index).map_or(saved.stored.id, |place| u64::from(*place));
        Undelivered {
            moment: Moment::Earlier(place + 1),
            stored: stored.clone(),
            chosen: saved.story.chosen.get(&index).cloned(),
        }
    };
    saved.stored.undelivered.iter().enumerate().map(in_order).collect()
}

/// With no saved order they all have one moment, and so go by layer.  One whose own tracks no longer fit
/// takes those of `inputs`.
fn pending_ends(saved: &SavedPlayer, inputs: &LayerInputs) -> impl Iterator<Item = PendingEnd> {
    let LayerInputs { sequence, enabled, epoch, .. } = inputs;
    let program = sequence.program();
    let rank =
        Rank { priority: saved.stored.settings.priority, started: saved.stored.settings.started, id: saved.id() };
    saved.stored.ends.iter().enumerate().map(move |(index, end)| {
        let place = saved.order.ends.get(index).copied().unwrap_or(0);
        let fits = saved.is_of(sequence) && end.enabled.len() == enabled.flags().len();
        PendingEnd {
            order: EndOrder { moment: Moment::Earlier(place.into()), rank },
            time: program.clamp(end.time),
            weight: end.weight,
            is_finish: saved.hand_overs.binary_search(&index).is_ok(),
            // What the sinks hold is the pose of the sequence as it was.
            was_written: !end.unwritten && fits,
            is_deferred: false,
            sequence: sequence.clone(),
            enabled: if fits { TrackSet::from_flags(&end.enabled) } else { enabled.clone() },
            origin: end.origin,
            epoch: *epoch,
            cast: None,
            lost_roles: saved.lost_roles[index].clone(),
            departing: Default::default(),
        }
    })
}

fn bases(saved: &SavedPlayer) -> SavedBases {
    let transform = |(v1::TransformBase { role, channels, base }, &written)| SavedTransform {
        role,
        channels: Axes::from_channels(channels),
        base,
        written,
    };
    let property = |(v1::PropertyBase { role, path, base }, written)| SavedProperty { role, path, base, written };
    SavedBases {
        transforms: saved
            .stored
            .transform_bases
            .iter()
            .cloned()
            .zip(&saved.written_transforms)
            .map(transform)
            .collect(),
        properties: saved
            .stored
            .property_bases
            .iter()
            .cloned()
            .zip(saved.written_properties.iter().cloned())
            .map(property)
            .collect(),
    }
}
