//! A layer's part in writing its own batches of properties.

use super::layer::Layer;
use super::state::Mixer;
use crate::sink::EntitySink;

impl Layer {
    /// Writes its own batches. It comes after the transforms, and before the mixer's properties.
    pub(crate) fn write_properties(&mut self, mixer: &mut Mixer, sink: &mut dyn EntitySink) -> bool {
        let (Some(evaluator), Some(bindings)) = (&self.evaluator, &mut self.bindings) else { return false };
        let Some(batches) = &mut bindings.property_batches else { return false };
        batches.write(&bindings.properties, evaluator.property_values(), mixer, sink)
    }

    /// For an update that may ask the mixer what the sink holds.
    pub(crate) fn recall_sent_properties(&mut self, mixer: &mut Mixer) {
        if let (Some(evaluator), Some(bindings)) = (&self.evaluator, &mut self.bindings)
            && bindings.were_properties_sent_by(evaluator)
            && let Some(batches) = &mut bindings.property_batches
        {
            batches.recall_sent(&bindings.properties, evaluator.property_values(), mixer);
        }
    }
}
