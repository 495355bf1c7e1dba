use crate::generate::seeded;
use proptest::prelude::*;
use spark_curves::*;

/// The definition, by bisection.
fn bezier(points: [f32; 4], x: f32) -> f64 {
    let [x1, y1, x2, y2] = points.map(f64::from);
    let cubic = |a: f64, b: f64, s: f64| 3.0 * (1.0 - s) * s * ((1.0 - s) * a + s * b) + s * s * s;
    let s = (1..56)
        .map(|bit| 0.5f64.powi(bit))
        .fold(0.0, |s, step| if cubic(x1, x2, s + step) <= x.into() { s + step } else { s });
    cubic(y1, y2, s)
}

fn control() -> impl Strategy<Value = f32> {
    prop_oneof![3 => 0.0..=1.0f32, 2 => prop::sample::select(vec![0.0, 1.0, 1e-3, 1e-6, 0.999])]
}

fn height() -> impl Strategy<Value = f32> {
    prop_oneof![control(), -1.0..2.0f32, -6.0..6.0f32]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn cubic_bezier_is_within_a_millionth((x1, y1, x2, y2) in (control(), height(), control(), height())) {
        let easing = Easing::cubic_bezier(x1, y1, x2, y2).unwrap();
        prop_assert_eq!(&easing.to_string().parse::<Easing>().unwrap(), &easing);
        for x in (1..201).map(|i| i as f32 / 201.0).chain([1e-9, 1e-6, 1e-4, 0.500_000_1, 0.9999, 0.999_999_9]) {
            let want = bezier([x1, y1, x2, y2], x);
            prop_assert!((f64::from(easing.apply(x)) - want).abs() < 1e-6 * want.abs().max(1.0), "{} at {}", easing, x);
        }
    }

    #[test]
    fn any_text_is_refused_or_round_trips(text in r"(linear|steps|cubic-bezier)\(((-?[0-9]{1,2}(\.[0-9]|e9|e-40)?%?|nan|end|é)[, ]){0,5}[01]\)") {
        if let Ok(easing) = text.parse::<Easing>() {
            prop_assert!([0.0, 0.3, 1.0].iter().all(|&x| easing.apply(x).is_finite()));
            prop_assert_eq!(easing.to_string().parse(), Ok(easing));
        }
    }
}

#[test]
fn named_easings_print_back_and_are_exact_at_their_ends() {
    for name in Easing::names() {
        let easing: Easing = name.parse().unwrap();
        assert_eq!(easing.to_string().parse().as_ref(), Ok(&easing));
        let start = f32::from(name == "step-start");
        assert_eq!([f32::NAN, -1.0, 0.0, 1.0, 2.0].map(|x| easing.apply(x)), [start, start, start, 1.0, 1.0], "{name}");
    }
}

#[test]
fn easings_that_do_not_overshoot_stay_between_0_and_1() {
    for name in Easing::names().filter(|name| !name.contains("Back") && !name.contains("Elastic")) {
        let easing: Easing = name.parse().unwrap();
        for x in (0..2000).map(|i| (i as f32 / 2000.0).powi(3)).flat_map(|x| [x, 1.0 - x]) {
            assert!((0.0..=1.0).contains(&easing.apply(x)), "{name} at {x} is {}", easing.apply(x));
        }
    }
}

#[test]
fn css_keywords_are_not_the_quadratic_easings() {
    let parsed = ["ease-in", "EASE-IN-OUT", "easeIn", "ease_out", "ease-in-quad", "stepStart"]
        .map(|text| text.parse::<Easing>().unwrap());
    let quads = [Easing::IN_QUAD, Easing::OUT_QUAD, Easing::IN_QUAD];
    assert_eq!(parsed[..], [&[Easing::EASE_IN, Easing::EASE_IN_OUT][..], &quads, &[Easing::STEP_START]].concat());
    assert_eq!("wob\nble".parse::<Easing>().unwrap_err().to_string(), r#"unknown easing "wob\nble""#);
}

#[test]
fn jumps_fall_on_their_exact_ticks() {
    let (length, tick) = (Time::from_secs(7000), Time::from_ticks(1));
    let steps = Easing::steps(7, StepPosition::End).unwrap();
    let stops = Easing::linear_stops([(0.0, 0.0), (0.07, 0.0), (0.07, 1.0), (1.0, 1.0)]).unwrap();
    for (easing, seconds, want) in [(steps, 3000, [2.0 / 7.0, 3.0 / 7.0]), (stops, 490, [0.0, 1.0])] {
        let at = Time::from_secs(seconds);
        assert_eq!([at - tick, at].map(|elapsed| easing.apply_between(elapsed, length)), want);
    }
}
