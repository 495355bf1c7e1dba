//! Guarantee 1 among several players.

use proptest::prelude::*;

use super::theatre::{Theatre, assert_alike};
use crate::random::{Act, Dice, Style, run, shows};

#[test]
fn guarantee_1_frame_rate_does_not_matter() {
    run(11, shows(Style::Shared), |show| {
        let mut whole = Theatre::new(&show);
        let mut split = whole.twin();
        let mut dice = Dice(show.seed);
        for act in &show.acts {
            whole.perform(act);
            let Act::Update(step, offer) = *act else {
                split.perform(act);
                continue;
            };
            dice.split(step).into_iter().for_each(|part| split.update(part, offer));
            prop_assert_eq!(whole.take_cues(|_| true)?, split.take_cues(|_| true)?);
            assert_alike(&whole, &split, offer)?;
        }
        Ok(())
    });
}
