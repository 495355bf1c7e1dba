//! One player, as an update sees it.

use alloc::boxed::Box;

use spark_curves::Time;

use super::cruise::{Activity, Cruise};
use super::spawner::Spawner;
use crate::ids::PlayerId;
use crate::mixer::{Layer, Mixer};
use crate::playback::Playback;
use crate::sequence::Sequence;
use crate::sink::EntitySink;

/// The game commands the playback between updates. Only an update touches the layer and the spawner.
///
/// The large parts are boxed, so that cruises lie close together, and so that closing the gap which a finished player leaves
/// is cheap.
#[derive(Debug)]
pub(crate) struct Entry {
    pub(crate) playback: Box<Playback>,
    pub(crate) layer: Box<Layer>,
    /// Made in the first update that may need it.
    pub(crate) spawner: Option<Box<Spawner>>,
    pub(super) activity: Activity,
}

impl Entry {
    pub(crate) fn new(sequence: Sequence, id: PlayerId) -> Self {
        Self {
            playback: Box::new(Playback::new(sequence, id)),
            layer: Box::default(),
            spawner: None,
            activity: Activity::Unknown,
        }
    }

    /// The playback, to be changed between updates.
    pub(crate) fn lend(&mut self) -> &mut Playback {
        self.activity = Activity::Unknown;
        &mut self.playback
    }

    /// At the end of an update in which it was on the stack.
    #[inline]
    pub(super) fn try_to_cruise(&mut self) {
        if let Some(left) = self.playback.time_to_cruise().filter(|_| self.layer.can_cruise()) {
            let solo = self.layer.solo(&self.playback.inputs);
            self.activity = Activity::Cruising(Cruise { left, rank: self.playback.rank(), solo });
        }
    }

    /// Hands on the pose of a player that cruises. Says whether the sink reported anything.
    #[inline(always)]
    pub(super) fn cruise(&mut self, time: Time, mixer: &mut Mixer, sink: &mut dyn EntitySink) -> bool {
        let Activity::Cruising(Cruise { solo: Some(solo), .. }) = &mut self.activity else {
            return self.layer.cruise(time, &self.playback.inputs, mixer, sink);
        };
        solo.play(time, mixer, sink);
        false
    }

    /// Writes its own batches of properties. Says whether the sink reported anything.
    pub(super) fn write_properties(&mut self, mixer: &mut Mixer, sink: &mut dyn EntitySink) -> bool {
        // That spares fetching the layer of one that has none.
        let is_solo = matches!(self.activity, Activity::Cruising(Cruise { solo: Some(_), .. }));
        !is_solo && self.layer.write_properties(mixer, sink)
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
        self.lend().stop();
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
