//! What a player tells its layer.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::Time;

use crate::binding::Cast;
use crate::pose::Space;
use crate::sequence::Sequence;
use crate::value::{Fade, PartialTransform, Value};

/// What lasts from one update to the next.
#[derive(Debug)]
pub(crate) struct Directions {
    pub(crate) sequence: Sequence,
    pub(crate) enabled: Arc<[bool]>,
    pub(crate) cast: Cast,
    pub(crate) origin: Option<Box<Space>>,
    pub(crate) rereads: bool,
    /// The ends since the last update, in order.
    pub(crate) partings: Vec<Parting>,
    /// A restored snapshot's, which the layer is to start again from.
    pub(crate) found: Option<Box<Found>>,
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
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Parting {
    pub(crate) time: Time,
    pub(crate) share: f32,
    /// False if the sinks were already given the pose at `time`.
    pub(crate) unseen: bool,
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
