//! Spark beside the naive loop and the copy floor. `cargo xtask bench` adds the peers, and checks the targets.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput};
use spark_benches::{CopyFloor, Crowd, Hecs, Motion, Naive, OneCurve, Order, Played, Playing, Shape};
use spark_curves::{Cursor, Easing, Interp, Time};

const ENTITIES: usize = 1000;

fn crowds(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("1000 entities");
    group.throughput(Throughput::Elements(ENTITIES as u64));
    let mut add = |name: &str, playing: &mut dyn Playing| {
        group.bench_function(name, |bencher| bencher.iter(|| playing.frame()));
    };
    let crowd = Crowd::new(ENTITIES, Shape::Linear, 1);
    let sequence = crowd.sequence("crowd");
    add("spark", &mut Played::<Hecs>::crowd(&sequence, Motion::Forwards));
    add("naive loop", &mut Naive::new(&crowd, Motion::Forwards));
    add("copy floor", &mut CopyFloor::new(&crowd));
    add("backwards", &mut Played::<Hecs>::crowd(&sequence, Motion::Backwards));
    add("at random", &mut Played::<Hecs>::crowd(&sequence, Motion::Random));
    for (name, shape) in [("baked", Shape::Baked), ("eased", Shape::Eased), ("cubic", Shape::Cubic)] {
        add(name, &mut Played::<Hecs>::crowd(&Crowd::new(ENTITIES, shape, 1).sequence(name), Motion::Forwards));
    }
    let other = Crowd::new(ENTITIES, Shape::Linear, 2).sequence("other");
    add("crossfade", &mut Played::<Hecs>::crossfade(&sequence, &other));
    let single = Crowd::new(1, Shape::Linear, 1).sequence("single");
    add("a player each", &mut Played::<Hecs>::players(&single, ENTITIES));
    add("stopped players", &mut Played::<Hecs>::players(&single, ENTITIES).stopped());
}

fn curves(criterion: &mut Criterion) {
    let (mut group, keys) = (criterion.benchmark_group("one curve"), OneCurve::new(64));
    let ticks = |order| keys.samples(order).into_iter().flat_map(Time::from_secs_f32).collect::<Vec<_>>();
    let (in_order, at_random) = (ticks(Order::InOrder), ticks(Order::AtRandom));
    group.throughput(Throughput::Elements(in_order.len() as u64));
    for interp in [Interp::Linear, Interp::CatmullRom] {
        let (curve, mut cursor) = (keys.curve(interp), Cursor::default());
        group.bench_function(format!("{interp} in order"), |bencher| {
            bencher.iter(|| in_order.iter().for_each(|&time| _ = black_box(curve.sample_with(&mut cursor, time))));
        });
        group.bench_function(format!("{interp} at random"), |bencher| {
            bencher.iter(|| at_random.iter().for_each(|&time| _ = black_box(curve.sample(time))));
        });
    }
    let (ease, count) = (black_box(Easing::EASE), in_order.len());
    group.bench_function("easing", |bencher| {
        bencher.iter(|| (0..count).for_each(|index| _ = black_box(ease.apply(index as f32 / count as f32))));
    });
}

fn main() {
    let brief = Criterion::default().warm_up_time(Duration::from_millis(500)).measurement_time(Duration::from_secs(2));
    let mut criterion = brief.configure_from_args();
    crowds(&mut criterion);
    curves(&mut criterion);
    criterion.final_summary();
}
