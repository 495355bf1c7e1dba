//! Bytes on the heap, and allocations while playing.

use allocation_counter::measure;
use spark_benches::{Crowd, Hecs, Motion, Played, Playing, Scene, Shape};

use crate::Outcome;
use crate::table::{Table, Target};

/// What `make` gives, and the bytes that stay allocated.
fn weighed<T>(make: impl FnOnce() -> T) -> (T, f64) {
    let mut made = None;
    let bytes = measure(|| made = Some(make())).bytes_current;
    (made.expect("the closure ran"), bytes as f64)
}

fn begun(mut played: Played<Hecs>) -> Played<Hecs> {
    played.frame();
    played
}

pub fn run(table: &mut Table) -> Outcome {
    let shapes =
        [("Built crowd", Shape::Linear), ("Built baked crowd", Shape::Baked), ("Built eased crowd", Shape::Eased)];
    for (name, shape) in shapes {
        let crowd = Crowd::new(1000, shape, 1);
        let bytes = [weighed(|| crowd.sequence("crowd")).1, crowd.raw_bytes() as f64];
        let target = if shape == Shape::Eased { Target::None } else { Target::AtMost(5.0) };
        table.amounts(name, "raw keys", bytes.map(|bytes| bytes / 1000.0), " kB", target);
    }

    let [one, other] =
        [("one", 1), ("other", 2)].map(|(name, seed)| Crowd::new(1000, Shape::Linear, seed).sequence(name));
    let single = Crowd::new(1, Shape::Linear, 1).sequence("single");
    let [first, second] = [(); 2].map(|()| Hecs::new(1000));
    let (crowd, bytes) = weighed(|| begun(Played::crowd_in(first, &one, Motion::Forwards)));
    table.limit("A crowd's player and mixer, per channel", bytes / 3000.0, " B", 256.0);
    let (players, small) = weighed(|| begun(Played::players_in(second, &single, 1000)));
    let each = [small, bytes].map(|bytes| bytes / 3000.0);
    table.amounts("A one-entity player and mixer, per channel", "a crowd's", each, " B", Target::None);

    let mut all = [crowd, players, begun(Played::crossfade(&one, &other)), begun(Played::crowd(&one, Motion::Random))];
    let counted = measure(|| all.iter_mut().for_each(|played| (0..700).for_each(|_| played.frame())));
    table.limit("Allocations in 700 frames that loop, blend and seek", counted.count_total as f64, "", 0.0);
    Ok(())
}
