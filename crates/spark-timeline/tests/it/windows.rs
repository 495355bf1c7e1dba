use crate::generate::*;
use proptest::prelude::*;
use spark_timeline::*;

/// Every lap and local tick that some windows reach, in order.
pub(crate) fn reached(windows: impl IntoIterator<Item = Window>) -> Vec<(u64, i64)> {
    let ticks = |window: Window| {
        let sign = if window.backwards { -1 } else { 1 };
        let passed = (0..=window.length().ticks()).map(move |n| window.from.ticks() + sign * n);
        passed.filter(move |&local| window.contains(tick(local))).map(move |local| (window.lap, local))
    };
    windows.into_iter().flat_map(ticks).collect()
}

fn passed(channel: ChannelBuilder, from: i64, to: i64) -> Vec<(u64, i64)> {
    reached(channel.build().unwrap().windows(tick(from), tick(to)))
}

fn twice() -> ChannelBuilder {
    Channel::builder().delay(tick(1)).duration(tick(2)).repeat(2)
}

#[test]
fn a_repeat_reaches_both_ends_of_every_lap() {
    assert_eq!(passed(twice(), 0, 9), [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2)]);
    assert_eq!(passed(twice(), 9, 0), [(1, 2), (1, 1), (1, 0), (0, 2), (0, 1), (0, 0)]);
    assert_eq!(passed(twice().rate(-1), 0, 9), [(0, 2), (0, 1), (0, 0), (1, 2), (1, 1), (1, 0)]);
}

#[test]
fn a_ping_pong_reaches_its_turn_once() {
    assert_eq!(passed(twice().ping_pong(), 0, 9), [(0, 0), (0, 1), (0, 2), (1, 1), (1, 0)]);
    assert_eq!(passed(twice().ping_pong(), 9, 0), [(1, 0), (1, 1), (1, 2), (0, 1), (0, 0)]);
}

#[test]
fn landing_on_a_seam_enters_the_play_beyond_it() {
    assert_eq!(passed(twice(), 2, 3), [(0, 2), (1, 0)]);
    assert_eq!(passed(twice(), 4, 3), [(1, 0), (0, 2)]);
}

#[test]
fn nothing_is_reached_outside_the_channel_or_without_moving() {
    for (from, to) in [(-5, 0), (5, 9), (9, 6), (1, 0), (3, 3)] {
        assert_eq!(passed(twice(), from, to), [], "{from} to {to}");
    }
}

#[test]
fn a_step_over_countless_laps_is_lazy() {
    let channel = Channel::builder().duration(tick(1)).repeat(Repeat::Endless).build().unwrap();
    assert_eq!(channel.windows(Time::ZERO, Time::MAX).next_back().unwrap().lap, i64::MAX as u64);
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn the_windows_of_any_split_join_up(
        channel in small_channel(),
        mut stops in prop::collection::vec(-8..40i64, 2..9),
        rewinding in any::<bool>(),
    ) {
        stops.sort_by_key(|&stop| if rewinding { -stop } else { stop });
        let whole = channel.windows(tick(stops[0]), tick(stops[stops.len() - 1]));
        let split = stops.windows(2).flat_map(|step| channel.windows(tick(step[0]), tick(step[1])));
        prop_assert_eq!(reached(split), reached(whole));
    }

    #[test]
    fn a_step_forwards_ends_at_the_local_time(channel in small_channel(), from in -8..40i64, length in 1..20i64) {
        let to = tick(from + length);
        let end = channel.windows(tick(from), to).last().map_or(channel.time_at(tick(from)), |window| window.to);
        prop_assert_eq!(end, channel.time_at(to));
    }
}
