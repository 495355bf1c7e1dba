use crate::assert_near;
use crate::generate::{rotation, seeded};
use proptest::prelude::*;
use spark_curves::*;

fn yaw(degrees: f32) -> Rotation {
    Rotation::from_euler([0.0, degrees, 0.0], EulerOrder::Yxz)
}

#[track_caller]
fn assert_yaw(got: Rotation, degrees: f32) {
    assert!(got.angle_to(yaw(degrees)) < 1e-3, "expected a yaw of {degrees}, got {:?}", got.to_euler(EulerOrder::Yxz));
}

#[test]
fn rotations_are_right_handed_and_compose_from_the_right() {
    assert_near(yaw(90.0).rotate([0.0, 0.0, -1.0]), [-1.0, 0.0, 0.0], 1e-6);
    let pitch = Rotation::from_euler([90.0, 0.0, 0.0], EulerOrder::Yxz);
    assert_near((yaw(90.0) * pitch).rotate([0.0, 1.0, 0.0]), [1.0, 0.0, 0.0], 1e-6);
    assert_yaw(yaw(30.0).inverse(), -30.0);
    assert_near([yaw(350.0).angle_to(yaw(20.0))], [30.0], 1e-5);
}

#[test]
fn rotations_keep_turning_past_their_keys() {
    let turn = |after| Curve::new(Keys::from([(0.0, yaw(10.0)), (1.0, yaw(70.0))]).before(after).after(after)).unwrap();
    for mode in [Extend::Linear, Extend::Offset] {
        assert_yaw(turn(mode).sample(4.5), 280.0);
        assert_yaw(turn(mode).sample(-0.5), -20.0);
    }
    let back = Curve::new([Key::new(0.0, yaw(0.0)).easing(Easing::OUT_ELASTIC), Key::new(1.0, yaw(170.0))]).unwrap();
    assert_yaw(back.sample(0.15), 170.0 * Easing::OUT_ELASTIC.apply(0.15));
}

#[test]
fn cubic_rotations_take_the_short_way_except_for_gltf_splines() {
    let zero = Rotation::from_array([0.0; 4]);
    let middle = |interp| {
        let keys = [(0.0, 0.0), (1.0, 300.0)]
            .map(|(time, degrees)| Key::new(time, yaw(degrees)).interp(interp).tangents(zero, zero));
        Curve::<Rotation>::new(keys).unwrap().sample(0.5)
    };
    assert_yaw(middle(Interp::Smooth), -30.0);
    assert_yaw(middle(Interp::CatmullRom), -30.0);
    assert_yaw(middle(Interp::Hermite), 150.0);
}

#[test]
fn rotation_keys_are_normalised() {
    let curve = Curve::new(Keys::constant(Rotation::from_array([0.0, 3e30, 0.0, 4e30]))).unwrap();
    assert_near(curve.sample(0.0).to_array(), [0.0, 0.6, 0.0, 0.8], 1e-6);
}

#[test]
fn euler_keys_spin_as_far_as_they_say() {
    let spin = EulerCurve::new([(0.0, [0.0; 3]), (8.0, [0.0, 720.0, 0.0])], EulerOrder::Yxz).unwrap();
    assert_yaw(spin.sample(1.0), 90.0);
    assert_yaw(spin.sample(6.0), 180.0);
}

#[test]
fn euler_angles_come_back_even_in_gimbal_lock() {
    for &order in EulerOrder::ALL {
        assert_near(Rotation::from_euler([10.0, -20.0, 30.0], order).to_euler(order), [10.0, -20.0, 30.0], 1e-5);
    }
    let locked = Rotation::from_euler([90.0, 50.0, 20.0], EulerOrder::Yxz);
    assert_near(locked.to_euler(EulerOrder::Yxz), [90.0, 30.0, 0.0], 1e-5);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn euler_angles_give_their_rotation_back(rotation in rotation(), order in prop::sample::select(EulerOrder::ALL)) {
        prop_assert!(Rotation::from_euler(rotation.to_euler(order), order).angle_to(rotation) < 1e-4);
    }
}

#[test]
fn booleans_and_text_step_whatever_the_keys_say() {
    let door = Curve::new(Keys::from([(0.0, false), (1.0, true), (2.0, true)]).after(Extend::Offset)).unwrap();
    assert_eq!([0.999, 1.0, 2.0].map(|time| door.sample(time)), [false, true, false]);
    let label = Curve::new([Key::new(0.0, Stepped("a")).interp(Interp::Bezier), Key::new(1.0, Stepped("b"))]).unwrap();
    assert_eq!([-1.0, 0.9, 1.0].map(|time| label.sample(time).0), ["a", "a", "b"]);
    assert!(label.has_cuts());
}

#[test]
fn colours_mix_in_linear_light_and_hold_their_bits() {
    let brown = Color::srgba(0.3, 0.2, 0.1, 0.7);
    let curve = Curve::new([(0.0, Color::BLACK), (1.0, Color::WHITE), (2.0, brown), (3.0, brown)]).unwrap();
    assert_near(curve.sample(0.5).to_srgb(), [0.735_357, 0.735_357, 0.735_357, 1.0], 1e-6);
    assert_eq!(curve.sample(2.5), brown);
    assert!(ColorCurve::new(Keys::constant(Color::srgb(f32::INFINITY, 0.0, 0.0)), ColorSpace::Oklab).is_err());
}

#[test]
fn modes_parse_loosely_and_print_their_names() {
    assert_eq!(["Catmull_rom", "cubic-bezier"].map(|text| text.parse()), [Ok(Interp::CatmullRom), Ok(Interp::Smooth)]);
    assert_eq!("ping-pong".parse::<Extend>().unwrap().to_string(), "pingpong");
    let error = "hsl".parse::<ColorSpace>().unwrap_err();
    assert_eq!(error.to_string(), r#"unknown colour space "hsl"; expected one of linear, srgb, oklab"#);
}

#[test]
fn types_cross_threads_and_keys_are_small() {
    fn shareable<T: Send + Sync + Clone + std::fmt::Debug>() -> usize {
        size_of::<T>()
    }
    shareable::<(Curve<Rotation>, ColorCurve, EulerCurve, CurveSet, CurveSetBuilder, SetCursor, Spline, Noise, Error)>(
    );
    assert!(shareable::<Easing>() <= 16 && shareable::<Key<[f32; 3]>>() <= 48);
}

#[cfg(feature = "glam-034")]
#[test]
fn glam_values_are_animatable() {
    use glam::{Quat, Vec3};
    assert_eq!(Curve::new([(0.0, Vec3::ZERO), (2.0, Vec3::X)]).unwrap().sample(1.0), Vec3::X * 0.5);
    assert_yaw(Curve::new([(0.0, Quat::IDENTITY), (3.0, yaw(90.0).into())]).unwrap().sample(1.0).into(), 30.0);
}

#[cfg(feature = "serde")]
#[test]
fn serde_round_trips_and_checks() {
    let values = (Time::from_ticks(3), Easing::EASE_IN, Interp::CatmullRom, FrameRate::FPS_29_97, Color::WHITE);
    let text = serde_json::to_string(&values).unwrap();
    assert_eq!(text, r#"[3,"ease-in","catmullRom",[30000,1001],[1.0,1.0,1.0,1.0]]"#);
    assert_eq!(serde_json::from_str(&text).ok(), Some(values));
    assert!(serde_json::from_str::<FrameRate>("[0,1]").is_err());
}
