//! One curve of numbers, beside four libraries. Each is given its times in its own type.

use std::hint::black_box;

use bevy_animation::gltf_curves::CubicKeyframeCurve;
use bevy_curve::{Curve as _, UnevenSampleAutoCurve};
use fyrox_math::curve::{CurveKey, CurveKeyKind};
use keyframe::{AnimationSequence, Keyframe, functions::Linear};
use spark_benches::{OneCurve, Order};
use spark_curves::{Cursor, Interp, Time};
use splines::{Interpolation, Spline};

use crate::Outcome;
use crate::race::{Contender, race_all, timed};
use crate::table::{Table, Target};

const BATCH: usize = 2048;

/// What `sample` gives for every input, and a contender that works through them a batch at a time.
pub fn sampler<T: Copy + 'static>(
    inputs: Vec<T>,
    mut sample: impl FnMut(T) -> f32 + 'static,
) -> (Vec<f32>, Contender<'static>) {
    let mut fill = move |inputs: &[T], out: &mut [f32]| {
        black_box(inputs).iter().zip(&mut *out).for_each(|(&input, out)| *out = sample(input));
        black_box(out);
    };
    let (mut values, mut out, mut first) = (vec![0.0; inputs.len()], vec![0.0; BATCH], 0);
    fill(&inputs, &mut values);
    let contender = move || {
        first = (first + BATCH) % inputs.len();
        (timed(|| fill(&inputs[first..][..BATCH], &mut out)), BATCH)
    };
    (values, Box::new(contender))
}

type Entry = (&'static str, (Vec<f32>, Contender<'static>));

fn spark(keys: &OneCurve, interp: Interp, order: Order, times: &[f32]) -> Entry {
    let (curve, mut cursor) = (keys.curve(interp), Cursor::default());
    let times = times.iter().flat_map(|&time| Time::from_secs_f64(time.into())).collect();
    match order {
        Order::InOrder => ("Spark", sampler(times, move |time: Time| curve.sample_with(&mut cursor, time))),
        Order::AtRandom => ("Spark", sampler(times, move |time: Time| curve.sample(time))),
    }
}

fn splines(keys: &OneCurve, interpolation: Interpolation<f32, f32>, times: &[f32]) -> Entry {
    let keys = keys.times.iter().zip(&keys.values).map(|(&time, &value)| splines::Key::new(time, value, interpolation));
    let spline = Spline::from_vec(keys.collect());
    ("splines", sampler(times.to_vec(), move |time| spline.sample(time).unwrap_or(f32::NAN)))
}

fn fyrox(keys: &OneCurve, kind: impl Fn(usize) -> CurveKeyKind, times: &[f32]) -> Entry {
    let keys = (0..keys.times.len()).map(|key| CurveKey::new(keys.times[key], keys.values[key], kind(key)));
    let curve = fyrox_math::curve::Curve::from(keys.collect::<Vec<_>>());
    ("fyrox-math", sampler(times.to_vec(), move |time| curve.value_at(time)))
}

fn linear_peers(keys: &OneCurve, times: &[f32]) -> Vec<Entry> {
    let pairs = || keys.times.iter().copied().zip(keys.values.iter().copied());
    let bevy = UnevenSampleAutoCurve::new(pairs()).expect("there are several keys");
    let frames: Vec<_> = pairs().map(|(time, value)| Keyframe::new(value, time, Linear)).collect();
    let mut sequence = AnimationSequence::from(frames);
    let advance = move |time: f64| {
        sequence.advance_to(time);
        sequence.now()
    };
    vec![
        splines(keys, Interpolation::Linear, times),
        fyrox(keys, |_| CurveKeyKind::Linear, times),
        ("bevy_curve", sampler(times.to_vec(), move |time| bevy.sample_clamped(time))),
        ("keyframe", sampler(times.iter().map(|&time| time.into()).collect(), advance)),
    ]
}

/// keyframe has no cubic path. Bevy and Fyrox are given Catmull-Rom's tangents ready-made.
fn cubic_peers(keys: &OneCurve, times: &[f32]) -> Vec<Entry> {
    let neighbours = |key: usize| (key.saturating_sub(1), (key + 1).min(keys.times.len() - 1));
    let slope =
        |(from, to): (usize, usize)| (keys.values[to] - keys.values[from]) / (keys.times[to] - keys.times[from]);
    let triples =
        (0..keys.times.len()).flat_map(|key| [slope(neighbours(key)), keys.values[key], slope(neighbours(key))]);
    let bevy = CubicKeyframeCurve::new(keys.times.iter().copied(), triples).expect("there are several keys");
    // Fyrox's tangents are in units of their segment's own slope.
    let kind = |key: usize| {
        let (before, after) = neighbours(key);
        let [left_tangent, right_tangent] =
            [(before, key), (key, after)].map(|side| slope((before, after)) / slope(side).abs());
        CurveKeyKind::Cubic { left_tangent, right_tangent }
    };
    vec![
        splines(keys, Interpolation::CatmullRom, times),
        fyrox(keys, kind, times),
        ("bevy_curve", sampler(times.to_vec(), move |time| bevy.sample_clamped(time))),
    ]
}

/// The greatest difference, where NaN gives infinity.
pub fn gap(values: &[f32], expected: impl IntoIterator<Item = f64>) -> f64 {
    let gaps = values.iter().zip(expected).map(|(&value, expected)| (f64::from(value) - expected).abs());
    gaps.map(|gap| if gap.is_nan() { f64::INFINITY } else { gap }).fold(0.0, f64::max)
}

pub fn run(table: &mut Table) -> Outcome {
    for (order, how, least) in [(Order::InOrder, "in order", 3.5), (Order::AtRandom, "at random", 2.0)] {
        for (size, count) in [("64", 64), ("4,096", 4096)] {
            for (path, interp) in [("linear", Interp::Linear), ("cubic", Interp::CatmullRom)] {
                let (keys, workload) = (OneCurve::new(count), format!("One curve of {size} {path} keys, {how}"));
                let times = keys.samples(order);
                let (_, (expected, ours)) = spark(&keys, interp, order, &times);
                let (mut names, mut contenders) = (Vec::new(), vec![ours]);
                let peers = if interp == Interp::Linear { linear_peers } else { cubic_peers };
                for (name, (values, contender)) in peers(&keys, &times) {
                    let gap = gap(&values, expected.iter().map(|&value| value.into()));
                    if gap > 1e-5 {
                        return Err(format!("{workload}: {name} and Spark differ by {gap}"));
                    }
                    names.push(name);
                    contenders.push(contender);
                }
                let results = race_all(&mut contenders);
                let best = names.iter().zip(&results[1..]).min_by(|a, b| a.1.median().total_cmp(&b.1.median()));
                let (name, theirs) = best.expect("there are peers");
                table.times(&workload, &results[0], name, theirs, Target::Faster(least));
            }
        }
    }
    Ok(())
}
