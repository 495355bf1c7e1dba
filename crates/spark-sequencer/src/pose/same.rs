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

/// The axes that both have, and in which they are equal.
pub(crate) fn same_axes(a: PartialTransform, b: PartialTransform) -> Axes {
    let vector = |channel: Axes, a: Option<[f32; 3]>, b: Option<[f32; 3]>| match (a, b) {
        (Some(a), Some(b)) => Axes::of(channel, [0, 1, 2].map(|axis| a[axis] == b[axis])),
        _ => Axes::EMPTY,
    };
    let rotation = Axes::from_channels([false, a.rotation.is_some() && a.rotation == b.rotation, false]);
    vector(Axes::POSITION, a.position, b.position) | rotation | vector(Axes::SCALE, a.scale, b.scale)
}

/// False unless there are both.
pub(crate) fn same_value(a: Option<&Value>, b: Option<&Value>) -> bool {
    let (Some(a), Some(b)) = (a, b) else { return false };
    a == b && a.numbers().iter().zip(b.numbers()).all(|(a, b)| a.to_bits() == b.to_bits())
}
