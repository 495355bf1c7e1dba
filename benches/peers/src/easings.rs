//! CSS's four `cubic-bezier` presets, beside Bevy's.

use std::hint::black_box;

use bevy_curve::cubic_splines::CubicSegment;
use spark_curves::Easing;

use crate::Outcome;
use crate::curves::{gap, sampler};
use crate::race::{Contender, race};
use crate::table::{Table, Target};

const PRESETS: [[f32; 4]; 4] =
    [[0.25, 0.1, 0.25, 1.0], [0.42, 0.0, 1.0, 1.0], [0.0, 0.0, 0.58, 1.0], [0.42, 0.0, 0.58, 1.0]];

/// By bisection, in full precision.
fn exact(preset: [f32; 4], input: f32) -> f64 {
    let [x1, y1, x2, y2] = preset.map(f64::from);
    let bezier = |a: f64, b: f64, t: f64| 3.0 * t * (1.0 - t) * (a * (1.0 - t) + b * t) + t * t * t;
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..50 {
        let middle = (low + high) / 2.0;
        *(if bezier(x1, x2, middle) < input.into() { &mut low } else { &mut high }) = middle;
    }
    bezier(y1, y2, low)
}

/// The greatest error over the presets, and a contender that does a batch of each.
fn entry<F: FnMut(f32) -> f32 + 'static>(make: impl Fn([f32; 4]) -> F) -> (f64, Contender<'static>) {
    // Sweeps from 0 to 1 in about a second of frames, each through different points.
    let inputs: Vec<_> = (0..1 << 16).map(|frame| (f64::from(frame) / 60.618_034).fract() as f32).collect();
    let (mut error, mut contenders) = (0.0, Vec::new());
    for preset in PRESETS {
        let (values, contender) = sampler(inputs.clone(), make(black_box(preset)));
        error = gap(&values, inputs.iter().map(|&input| exact(preset, input))).max(error);
        contenders.push(contender);
    }
    let all =
        move || contenders.iter_mut().map(|batch| batch()).reduce(|a, b| (a.0 + b.0, a.1 + b.1)).unwrap_or_default();
    (error, Box::new(all))
}

pub fn run(table: &mut Table) -> Outcome {
    let (our_error, ours) = entry(|[x1, y1, x2, y2]| {
        let easing = Easing::cubic_bezier(x1, y1, x2, y2).expect("the presets are valid");
        move |input| easing.apply(input)
    });
    let (their_error, theirs) = entry(|[x1, y1, x2, y2]| {
        let segment = CubicSegment::new_bezier_easing([x1, y1], [x2, y2]);
        move |input| segment.ease(input)
    });
    if our_error.max(their_error) > 1e-2 {
        return Err(format!("cubic-bezier: Spark is wrong by {our_error}, and Bevy by {their_error}"));
    }
    let [ours, theirs] = race([ours, theirs]);
    table.times("`cubic-bezier` easing", &ours, "bevy_curve", &theirs, Target::Faster(3.0));
    table.limit(&format!("Its greatest error (Bevy's is {their_error:.1e})"), our_error, "", 1e-6);
    Ok(())
}
