//! One player, as an update sees it.

use crate::ids::PlayerId;
use crate::mixer::Layer;
use crate::playback::Playback;
use crate::sequence::Sequence;

/// The game commands the playback between updates. Only an update touches the layer.
#[derive(Debug)]
pub(crate) struct Entry {
    pub(crate) playback: Playback,
    pub(crate) layer: Layer,
}

impl Entry {
    pub(crate) fn new(sequence: Sequence, id: PlayerId) -> Self {
        Self { playback: Playback::new(sequence, id), layer: Layer::default() }
    }

    /// Whether it has values to keep or give back, for which there has been no entity sink.
    pub(crate) fn awaits_entity_sink(&self) -> bool {
        self.layer.holds_slots() || self.playback.inputs.has_pending()
    }

    /// Stops the player, and drops all that ties it to entities, what it would keep or give back too.
    pub(super) fn leave_world(&mut self) {
        self.playback.stop();
        let inputs = &mut self.playback.inputs;
        inputs.ends.clear();
        inputs.load = None;
        inputs.cast.forget_by_hand();
        inputs.cast.reset(inputs.sequence.program());
        self.layer.forget_entities();
    }
}
