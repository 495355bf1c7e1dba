//! Random curves for property tests.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use spark_curves::*;
use std::fmt::Debug;

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(24), failure_persistence: None, ..ProptestConfig::default() }
}

/// Often on a grid, so that keys, seams and samples coincide; sometimes a tick off it, or anywhere at all.
pub(crate) fn time() -> impl Strategy<Value = Time> + Clone {
    prop_oneof![
        16 => (-8..24i64).prop_map(|quarters| Time::from_millis(250 * quarters)),
        8 => (-8..24i64, -1..=1i64).prop_map(|(quarters, off)| Time::from_millis(250 * quarters) + Time::from_ticks(off)),
        16 => (-2_000_000_000..5_000_000_000i64).prop_map(Time::from_ticks),
        1 => (i64::MIN / 2..i64::MAX / 2).prop_map(Time::from_ticks),
    ]
}

pub(crate) fn sample_times() -> impl Strategy<Value = Vec<Time>> {
    prop::collection::vec(time(), 24).prop_map(|times| [times, vec![Time::MIN, Time::MAX]].concat())
}

pub(crate) fn number() -> impl Strategy<Value = f32> + Clone {
    let extremes = vec![f32::MAX, f32::MIN, 1e30, -1e30, f32::MIN_POSITIVE, 1e-45];
    prop_oneof![30 => -10.0..10.0f32, 10 => select(vec![0.0, -0.0, 1.0]), 1 => select(extremes)]
}

pub(crate) fn vector() -> impl Strategy<Value = [f32; 3]> + Clone {
    [number(), number(), number()]
}

pub(crate) fn rotation() -> impl Strategy<Value = Rotation> + Clone {
    let any =
        [number(), number(), number(), number()].prop_map(|q| Rotation::from_array(q).normalized().unwrap_or_default());
    let special = select(vec![[0.0, 0.0, 0.0, 1.0], [0.0, 0.0, 0.0, -1.0], [0.0, 1.0, 0.0, 0.0]]);
    prop_oneof![4 => any, 1 => special.prop_map(Rotation::from_array)]
}

pub(crate) fn easing() -> impl Strategy<Value = Easing> + Clone {
    let functions = ["cubic-bezier(1, 0, 0, 1)", "cubic-bezier(0.3, 1e6, 0.7, -1e6)", "cubic-bezier(0, 5, 0.2, -4)"];
    let jumpy = ["steps(3, jump-both)", "linear(1, 0.2 50%, 0.8 50%, 0)"];
    let all: Vec<Easing> = Easing::names().chain(functions).chain(jumpy).map(|text| text.parse().unwrap()).collect();
    prop_oneof![Just(Easing::LINEAR), select(all)]
}

/// Half are of the ordinary kind that a set streams; the rest use everything.
pub(crate) fn keys<T: Animatable + Debug>(value: impl Strategy<Value = T> + Clone) -> impl Strategy<Value = Keys<T>> {
    let handle = (time(), number()).prop_map(|(time, value)| Handle::new(time, value));
    let key = (time(), [value.clone(), value.clone(), value], select(Interp::ALL), easing(), [handle.clone(), handle]);
    let ends = (select(Extend::ALL), select(Extend::ALL), 0..4u32);
    (prop::collection::vec(key, 1..8), prop::option::of(ends)).prop_map(|(keys, ends)| {
        let keys = keys.into_iter().map(|(time, [value, into, out], interp, easing, [left, right])| {
            let scalar = value.components().as_ref().len() == 1;
            let allowed = interp == Interp::Step || (ends.is_some() && (scalar || interp != Interp::Bezier));
            let interp = if allowed { interp } else { Interp::Linear };
            Key::new(time, value).interp(interp).easing(easing).tangents(into, out).handles(left, right)
        });
        let (before, after, count) = ends.unwrap_or_default();
        keys.collect::<Keys<T>>().before(before).after(after).count(count)
    })
}

pub(crate) fn curve<T: Animatable + Debug>(value: impl Strategy<Value = T> + Clone) -> impl Strategy<Value = Curve<T>> {
    keys(value).prop_map(|keys| Curve::new(keys).unwrap())
}

/// Curves that a set keeps in one bank: with one interpolation, the same ends, and Bézier handles of a usual length.
fn family<T: Animatable + Debug>(value: impl Strategy<Value = T> + Clone) -> impl Strategy<Value = Vec<Keys<T>>> {
    let key = (0..200i64, [value.clone(), value], easing(), [5..200i64, 5..200i64], number(), 0..12u8);
    let ends = || select(vec![Extend::Hold, Extend::Repeat, Extend::PingPong]);
    let members = prop::collection::vec(prop::collection::vec(key, 5), 3..11);
    (members, select(Interp::ALL), ends(), ends(), 0..3u32).prop_map(|(members, interp, before, after, count)| {
        let key = |(index, (late, [value, tangent], easing, reaches, height, odd)): (i64, DrawnKey<T>)| {
            let time = Time::from_millis(500 * index + if index % 4 == 0 { 0 } else { late });
            let is_allowed = interp != Interp::Bezier || value.components().as_ref().len() == 1;
            let [left, right] =
                [-reaches[0], reaches[1]].map(|reach| Handle::new(time + Time::from_millis(reach), height));
            let key = Key::new(time, value).tangents(tangent.clone(), tangent).handles(left, right);
            match odd {
                0 => key.interp(Interp::Step),
                1 if interp != Interp::Bezier => key.interp(interp).easing(easing),
                _ => key.interp(if is_allowed { interp } else { Interp::Smooth }),
            }
        };
        let keys =
            |keys: Vec<_>| (0..).zip(keys).map(key).collect::<Keys<T>>().before(before).after(after).count(count);
        members.into_iter().map(keys).collect()
    })
}

pub(crate) fn color_curves() -> impl Strategy<Value = Vec<ColorCurve>> {
    let channel = || prop_oneof![6 => 0.0..1.0f32, 2 => select(vec![0.0, 1.0]), 1 => -3.0..9.0f32];
    let color = [channel(), channel(), channel(), channel()].prop_map(Color::from_srgb);
    let other =
        (keys(color.clone()), select(ColorSpace::ALL)).prop_map(|(keys, space)| ColorCurve::new(keys, space).unwrap());
    let in_light = |keys| ColorCurve::new(keys, ColorSpace::Linear).unwrap();
    (family(color), prop::collection::vec(other, 0..6))
        .prop_map(move |(family, others)| family.into_iter().map(in_light).chain(others).collect::<Vec<_>>())
        .prop_shuffle()
}

/// Some curves of any kind, shuffled with families, and with some that are baked at the same times, a few of them with a step or an easing.
pub(crate) fn curves<T: Animatable + Debug>(
    value: impl Strategy<Value = T> + Clone,
) -> impl Strategy<Value = Vec<Curve<T>>> {
    let baked = (prop::collection::vec(value.clone(), 17), 0..200usize).prop_map(|(values, odd)| {
        let keys = values.into_iter().enumerate().map(|(frame, value)| {
            let key = Key::new(Time::from_frames(frame as i64 + 8, FrameRate::new(16, 1).unwrap()), value);
            match odd.checked_sub(frame) {
                Some(0) => key.interp(Interp::Step),
                Some(17) => key.easing(Easing::EASE),
                _ => key,
            }
        });
        Curve::new(keys.collect::<Keys<T>>()).unwrap()
    });
    let baked = prop_oneof![Just(vec![]), prop::collection::vec(baked, 10..18)];
    let families = prop::collection::vec(family(value.clone()), 0..3)
        .prop_map(|families| families.into_iter().flatten().map(|keys| Curve::new(keys).unwrap()).collect());
    (prop::collection::vec(curve(value), 0..14), baked, families)
        .prop_map(|(any, baked, families)| [any, baked, families].concat())
        .prop_shuffle()
}

type DrawnKey<T> = (i64, [T; 2], Easing, [i64; 2], f32, u8);
