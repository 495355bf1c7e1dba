use crate::generate::*;
use crate::windows::reached;
use proptest::prelude::*;
use spark_timeline::*;

fn travel(playhead: &mut Playhead, distance: i64) -> Vec<Window> {
    let (mut left, mut windows) = (tick(distance), Vec::new());
    loop {
        let window = playhead.travel(left);
        left -= window.length();
        windows.push(window);
        if !playhead.next_lap() {
            return windows;
        }
    }
}

#[test]
fn a_seek_keeps_the_lap_and_is_reached_by_the_next_window() {
    let mut playhead = Playhead::new(Some(tick(4)));
    playhead.set_loop(LoopMode::Repeat, 3);
    travel(&mut playhead, 7);
    playhead.seek(tick(1));
    playhead.set_backwards(true);
    assert_eq!(reached(travel(&mut playhead, 2)), [(1, 1), (1, 0), (2, 4), (2, 3)]);
    assert_eq!(playhead.laps_left(), 0);
}

#[test]
fn spans_without_length_or_end_never_loop() {
    for (length, end) in [(Some(Time::ZERO), Time::ZERO), (None, Time::MAX)] {
        let mut playhead = Playhead::new(length);
        playhead.set_loop("Ping-Pong".parse().unwrap(), 0);
        assert_eq!((travel(&mut playhead, i64::MAX).len(), playhead.time()), (1, end));
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_playhead_in_any_steps_reaches_what_a_channel_does(
        (length, plays, ping_pong) in (1..7i64, 0..4u32, any::<bool>()),
        steps in prop::collection::vec(0..9i64, 1..8),
    ) {
        let mut playhead = Playhead::new(Some(tick(length)));
        playhead.set_loop(if ping_pong { LoopMode::PingPong } else { LoopMode::Repeat }, plays);
        let repeat = if plays == 0 { Repeat::Endless } else { (plays as i32).into() };
        let builder = Channel::builder().duration(tick(length)).repeat(repeat);
        let channel = if ping_pong { builder.ping_pong() } else { builder }.build().unwrap();
        let total = tick(steps.iter().sum());
        let stepped = reached(steps.iter().flat_map(|&step| travel(&mut playhead, step)));
        prop_assert_eq!(stepped, reached(channel.windows(tick(-1), total)));
        prop_assert_eq!(playhead.time(), channel.time_at(total));
    }
}
