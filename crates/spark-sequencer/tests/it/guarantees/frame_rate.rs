//! Guarantee 1 among several players.

use proptest::prelude::*;
use spark_sequencer::Time;

use super::live::leave_out_live_in;
use super::theatre::{Theatre, assert_alike};
use crate::random::{Act, Dice, Style, run, shows};

#[test]
fn guarantee_1_frame_rate_does_not_matter() {
    run(11, shows(Style::Shared), |mut show| {
        leave_out_live_in(&mut show);
        let mut whole = Theatre::new(&show);
        whole.compares_live_turns = false;
        let mut split = whole.twin();
        let mut dice = Dice(show.seed);
        for act in &show.acts {
            whole.perform(act);
            let Act::Update(step, offer) = *act else {
                split.perform(act);
                continue;
            };
            let mut game_time = Time::ZERO;
            for part in dice.split(step) {
                split.update(part, offer);
                game_time += split.director.game_step();
            }
            prop_assert_eq!(whole.director.game_step(), game_time, "the game's step");
            prop_assert_eq!(whole.take_cues(|_| true)?, split.take_cues(|_| true)?);
            assert_alike(&whole, &split, offer)?;
        }
        Ok(())
    });
}
