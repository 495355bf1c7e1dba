//! An update that lacks a sink loses only that sink's cues.

use proptest::prelude::*;

use super::theatre::{Theatre, assert_alike, is_event_or_notice};
use crate::random::{Act, Dice, Offer, Style, run, shows};

#[test]
fn a_withheld_sink_catches_up_in_the_next_update_that_has_it() {
    run(18, shows(Style::Shared), |show| {
        let mut served = Theatre::new(&show);
        let mut starved = served.twin();
        let mut dice = Dice(show.seed);
        let mut is_behind = false;
        for act in show.acts.iter().chain(&[Act::SETTLE, Act::StopAll, Act::SETTLE]) {
            match *act {
                Act::Update(step, offer) => {
                    let is_open = *act != Act::SETTLE && dice.one_in(3);
                    let offer = if is_open { Offer::NoEntities } else { offer };
                    if starved.would_drop_a_pose(&Act::Update(step, offer)) {
                        for theatre in [&mut served, &mut starved] {
                            theatre.perform(&Act::SETTLE);
                            theatre.take_cues(|_| false)?;
                        }
                    }
                    served.update(step, Offer::Everything);
                    starved.update(step, offer);
                    is_behind = !offer.has_entities();

                    assert_alike(&served, &starved, offer)?;
                    let heard = served.take_cues(|cue| offer.has_audio_and_events() && is_event_or_notice(cue))?;
                    prop_assert_eq!(heard, starved.take_cues(is_event_or_notice)?);
                }
                // A load leaves an entity that has lost its role as it was last written, and an end that is still owed
                // is worked out from the sequence as edited. `snapshots` saves and loads while a sink is behind.
                Act::Save | Act::Load(_) | Act::Edit { .. } if is_behind => {}
                _ if starved.would_name_a_loaded_entity(act) => {}
                _ => {
                    served.perform(act);
                    starved.perform(act);
                }
            }
        }
        Ok(())
    });
}
