//! Agreement with other programs. See `tests/fixtures/README.md`.

use crate::fixture;
use serde_json::Value;
use spark_curves::*;

fn list(value: &Value) -> &[Value] {
    value.as_array().filter(|list| !list.is_empty()).unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn floats<const N: usize>(value: &Value) -> [f32; N] {
    std::array::from_fn(|i| number(&value[i]) as f32)
}

fn parsed<T: std::str::FromStr<Err = Error>>(value: &Value) -> T {
    value.as_str().unwrap().parse().unwrap()
}

#[track_caller]
fn check(what: impl std::fmt::Debug, got: &[f32], want: &[f32], tolerance: f32) {
    let near = got.iter().zip(want).all(|(got, want)| (got - want).abs() <= tolerance * want.abs().max(1.0));
    assert!(near, "{what:?}: expected {want:?}, got {got:?}");
}

#[track_caller]
fn check_rotation(what: &Value, got: Rotation, want: [f32; 4]) {
    let dot: f32 = got.to_array().iter().zip(want).map(|(a, b)| a * b).sum();
    check(what, &got.to_array(), &want.map(|part| part * dot.signum()), 1e-6);
}

#[test]
fn easings_match_chromium_and_penner() {
    for file in [fixture("easing"), fixture("penner")] {
        for case in list(&file["cases"]) {
            let easing: Easing = parsed(&case["name"]);
            assert_eq!(easing.to_string().parse::<Easing>().unwrap(), easing);
            let curve = Curve::new([Key::new(0.0, 0.0).easing(easing.clone()), Key::new(1.0, 1.0)]).unwrap();
            for (input, output) in list(&file["inputs"]).iter().zip(list(&case["outputs"])) {
                let (x, want) = (number(input), [number(output) as f32]);
                let between = easing.apply_between(Time::from_secs_f64(x).unwrap(), Time::from_secs(1));
                check((&easing, x), &[easing.apply(x as f32)], &want, 1e-5);
                check((&easing, x), &[between], &want, 1e-5);
                if x > 0.0 && x < 1.0 {
                    check((&easing, x), &[curve.sample(x)], &want, 1e-5);
                }
            }
        }
    }
}

#[test]
fn easings_that_chromium_refuses_are_refused() {
    for text in list(&fixture("easing")["rejected"]) {
        let error = text.as_str().unwrap().parse::<Easing>().unwrap_err();
        assert!(error.kind() == ErrorKind::Easing && error.to_string().contains("easing"), "{text}: {error}");
    }
}

#[test]
fn curves_match_blender_wherever_they_start() {
    let file = fixture("fcurves");
    for (case, shift) in list(&file["cases"]).iter().flat_map(|case| [(case, 0.0), (case, 256.0)]) {
        let keys = list(&case["keys"]).iter().map(|key| {
            let [left, right] =
                ["left", "right"].map(|side| Handle::new(number(&key[side][0]) + shift, number(&key[side][1]) as f32));
            let interp = if key["interpolation"] == "CONSTANT" { Interp::Step } else { parsed(&key["interpolation"]) };
            Key::new(number(&key["time"]) + shift, number(&key["value"]) as f32).interp(interp).handles(left, right)
        });
        let [before, after] = ["before", "after"].map(|end| match case["cycles"][end].as_str() {
            Some("REPEAT") => Extend::Repeat,
            Some("REPEAT_OFFSET") => Extend::Offset,
            Some("MIRROR") => Extend::PingPong,
            _ if case["extrapolation"] == "LINEAR" => Extend::Linear,
            _ => Extend::Hold,
        });
        let curve = Curve::<f32>::new(keys.collect::<Keys<_>>().before(before).after(after)).unwrap();
        for sample in list(&case["samples"]) {
            let time = Time::from_secs_f64(number(&sample[0]) + shift).unwrap();
            // On this seam Blender keeps the old play.
            if after != Extend::Repeat || time != curve.end() {
                check((&case["name"], time), &[curve.sample(time)], &[number(&sample[1]) as f32], 1e-4);
            }
        }
    }
}

#[test]
fn rotations_match_three_js() {
    let file = fixture("rotations");
    for case in list(&file["slerp"]) {
        let [a, b] = ["a", "b"].map(|end| Rotation::from_array(floats(&case[end])));
        let curve = Curve::new([(0.0, a), (1.0, b)]).unwrap();
        for sample in list(&case["samples"]) {
            check_rotation(&case["name"], curve.sample(number(&sample[0])), floats(&sample[1]));
            check_rotation(&case["name"], a.slerp(b, number(&sample[0]) as f32), floats(&sample[1]));
        }
    }
    for case in list(&file["euler"]) {
        let (degrees, order) = (floats(&case["xyz"]).map(f32::to_degrees), parsed(&case["order"]));
        let rotation = Rotation::from_euler(degrees, order);
        check_rotation(case, rotation, floats(&case["quaternion"]));
        check_rotation(case, Rotation::from_euler(rotation.to_euler(order), order), floats(&case["quaternion"]));
    }
}

#[test]
fn colours_match_culori() {
    let file = fixture("colors");
    for case in list(&file["convert"]) {
        let color = Color::from_srgb(floats(&case["srgb"]));
        check(case, &color.to_linear(), &floats::<3>(&case["linear"]), 1e-5);
        check(case, &color.to_oklab(), &floats::<3>(&case["oklab"]), 1e-5);
        check(case, &Color::from_oklab(color.to_oklab()).to_srgb(), &color.to_srgb(), 1e-4);
    }
    for case in list(&file["mix"]) {
        let ([a, b], space) = (["a", "b"].map(|end| Color::from_srgb(floats(&case[end]))), parsed(&case["space"]));
        let curve = ColorCurve::new([(0.0, a), (1.0, b)], space).unwrap();
        for sample in list(&case["samples"]) {
            let (t, want) = (number(&sample[0]), floats::<3>(&sample[1]));
            check((a, b, space, t), &curve.sample(t).to_srgb(), &want, 1e-4);
            check((a, b, space, t), &a.mix(b, t as f32, space).to_srgb(), &want, 1e-4);
        }
    }
}

#[test]
fn splines_match_three_js() {
    let file = fixture("splines");
    for case in list(&file["cases"]) {
        let points: Vec<_> = list(&case["points"]).iter().map(floats).collect();
        let spline = Spline::new(&points, parsed(&case["type"]), case["closed"] == true).unwrap();
        let (what, length) = ([&case["name"], &case["type"], &case["closed"]], number(&case["length"]) as f32);
        check(what, &[spline.length() / length], &[1.0], 1e-4);
        for (input, want) in list(&file["inputs"]).iter().zip(list(&case["pointAt"])) {
            let [got, want] =
                [spline.point_at(number(input) as f32), floats(want)].map(|point| point.map(|part| part / length));
            check(what, &got, &want, 1e-4);
        }
    }
}
