//! Timing that survives a busy machine: contenders take short turns, and only ratios within a round are compared.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

const ROUNDS: usize = 61;
/// How long a contender is timed for in each round, after warming the caches for as long.
const TURN: Duration = Duration::from_millis(2);
const FEWEST_STEPS: u32 = 2;

/// Does one step of work, and gives the time that it took and how many items it covered.
pub type Contender<'a> = Box<dyn FnMut() -> (Duration, usize) + 'a>;

pub fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// One figure for each round.
#[derive(Clone)]
pub struct Series(Vec<f64>);

impl Series {
    pub fn median(&self) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        sorted[sorted.len() / 2]
    }

    /// Round by round, so that a drift in the machine's speed cancels.
    pub fn over(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| a / b).collect())
    }
}

fn turn(contender: &mut Contender<'_>) -> f64 {
    let (mut spent, mut items, mut steps) = (Duration::ZERO, 0, 0);
    let (wall, running) = (Instant::now(), ThreadTime::now());
    while spent < TURN || steps < FEWEST_STEPS {
        let (time, count) = contender();
        (spent, items, steps) = (spent + time, items + count, steps + 1);
    }
    // Time that other programs had does not count. That clock is too slow to read around each step.
    let share = running.elapsed().div_duration_f64(wall.elapsed()).min(1.0);
    spent.as_secs_f64() * share * 1e9 / items as f64
}

/// Each contender's nanoseconds per item.
pub fn race_all(contenders: &mut [Contender<'_>]) -> Vec<Series> {
    let mut results = vec![Series(Vec::new()); contenders.len()];
    for _ in 0..ROUNDS {
        for (contender, Series(rounds)) in contenders.iter_mut().zip(&mut results) {
            turn(contender);
            rounds.push(turn(contender));
        }
    }
    results
}

pub fn race<const N: usize>(mut contenders: [Contender<'_>; N]) -> [Series; N] {
    let results = race_all(&mut contenders);
    std::array::from_fn(|index| results[index].clone())
}
