//! Random channels for property tests.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use spark_timeline::*;

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(24), failure_persistence: None, ..ProptestConfig::default() }
}

pub(crate) fn tick(ticks: i64) -> Time {
    Time::from_ticks(ticks)
}

/// Any `i64`, often at an end of the range or near zero.
pub(crate) fn extreme() -> impl Strategy<Value = i64> + Clone {
    prop_oneof![any::<i64>(), -3..4i64, (0..3i64).prop_map(|n| i64::MAX - n), (0..3i64).prop_map(|n| i64::MIN + n)]
}

fn channels(
    delay: impl Strategy<Value = i64>,
    duration: impl Strategy<Value = i64>,
    rate: impl Strategy<Value = (i64, i64)>,
    repeat: impl Strategy<Value = (i64, i64)>,
) -> impl Strategy<Value = Channel> {
    let settings =
        (delay, prop::option::weighted(0.9, duration), rate, prop::option::weighted(0.8, repeat), any::<bool>());
    settings.prop_filter_map("refused", |(delay, duration, rate, repeat, ping_pong)| {
        let mut builder = Channel::builder().delay(tick(delay)).rate(Ratio::new(rate.0, rate.1).ok()?);
        builder = builder.repeat(match repeat {
            Some((above, below)) => Repeat::Times(Ratio::new(above, below).ok()?.abs()),
            None => Repeat::Endless,
        });
        if let Some(duration) = duration {
            builder = builder.duration(tick(duration).abs());
        }
        if ping_pong { builder.ping_pong() } else { builder }.build().ok()
    })
}

/// A few ticks long, so that steps often land on seams and every tick can be checked.
pub(crate) fn small_channel() -> impl Strategy<Value = Channel> {
    channels(-4..6i64, 0..8i64, (-4..5i64, 1..4i64), (1..9i64, 1..4i64))
}

pub(crate) fn extreme_channel() -> impl Strategy<Value = Channel> {
    channels(extreme(), extreme(), (extreme(), extreme()), (extreme(), extreme()))
}
