use crate::generate::*;
use proptest::prelude::*;
use spark_timeline::*;

fn times<const N: usize>(channel: ChannelBuilder, parents: [i64; N]) -> [i64; N] {
    let channel = channel.build().unwrap();
    parents.map(|parent| channel.time_at(tick(parent)).ticks())
}

#[test]
fn a_fractional_repeat_ends_part_way() {
    let channel = Channel::builder().duration(tick(10)).repeat(Ratio::new(3, 2).unwrap());
    assert_eq!(times(channel.clone(), [9, 10, 14, 15, 99]), [9, 0, 4, 5, 5]);
    assert_eq!(channel.build().unwrap().end(), Some(tick(15)));
}

#[test]
fn a_negative_rate_plays_the_same_span_backwards() {
    let channel = Channel::builder().delay(tick(5)).duration(tick(10)).rate(-2).repeat(2);
    assert_eq!(times(channel.clone(), [0, 6, 15, 24, 99]), [20, 18, 20, 2, 0]);
    assert_eq!(times(channel.ping_pong(), [0, 6, 15, 24, 99]), [20, 18, 0, 18, 20]);
}

#[test]
fn bad_settings_are_typed_errors() {
    let new = Channel::builder;
    let refused =
        [new().delay(f32::NAN), new().duration(-1.0), new().duration(f64::INFINITY), new().rate(-1), new().repeat(0)];
    let duration = ErrorKind::Duration;
    let kinds = [ErrorKind::Delay, duration, duration, duration, ErrorKind::Repeat];
    assert_eq!(refused.map(|builder| builder.build().unwrap_err().kind()), kinds);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_play_maps_times_both_ways(channel in small_channel(), lap in 0..4u64, low in -2..20i64, width in 0..6i64) {
        let play = channel.play(lap);
        let ticks: Vec<_> = (play.start().ticks()..=play.end().ticks().min(200)).map(tick).collect();
        for &parent in ticks.iter().filter(|&&parent| parent < play.end()) {
            prop_assert_eq!(play.time_at(parent), channel.time_at(parent));
        }

        let locals = tick(low)..=tick(low + width);
        let during = play.ticks_during(locals.clone());
        for parent in &ticks {
            prop_assert_eq!(during.as_ref().is_some_and(|ticks| ticks.contains(parent)), locals.contains(&play.time_at(*parent)));
        }

        // An instant's tick is the one that shows the earliest local time at or after it.
        let shown = ticks.iter().map(|&parent| play.time_at(parent));
        match play.tick_of(tick(low)) {
            Some(parent) => {
                prop_assert_eq!(Some(play.time_at(parent)), shown.filter(|&local| local >= tick(low)).min());
                prop_assert!(play.times_during(parent..=parent).contains(&tick(low)));
                prop_assert!(play.times_during(parent - tick(width)..=parent + tick(1)).contains(&tick(low)));
            }
            None => {
                let (least, most) = (shown.clone().min().unwrap(), shown.max().unwrap());
                prop_assert!(tick(low) <= least || tick(low) > most);
            }
        }
    }

    #[test]
    fn channels_hold_up_over_the_whole_range(channel in extreme_channel(), a in extreme(), b in extreme()) {
        let (play, lap) = (channel.play_at(tick(a)), b as u64);
        prop_assert!(channel.time_at(tick(a)) >= Time::ZERO && play.start() <= play.end() && channel.play(lap).lap() <= lap);
        let (from, to) = (tick(a.min(b)), tick(a.max(b)));
        prop_assert!(play.times_during(from..=to).contains(&play.time_at(from)));
        prop_assert!(play.tick_of(tick(b)).is_none_or(|parent| play.time_at(parent) >= tick(b)));
        prop_assert!(play.ticks_during(from..=to).is_none_or(|ticks| (from..=to).contains(&play.time_at(*ticks.start()))));
        let windows = channel.windows(tick(a), tick(b));
        for window in windows.clone().take(3).chain(windows.rev().take(3)) {
            let in_order = if window.backwards { window.to <= window.from } else { window.from <= window.to };
            prop_assert!(in_order);
        }
    }
}
