//! The entities that one player has spawned. It alone knows which those are, so each is despawned exactly once.
//!
//! An update reads the transport's steps before the dispatcher does. Each actor whose range they touch gets a **record**,
//! and so does each that exists at the playhead. After the cues, those that do not exist there are despawned.
//!
//! A finish or a stop begins the next *play*, and a record belongs to one play. So a player that is stopped and started
//! again between two updates despawns its guards and spawns new ones, as it would with an update in between.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cmp::Reverse;

use smallvec::SmallVec;
use spark_curves::Time;

use super::life::{Fate, SpawnRecord, SpawnState, make, nearest_tick, request};
use crate::cues::{Action, Firing, Pass, Step};
use crate::ids::{EntityId, SpawnId};
use crate::index::{ActorId, RoleId};
use crate::mixer::{Binder, Departure};
use crate::playback::Playback;
use crate::sequence::{Extreme, Program, Sequence, SpawnRange, TrackSet};
use crate::sink::{Delivery, EntitySink, NoticeKind};
use crate::value::Transform;

/// Counts a player's plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Play(i64);

#[derive(Debug)]
pub(crate) struct Spawner {
    /// What the actors in `records` are of.
    sequence: Sequence,
    records: BTreeMap<(Play, ActorId), SpawnRecord>,
    /// Those that a reload has changed or removed. They go with this update's others.
    outdated: Vec<SpawnRecord>,
    /// Those from before a load. They go first, since the same roles are about to be spawned again.
    replaced: Vec<SpawnRecord>,
    play: Play,
    /// The play whose cues are being sent.
    sending: Play,
    /// The plays that have finished since the last update with an entity sink. Each has a pending end.
    finished: Vec<Play>,
    /// The play that was under way after that update, or after a load.
    first_play: Play,
    /// The prefabs that have been reported as unknown.
    refused: BTreeSet<Arc<str>>,
}

impl Spawner {
    pub(super) fn new(sequence: &Sequence) -> Self {
        Self {
            sequence: sequence.clone(),
            records: BTreeMap::new(),
            outdated: Vec::new(),
            replaced: Vec::new(),
            play: Play::default(),
            sending: Play::default(),
            finished: Vec::new(),
            first_play: Play::default(),
            refused: BTreeSet::new(),
        }
    }

    /// Whether it has nothing to spawn or despawn.
    pub(super) fn is_idle(&self) -> bool {
        self.records.is_empty() && self.outdated.is_empty() && self.replaced.is_empty()
    }

    /// For a load, after which none of its entities plays a role.
    pub(crate) fn replace_all(&mut self) {
        self.replaced.append(&mut self.outdated);
        self.finished.clear();
        self.first_play = self.play;
        let records = core::mem::take(&mut self.records).into_values();
        // The save says what was handed to the game.
        self.replaced.extend(records.map(|record| SpawnRecord { fate: Fate::Despawn, ..record }));
    }

    /// Works out who is needed in this update, and who goes at its end. With no entity sink, nothing but a hand-over
    /// is remembered for the next update that has one.
    pub(super) fn read_steps(&mut self, playback: &Playback, has_sink: bool) {
        if !self.sequence.is(playback.sequence()) {
            self.take_up_reload(playback.sequence());
        }
        self.sending = self.play;
        for record in self.records.values_mut() {
            record.is_seen = false;
            if record.fate == Fate::Stay {
                record.fate = Fate::Despawn;
            }
        }
        let program = playback.sequence().program();
        let mut tracks = playback.dispatcher.tracks_before_steps(program);
        for step in &playback.transport.steps {
            match (&step.action, &mut tracks) {
                (Action::Select(selected), _) if program.has_variables() => tracks = Some(selected.clone()),
                (Action::Switch { track, plays }, Some(tracks)) => tracks.set(*track, *plays),
                _ => {}
            }
            let enabled = tracks.as_ref().unwrap_or(&playback.inputs.enabled);
            if has_sink {
                self.require_passed(playback, enabled, step);
            }
            match step.action.notice() {
                Some(NoticeKind::Finished) => {
                    self.hand_over(playback, enabled, self.play, step.time());
                    self.finished.push(self.play);
                    self.play.0 += 1;
                }
                Some(NoticeKind::Stopped) => self.play.0 += 1,
                _ => {}
            }
        }
        if has_sink {
            self.match_finishes_to_ends(playback);
        }
        if let Some(time) = playback.pose_time().filter(|_| has_sink) {
            self.require_present(playback, time);
        }
    }

    fn take_up_reload(&mut self, sequence: &Sequence) {
        let old = core::mem::replace(&mut self.sequence, sequence.clone());
        let name_of = |program: &'_ Program, actor: ActorId| {
            let own = &program.spawns.actors[actor];
            (program.roles[own.role].name.clone(), own.spawn.prefab.clone(), own.spawn.params.clone(), own.spawn.keep)
        };
        let program = sequence.program();
        let actors: BTreeMap<_, _> =
            program.spawns.actors.ids().map(|actor| (name_of(program, actor), actor)).collect();
        for ((play, actor), record) in core::mem::take(&mut self.records) {
            let role_of = |program: &Program, actor: ActorId| program.spawns.actors[actor].role;
            let is_unchanged = |new: &&ActorId| {
                let places = [(old.program(), actor), (program, **new)];
                let [before, after] = places.map(|(program, actor)| resting_place(program, role_of(program, actor)));
                before.eq(after)
            };
            let successor = actors.get(&name_of(old.program(), actor)).filter(is_unchanged);
            match successor.filter(|&&actor| !self.records.contains_key(&(play, actor))) {
                Some(&actor) => {
                    // Its old range means nothing in the new program.
                    let range = SpawnRange::only_at(actor, record.seen_at);
                    self.records.insert((play, actor), SpawnRecord { range, ..record });
                }
                None => self.outdated.push(record),
            }
        }
    }

    fn require_passed(&mut self, playback: &Playback, enabled: &TrackSet, step: &Step) {
        let program = playback.sequence().program();
        let (pass, only) = match &step.action {
            Action::Pass(pass) if pass.firing != Firing::Nothing => (*pass, None),
            Action::Pass(pass) => return self.require_on_arrival(playback, enabled, pass.first),
            // It was showing until then, so a shorter update would have spawned them.
            Action::Notice(NoticeKind::Stopped) if !step.is_by_command() => {
                return self.require_on_arrival(playback, enabled, step.at);
            }
            // A cue that a snapshot carried still needs its target.
            Action::Deliver(delivery) => match delivery.role().and_then(|role| program.role(role)) {
                Some(role) => (Pass::arriving(step.time(), false), Some(role)),
                None => return,
            },
            _ => return,
        };
        let leaving_end = if pass.backwards { Extreme::First } else { Extreme::Last };
        program.spawns_near(enabled, pass.first, pass.last, |range| {
            let touch = |which| program.touch(range, pass.first..=pass.last, which);
            if only.is_none_or(|role| role == program.spawns.actors[range.actor].role)
                && let (Some(entered), Some(left)) = (touch(leaving_end.opposite()), touch(leaving_end))
                && let Some(record) = self.require(playback, self.play, range, entered)
            {
                record.seen_at = left;
            }
        });
    }

    /// An arrival that fires nothing needs only those who exist there.
    fn require_on_arrival(&mut self, playback: &Playback, enabled: &TrackSet, time: Time) {
        let program = playback.sequence().program();
        program.spawns_at(enabled, time, |range| {
            self.require(playback, self.play, range, time);
        });
    }

    /// They differ only after updates with no entity sink.
    fn match_finishes_to_ends(&mut self, playback: &Playback) {
        let finishes = playback.inputs.ends.iter().rev().filter(|end| end.is_finish);
        // An end that was dropped has no values to leave, so no entity is made just to be handed over.
        for dropped in self.finished.iter().rev().skip(finishes.clone().count()) {
            self.records
                .retain(|(play, _), record| play != dropped || record.fate != Fate::Keep || record.entity().is_some());
        }
        if playback.inputs.load.is_none() {
            return;
        }
        // A finish that had been reported is in a snapshot only as a pending end.
        let mut play = self.first_play;
        for end in finishes.skip(self.finished.len()) {
            play.0 -= 1;
            let has_own_tracks = end.sequence.is(playback.sequence()) && end.sequence.program().has_variables();
            let enabled = if has_own_tracks { &end.enabled } else { &playback.inputs.enabled };
            self.hand_over(playback, enabled, play, end.time);
            self.finished.insert(0, play);
        }
    }

    fn hand_over(&mut self, playback: &Playback, enabled: &TrackSet, play: Play, time: Time) {
        let program = playback.sequence().program();
        program.spawns_at(enabled, time, |range| {
            let is_kept = program.spawns.actors[range.actor].spawn.keep;
            if is_kept && let Some(record) = self.require(playback, play, range, time) {
                record.fate = Fate::Keep;
            }
        });
    }

    fn require_present(&mut self, playback: &Playback, time: Time) {
        let program = playback.sequence().program();
        let play = self.shown_play(playback);
        let kept = if playback.is_finished() { roles_kept_at(playback, time) } else { SmallVec::new() };
        program.spawns_at(&playback.inputs.enabled, time, |range| {
            let is_the_games = kept.binary_search(&program.spawns.actors[range.actor].role).is_ok();
            if !is_the_games && let Some(record) = self.require(playback, play, range, time) {
                record.fate = Fate::Stay;
            }
        });
    }

    /// A blend-out shows the play that has just ended.
    fn shown_play(&self, playback: &Playback) -> Play {
        if playback.transport.run.is_under_way() { self.play } else { Play(self.play.0 - 1) }
    }

    /// Notes that an actor is needed on `tick`. `None` for a role that the game has bound by hand.
    fn require(&mut self, playback: &Playback, play: Play, range: SpawnRange, tick: Time) -> Option<&mut SpawnRecord> {
        let program = playback.sequence().program();
        if !playback.inputs.cast.spawns(program, program.spawns.actors[range.actor].role) {
            return None;
        }
        let new = || SpawnRecord {
            state: SpawnState::Wanted(tick),
            fate: Fate::Despawn,
            range,
            seen_at: tick,
            is_seen: true,
        };
        let record = self.records.entry((play, range.actor)).or_insert_with(new);
        record.range = range;
        record.seen_at = tick;
        record.is_seen = true;
        Some(record)
    }

    /// Spawns who is needed, and casts those who stay. Gives those who go, with the time of their last pose.
    pub(super) fn spawn(
        &mut self,
        playback: &mut Playback,
        last_id: &mut u64,
        binder: &mut Binder<'_>,
    ) -> Vec<Departure> {
        for mut record in self.replaced.drain(..) {
            record.end(playback, binder.sink);
        }
        self.dismiss_leavers(playback);
        // Only the last end can be of the play whose roles are about to be cast.
        playback.inputs.freeze_cast_but(usize::from(is_blending_out(playback)));
        self.spawn_and_cast(playback, last_id, binder);
        self.finished.clear();
        self.first_play = self.play;
        leave_kept_roles_to_sink(playback);
        self.departures(playback)
    }

    /// Takes their roles from the entities that go in this update.
    fn dismiss_leavers(&self, playback: &mut Playback) {
        let program = self.sequence.program();
        for (&(play, actor), record) in self.records.iter().filter(|(_, record)| record.fate == Fate::Despawn) {
            let Some(entity) = record.entity() else { continue };
            let role = program.spawns.actors[actor].role;
            // The end of its play is yet to be committed, and what that keeps may depend on where the game has put it.
            let end = playback.inputs.ends.first_mut().filter(|end| end.sequence.is(&self.sequence));
            if let Some(end) = end.filter(|end| play == self.first_play && program.exists_at(record.range, end.time)) {
                end.departing.insert(role, entity);
            }
            playback.inputs.cast.dismiss(role, entity);
        }
    }

    /// Goes role by role, since a role's entity is spawned under the one that its parent has by then.
    fn spawn_and_cast(&mut self, playback: &mut Playback, last_id: &mut u64, binder: &mut Binder<'_>) {
        let program = self.sequence.program();
        let shown_play = self.shown_play(playback);
        let is_blending_out = is_blending_out(playback);
        // Children may spawn one role differently at one time. Such actors are neighbours, and the last has the role.
        let mut staying = None;
        for (&(play, actor), record) in &mut self.records {
            let role = program.spawns.actors[actor].role;
            if let Some((earlier_role, entity)) = staying.take_if(|(earlier_role, _)| *earlier_role != role) {
                playback.inputs.cast_staying(earlier_role, entity, is_blending_out);
            }
            if let SpawnState::Wanted(tick) = record.state {
                *last_id += 1;
                let spawn = request(playback, actor, SpawnId(*last_id), tick, binder);
                record.state = make(spawn, &mut self.refused, playback, binder.sink);
                playback.inputs.cast.forget_loss(role);
            }
            let Some(entity) = record.entity() else { continue };
            match record.fate {
                Fate::Stay => staying = Some((role, entity)),
                Fate::Keep => {
                    let later_finishes = self.finished.iter().filter(|finished| **finished > play).count();
                    playback.inputs.cast_kept(role, entity, later_finishes, play == shown_play);
                }
                Fate::Despawn => {}
            }
        }
        if let Some((role, entity)) = staying {
            playback.inputs.cast_staying(role, entity, is_blending_out);
        }
    }

    /// Settles the time of the last pose of each entity that goes in this update.
    fn departures(&mut self, playback: &Playback) -> Vec<Departure> {
        let program = self.sequence.program();
        let shown_play = self.shown_play(playback);
        let mut departures = Vec::new();
        for (&(play, actor), record) in self.records.iter_mut().filter(|(_, record)| record.fate == Fate::Despawn) {
            let Some(entity) = record.entity() else { continue };
            let now = playback.pose_time().filter(|_| play == shown_play && !record.is_seen);
            record.seen_at = now.and_then(|now| nearest_tick(program, record, now)).unwrap_or(record.seen_at);
            departures.push(Departure { role: program.spawns.actors[actor].role, entity, time: record.seen_at });
        }
        departures
    }

    /// The entity of a spawned role, for a cue of the play whose cues are being sent.
    pub(super) fn target(
        &self,
        playback: &Playback,
        role: RoleId,
        cue: &Delivery,
        tracks: Option<&TrackSet>,
    ) -> Option<EntityId> {
        let tick = cue.source().time;
        // By then an update that ended on `tick` has despawned a role that ends there.
        let is_past_tick = matches!(cue, Delivery::SpanBegin(span) | Delivery::SpanEnd(span) if span.is_reported_early);
        let program = self.sequence.program();
        let mut target = None;
        program.spawns.ranges.touching(tick, tick, &mut |range| {
            if program.spawns.actors[range.actor].role == role
                && tracks.zip(range.holder).is_none_or(|(tracks, holder)| tracks.opens(holder))
                && (program.exists_at(range, tick)
                    || (!is_past_tick && program.touch(range, tick..=tick, Extreme::First).is_some()))
                && let Some(record) = self.records.get(&(self.sending, range.actor))
            {
                target = target.max(record.entity().map(|entity| (range.actor, entity)));
            }
        });
        target.map(|(_, entity)| entity).filter(|_| !playback.inputs.cast.is_gone(role))
    }

    /// A finish or a stop has been sent, so the cues that follow are of the next play.
    pub(super) fn note_end_sent(&mut self) {
        self.sending.0 += 1;
    }

    /// Despawns or hands over those who do not stay. They go play by play, and children before their parents.
    pub(super) fn despawn(&mut self, playback: &Playback, sink: &mut dyn EntitySink) {
        for mut record in self.outdated.drain(..) {
            record.end(playback, sink);
        }
        let mut leaving: Vec<_> = self.records.iter_mut().filter(|(_, record)| record.fate != Fate::Stay).collect();
        leaving.sort_by_key(|((play, actor), _)| (*play, Reverse(*actor)));
        for (_, record) in leaving {
            record.end(playback, sink);
        }
        self.records.retain(|_, record| record.fate == Fate::Stay);
    }
}

fn is_blending_out(playback: &Playback) -> bool {
    !playback.transport.run.is_under_way()
}

/// All that decides where a role is put when it is spawned: its own name and rest pose, and its ancestors'.
fn resting_place(program: &Program, role: RoleId) -> impl Iterator<Item = (&str, Transform)> {
    program.lineage(role).map(|role| (&*program.roles[role].name, program.roles[role].rest))
}

/// The roles that a finish at `time` hands to the game, sorted.
fn roles_kept_at(playback: &Playback, time: Time) -> SmallVec<[RoleId; 16]> {
    let program = playback.sequence().program();
    let mut roles = SmallVec::new();
    program.spawns_at(&playback.inputs.enabled, time, |range| {
        let actor = &program.spawns.actors[range.actor];
        if actor.spawn.keep {
            roles.push(actor.role);
        }
    });
    roles.sort_unstable();
    roles
}

/// For a load in a blend-out. What was handed over before the save is found like any entity of the game's.
fn leave_kept_roles_to_sink(playback: &mut Playback) {
    let was_handed_over = playback.is_finished() && playback.inputs.load.is_some() && playback.inputs.ends.is_empty();
    let Some(time) = playback.pose_time().filter(|_| was_handed_over) else { return };
    for role in roles_kept_at(playback, time) {
        playback.inputs.cast.leave_to_sink(role);
    }
}
