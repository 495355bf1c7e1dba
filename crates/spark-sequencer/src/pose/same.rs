//! Comparing values to the bit, so that the sign of a zero does not depend on whether a write was spared.

use super::axes::Axes;
use crate::value::{PartialTransform, Value};

/// The channels in which they agree.
pub(crate) fn same_channels(a: PartialTransform, b: PartialTransform) -> Axes {
    fn bits<const N: usize>(channel: Option<[f32; N]>) -> Option<[u32; N]> {
        channel.map(|parts| parts.map(f32::to_bits))
    }
    Axes::from_channels([
        bits(a.position) == bits(b.position),
        bits(a.rotation) == bits(b.rotation),
        bits(a.scale) == bits(b.scale),
    ])
}

/// False unless there are both.
pub(crate) fn same_value(a: Option<&Value>, b: Option<&Value>) -> bool {
    let (Some(a), Some(b)) = (a, b) else { return false };
    a == b && a.numbers().iter().zip(b.numbers()).all(|(a, b)| a.to_bits() == b.to_bits())
}
