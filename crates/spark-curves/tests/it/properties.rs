//! What holds for every curve.

use crate::generate::*;
use proptest::prelude::*;
use spark_curves::*;
use std::fmt::Debug;

fn check_keys<T: Animatable + Debug>(keys: Keys<T>) {
    let curve = Curve::new(keys.clone().after(Extend::Linear)).unwrap();
    for key in &keys.keys {
        let winner = keys.keys.iter().rfind(|other| other.time == key.time).unwrap();
        assert_eq!(curve.sample(key.time), winner.value, "at {}", key.time);
    }
}

fn check_finite<T: Animatable + Debug>(curve: &Curve<T>, times: &[Time]) {
    let mut cursor = Cursor::default();
    for &time in times {
        for value in [curve.sample(time), curve.velocity(time)] {
            assert!(value.components().as_ref().iter().all(|part| part.is_finite()), "{value:?} at {time}");
        }
        assert_eq!(curve.sample_with(&mut cursor, time), curve.sample(time));
        assert!(curve.has_cuts() || !curve.cuts_between(time, times[0]));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn curves_are_exact_on_their_keys(
        numbers in keys(number()),
        vectors in keys(vector()),
        rotations in keys(rotation()),
        colors in keys(vector().prop_map(|[r, g, b]| Color::srgb(r, g, b))),
        flags in keys(any::<bool>()),
    ) {
        check_keys(numbers);
        check_keys(vectors);
        check_keys(rotations);
        check_keys(colors);
        check_keys(flags);
    }

    #[test]
    fn every_value_and_velocity_is_finite(
        numbers in curve(number()),
        vectors in curve(vector()),
        rotations in curve(rotation()),
        times in sample_times(),
    ) {
        check_finite(&numbers, &times);
        check_finite(&vectors, &times);
        check_finite(&rotations, &times);
    }

    #[test]
    fn smooth_never_overshoots(mut keys in keys(number()), times in sample_times()) {
        keys.keys.iter_mut().for_each(|key| key.interp = Interp::Smooth);
        let curve = Curve::new(keys.after(Extend::Hold)).unwrap();
        for (pair, &time) in curve.keys().windows(2).flat_map(|pair| times.iter().map(move |time| (pair, time))) {
            if (pair[0].time..pair[1].time).contains(&time) {
                let range = pair[0].value.min(pair[1].value)..=pair[0].value.max(pair[1].value);
                prop_assert!(range.contains(&curve.sample(time)), "at {}", time);
            }
        }
    }

    #[test]
    fn rotations_stay_unit_length(curve in curve(rotation()), times in sample_times()) {
        for time in times {
            let length = curve.sample(time).to_array().iter().map(|part| part * part).sum::<f32>().sqrt();
            prop_assert!((length - 1.0).abs() < 1e-6, "{} at {}", length, time);
        }
    }

    #[test]
    fn equal_values_stay_constant(mut keys in keys(number()), value in number(), times in sample_times()) {
        for key in &mut keys.keys {
            *key = Key::new(key.time, value).interp(key.interp).easing(key.easing.clone());
        }
        let curve = Curve::new(keys).unwrap();
        prop_assert!(times.iter().all(|&time| curve.sample(time) == value) && !curve.has_cuts());
    }
}
