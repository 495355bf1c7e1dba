//! Fields, and the colours of a curve set.

use spark_sequencer::*;

use super::{Outcome, assert_near};

/// `Field::get` would hide all three, if the glob import brought that trait into scope.
#[test]
#[allow(clippy::get_first, clippy::useless_vec, reason = "these very calls are what is pinned")]
fn the_glob_import_leaves_get_to_the_standard_library() {
    let weights: Vec<f32> = vec![0.25, 0.75];
    let position: [f32; 3] = [1.0, 2.0, 3.0];
    let name = String::from("hero");
    assert_eq!(weights.get(0), Some(&0.25));
    assert_eq!(position.get(0), Some(&1.0));
    assert_eq!(name.get(0..1), Some("h"));
}

#[test]
fn a_field_takes_the_values_that_fit_it() {
    use spark_sequencer::field::Field;

    let mut power = 0.0_f64;
    assert!(power.set(&Value::Number(2.0)) && !power.set(&Value::Bool(true)));
    assert_eq!(power.get(ValueKind::Number), Some(Value::Number(2.0)));

    let mut wind = [0.0_f32; 3];
    assert!(wind.set(&Value::Vec3([1.0, 2.0, 3.0])) && !wind.set(&Value::Color(Color::WHITE)));
    assert_eq!(wind, [1.0, 2.0, 3.0]);

    let mut label = String::new();
    let mut weights = Vec::<f32>::new();
    let mut tint = Color::BLACK;
    let fields: [(&mut dyn Field, Value); 3] = [
        (&mut label, Value::Text("Exit".into())),
        (&mut weights, Value::Vec2([0.5, 1.0])),
        (&mut tint, Value::Vec3([0.5; 3])),
    ];
    for (field, value) in fields {
        assert!(field.set(&value));
    }
    assert_eq!((&*label, &*weights), ("Exit", &[0.5, 1.0][..]));
    assert_near(tint.to_srgb(), [0.5, 0.5, 0.5, 1.0]);
}

#[test]
fn a_curve_set_holds_colours() -> Outcome {
    use spark_curves::{ColorCurve, CurveSet};

    let mut builder = CurveSet::builder();
    let dawn = builder.push_color(&ColorCurve::new([(0.0, Color::BLACK), (4.0, Color::WHITE)], ColorSpace::Srgb)?);
    let set = builder.build();
    assert_eq!((dawn, set.color_count(), set.color(1, Time::ZERO)), (0, 1, None));
    assert_near(set.color(dawn, Time::from_secs(1)).map(|color| color.to_srgb()), [0.25, 0.25, 0.25, 1.0]);

    let mut colors = [Color::BLACK];
    set.sample_colors(&mut set.cursor(), Time::from_secs(2), &mut colors);
    assert_near(colors[0].to_srgb(), [0.5, 0.5, 0.5, 1.0]);
    Ok(())
}
