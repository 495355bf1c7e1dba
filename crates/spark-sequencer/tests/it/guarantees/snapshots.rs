//! Guarantee 4 among several players, and the reload that is built on it.

use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;
use spark_sequencer::Time;

use super::theatre::{Theatre, assert_alike, is_event_or_notice};
use crate::random::{Act, Dice, Load, Offer, Show, Style, run, shows};

/// Long enough for most players to end, and then an end for the rest, which shows the bases.
const FINALE: [Act; 3] = [Act::Update(Time::from_secs(3), Offer::Everything), Act::StopAll, Act::SETTLE];

#[test]
fn guarantee_4_a_snapshot_has_the_same_future_in_a_new_director() {
    run(14, shows(Style::Shared), |show| has_the_same_future(&show, Load::NewDirector));
}

#[test]
fn guarantee_4_a_snapshot_has_the_same_future_when_restored_at_once() {
    run(15, shows(Style::Shared), |show| has_the_same_future(&show, Load::InPlace));
}

#[test]
fn guarantee_4_a_snapshot_has_the_same_future_when_its_director_has_played_on() {
    run(16, shows(Style::Shared), |show| has_the_same_future(&show, Load::NewEntities));
}

fn has_the_same_future(show: &Show, load: Load) -> TestCaseResult {
    let mut straight = Theatre::new(show);
    let mut loaded = straight.twin();
    let (past, future) = show.acts.split_at(show.midpoint);
    let future = || future.iter().filter(|act| !matches!(act, Act::Load(_)));
    for theatre in [&mut straight, &mut loaded] {
        past.iter().for_each(|act| theatre.perform(act));
        // Until its first update, a load in place owes values for the players that it replaced, which no snapshot holds.
        // And an end from before an edit belongs to a sequence that a load no longer has.
        if theatre.unsettled_load == Some(Load::InPlace) || theatre.has_unsettled_edit {
            theatre.perform(&Act::SETTLE);
        }
    }

    let save = loaded.save();
    // Only with new ids. An entity that keeps its id and its role is given back what was found on it since the save,
    // for a director cannot tell whether the game has wound that entity back.
    if load == Load::NewEntities {
        future().rev().filter(|act| !matches!(act, Act::Edit { .. })).for_each(|act| loaded.perform(act));
    }
    prop_assert!(loaded.load(&save, load).is_exact());
    straight.take_cues(|_| false)?;
    loaded.take_cues(|_| false)?;

    for act in future().chain(&FINALE) {
        if loaded.would_name_a_loaded_entity(act) || loaded.would_drop_a_pose(act) {
            perform_alike(&mut straight, &mut loaded, &Act::SETTLE)?;
        }
        perform_alike(&mut straight, &mut loaded, act)?;
    }
    Ok(())
}

#[test]
fn reloading_an_equal_sequence_changes_nothing() {
    run(17, shows(Style::Shared), |show| {
        let mut plain = Theatre::new(&show);
        let mut reloaded = plain.twin();
        let mut dice = Dice(show.seed);
        for act in show.acts.iter().chain(&FINALE).filter(|act| !matches!(act, Act::Reload { .. })) {
            if dice.one_in(4) {
                reloaded.perform(&Act::Reload { sequence: dice.below(6) });
            }
            if plain.would_name_a_loaded_entity(act) {
                perform_alike(&mut plain, &mut reloaded, &Act::SETTLE)?;
            }
            perform_alike(&mut plain, &mut reloaded, act)?;
        }
        Ok(())
    });
}

/// Voices and subtitles restart, so of the cues only events and notices are compared.
fn perform_alike(left: &mut Theatre<'_>, right: &mut Theatre<'_>, act: &Act) -> TestCaseResult {
    left.perform(act);
    right.perform(act);
    let Act::Update(_, offer) = *act else { return Ok(()) };
    assert_alike(left, right, offer)?;
    prop_assert_eq!(left.take_cues(is_event_or_notice)?, right.take_cues(is_event_or_notice)?);
    Ok(())
}
