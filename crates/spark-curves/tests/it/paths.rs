use crate::assert_near;
use crate::generate::{number, seeded, vector};
use proptest::prelude::*;
use spark_curves::*;

const SQUARE: [[f32; 3]; 4] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [-1.0, 0.0, 0.0], [0.0, -1.0, 0.0]];

#[test]
fn travel_has_constant_speed_along_the_tangent() {
    let spline =
        Spline::new(&[[0.0; 3], [0.5, 0.1, 0.0], [9.0, 3.0, 1.0], [9.0, 8.0, 4.0]], SplineKind::Centripetal, false)
            .unwrap();
    for fraction in (1..100).map(|i| i as f32 / 100.0) {
        let [from, to] = [fraction - 5e-4, fraction + 5e-4].map(|fraction| spline.point_at(fraction));
        assert_near(
            std::array::from_fn(|i| (to[i] - from[i]) * 1e3 / spline.length()),
            spline.tangent_at(fraction),
            2e-3,
        );
    }
}

#[test]
fn open_splines_clamp_and_closed_ones_wrap() {
    let [open, closed] = [false, true].map(|closed| Spline::new(&SQUARE, SplineKind::Uniform, closed).unwrap());
    assert_eq!([-1.0, f32::NAN, 1.0, 2.0].map(|fraction| open.point_at(fraction)), [0, 0, 3, 3].map(|i| SQUARE[i]));
    assert_near(closed.point_at(1.25), SQUARE[1], 1e-6);
    assert_near(closed.point_at(-0.25), SQUARE[3], 1e-6);
}

#[test]
fn repeated_points_count_once() {
    let repeated = [0, 1, 1, 2, 3, 0].map(|i| SQUARE[i]);
    assert_eq!(Spline::new(&repeated, SplineKind::Chordal, true), Spline::new(&SQUARE, SplineKind::Chordal, true));
    let still = Spline::new(&[SQUARE[0]; 3], SplineKind::Centripetal, true).unwrap();
    assert_eq!((still.length(), still.point_at(0.4), still.tangent_at(0.4)), (0.0, SQUARE[0], [0.0, 0.0, -1.0]));
}

#[test]
fn bad_points_are_refused() {
    assert_eq!(Spline::new(&SQUARE[..1], SplineKind::Uniform, false).unwrap_err().kind(), ErrorKind::Spline);
    assert_eq!(Spline::new(&[[0.0; 3], [f32::NAN; 3]], SplineKind::Uniform, false).unwrap_err().key(), Some(1));
}

#[test]
fn noise_is_smooth_and_lively_at_any_time() {
    for start in [Time::MIN, Time::ZERO, Time::MAX - Time::from_secs(100)] {
        let run = |seed| {
            (0..10_000).map(|i| Noise::new(seed).sample(start + Time::from_millis(5 * i), 4.0)).collect::<Vec<_>>()
        };
        let mean_product = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>() / a.len() as f32;
        let (one, two) = (run(1), run(2));
        assert!(one.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.07));
        assert!(mean_product(&one, &one) > 0.05 && mean_product(&one, &two).abs() < 0.02);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn splines_stay_finite_with_unit_tangents(
        points in prop::collection::vec(vector(), 2..6),
        (kind, closed) in (prop::sample::select(SplineKind::ALL), any::<bool>()),
        fraction in prop_oneof![0.0..1.0f32, number(), Just(f32::INFINITY)],
    ) {
        let spline = Spline::new(&points, kind, closed).unwrap();
        prop_assert!(spline.length().is_finite() && spline.point_at(fraction).iter().all(|part| part.is_finite()));
        prop_assert!((spline.tangent_at(fraction).iter().map(|part| part * part).sum::<f32>() - 1.0).abs() < 1e-6);
    }

    #[test]
    fn noise_is_a_number_within_one(seed in any::<u64>(), ticks in any::<i64>(), frequency in prop::num::f32::ANY) {
        prop_assert!(Noise::new(seed).sample(Time::from_ticks(ticks), frequency).abs() <= 1.0);
    }
}
