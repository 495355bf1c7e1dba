//! What a player tells its layer.

use alloc::boxed::Box;
use alloc::collections::BTreeSet;
use alloc::sync::Arc;
use alloc::vec::Vec;

use glam::DQuat;
use smallvec::SmallVec;
use spark_curves::Time;

use super::saved::SavedBases;
use crate::cast::Cast;
use crate::cues::Moment;
use crate::error::Error;
use crate::ids::{EntityId, PlayerId};
use crate::pose::{Axes, Space};
use crate::sequence::{RoleInfo, Sequence, TrackSet};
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
    origin_space: Option<Box<Space>>,
    pub(crate) rereads_base: bool,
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
    /// Its blend-in began in this update.
    pub(crate) is_entering: bool,
    /// It has ended, and is blending out or has just done so.
    pub(crate) is_leaving: bool,
    /// It has finished, and still shows the fade that it ended on.
    pub(crate) keeps_fade: bool,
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
    /// Whether the sinks were already given the pose at `time`.
    pub(crate) was_written: bool,
    /// Whether it has waited through an update that had no entity sink.
    pub(crate) is_deferred: bool,
    pub(crate) sequence: Sequence,
    pub(crate) enabled: TrackSet,
    pub(crate) origin: Transform,
    /// Only if the player's cast has changed since.
    pub(crate) cast: Option<Box<Cast>>,
    /// For an end that was loaded: the roles whose entities a load cannot find again.
    pub(crate) lost_roles: Vec<Arc<str>>,
}

#[derive(Debug)]
pub(crate) struct PendingLoad {
    pub(crate) bases: SavedBases,
    /// The roles of `bases` that an edit has removed from the sequence. The game may still bind them.
    removed_roles: BTreeSet<Arc<str>>,
}

/// What decides a layer's pose at a given time: its player's present settings, or those of a [`PendingEnd`].
#[derive(Clone, Copy)]
pub(super) struct Setup<'a> {
    pub(super) sequence: &'a Sequence,
    pub(super) enabled: &'a TrackSet,
    pub(super) origin: Option<&'a Space>,
}

impl LayerFrame {
    /// Whether it is blending out at a weight below 1, so that the bases have only a share of each kept value.
    #[inline]
    pub(super) fn has_kept_in_part(&self) -> bool {
        self.is_leaving && self.weight < 1.0
    }
}

impl PendingEnd {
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
    pub(crate) fn new(sequence: Sequence, enabled: TrackSet) -> Self {
        let mut cast = Cast::default();
        cast.reset(sequence.program());
        Self {
            sequence,
            enabled,
            cast,
            origin: Transform::IDENTITY,
            origin_space: None,
            rereads_base: false,
            ends: SmallVec::new(),
            load: None,
        }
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

    /// The origin, and the cast beside it.
    pub(crate) fn origin_and_cast(&mut self) -> (Option<&Space>, &mut Cast) {
        (self.origin_space.as_deref(), &mut self.cast)
    }

    /// The present setup, and the cast beside it.
    #[inline]
    pub(super) fn setup_and_cast(&mut self) -> (Setup<'_>, &mut Cast) {
        let setup = Setup { sequence: &self.sequence, enabled: &self.enabled, origin: self.origin_space.as_deref() };
        (setup, &mut self.cast)
    }

    pub(crate) fn push_end(&mut self, order: EndOrder, time: Time, weight: f32, was_written: bool) {
        self.ends.push(PendingEnd {
            // A player's own ends stay in their order, even if its rank has fallen between two of one moment.
            order: self.ends.last().map_or(order, |last| last.order.max(order)),
            time,
            weight,
            was_written,
            is_deferred: false,
            sequence: self.sequence.clone(),
            enabled: self.enabled.clone(),
            origin: self.origin,
            cast: None,
            lost_roles: Vec::new(),
        });
    }

    /// Gives the ends that are waiting a cast of their own. Call it before the player's is changed.
    pub(crate) fn freeze_cast(&mut self) {
        for end in self.ends.iter_mut().rev().take_while(|end| end.cast.is_none()) {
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

    /// Has the layer start again from what a snapshot saved.
    pub(crate) fn load(&mut self, bases: SavedBases) {
        let removed_roles =
            bases.roles().filter(|role| self.sequence.program().role(role).is_none()).cloned().collect();
        self.load = Some(Box::new(PendingLoad { bases, removed_roles }));
    }

    /// Has `entity` play a role, or with `None` has the sink asked again.
    pub(crate) fn bind(&mut self, name: &str, entity: Option<EntityId>) -> Result<(), Error> {
        let program = self.sequence.program();
        let in_sequence = program.role(name).map(|role| &program.roles[role].name);
        let known = in_sequence.or_else(|| self.load.as_ref()?.removed_roles.get(name));
        let role = known.ok_or_else(|| Error::unknown("role", name))?.clone();
        self.prepare_to_recast();
        self.cast.bind(self.sequence.program(), role, entity);
        Ok(())
    }

    /// Whether an update with an entity sink has an end or a load to act on.
    #[inline]
    pub(crate) fn has_pending(&self) -> bool {
        !self.ends.is_empty() || self.load.is_some()
    }
}

/// `None` for an origin that changes nothing.
pub(super) fn space_of_origin(origin: Transform) -> Option<Space> {
    (origin != Transform::IDENTITY).then(|| Space::new(origin))
}

impl Setup<'_> {
    /// Whether the origin turns a role, so that its axes are not the sink's.
    pub(super) fn turns(self, role: &RoleInfo) -> bool {
        role.parent.is_none() && self.origin.is_some_and(|origin| origin.rotation != DQuat::IDENTITY)
    }

    /// Which of the sink's axes change when a role's `axes` do.
    #[inline]
    pub(super) fn sink_axes(self, role: &RoleInfo, axes: Axes) -> Axes {
        if self.turns(role) && axes.touches(Axes::POSITION) { axes | Axes::POSITION } else { axes }
    }
}
