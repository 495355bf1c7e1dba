use spark_curves::Keys;

use super::IntoKeys;
use super::visit::visit_fields;

/// Slows the game, or speeds it up, and not the sequence. The game steps by
/// [`Director::game_step`](crate::Director::game_step).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TimeScaleTrack {
    /// 1 is the usual pace. Anything below 0 counts as 0.
    pub keys: Keys<f32>,
}

visit_fields!(TimeScaleTrack { keys: curve });

impl TimeScaleTrack {
    /// A track with these keys.
    pub fn new(keys: impl IntoKeys<f32>) -> Self {
        Self { keys: keys.into_keys() }
    }
}
