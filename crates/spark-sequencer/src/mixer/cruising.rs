//! A layer's part in the update of a player that has nothing to do but move on.

use spark_curves::Time;

use super::inputs::{LayerFrame, LayerInputs};
use super::layer::Layer;
use super::lifecycle::Lifecycle;
use super::mix::{mix_properties, send_transforms};
use super::solo::Solo;
use super::state::Mixer;
use crate::sink::EntitySink;

impl Layer {
    /// Whether its last pose went to the sink with no word from the game or another layer, as the next would.
    #[inline]
    pub(crate) fn can_cruise(&self) -> bool {
        let (Some(evaluator), Some(bindings)) = (&self.evaluator, &self.bindings) else { return false };
        let has_overlays = self.kept_fade.is_some() || self.camera.is_showing();
        evaluator.can_cruise() && bindings.is_steady() && self.lifecycle == Lifecycle::Active && !has_overlays
    }

    /// For one that can cruise, if all it does is to sample one entity's channels.
    pub(crate) fn solo(&self, inputs: &LayerInputs) -> Option<Solo> {
        let evaluator = self.evaluator.as_ref()?;
        let [row] = self.bindings.as_ref()?.rows[..] else { return None };
        let (curves, cursor) = evaluator.lone_curves()?;
        let origin = inputs.prepared_origin().filter(|_| evaluator.has_roots()).map(|origin| origin.placing);
        Some(Solo { curves: curves.clone(), cursor: cursor.clone(), row, origin })
    }

    /// Whether another layer has a part in one of its values.
    pub(crate) fn has_company(&mut self, mixer: &Mixer) -> bool {
        let sharing = self.bindings.as_mut().map(|bindings| bindings.sharing(&mixer.table));
        sharing.is_some_and(|sharing| sharing.transforms || sharing.properties)
    }

    /// Evaluates the pose at `time` and hands it on. Says whether the sink reported anything.
    #[inline(never)]
    pub(crate) fn cruise(
        &mut self,
        time: Time,
        inputs: &LayerInputs,
        mixer: &mut Mixer,
        sink: &mut dyn EntitySink,
    ) -> bool {
        let (Some(evaluator), Some(bindings)) = (&mut self.evaluator, &mut self.bindings) else { return false };
        evaluator.cruise(time, inputs.prepared_origin());
        let reported = send_transforms(evaluator, bindings, false, mixer, sink);
        mix_properties(evaluator, bindings, &LayerFrame::steady(time), mixer);
        evaluator.clear_role_jumps();
        reported
    }
}
