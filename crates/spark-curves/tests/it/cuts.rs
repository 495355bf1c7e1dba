use crate::generate::seeded;
use proptest::prelude::*;
use proptest::sample::select;
use spark_curves::*;

fn jumps(curve: &Curve<f32>, from: i64, to: i64) -> bool {
    curve.cuts_between(Time::from_millis(from), Time::from_millis(to))
}

proptest! {
    #![proptest_config(seeded(300))]

    /// A curve of steps only ever changes by jumping, so its samples tell where its cuts are.
    #[test]
    fn cuts_are_where_a_stepped_curve_changes(
        keys in prop::collection::vec((0..9i64, 0..3u8), 1..6),
        (before, after, count) in (select(Extend::ALL), select(Extend::ALL), 0..4u32),
    ) {
        let keys = keys.iter().map(|&(tick, value)| Key::new(Time::from_ticks(tick), f32::from(value)).interp(Interp::Step));
        let curve: Curve<f32> = Curve::new(keys.collect::<Keys<_>>().before(before).after(after).count(count)).unwrap();
        let at = |tick| curve.sample(Time::from_ticks(tick));
        for tick in -20..36 {
            let [low, high] = __internal::span_without_cuts(&curve, Time::from_ticks(tick)).map(Time::ticks);
            prop_assert!((low..=high).contains(&tick) && (low.max(-40)..=high.min(60)).all(|other| at(other) == at(tick)));
        }
        for from in -20..36 {
            let mut changed = false;
            for to in from..36 {
                changed |= at(to) != at(from);
                let [a, b] = [from, to].map(Time::from_ticks);
                prop_assert_eq!([curve.cuts_between(a, b), curve.cuts_between(b, a)], [changed; 2], "{} to {}", from, to);
            }
        }
        prop_assert_eq!(curve.has_cuts(), (-20..36).any(|tick| at(tick) != at(0)));
    }
}

#[test]
fn easings_cut_where_they_jump() {
    let eased =
        |text: &str| Curve::new([Key::new(0.0, 0.0).easing(text.parse().unwrap()), Key::new(1.0, 1.0)]).unwrap();
    let cuts = |text: &str| (0..=11).filter(|i| jumps(&eased(text), i * 100 - 100, i * 100)).collect::<Vec<_>>();
    assert_eq!(cuts("steps(5)"), [2, 4, 6, 8, 10]);
    assert_eq!(cuts("steps(2, jump-start)"), [1, 5]);
    assert_eq!(cuts("steps(2, jump-none)"), [5]);
    assert_eq!(cuts("linear(0, 0.2 30%, 0.8 30%, 1)"), [3]);
    assert_eq!(cuts("linear(1, 0)"), [1, 10]);
    assert!(Easing::names().filter(|name| !name.starts_with("step")).all(|name| !eased(name).has_cuts()));
}

#[test]
fn only_repeats_whose_ends_differ_cut_on_their_seams() {
    let ramp = |after| Keys::from([(0.0, 0.0), (1.0, 1.0)]).after(after);
    let saw = Curve::new(ramp(Extend::Repeat).count(2)).unwrap();
    assert_eq!([jumps(&saw, 0, 999), jumps(&saw, 999, 1000), jumps(&saw, 1000, 9000)], [false, true, false]);
    for keys in [ramp(Extend::Offset), ramp(Extend::PingPong), ramp(Extend::Repeat).key(2.0, 0.0)] {
        assert!(!Curve::new(keys).unwrap().has_cuts());
    }
}

#[test]
fn a_change_of_sign_is_not_a_cut_in_a_rotation() {
    let negated = Rotation::from_array([0.0, 0.0, 0.0, -1.0]);
    assert!(!Curve::new([(1.0, Rotation::IDENTITY), (1.0, negated)]).unwrap().has_cuts());
}
