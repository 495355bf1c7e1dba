use crate::assert_near;
use spark_curves::*;

fn keys(interp: Interp, points: &[(f64, f32)]) -> Keys<f32> {
    points.iter().map(|&(time, value)| Key::new(time, value).interp(interp)).collect()
}

fn samples<const N: usize>(keys: Keys<f32>, times: [f64; N]) -> [f32; N] {
    let curve = Curve::new(keys).unwrap();
    times.map(|time| curve.sample(time))
}

fn velocities<const N: usize>(keys: Keys<f32>, times: [f64; N]) -> [f32; N] {
    let curve = Curve::new(keys).unwrap();
    times.map(|time| curve.velocity(time))
}

#[test]
fn every_mode_continues_outside_the_keys() {
    let ramp = |mode| keys(Interp::Linear, &[(1.0, 2.0), (3.0, 6.0)]).before(mode).after(mode);
    let times = [0.5, 3.0, 3.5, 5.0];
    assert_near(samples(ramp(Extend::Hold), times), [2.0, 6.0, 6.0, 6.0], 1e-6);
    assert_near(samples(ramp(Extend::Linear), times), [1.0, 6.0, 7.0, 10.0], 1e-6);
    assert_near(samples(ramp(Extend::Repeat), times), [5.0, 2.0, 3.0, 2.0], 1e-6);
    assert_near(samples(ramp(Extend::PingPong), times), [3.0, 6.0, 5.0, 2.0], 1e-6);
    assert_near(samples(ramp(Extend::Offset), times), [1.0, 6.0, 7.0, 10.0], 1e-6);
}

#[test]
fn a_counted_curve_holds_where_it_ended() {
    let ramp = |mode, count| keys(Interp::Linear, &[(1.0, 2.0), (3.0, 6.0)]).after(mode).count(count);
    assert_eq!(samples(ramp(Extend::Repeat, 1), [3.0, 99.0]), [6.0, 6.0]);
    assert_eq!(samples(ramp(Extend::Repeat, 2), [3.0, 5.0, 99.0]), [2.0, 6.0, 6.0]);
    assert_eq!(samples(ramp(Extend::PingPong, 2), [5.0, 99.0]), [2.0, 2.0]);
    assert_eq!(samples(ramp(Extend::Offset, 3), [7.0, 99.0]), [14.0, 14.0]);
    assert_eq!(velocities(ramp(Extend::PingPong, 2), [2.0, 3.0, 5.0]), [2.0, -2.0, 0.0]);
    let ends = [(Extend::Repeat, 3), (Extend::Repeat, 0), (Extend::Linear, 3)];
    assert_eq!(ends.map(|(mode, count)| Curve::new(ramp(mode, count)).unwrap().end()), [7, 3, 3].map(Time::from_secs));
}

#[test]
fn automatic_tangents_follow_their_formulas() {
    let points = [(0.0, 0.0), (1.0, 1.0), (3.0, 7.0), (4.0, 5.0)];
    // Secants 1 and 3 with weights 5 and 4 have the harmonic mean 9 / (5 + 4/3).
    assert_near(velocities(keys(Interp::Smooth, &points), [0.0, 1.0, 3.0]), [0.0, 27.0 / 19.0, 0.0], 1e-6);
    assert_near(velocities(keys(Interp::CatmullRom, &points), [0.0, 1.0, 3.0]), [1.0, 7.0 / 3.0, 4.0 / 3.0], 1e-6);
    assert_near(samples(keys(Interp::Smooth, &points[..2]), [0.25]), [0.15625], 1e-6);
}

#[test]
fn tangents_do_not_look_across_a_cut() {
    let equal_times = keys(Interp::CatmullRom, &[(0.0, 0.0), (1.0, 1.0), (1.0, 50.0), (2.0, 52.0)]);
    assert_near(samples(equal_times, [0.75, 1.0, 1.25]), [0.75, 50.0, 50.5], 1e-6);
    let mut stepped = keys(Interp::CatmullRom, &[(0.0, 0.0), (1.0, 1.0), (2.0, 50.0), (3.0, 52.0)]);
    stepped.keys[1].interp = Interp::Step;
    assert_near(samples(stepped, [0.75, 1.5, 2.25]), [0.75, 1.0, 50.5], 1e-6);
}

#[test]
fn an_endless_loop_takes_its_tangents_round_the_seam() {
    let wave = keys(Interp::CatmullRom, &[(0.0, 0.0), (1.0, 3.0), (2.0, -1.0), (3.0, 0.0)]).after(Extend::Repeat);
    assert_near(velocities(wave.clone(), [2.999_999, 3.0]), [2.0, 2.0], 1e-4);
    assert_near(velocities(wave.count(2), [2.999_999, 3.0]), [1.0, 3.0], 1e-4);
}

#[test]
fn hermite_tangents_are_per_second_and_missing_ones_are_flat() {
    // The parabola t * t.
    let hermite = |time: f32| Key::new(time, time * time).interp(Interp::Hermite).tangents(2.0 * time, 2.0 * time);
    let parabola = Keys::from([hermite(1.0), hermite(5.0)]).after(Extend::Linear);
    assert_near(samples(parabola, [2.0, 4.0, 6.0]), [4.0, 16.0, 35.0], 1e-6);
    for interp in [Interp::Hermite, Interp::Bezier] {
        assert_near(samples(keys(interp, &[(0.0, 0.0), (1.0, 1.0)]), [0.25]), [0.15625], 1e-6);
    }
}

#[test]
fn velocity_is_the_derivative() {
    fn check<T: Animatable, const N: usize>(keys: Keys<T>, numbers: impl Fn(T) -> [f32; N]) {
        let Ok(curve) = Curve::new(keys) else { return };
        for time in [-1.3, 0.4, 1.7, 2.6, 3.3, 4.4] {
            let [before, after] = [time - 0.002, time + 0.002].map(|time| numbers(curve.sample(time)));
            assert_near(numbers(curve.velocity(time)), std::array::from_fn(|i| (after[i] - before[i]) / 0.004), 2e-3);
        }
    }
    for (&interp, &mode) in Interp::ALL.iter().flat_map(|interp| Extend::ALL.iter().map(move |mode| (interp, mode))) {
        let key = |time: f32, value: f32| {
            let [left, right] = [-0.5, 0.2].map(|reach| Handle::new(time + reach, value + reach));
            Key::new(time, value).interp(interp).tangents(0.5, -0.3).handles(left, right)
        };
        let keys =
            Keys::from([key(0.0, 0.0), key(1.0, 1.0).easing(Easing::EASE), key(3.0, 0.5)]).before(mode).after(mode);
        check(
            keys.map(|&value| Rotation::from_euler([value * 40.0, value * 70.0, 10.0], EulerOrder::Xyz)),
            Rotation::to_array,
        );
        check(keys, |value| [value]);
    }
}

#[test]
fn values_at_the_ends_of_the_range_interpolate() {
    let [middle, quarter] = samples(keys(Interp::Linear, &[(0.0, f32::MIN), (1.0, f32::MAX)]), [0.5, 0.25]);
    assert_near([middle / f32::MAX, quarter / f32::MAX], [0.0, -0.5], 1e-6);
    let far = Curve::new([(Time::ZERO, 0.0), (Time::MAX, 1.0)]).unwrap();
    assert_eq!([Time::MIN, Time::from_ticks(i64::MAX / 2), Time::MAX].map(|time| far.sample(time)), [0.0, 0.5, 1.0]);
}

#[test]
fn crowded_keys_are_found() {
    let curve: Curve<f32> = Curve::new(
        (0..500).map(|i| (Time::from_ticks(2 << (i / 10)) + Time::from_ticks(i), i as f32)).collect::<Keys<_>>(),
    )
    .unwrap();
    assert!(curve.keys().iter().all(|key| curve.sample(key.time) == key.value));
}

#[test]
fn keys_are_added_removed_and_listed_in_order() {
    let mut curve: Curve<f32> = Curve::new([(2.0, 4.0), (0.0, 0.0)]).unwrap();
    assert_eq!(curve.insert((1.0, 9.0)), Ok(1));
    assert_eq!(curve.insert((1.0, f32::NAN)).unwrap_err().kind(), ErrorKind::Value);
    assert_eq!(curve.keys().iter().map(|key| key.value).collect::<Vec<_>>(), [0.0, 9.0, 4.0]);
    assert_eq!(curve.sample(1.0), 9.0);
    assert_eq!(curve.remove(3).unwrap_err().kind(), ErrorKind::NoSuchKey);
    assert_eq!([curve.remove(1).unwrap().value, curve.remove(0).unwrap().value], [9.0, 0.0]);
    assert_eq!(curve.remove(0).unwrap_err().kind(), ErrorKind::NoKeys);
    assert_eq!(curve.sample(1.0), 4.0);
}

#[test]
fn every_problem_is_reported_with_its_key_as_written() {
    let keys = Keys::new()
        .key(5.0, Rotation::from_array([0.0; 4]))
        .key(f32::NAN, Rotation::IDENTITY)
        .with(Key::new(0.0, Rotation::from_array([f32::INFINITY; 4])).interp(Interp::Bezier))
        .with(Key::new(1.0, Rotation::IDENTITY).tangents(Rotation::IDENTITY, Rotation::from_array([f32::NAN; 4])))
        .with(Key::new(1.0, Rotation::IDENTITY).handles(Handle::default(), Handle::new(f64::INFINITY, 0.0)));
    let found: Vec<_> = keys.problems().iter().map(|problem| (problem.key().unwrap(), problem.kind())).collect();
    let value = ErrorKind::Value;
    assert_eq!(found, [(0, value), (1, ErrorKind::Time), (2, value), (2, ErrorKind::Interp), (3, value), (4, value)]);
    assert_eq!(Curve::new(keys).unwrap_err().key(), Some(0));
    assert_eq!(Curve::<f32>::new(Keys::new()).unwrap_err().kind(), ErrorKind::NoKeys);
    assert_eq!(Curve::<f32>::new([(-1.0, 0.0), (1e30, 0.0)]).unwrap_err().kind(), ErrorKind::Time);
}

#[test]
fn a_key_whose_tangent_was_removed_equals_a_plain_one() {
    let mut key = Key::new(0.0, 1.0);
    key.set_in_tangent(Some(2.0));
    assert_eq!(key.map(|value| value * 2.0).in_tangent(), Some(&4.0));
    key.set_in_tangent(None);
    assert_eq!(key, Key::new(0.0, 1.0));
}
