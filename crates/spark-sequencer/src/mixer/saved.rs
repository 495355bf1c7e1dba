//! What a snapshot keeps of a layer: the bases under what it drives, by role, since entity ids do not outlive a world.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::collision::Pull;
use super::live_turn::LiveTurn;
use crate::eval::SavedMemory;
use crate::pose::Axes;
use crate::value::{PartialTransform, Value};

#[derive(Clone, Debug, Default)]
pub(crate) struct SavedBases {
    pub(crate) transforms: Vec<SavedTransform>,
    pub(crate) properties: Vec<SavedProperty>,
}

#[derive(Clone, Debug)]
pub(crate) struct SavedTransform {
    pub(crate) role: Arc<str>,
    /// The channels that were read, and what the sink could say of them.
    pub(crate) channels: Axes,
    pub(crate) base: PartialTransform,
    /// What was last written, for a player that rereads its bases and must not take that for the game's.
    pub(crate) written: PartialTransform,
}

#[derive(Clone, Debug)]
pub(crate) struct SavedProperty {
    pub(crate) role: Arc<str>,
    pub(crate) path: Arc<str>,
    pub(crate) base: Option<Value>,
    pub(crate) written: Option<Value>,
}

/// All else that depends on the game's past.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SavedLive {
    pub(crate) memory: SavedMemory,
    /// Of its camera's blend over another's.
    pub(crate) turn: Option<LiveTurn>,
    pub(crate) pull: Option<Pull>,
}

impl SavedBases {
    pub(super) fn is_empty(&self) -> bool {
        self.transforms.is_empty() && self.properties.is_empty()
    }

    pub(crate) fn retain(&mut self, keeps_role: impl Fn(&str) -> bool) {
        self.transforms.retain(|saved| keeps_role(&saved.role));
        self.properties.retain(|saved| keeps_role(&saved.role));
    }

    pub(super) fn roles(&self) -> impl Iterator<Item = &Arc<str>> {
        let transforms = self.transforms.iter().map(|saved| &saved.role);
        transforms.chain(self.properties.iter().map(|saved| &saved.role))
    }
}
