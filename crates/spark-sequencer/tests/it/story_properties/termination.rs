//! Markers crowded onto a few ticks, under steps of years. An update that ends has passed each tick at most once a lap.

use proptest::prelude::*;
use spark_sequencer::*;

use crate::random::{Dice, run};
use crate::support::{s, sound};

/// The limit, the lap in hand, and one for what a command has left due.
const MOST_LAPS: usize = 1024 + 2;

fn condition(dice: &mut Dice) -> Option<String> {
    dice.one_in(2).then(|| dice.pick(&["on", "not on", "true"]).into())
}

fn goto(dice: &mut Dice, earliest: i64, last: i64) -> Goto {
    let tick = earliest + dice.below(3) as i64;
    if tick <= last { Goto::Marker(tick.to_string()) } else { Goto::End }
}

fn choice(dice: &mut Dice, id: &str, earliest: i64, last: i64) -> Choice {
    let mut choice = Choice::new(id, "").set("on", dice.one_in(2));
    choice.goto = dice.one_in(2).then(|| goto(dice, earliest, last));
    choice
}

fn hold(dice: &mut Dice, tick: i64, last: i64) -> Marker {
    let mut hold = Marker::new(Time::from_ticks(tick), "").hold();
    hold.when = condition(dice);
    hold.skippable = !dice.one_in(4);
    hold.loop_from = (tick > 0 && dice.one_in(2)).then(|| Time::from_ticks(dice.below(tick as usize) as i64));
    if dice.one_in(2) {
        let mut menu = choice(dice, "menu", 0, last);
        menu.when = condition(dice);
        hold = hold.choice(menu);
    }
    match dice.below(4) {
        0 => return hold,
        1 => hold = hold.timeout(dice.pick(&[Time::from_ticks(1), Time::from_ticks(5), Time::from_secs(1)])),
        _ => hold = hold.until("voice"),
    }
    hold.choice(choice(dice, "default", tick + 1, last)).default_choice("default")
}

/// Each tick has an event and a marker, both named after it.
fn maze(seed: u64) -> Draft {
    let dice = &mut Dice(seed);
    let last = dice.below(4) as i64;
    let mut draft = s().duration(Time::from_ticks(last)).variable("on", dice.one_in(2));
    draft = draft.looping(dice.pick(&[LoopMode::Repeat, LoopMode::Repeat, LoopMode::PingPong]), 0);
    for tick in 0..=last {
        let time = Time::from_ticks(tick);
        let mut marker = Marker::new(time, tick.to_string());
        marker.goto = dice.one_in(2).then(|| goto(dice, tick + 1, last));
        marker.when = condition(dice);
        draft = draft.marker(marker).track("", EventTrack::new().event(time, tick.to_string()));
        if dice.one_in(2) {
            draft = draft.marker(hold(dice, tick, last));
        }
        if dice.one_in(3) {
            let line = AudioCue::new(time, "line").duration(Time::from_ticks(dice.below(4) as i64)).real_clock();
            draft = draft.track("", sound(line).bus("voice"));
        }
    }
    draft
}

/// How often the last update fired the event that it fired most, or made the choice that it made most.
fn most_repeats(player: &Player, ticks: i64) -> usize {
    let choices = || player.notices().filter(|notice| matches!(notice.kind(), NoticeKind::Chosen { .. }));
    let repeats = (0..=ticks).map(Time::from_ticks).map(|time| {
        let events = player.events().filter(|event| event.source().time() == time).count();
        events.max(choices().filter(|notice| notice.source().time() == time).count())
    });
    repeats.max().unwrap_or(0)
}

#[test]
fn no_arrangement_of_markers_hangs_an_update_or_a_skip() {
    run(43, any::<u64>().no_shrink().prop_map(|seed| (maze(seed), seed)), |(draft, seed)| {
        let mut player = Player::new(draft.build().unwrap());
        let last = player.sequence().end().ticks();
        let mut dice = Dice(!seed);
        player.set_passes_holds(dice.one_in(4)).set_speed(dice.pick(&[1.0, 1.0, 1.0, 0.0, 0.3, 1000.0, -1.0]));
        for _ in 0..4 {
            player.play();
            let step = dice.pick(&[Time::ZERO, Time::from_ticks(3), Time::from_secs(100_000_000), Time::MAX]);
            player.update(step, &mut ());
            prop_assert!(most_repeats(&player, last) <= MOST_LAPS, "{} laps", most_repeats(&player, last));
            match dice.below(5) {
                0 => _ = player.set_variable("on", dice.one_in(2))?,
                1 => _ = player.choose("menu"),
                2 => player.resume(),
                3 => player.advance_to(1.0),
                _ => {
                    // Paused, so that the update delivers the skip alone.
                    player.pause();
                    player.skip();
                    player.update(step, &mut ());
                    prop_assert!(player.events().count() <= last as usize + 1, "a skip went round");
                    let halts = |hold: &Marker| hold.hold && (!hold.skippable || hold.default.is_none());
                    prop_assert!(player.is_finished() || draft.markers.iter().any(halts), "a skip stopped short");
                }
            }
        }
        Ok(())
    });
}
