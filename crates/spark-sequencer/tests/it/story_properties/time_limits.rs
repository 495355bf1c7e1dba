//! A hold with a time limit ends on one tick of the game's time, however that time is cut up.

use proptest::prelude::*;
use spark_sequencer::*;

use crate::random::{Dice, run};
use crate::support::{Bench, s, sound};

/// Where the default leads.
const LATER: Time = Time::from_secs(50);

#[derive(Debug)]
struct Scene {
    hold: Marker,
    /// A line on the real clock. It lies before any range that repeats.
    line_time: Time,
    line_length: Time,
    /// The speed, in quarters.
    quarters: i64,
}

impl Scene {
    fn new(seed: u64) -> Self {
        let dice = &mut Dice(seed);
        let line_time = dice.time(4);
        let range_start = line_time + Time::from_ticks(1) + dice.time(2);
        let mut hold = Marker::new(range_start + Time::from_millis(100) + dice.time(4), "ask");
        hold = hold.choice(Choice::new("miss", "").goto("later")).default_choice("miss");
        hold = if dice.one_in(2) { hold.timeout(Time::from_ticks(1) + dice.time(12)) } else { hold.until("voice") };
        hold.loop_from = dice.one_in(2).then_some(range_start);
        Self { hold, line_time, line_length: dice.time(20), quarters: dice.pick(&[4, 4, 2, 3, 8, 13]) }
    }

    fn start(&self) -> Bench {
        let line = sound(AudioCue::new(self.line_time, "line").real_clock()).bus("voice");
        let draft = s().duration(500.0).marker(self.hold.clone()).marker(Marker::new(LATER, "later"));
        let mut bench = Bench::new(draft.track("", line));
        bench.game.set_sound_length("line", self.line_length);
        bench.run(&format!("speed {}/4; play", self.quarters));
        bench
    }

    /// In ticks of the game's time.
    fn end_of_hold(&self) -> i64 {
        let first_reached = |time: Time| (time.ticks() * 4 + self.quarters - 1) / self.quarters;
        let arrival = first_reached(self.hold.time);
        match self.hold.timeout {
            Some(timeout) => arrival + timeout.ticks(),
            None => arrival.max(first_reached(self.line_time) + self.line_length.ticks()),
        }
    }
}

#[test]
fn a_hold_ends_on_the_same_tick_at_any_frame_rate_and_across_pauses_and_saves() {
    run(42, (any::<u64>().no_shrink().prop_map(Scene::new), any::<u64>().no_shrink()), |(scene, seed)| {
        let mut dice = Dice(seed);
        let mut bench = scene.start();
        let end = scene.end_of_hold();
        let frame = Time::TICKS_PER_SECOND / dice.pick(&[1, 7, 24, 60, 144]);
        let mut now = 0;
        let mut choices = Vec::new();
        while now <= end {
            let step = match dice.below(40) {
                0 => dice.time(20).ticks(),
                // Exactly to the end, or a tick short of it.
                1 => (end - now - dice.pick(&[0, 1])).max(0),
                _ => frame,
            };
            now += step;
            bench.director.update(Time::from_ticks(step), &mut bench.game);
            let chosen = bench.director.notices().filter(|notice| matches!(notice.kind(), NoticeKind::Chosen { .. }));
            choices.extend(chosen.map(|notice| now - notice.source().late().ticks()));
            prop_assert_eq!(choices.len(), usize::from(now >= end), "at tick {}", now);
            if bench.player().hold().is_some() {
                prop_assert_eq!(bench.player().time_left(), Some(Time::from_ticks(end - now)));
            }
            match dice.below(16) {
                0 => bench.save_and_load(),
                1 => _ = bench.run("pause; 3; play"),
                _ => {}
            }
        }
        prop_assert_eq!(choices, [end]);
        prop_assert_eq!(bench.player().time(), LATER + Time::from_ticks((now - end) * scene.quarters / 4));
        Ok(())
    });
}
