//! One player, as an update sees it.

use alloc::boxed::Box;

use super::spawner::Spawner;
use crate::ids::PlayerId;
use crate::mixer::Layer;
use crate::playback::Playback;
use crate::sequence::Sequence;

/// The game commands the playback between updates. Only an update touches the layer and the spawner.
#[derive(Debug)]
pub(crate) struct Entry {
    pub(crate) playback: Playback,
    pub(crate) layer: Layer,
    /// Made in the first update that may need it.
    pub(crate) spawner: Option<Box<Spawner>>,
}

impl Entry {
    pub(crate) fn new(sequence: Sequence, id: PlayerId) -> Self {
        Self { playback: Playback::new(sequence, id), layer: Layer::default(), spawner: None }
    }

    /// Whether it has values to keep or give back, or roles to despawn, for which there has been no entity sink.
    pub(crate) fn awaits_entity_sink(&self) -> bool {
        self.layer.holds_slots() || self.playback.inputs.has_pending() || self.has_spawns()
    }

    /// Whether an update has nothing to do for it, unless it has spawns.
    #[inline]
    pub(super) fn is_idle(&self) -> bool {
        self.playback.is_idle() && self.layer.is_idle()
    }

    pub(super) fn has_spawns(&self) -> bool {
        self.spawner.as_ref().is_some_and(|spawner| !spawner.is_idle())
    }

    /// Stops the player, and drops all that ties it to entities, what it would keep or give back too.
    pub(super) fn leave_world(&mut self) {
        self.playback.stop();
        let inputs = &mut self.playback.inputs;
        inputs.ends.clear();
        inputs.load = None;
        inputs.cast.forget_by_hand();
        inputs.cast.reset(inputs.sequence.program());
        inputs.origin_role = None;
        self.layer.forget_entities();
        self.spawner = None;
    }
}
