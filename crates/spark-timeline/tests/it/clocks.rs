use crate::generate::*;
use proptest::prelude::*;
use spark_timeline::*;

fn clock(speed: impl Strategy<Value = i64>) -> impl Strategy<Value = Clock> {
    (speed, any::<u32>()).prop_map(|(speed, remainder)| {
        let mut clock = Clock::new(Speed::from_numerator(speed));
        clock.set_remainder(remainder);
        clock
    })
}

fn ordinary_speed() -> impl Strategy<Value = i64> {
    prop_oneof![-9_000_000_000..9_000_000_000i64, (-3..4i64).prop_map(|halves| halves * Speed::DENOMINATOR / 2)]
}

#[test]
fn floats_snap_to_thousandths_and_thirds() {
    let speeds = [0.1, -1.001, 1.0 / 3.0].map(|factor| Speed::from_f32(factor).unwrap().numerator());
    assert_eq!(speeds, [72_072_000, -721_440_720, 240_240_000]);
    assert_eq!(Speed::from_f32(f32::NAN).unwrap_err().kind(), ErrorKind::Speed);
    assert_eq!(Speed::from_f32(f32::MAX).unwrap().numerator(), i64::MAX);
}

#[test]
fn the_remainder_survives_a_change_of_speed() {
    let mut clock = Clock::new(Speed::from_f64(0.75).unwrap());
    assert_eq!(clock.advance(tick(1)), tick(0));
    clock.set_speed(Speed::from_f64(0.25).unwrap());
    assert_eq!(clock.advance(tick(1)), tick(1));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_split_of_a_step_moves_as_far(mut whole in clock(ordinary_speed()), steps in prop::collection::vec(0..99_999_999i64, 1..9)) {
        let mut split = whole;
        let moved: i64 = steps.iter().map(|&step| split.advance(tick(step)).ticks()).sum();
        prop_assert_eq!(moved, whole.advance(tick(steps.iter().sum())).ticks());
        prop_assert_eq!(split, whole);
    }

    #[test]
    fn the_step_to_cover_a_distance_is_the_shortest(clock in clock(ordinary_speed()), distance in 1..9_999_999i64) {
        let moved = |step| { clock }.advance(step).abs().ticks();
        match clock.step_to_cover(tick(distance)) {
            Some(step) => prop_assert!(moved(step) >= distance && moved(step - tick(1)) < distance),
            None => prop_assert_eq!(clock.speed(), Speed::ZERO),
        }
    }

    #[test]
    fn clocks_saturate_in_their_own_direction(mut clock in clock(extreme()), step in extreme()) {
        prop_assert!(clock.step_to_cover(tick(step)).is_none_or(|needed| (needed > Time::ZERO) == (step > 0)));
        prop_assert!(clock.advance(tick(step)).ticks().signum() * clock.speed().numerator().signum() >= 0);
    }
}
