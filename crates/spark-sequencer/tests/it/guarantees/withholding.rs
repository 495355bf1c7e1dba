//! An update that lacks a sink loses only that sink's cues.

use proptest::prelude::*;
use spark_sequencer::Playback;

use super::heard::is_event_or_notice;
use super::live::leave_out_live_in;
use super::theatre::{Theatre, assert_alike};
use crate::random::{Act, Dice, Offer, Style, run, shows};

#[test]
fn a_withheld_sink_catches_up_in_the_next_update_that_has_it() {
    run(18, shows(Style::Shared), |mut show| {
        leave_out_live_in(&mut show);
        let mut served = Theatre::new(&show);
        served.compares_live_turns = false;
        let mut starved = served.twin();
        let mut dice = Dice(show.seed);
        let mut is_behind = false;
        for act in show.acts.iter().chain(&[Act::SETTLE, Act::StopAll, Act::SETTLE]) {
            match *act {
                Act::Update(step, offer) => {
                    let is_open = *act != Act::SETTLE && dice.one_in(3);
                    let offer = if is_open { Offer::NoEntities } else { offer };
                    // A player that starts and ends by itself with no entity sink has its pose dropped.
                    let has_queue = starved.director.players().any(Playback::is_queued);
                    let offer = if has_queue && !offer.has_entities() { Offer::Everything } else { offer };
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
                    if !offer.has_entities() {
                        // Only an entity sink can find or make a target.
                        served.world.forget_targets();
                        starved.world.forget_targets();
                    }
                    let heard = served.take_cues(|cue| offer.has_audio_and_events() && is_event_or_notice(cue))?;
                    prop_assert_eq!(heard, starved.take_cues(is_event_or_notice)?);
                }
                // A load leaves an entity that has lost its role as it was last written, and an end that is still owed
                // is worked out from the sequence as edited. `snapshots` saves and loads while a sink is behind.
                Act::Save | Act::Load(_) | Act::LoadPlayer(_) | Act::Edit { .. } if is_behind => {}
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
