//! The benchmarks measure the work that they claim to.

use spark_benches::{Crowd, Everyday, Hecs, Motion, Naive, Played, Playing, Shape};

#[test]
fn spark_and_the_naive_loop_write_the_same_poses() {
    for shape in [Shape::Linear, Shape::Baked, Shape::Eased, Shape::Cubic] {
        for motion in [Motion::Forwards, Motion::Backwards, Motion::Random] {
            let crowd = Crowd::new(9, shape, 1);
            let (mut spark, mut naive) =
                (Played::<Hecs>::crowd(&crowd.sequence("crowd"), motion), Naive::new(&crowd, motion));
            for frame in 1..700 {
                spark.frame();
                naive.frame();
                let (ours, theirs) = (spark.poses(), naive.poses());
                assert_eq!((ours.len(), theirs.len()), (9, 9));
                let gap = ours.iter().zip(&theirs).map(|(a, b)| a.distance(b)).fold(0.0, f32::max);
                assert!(gap < 2e-4, "{shape:?} {motion:?}, frame {frame}: {gap}");
            }
        }
    }
}

#[test]
fn everyday_workloads_write_what_their_formulas_say() {
    // Enough for whole blocks, a remainder, and every batch that only a crowd gets.
    let crowd = Crowd::new(23, Shape::Linear, 1);
    for workload in Everyday::ALL {
        let mut played = workload.play(&crowd);
        for frame in 1..600 {
            played.frame();
            let time = Motion::Forwards.time(frame, 0).as_secs_f32();
            for (index, pose) in played.poses().iter().enumerate().filter(|_| frame > 60 && frame % 37 == 0) {
                let gap = workload.expected(&crowd, index, time).map_or(0.0, |expected| expected.distance(pose));
                assert!(gap < 5e-4, "{workload:?}, frame {frame}, entity {index}: {gap}");
            }
        }
    }
}

#[test]
fn no_workload_allocates_once_it_has_begun() {
    let [one, other] = [("one", 1), ("other", 2)].map(|(name, seed)| Crowd::new(9, Shape::Linear, seed).sequence(name));
    let single = Crowd::new(1, Shape::Linear, 1).sequence("single");
    let crowds =
        [Motion::Forwards, Motion::Backwards, Motion::Random].map(|motion| Played::<Hecs>::crowd(&one, motion));
    let others = [Played::crossfade(&one, &other), Played::players(&single, 9), Played::placed_players(&single, 9)];
    let everyday = Everyday::ALL.map(|workload| workload.play(&Crowd::new(23, Shape::Linear, 1)));
    for (index, mut played) in crowds.into_iter().chain(others).chain(everyday).enumerate() {
        played.frame();
        let counted = allocation_counter::measure(|| (0..700).for_each(|_| played.frame()));
        assert_eq!(counted.count_total, 0, "workload {index}");
    }
}
