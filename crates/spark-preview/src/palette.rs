//! The colours that all drawings share.

use spark_sequencer::Color;

use crate::shape::Rgba;

pub(crate) const PAPER: Rgba = hex(0x141821);
pub(crate) const PANEL: Rgba = hex(0x1c212d);
pub(crate) const RULE: Rgba = hex(0x2d3444);
pub(crate) const INK: Rgba = hex(0xe8ecf4);
pub(crate) const SOFT_INK: Rgba = hex(0x9aa5b8);
pub(crate) const RED: Rgba = hex(0xf2727b);
pub(crate) const GREEN: Rgba = hex(0x7fd48f);
pub(crate) const BLUE: Rgba = hex(0x6cb0f5);
pub(crate) const AMBER: Rgba = hex(0xf5c15c);
pub(crate) const VIOLET: Rgba = hex(0xb59af5);
pub(crate) const TEAL: Rgba = hex(0x5ad1c8);
pub(crate) const ORANGE: Rgba = hex(0xf59a62);
pub(crate) const PINK: Rgba = hex(0xee8fcb);

pub(crate) const fn hex(rgb: u32) -> Rgba {
    let [_, red, green, blue] = rgb.to_be_bytes();
    [red, green, blue, 255]
}

/// For things that have no colour of their own. Neighbours differ.
pub(crate) fn nth(index: usize) -> Rgba {
    const CYCLE: [Rgba; 8] = [BLUE, ORANGE, GREEN, PINK, AMBER, TEAL, VIOLET, RED];
    CYCLE[index % CYCLE.len()]
}

pub(crate) fn from_color(color: Color) -> Rgba {
    color.to_srgb().map(|part| (part * 255.0).round() as u8)
}

pub(crate) fn faded([red, green, blue, alpha]: Rgba, opacity: f32) -> Rgba {
    [red, green, blue, (f32::from(alpha) * opacity.clamp(0.0, 1.0)).round() as u8]
}
