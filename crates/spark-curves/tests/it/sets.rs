use crate::generate::*;
use proptest::prelude::*;
use spark_curves::*;

fn bits<const N: usize>(value: [f32; N]) -> [u32; N] {
    value.map(f32::to_bits)
}

/// Entities with a position, a rotation and a scale of 32 keys each.
fn crowd(entities: u64, easing: impl Fn() -> Easing) -> CurveSet {
    let mut builder = CurveSet::builder();
    for seed in 0..entities {
        let key = |index: i64| {
            let wobble = Noise::new(seed).sample(Time::from_secs(index), 1.0);
            Key::new(index as f32 * 0.3 + wobble * 0.1, [wobble, index as f32, 1.0]).easing(easing())
        };
        let keys: Keys<[f32; 3]> = (0..32).map(key).collect();
        builder
            .push_rotation(&Curve::new(keys.map(|&degrees| Rotation::from_euler(degrees, EulerOrder::Xyz))).unwrap());
        builder.push_vector(&Curve::new(keys.clone()).unwrap());
        builder.push_vector(&Curve::new(keys).unwrap());
    }
    builder.build()
}

fn bytes_kept<T>(make: impl FnOnce() -> T) -> usize {
    let mut kept = None;
    allocation_counter::measure(|| kept = Some(make())).bytes_current as usize + size_of::<T>()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_set_gives_the_same_bits_as_each_curve_alone(
        numbers in curves(number()),
        vectors in curves(vector()),
        rotations in curves(rotation()),
        times in sample_times(),
        room in prop_oneof![Just(52), 0..32usize],
    ) {
        let mut builder = CurveSet::builder();
        prop_assert!(numbers.iter().map(|curve| builder.push_number(curve)).eq(0..numbers.len()));
        prop_assert!(vectors.iter().map(|curve| builder.push_vector(curve)).eq(0..vectors.len()));
        prop_assert!(rotations.iter().map(|curve| builder.push_rotation(curve)).eq(0..rotations.len()));
        let set = builder.build();
        prop_assert_eq!(set.counts(), [numbers.len(), vectors.len(), rotations.len()]);
        let mut sorted = times.clone();
        sorted.sort();
        let mut cursor = set.cursor();
        for &time in sorted.iter().chain(sorted.iter().rev()).chain(&times) {
            let (mut n, mut v, mut r) = (vec![f32::NAN; room], vec![[f32::NAN; 3]; room], vec![[f32::NAN; 4]; room]);
            set.sample(&mut cursor, time, &mut n, &mut v, &mut r);
            for i in 0..room {
                let number = numbers.get(i).map(|curve| curve.sample(time).to_bits());
                let vector = vectors.get(i).map(|curve| bits(curve.sample(time)));
                let rotation = rotations.get(i).map(|curve| bits(curve.sample(time).to_array()));
                prop_assert_eq!((!n[i].is_nan()).then_some(n[i].to_bits()), number);
                prop_assert_eq!((!v[i][0].is_nan()).then_some(bits(v[i])), vector);
                prop_assert_eq!((!r[i][0].is_nan()).then_some(bits(r[i])), rotation);
                prop_assert_eq!(set.number(i, time).map(f32::to_bits), number);
                prop_assert_eq!(set.vector(i, time).map(bits), vector);
                prop_assert_eq!(set.rotation(i, time).map(bits), rotation);
            }
        }
    }

    #[test]
    fn so_do_its_colours(colors in color_curves(), times in sample_times()) {
        let mut builder = CurveSet::builder();
        prop_assert!(colors.iter().map(|curve| builder.push_color(curve)).eq(0..colors.len()));
        let set = builder.build();
        prop_assert_eq!((set.color_count(), set.color(colors.len(), Time::ZERO)), (colors.len(), None));
        let mut cursor = set.cursor();
        let mut sampled = vec![Color::WHITE; colors.len()];
        for time in times {
            set.sample_colors(&mut cursor, time, &mut sampled);
            for (index, curve) in colors.iter().enumerate() {
                let alone = bits(curve.sample(time).to_srgb());
                prop_assert_eq!(bits(sampled[index].to_srgb()), alone);
                prop_assert_eq!(set.color(index, time).map(|color| bits(color.to_srgb())), Some(alone));
            }
        }
    }

    #[test]
    fn four_euler_rotations_have_the_bits_of_each_alone(
        degrees in [vector(), vector(), vector(), vector()],
        order in prop::sample::select(EulerOrder::ALL),
    ) {
        let degrees = degrees.map(|angles| angles.map(|angle| (angle * 90.0).clamp(f32::MIN, f32::MAX)));
        let alone = degrees.map(|angles| bits(Rotation::from_euler(angles, order).to_array()));
        prop_assert_eq!(__internal::four_from_euler(&degrees, order).map(bits), alone);
    }
}

#[test]
fn large_banks_that_interleave_give_the_bits_of_each_curve_alone() {
    // Lines are a third of the curves, or nearly all of them.
    for (count, period) in [(384, 3), (385, 3), (397, 3), (1000, 3), (1000, 50)] {
        let curve = |index: usize| {
            let (value, reach) = (index as f32, 0.1 + (index % 13) as f32 / 10.0);
            let first = match index % period {
                1 => Key::new(0.0, value).interp(Interp::Smooth),
                2 => Key::new(0.0, value)
                    .interp(Interp::Bezier)
                    .handles(Handle::new(-1.0, value), Handle::new(reach, value + 2.0)),
                _ if index.is_multiple_of(7) => Key::new(0.0, value).easing(Easing::EASE),
                _ => Key::new(0.0, value),
            };
            Curve::new([first, Key::new(2.0 + reach, value + 1.0)]).unwrap()
        };
        let curves: Vec<_> = (0..count).map(curve).collect();
        let mut builder = CurveSet::builder();
        curves.iter().for_each(|curve| _ = builder.push_number(curve));
        let set = builder.build();
        let (mut cursor, mut numbers) = (set.cursor(), vec![0.0; count]);
        for time in [300, 1700, 2900, 100].map(Time::from_millis) {
            set.sample(&mut cursor, time, &mut numbers, &mut [], &mut []);
            for (index, curve) in curves.iter().enumerate() {
                let alone = curve.sample(time).to_bits();
                assert_eq!((numbers[index].to_bits(), set.number(index, time).unwrap().to_bits()), (alone, alone));
            }
        }
    }
}

#[test]
fn a_cursor_of_another_set_resets_itself() {
    let mut cursor = CurveSet::default().cursor();
    for (set, seconds) in
        [(crowd(9, Easing::default), 8), (crowd(9, || Easing::EASE), 8), (crowd(2, Easing::default), 1)]
    {
        let (time, mut vectors) = (Time::from_secs(seconds), [[0.0; 3]; 4]);
        set.sample(&mut cursor, time, &mut [], &mut vectors, &mut []);
        assert_eq!(Some(vectors[3]), set.vector(3, time));
    }
}

#[test]
fn sampling_allocates_nothing() {
    let set = crowd(9, || Easing::OUT_BOUNCE);
    let (mut cursor, mut vectors, mut rotations) = (set.cursor(), [[0.0; 3]; 18], [[0.0; 4]; 9]);
    let allocations = allocation_counter::measure(|| {
        for tenths in (0..100).chain((0..100).rev()).chain([90, 5, 70]) {
            set.sample(&mut cursor, Time::from_millis(100 * tenths), &mut [], &mut vectors, &mut rotations);
        }
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn sets_and_cursors_are_small() {
    assert!(bytes_kept(|| crowd(100, Easing::default)) <= 56 * 300 * 32);
    for entities in [1, 2, 100] {
        let set = crowd(entities, || Easing::EASE);
        assert!(bytes_kept(|| set.cursor()) <= 100 * 3 * entities as usize);
    }
}

#[test]
fn equal_bezier_easings_share_one_table() {
    let make = || Easing::cubic_bezier(0.4, 0.0, 0.2, 1.0).unwrap();
    let made_once = bytes_kept(|| {
        let easing = make();
        crowd(2, || easing.clone())
    });
    assert_eq!(bytes_kept(|| crowd(2, make)), made_once);
}

#[test]
fn baked_curves_keep_little_more_than_their_values() {
    let keys = (0..300).map(|frame| (Time::from_frames(frame, FrameRate::FPS_30), [frame as f32; 3]));
    let curve = Curve::new(keys.collect::<Keys<_>>()).unwrap();
    let kept = bytes_kept(|| {
        let mut builder = CurveSet::builder();
        (0..50).for_each(|_| _ = builder.push_vector(&curve));
        builder.build()
    });
    assert!(kept <= 14 * 300 * 50, "{kept}");
}

#[test]
fn a_large_set_gives_the_same_bits_together_as_one_by_one_whatever_the_room() {
    for set in [crowd(141, Easing::default), crowd(141, || Easing::OUT_BACK)] {
        let mut cursor = set.cursor();
        for (step, room) in [(282, 141), (282, 30), (61, 141), (7, 3), (300, 150)].into_iter().enumerate() {
            let (mut vectors, mut rotations) = (vec![[0.0; 3]; room.0], vec![[0.0; 4]; room.1]);
            let time = Time::from_millis(1234 * step as i64 + 500);
            set.sample(&mut cursor, time, &mut [], &mut vectors, &mut rotations);
            assert!((0..room.0).all(|i| bits(vectors[i]) == bits(set.vector(i, time).unwrap_or_default())));
            assert!((0..room.1).all(|i| bits(rotations[i]) == bits(set.rotation(i, time).unwrap_or_default())));
        }
    }
}
