//! What a player tells its layer.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::sync::Arc;
use alloc::vec::Vec;

use glam::DQuat;
use smallvec::SmallVec;
use spark_curves::Time;

use super::saved::SavedBases;
use crate::cast::Cast;
use crate::cues::Moment;
use crate::error::Error;
use crate::eval::{Epoch, LiveInputs, Staging};
use crate::ids::{EntityId, PlayerId};
use crate::index::RoleId;
use crate::pose::{Axes, Origin, Space};
use crate::sequence::{Program, Sequence, TrackSet};
use crate::sink::EntitySink;
use crate::value::Transform;

/// A player's place among the layers, from the lowest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    pub(crate) priority: i32,
    /// The ticket of the command that started it.
    pub(crate) started: u64,
    pub(crate) id: PlayerId,
}

/// The last end to be committed has the last word on a value. So that this does not depend on the frame rate, ends go
/// in the order in which they happened, and by layer only if they happened at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct EndOrder {
    pub(crate) moment: Moment,
    /// As it was at that moment.
    pub(crate) rank: Rank,
}

/// What lasts from one update to the next.
#[derive(Debug)]
pub(crate) struct LayerInputs {
    pub(crate) sequence: Sequence,
    pub(crate) enabled: TrackSet,
    pub(crate) cast: Cast,
    /// The origin as it was set, and as a space unless it changes nothing.
    origin: Transform,
    origin_space: Option<Box<Origin>>,
    /// The role whose place is to become the origin, in the first update that can read it.
    pub(crate) origin_role: Option<Arc<str>>,
    pub(crate) rereads_base: bool,
    pub(crate) epoch: Epoch,
    /// If the sequence needs them.
    pub(crate) live: Option<Box<LiveInputs>>,
    /// The finishes and stops that have not been committed yet, in order.
    pub(crate) ends: SmallVec<[PendingEnd; 1]>,
    /// Set by loading a snapshot, until there is an entity sink to bind it through.
    pub(crate) load: Option<Box<PendingLoad>>,
}

/// What one update shows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LayerFrame {
    /// `None` if there is no pose to write.
    pub(crate) time: Option<Time>,
    /// The player's weight as it was set.
    pub(crate) weight: f32,
    /// That weight times the player's blends.
    pub(crate) effective_weight: f32,
    /// The playhead moved by a seek, a skip or a seam.
    pub(crate) jumped: bool,
    /// Whether its player reads its bases in every update.
    pub(crate) rereads_base: bool,
    /// Its blend-in began in this update.
    pub(crate) is_entering: bool,
    /// It has ended, and is blending out or has just done so.
    pub(crate) is_leaving: bool,
    /// It has finished, and still shows the fade that it ended on.
    pub(crate) keeps_fade: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EndKind {
    Finish,
    Stop { was_written: bool },
}

/// A finish or a stop. When it is committed, the values of the tracks that keep become the bases.
///
/// It holds the player's setup as it was then, since the game may set the player up for another play, or reload its
/// sequence, before the next update.
#[derive(Clone, Debug)]
pub(crate) struct PendingEnd {
    pub(crate) order: EndOrder,
    /// The playhead.
    pub(crate) time: Time,
    pub(crate) weight: f32,
    /// False for a stop, and for a loaded finish that has no role to hand over.
    pub(crate) is_finish: bool,
    /// Whether the sinks were already given the pose at `time`.
    pub(crate) was_written: bool,
    /// Whether it has waited through an update that had no entity sink.
    pub(crate) is_deferred: bool,
    pub(crate) sequence: Sequence,
    pub(crate) enabled: TrackSet,
    pub(crate) origin: Transform,
    pub(crate) epoch: Epoch,
    /// Only if the player's cast has changed since.
    pub(crate) cast: Option<Box<Cast>>,
    /// For an end that was loaded: the roles whose entities a load cannot find again.
    pub(crate) lost_roles: Vec<Arc<str>>,
    /// The spawned entities that existed at its time, and go in the update that commits it.
    pub(crate) departing: BTreeMap<RoleId, EntityId>,
}

#[derive(Debug)]
pub(crate) struct PendingLoad {
    pub(crate) bases: SavedBases,
    /// Whether the bases of spawned roles are those of spawned entities. If not, an edit has added the spawn.
    pub(super) has_bases_of_spawns: bool,
    /// For such roles, the game's entity that the base belongs to.
    pub(super) former_entities: BTreeMap<Arc<str>, Option<EntityId>>,
    /// The roles of `bases` that an edit has removed from the sequence. The game may still bind them.
    removed_roles: BTreeSet<Arc<str>>,
}

/// What decides a layer's pose at a given time: its player's present settings, or those of a [`PendingEnd`].
#[derive(Clone, Copy)]
pub(super) struct Setup<'a> {
    pub(super) sequence: &'a Sequence,
    pub(super) enabled: &'a TrackSet,
    pub(super) origin: Option<&'a Origin>,
    pub(super) live: Option<&'a LiveInputs>,
    pub(super) epoch: Epoch,
}

impl LayerFrame {
    /// That of a player that cruises.
    pub(crate) fn steady(time: Time) -> Self {
        Self {
            time: Some(time),
            weight: 1.0,
            effective_weight: 1.0,
            jumped: false,
            rereads_base: false,
            is_entering: false,
            is_leaving: false,
            keeps_fade: false,
        }
    }

    /// Whether it is blending out at a weight below 1, so that the bases have only a share of each kept value.
    #[inline]
    pub(super) fn has_kept_in_part(&self) -> bool {
        self.is_leaving && self.weight < 1.0
    }
}

impl PendingEnd {
    /// Gives a spawned role its entity, if the end has a cast of its own.
    fn cast_spawned(&mut self, name: &str, entity: EntityId) {
        let program = self.sequence.program();
        if let (Some(cast), Some(role)) = (&mut self.cast, program.role(name))
            && cast.spawns(program, role)
        {
            cast.enter(role, entity);
        }
    }

    /// The cast to commit it with, unless that is simply the player's.
    pub(super) fn take_cast(&mut self, players: &Cast) -> Option<Box<Cast>> {
        if self.lost_roles.is_empty() {
            return self.cast.take();
        }
        let mut cast = self.cast.take().unwrap_or_else(|| Box::new(players.frozen()));
        for role in self.lost_roles.iter().filter_map(|name| self.sequence.program().role(name)) {
            cast.pass_over(role);
        }
        Some(cast)
    }

    /// The roles that a snapshot must leave out of it, since a load would find other entities for them than it had.
    /// The game is not asked to bind a player that `is_removed`.
    pub(crate) fn roles_lost_by_saving(&self, now: &LayerInputs, is_removed: bool) -> Vec<Arc<str>> {
        let then = self.cast.as_deref().unwrap_or(&now.cast);
        let mut lost: BTreeSet<_> = self.lost_roles.iter().cloned().collect();
        for (role, own) in self.sequence.program().roles.with_ids() {
            let entity_then = then.entity(role);
            let by_hand_now = now.cast.by_hand(&own.name).filter(|_| !is_removed);
            let is_found_again = match by_hand_now {
                Some(entity) => entity_then == Some(entity),
                None => then.by_hand(&own.name).is_none(),
            };
            if !is_found_again {
                lost.insert(own.name.clone());
            }
        }
        lost.into_iter().collect()
    }
}

impl LayerInputs {
    pub(crate) fn new(sequence: Sequence, enabled: TrackSet, player: PlayerId) -> Self {
        let cast = Cast::new(sequence.program(), player);
        Self {
            sequence,
            enabled,
            cast,
            origin: Transform::IDENTITY,
            origin_space: None,
            origin_role: None,
            rereads_base: false,
            epoch: Epoch::default(),
            live: None,
            ends: SmallVec::new(),
            load: None,
        }
    }

    pub(super) fn live_clock(&self) -> Time {
        self.live.as_ref().map_or(Time::ZERO, |live| live.clock)
    }

    pub(crate) fn origin(&self) -> Transform {
        self.origin
    }

    /// `origin` must be valid.
    pub(crate) fn set_origin(&mut self, origin: Transform) {
        self.origin = origin;
        match (&mut self.origin_space, space_of_origin(origin)) {
            // A game may move an origin in every frame, which must not allocate.
            (Some(old), Some(new)) => **old = new,
            (old, new) => *old = new.map(Box::new),
        }
    }

    #[inline]
    pub(super) fn prepared_origin(&self) -> Option<&Origin> {
        self.origin_space.as_deref()
    }

    /// The origin, and the cast beside it.
    pub(crate) fn origin_and_cast(&mut self) -> (Option<&Space>, &mut Cast) {
        (self.origin_space.as_deref().map(Origin::space), &mut self.cast)
    }

    /// The present setup, and the cast beside it.
    #[inline]
    pub(super) fn setup_and_cast(&mut self) -> (Setup<'_>, &mut Cast) {
        let setup = Setup {
            sequence: &self.sequence,
            enabled: &self.enabled,
            live: self.live.as_deref(),
            origin: self.origin_space.as_deref(),
            epoch: self.epoch,
        };
        (setup, &mut self.cast)
    }

    pub(crate) fn push_end(&mut self, order: EndOrder, time: Time, weight: f32, kind: EndKind) {
        self.ends.push(PendingEnd {
            // A player's own ends stay in their order, even if its rank has fallen between two of one moment.
            order: self.ends.last().map_or(order, |last| last.order.max(order)),
            time,
            weight,
            is_finish: kind == EndKind::Finish,
            was_written: kind == EndKind::Stop { was_written: true },
            is_deferred: false,
            sequence: self.sequence.clone(),
            enabled: self.enabled.clone(),
            origin: self.origin,
            epoch: self.epoch,
            cast: None,
            lost_roles: Vec::new(),
            departing: BTreeMap::new(),
        });
    }

    /// Gives the ends that are waiting a cast of their own. Call it before the player's is changed.
    pub(crate) fn freeze_cast(&mut self) {
        self.freeze_cast_but(0);
    }

    /// The same, but for the last `spared` of them.
    pub(crate) fn freeze_cast_but(&mut self, spared: usize) {
        for end in self.ends.iter_mut().rev().skip(spared).take_while(|end| end.cast.is_none()) {
            end.cast = Some(Box::new(self.cast.frozen()));
        }
    }

    /// Call it before roles may get other entities. Straight after a load that is no change: whoever is found then is
    /// whom the saved ends and bases are about.
    pub(crate) fn prepare_to_recast(&mut self) {
        if self.load.is_none() {
            self.freeze_cast();
        }
    }

    /// For a new play, whose spawned entities are not those that a pending load has bases for.
    pub(crate) fn forget_bases_of_spawns(&mut self) {
        let program = self.sequence.program();
        if let Some(load) = self.load.as_mut().filter(|load| load.has_bases_of_spawns) {
            load.has_bases_of_spawns = false;
            load.bases.retain(|name| !self.cast.spawns_named(program, name));
        }
    }

    /// For a reload, after which the game's own entities play some of those roles.
    pub(crate) fn forget_bases_of_spawns_not_in(&mut self, new: &Program) {
        let old = self.sequence.program();

        if let Some(load) = self.load.as_mut().filter(|load| load.has_bases_of_spawns) {
            load.bases.retain(|name| self.cast.spawns_named(new, name) || !self.cast.spawns_named(old, name));
        }
    }

    /// Call it before anything is spawned, since a spawned entity may take its role's name.
    pub(super) fn find_former_entities(&mut self, sink: &mut dyn EntitySink) {
        let program = self.sequence.program();
        let Some(load) = self.load.as_mut().filter(|load| !load.has_bases_of_spawns) else { return };
        let spawned = load.bases.roles().filter(|name| self.cast.spawns_named(program, name));
        load.former_entities = spawned.map(|name| (name.clone(), self.cast.ask_for(name, sink))).collect();
    }

    /// Has the layer start again from what a snapshot saved.
    pub(crate) fn load(&mut self, bases: SavedBases, has_bases_of_spawns: bool) {
        let removed_roles =
            bases.roles().filter(|role| self.sequence.program().role(role).is_none()).cloned().collect();
        self.load =
            Some(Box::new(PendingLoad { bases, has_bases_of_spawns, former_entities: BTreeMap::new(), removed_roles }));
    }

    /// Has `entity` play a role, or with `None` has the sink asked again.
    pub(crate) fn bind(&mut self, name: &str, entity: Option<EntityId>) -> Result<(), Error> {
        let program = self.sequence.program();
        let in_sequence = program.role(name).map(|role| &program.roles[role].name);
        let known = in_sequence.or_else(|| self.load.as_ref()?.removed_roles.get(name));
        let known = known.or(self.origin_role.as_ref().filter(|role| &***role == name));
        let role = known.ok_or_else(|| Error::unknown("role", name))?.clone();
        self.prepare_to_recast();
        self.cast.bind(self.sequence.program(), role, entity);
        Ok(())
    }

    /// Has a spawned entity play its role. In a blend-out it does so for the end that this follows, too.
    pub(crate) fn cast_staying(&mut self, role: RoleId, entity: EntityId, is_blending_out: bool) {
        self.cast.enter(role, entity);
        if let Some(end) = self.ends.last_mut().filter(|_| is_blending_out) {
            end.cast_spawned(&self.sequence.program().roles[role].name, entity);
        }
    }

    /// Has a finish leave its values on a spawned entity that it hands to the game. If that finish `is_shown`, as nothing
    /// has played since, the entity also goes on playing its role through the blend-out.
    pub(crate) fn cast_kept(&mut self, role: RoleId, entity: EntityId, later_finishes: usize, is_shown: bool) {
        let goes_on = is_shown && later_finishes == 0 && self.ends.last().is_some_and(|end| end.is_finish);
        if !goes_on {
            self.freeze_cast();
        }
        let name = &self.sequence.program().roles[role].name;
        let Some(end) = self.ends.iter_mut().rev().filter(|end| end.is_finish).nth(later_finishes) else { return };
        end.cast_spawned(name, entity);
        if goes_on && self.cast.by_hand(name).is_none() {
            self.cast.enter(role, entity);
        }
    }

    /// Sets the origin that was to be taken from a role, also for the ends that have not been committed.
    pub(crate) fn place_origin(&mut self, origin: Transform) {
        self.set_origin(origin);
        for end in &mut self.ends {
            end.origin = origin;
        }
    }

    /// Whether an update with an entity sink has an end or a load to act on.
    #[inline]
    pub(crate) fn has_pending(&self) -> bool {
        !self.ends.is_empty() || self.load.is_some()
    }
}

/// `None` for an origin that changes nothing.
pub(super) fn space_of_origin(origin: Transform) -> Option<Origin> {
    (origin != Transform::IDENTITY).then(|| Origin::new(origin))
}

impl<'a> Setup<'a> {
    pub(super) fn staging(self) -> Staging<'a> {
        Staging { origin: self.origin, camera: None, epoch: self.epoch, live: self.live }
    }

    /// The origin, unless the game places that role itself.
    pub(super) fn origin_of(self, role: RoleId, cast: &Cast) -> Option<&'a Space> {
        self.origin.filter(|_| !cast.refuses_origin(role)).map(Origin::space)
    }

    /// Whether the origin turns a role, so that its axes are not the sink's.
    #[inline]
    pub(super) fn turns(self, role: RoleId, cast: &Cast) -> bool {
        let is_turned = self.origin_of(role, cast).is_some_and(|origin| origin.rotation != DQuat::IDENTITY);
        is_turned && self.sequence.program().roles[role].parent.is_none()
    }

    /// Which of the sink's axes change when a role's `axes` do.
    #[inline]
    pub(super) fn sink_axes(self, role: RoleId, cast: &Cast, axes: Axes) -> Axes {
        if self.turns(role, cast) && axes.touches(Axes::POSITION) { axes | Axes::POSITION } else { axes }
    }
}
