//! What a player tells its layer.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::Time;

use crate::binding::Cast;
use crate::pose::Space;
use crate::sequence::Sequence;
use crate::value::{Fade, PartialTransform, Transform, Value};

/// What lasts from one update to the next.
#[derive(Debug)]
pub(crate) struct Directions {
    pub(crate) sequence: Sequence,
    pub(crate) enabled: Arc<[bool]>,
    pub(crate) cast: Cast,
    /// The origin as it was set, and as a space unless it changes nothing.
    pub(crate) placement: Transform,
    pub(crate) origin: Option<Box<Space>>,
    pub(crate) rereads: bool,
    /// The ends since the last update, in order.
    pub(crate) partings: Vec<Parting>,
    /// If roles were bound after some of those: how many, and the cast that they had.
    pub(crate) former_casts: Vec<(usize, Cast)>,
    /// A restored snapshot's, which the layer is to start again from.
    pub(crate) found: Option<Box<Found>>,
}

impl Directions {
    /// `origin` must be valid.
    pub(crate) fn set_origin(&mut self, origin: Transform) {
        match &mut self.origin {
            _ if origin == self.placement => {}
            _ if origin == Transform::IDENTITY => self.origin = None,
            Some(space) => **space = Space::new(origin),
            None => self.origin = Some(Box::new(Space::new(origin))),
        }
        self.placement = origin;
    }

    /// Keeps the cast for the partings that are waiting, before it is changed.
    pub(crate) fn keep_cast(&mut self) {
        if self.partings.len() > self.former_casts.last().map_or(0, |(count, _)| *count) {
            self.former_casts.push((self.partings.len(), self.cast.clone()));
        }
    }

    /// Calls `part` with each parting that is waiting, set up as they were at the time.
    pub(super) fn take_partings(&mut self, mut part: impl FnMut(&mut Self, &Parting)) {
        let (origin, enabled) = (self.placement, self.enabled.clone());
        let (mut partings, mut casts) = (core::mem::take(&mut self.partings), core::mem::take(&mut self.former_casts));
        for (index, parting) in partings.drain(..).enumerate() {
            let mut former = casts.iter_mut().find(|(count, _)| index < *count).map(|(_, cast)| cast);
            former.iter_mut().for_each(|cast| self.cast.trade_roles(cast));
            self.set_origin(parting.origin);
            self.enabled = parting.enabled.clone();
            part(self, &parting);
            former.iter_mut().for_each(|cast| self.cast.trade_roles(cast));
        }
        self.set_origin(origin);
        (self.enabled, self.partings) = (enabled, partings);
    }
}

/// What one update shows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Showing {
    /// `None` if there is no pose to write.
    pub(crate) time: Option<Time>,
    /// The player's weight, and that times its blends.
    pub(crate) weight: f32,
    pub(crate) share: f32,
    pub(crate) jumped: bool,
    /// Its blend-in began in this update.
    pub(crate) entering: bool,
    /// It has ended, and is blending out or has just done so.
    pub(crate) leaving: bool,
    pub(crate) keeps_fade: bool,
}

/// A finish or a stop, at which the values of the tracks that keep become the bases.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Parting {
    pub(crate) time: Time,
    pub(crate) share: f32,
    /// False if the sinks were already given the pose at `time`.
    pub(crate) unseen: bool,
    /// As they were then: the player may have been set up for another play before the next update.
    pub(crate) origin: Transform,
    pub(crate) enabled: Arc<[bool]>,
}

/// What a layer found in the game, by role.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Found {
    pub(crate) transforms: Vec<FoundTransform>,
    pub(crate) properties: Vec<FoundProperty>,
    /// The fade that a finished player keeps.
    pub(crate) fade: Option<Fade>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FoundTransform {
    pub(crate) role: Arc<str>,
    /// Which channels were read, and what the sink could say of them.
    pub(crate) channels: [bool; 3],
    pub(crate) base: PartialTransform,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FoundProperty {
    pub(crate) role: Arc<str>,
    pub(crate) path: Arc<str>,
    pub(crate) base: Option<Value>,
}
