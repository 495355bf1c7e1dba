//! The director's own commands change no more than they say.

use proptest::prelude::*;
use spark_sequencer::{Delivery, Time};

use super::theatre::{Theatre, assert_alike};
use crate::random::{Act, Dice, Offer, Style, run, shows};

#[test]
fn time_in_a_menu_leaves_no_trace() {
    run(25, shows(Style::Shared), |show| {
        let mut plain = Theatre::new(&show);
        let mut paused = plain.twin();
        let mut dice = Dice(show.seed);
        for act in show.acts.iter().filter(|act| !matches!(act, Act::Menu { .. })) {
            plain.perform(act);
            paused.perform(act);
            if !matches!(act, Act::Update(_, Offer::Everything)) {
                continue;
            }
            if dice.one_in(2) {
                paused.perform(&Act::Menu { is_open: true });
                paused.update(dice.time(16), Offer::Everything);
                prop_assert_eq!(paused.director.game_step(), Time::ZERO);
                paused.perform(&Act::Menu { is_open: false });
                paused.perform(&Act::SETTLE);
            }
            let wanted = |delivery: &Delivery| !matches!(delivery, Delivery::VoicePause(_) | Delivery::VoiceResume(_));
            prop_assert_eq!(plain.take_cues(wanted)?, paused.take_cues(wanted)?);
            assert_alike(&plain, &paused, Offer::Everything)?;
        }
        Ok(())
    });
}

#[test]
fn a_sequence_plays_the_same_whether_or_not_it_is_listed() {
    run(26, shows(Style::Shared), |mut show| {
        // An edit reaches players by their sequence's name.
        show.acts.retain(|act| !matches!(act, Act::Edit { .. } | Act::Reload { .. }));
        let mut mixed = Theatre::new(&show);
        let mut listed = mixed.twin();
        for act in &show.acts {
            let mut by_name = act.clone();
            if let Act::Start(options) | Act::Crossfade(_, options, _) = &mut by_name {
                options.is_unlisted = false;
            }
            mixed.perform(act);
            listed.perform(&by_name);
            if let Act::Update(_, offer) = *act {
                prop_assert_eq!(mixed.take_cues(|_| true)?, listed.take_cues(|_| true)?);
                assert_alike(&mixed, &listed, offer)?;
            }
        }
        Ok(())
    });
}
