//! Choosing a frame's palette.
//!
//! A preview is large flat areas and small labels. Quantisers made for photographs shift the first from frame to frame
//! and lose the second, so this one only ever picks colours that are there.

use std::collections::HashMap;

use crate::shape::Rgba;

/// A colour is worth a place if its pixels times its squared error pass this.
const WORTH: u64 = 6000;

/// At most `most` colours, and for every colour of `pixels` the index of the nearest.
pub(super) fn palette(pixels: &[Rgba], most: u8) -> (Vec<Rgba>, HashMap<Rgba, u8>) {
    let mut counts: HashMap<Rgba, u64> = HashMap::new();
    for run in pixels.chunk_by(|a, b| a == b) {
        *counts.entry(run[0]).or_default() += run.len() as u64;
    }
    // Each colour, its count, its squared distance from the palette so far, and the index of its nearest there.
    let mut colors: Vec<_> = counts.into_iter().map(|(color, count)| (color, count, 1_u64 << 20, 0)).collect();
    let mut palette = Vec::new();
    for index in 0..most {
        let worst = colors.iter().map(|(color, count, error, _)| (count * error, *color)).max();
        let Some((_, picked)) = worst.filter(|(loss, _)| *loss > WORTH) else { break };
        palette.push(picked);
        for (color, _, error, nearest) in &mut colors {
            let distance = color.iter().zip(picked).map(|(a, b)| u64::from(a.abs_diff(b)).pow(2)).sum();
            if distance < *error {
                (*error, *nearest) = (distance, index);
            }
        }
    }
    (palette, colors.into_iter().map(|(color, _, _, nearest)| (color, nearest)).collect())
}
