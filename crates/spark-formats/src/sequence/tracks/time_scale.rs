//! Time scale tracks.

use spark_sequencer::TimeScaleTrack;

use super::track_type::{TrackType, content};
use crate::json::{Fields, Kind};
use crate::sequence::curves::NUMBER_CURVE;
use crate::sequence::table::{Rows, field};

pub(super) fn track() -> TrackType {
    let mut rows = Rows::new(TimeScaleTrack::default());
    let about = "How fast the game runs, where 1 is its usual pace. The sequence itself keeps its pace.";
    rows.defaulted("keys", "Time scale", field!(keys), NUMBER_CURVE, about).starts_as("1");
    rows.finish_with(|_, fields, _| warn_if_empty(fields));
    TrackType::new("a time scale track", "slows the game down", rows, content!(TimeScale))
}

fn warn_if_empty(fields: &Fields<'_>) {
    if let Some(keys) = fields.get("keys").filter(|keys| keys.kind() == Kind::List && keys.items().next().is_none()) {
        keys.warn("a time scale with no keys has no effect", "give it keys, or a number such as 0.5");
    }
}
