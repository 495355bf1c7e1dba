//! The fields that make a transform or property track a layer. They stand among the track's own.

use std::sync::LazyLock;

use spark_sequencer::{BlendMode, TrackLayer};

use crate::json::Fields;
use crate::sequence::codecs::{EASING, INSTANT, TIME, worded};
use crate::sequence::curves::NUMBER_CURVE;
use crate::sequence::table::{Codec, Mark, Rows, Table, field};

const BLEND_MODES: &[(&str, BlendMode)] = &[("override", BlendMode::Override), ("add", BlendMode::Add)];
pub(crate) const BLEND_MODE: Codec<BlendMode> = worded!(BLEND_MODES, "blendMode", "blend mode");

pub(crate) static LAYER: LazyLock<Table<TrackLayer>> = LazyLock::new(|| {
    let mut rows = Rows::new(TrackLayer::new());
    let about = "Whether it replaces what lies under it, or adds to that. Default {default}.";
    rows.defaulted("blend", "Blend", field!(blend), BLEND_MODE, about);
    let about = "Before this it drives nothing. Its keys stay in the sequence's time.";
    rows.optional("start", "Start", field!(start), INSTANT, about).starts_as("0").marked(Mark::Start);
    let about = "From here on it holds its value and its weight, or drops out if it restores.";
    rows.optional("end", "End", field!(end), INSTANT, about).starts_as("2").marked(Mark::End);
    let about = "How long its weight takes to rise from 0 at its start.";
    rows.defaulted("blendIn", "Blend in", field!(blend_in), TIME, about);
    let about = "How long its weight takes to fall to 0 at its end, which it then needs.";
    rows.defaulted("blendOut", "Blend out", field!(blend_out), TIME, about);
    let about = "The shape of the blend in and the blend out. Default {default}.";
    rows.defaulted("blendEasing", "Blend easing", field!(blend_easing), EASING, about);
    let about = "How much of it is mixed in, from 0 to 1. Default 1.";
    rows.defaulted("weight", "Weight", field!(weight), NUMBER_CURVE, about).starts_as("1");
    rows.finish_with(|_, fields, layer| warn_of_idle_easing(fields, layer));
    rows.into_table("layer", "a layer")
});

fn warn_of_idle_easing(fields: &Fields<'_>, layer: &TrackLayer) {
    let has_blend = fields.get("blendIn").is_some() || fields.get("blendOut").is_some();
    if let Some(easing) = fields.get("blendEasing").filter(|_| !layer.blend_easing.is_linear() && !has_blend) {
        easing.warn("an easing with no blend has no effect", "give the track a \"blendIn\" or \"blendOut\" time");
    }
}
