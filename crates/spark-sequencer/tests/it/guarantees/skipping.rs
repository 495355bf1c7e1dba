//! Guarantee 3 among several players.

use proptest::prelude::*;
use spark_sequencer::*;

use super::heard::is_essential;
use super::live::leave_out_live_in;
use super::theatre::{Theatre, assert_alike};
use crate::random::{Act, Offer, Style, Who, run, shows};

/// One player skips or plays to its end. The others are paused, or taken out of the queue: one that played on would end before a watched player
/// and after a skipped one, and the later end has the last word.
#[test]
fn guarantee_3_skipping_equals_watching() {
    run(13, shows(Style::Shared), |mut show| {
        for script in show.scripts.iter_mut().filter(|script| script.original.duration == Length::Endless) {
            script.original.duration = Length::Auto;
        }
        leave_out_live_in(&mut show);
        let mut skipped = Theatre::new(&show);
        skipped.compares_live_turns = false;
        let mut watched = skipped.twin();
        let hero = Who(0);
        for act in show.acts.iter().chain(&[Act::Menu { is_open: false }]) {
            // A crossfade would stop the watched player before its end.
            if !matches!(act, Act::Crossfade(from, ..) if skipped.index(*from) == hero.0) {
                skipped.perform(act);
                watched.perform(act);
            }
        }
        for theatre in [&mut skipped, &mut watched] {
            theatre.director.players_mut().filter(|player| player.tag() != hero.0 as u64).for_each(Playback::pause);
            theatre.director.players_mut().filter(|player| player.is_queued()).for_each(Playback::stop);
            theatre.player(hero).map(|player| player.set_loop(LoopMode::None, 0).set_passes_holds(true));
        }

        skipped.player(hero).map(Playback::skip);
        watched.player(hero).map(play_on);
        for theatre in [&mut skipped, &mut watched] {
            for step in [0.7, 0.7, 3.0, 1000.0] {
                theatre.update(step.into_time().unwrap(), Offer::Everything);
            }
            prop_assert!(theatre.player(hero).is_none_or(|player| !player.is_active()));
        }
        // Another player's events that are due on its playhead may fall before or after these.
        let matters = |delivery: &Delivery| delivery.source().tag() == hero.0 as u64 && is_essential(delivery);
        prop_assert_eq!(skipped.take_cues(matters)?, watched.take_cues(matters)?);
        assert_alike(&skipped, &watched, Offer::Everything)
    });
}

/// Has it play at full speed the way that it was going, unless it is stopped.
pub(super) fn play_on(player: &mut Playback) {
    if player.state() == State::Stopped {
        return;
    }
    let backwards = player.is_backwards();
    player.set_speed(if player.speed() < Speed::ZERO { -1.0 } else { 1.0 });
    if player.is_backwards() != backwards {
        player.set_speed(-1.0);
    }
    player.play();
}
