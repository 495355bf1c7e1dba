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
        room in prop_oneof![Just(32), 0..32usize],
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
    let made_anew = bytes_kept(|| crowd(2, || Easing::cubic_bezier(0.4, 0.0, 0.2, 1.0).unwrap()));
    assert_eq!(made_anew, bytes_kept(|| crowd(2, || Easing::EASE)));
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
