//! Guarantee 4 among several players, and the reload that is built on it.

use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;
use spark_sequencer::{Delivery, State, Time};

use super::exceptions::{keeps_a_role, may_hold_a_pull, writes_to_a_kept_role};
use super::heard::{is_event_or_notice, is_span};
use super::theatre::{Theatre, assert_alike};
use crate::random::{Act, Dice, Load, Offer, Show, Style, Who, run, shows};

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

/// A load makes spawned entities anew, with only what tracks drive. In a blend-out one may also hold what its end has
/// kept of tracks that an edit has since removed.
fn cannot_be_saved_whole(theatre: &Theatre<'_>, past: &[Act]) -> bool {
    let is_edited = past.iter().any(|act| matches!(act, Act::Edit { .. }));
    let is_blending_out = |id| theatre.director.player(id).is_some_and(|player| player.state() == State::Stopped);
    let may_hold_more = is_edited && theatre.world.spawns.owners().any(|(player, _)| is_blending_out(player));
    may_hold_more || theatre.director.players().any(writes_to_a_kept_role)
}

fn has_the_same_future(show: &Show, load: Load) -> TestCaseResult {
    let mut straight = Theatre::new(show);
    let mut loaded = straight.twin();
    let keeps_roles = show.scripts.iter().any(|script| keeps_a_role(&script.original));
    let (past, future) = show.acts.split_at(show.midpoint);
    let future = || future.iter().filter(|act| !matches!(act, Act::Load(_) | Act::LoadPlayer(_)));
    for theatre in [&mut straight, &mut loaded] {
        past.iter().for_each(|act| theatre.perform(act));
        // Until its first update, a load in place owes values for the players that it replaced, which no snapshot holds.
        // And an end from before an edit belongs to a sequence that a load no longer has.
        // Nor can a snapshot reach a kept entity that has just lost its role, to a new binding or a new play.
        let may_lose_a_kept_role = keeps_roles && (!theatre.dismissed.is_empty() || theatre.was_writing_to_a_kept_role);
        let is_unsettled = theatre.unsettled_load == Some(Load::InPlace) || theatre.has_unsettled_edit;
        if is_unsettled || may_lose_a_kept_role || may_hold_a_pull(&theatre.world) {
            theatre.perform(&Act::SETTLE);
        }
    }

    if cannot_be_saved_whole(&loaded, past) {
        return Ok(());
    }
    let save = loaded.save();
    // Only with new ids. An entity that keeps its id and its role is given back what was found on it since the save,
    // for a director cannot tell whether the game has wound that entity back.
    if load == Load::NewEntities {
        future()
            .rev()
            .filter(|act| !matches!(act, Act::Edit { .. } | Act::Menu { .. }))
            .for_each(|act| loaded.perform(act));
    }
    prop_assert!(loaded.load(&save, load).is_exact());
    straight.take_cues(|_| false)?;
    loaded.take_cues(|_| false)?;
    if may_hold_a_pull(&straight.world) {
        perform_alike(&mut straight, &mut loaded, &Act::SETTLE)?;
    }

    for act in future().chain(&FINALE) {
        // A hand-over that is still pending is taken from the edited sequence.
        let edits_a_hand_over = keeps_roles && loaded.unsettled_load.is_some() && matches!(act, Act::Edit { .. });
        if loaded.would_name_a_loaded_entity(act) || loaded.would_drop_a_pose(act) || edits_a_hand_over {
            perform_alike(&mut straight, &mut loaded, &Act::SETTLE)?;
        }
        perform_alike(&mut straight, &mut loaded, act)?;
    }
    Ok(())
}

#[test]
fn guarantee_4_one_player_has_the_same_future_when_restored_among_the_others() {
    run(29, shows(Style::Shared), |show| {
        let mut straight = Theatre::new(&show);
        let mut loaded = straight.twin();
        let (past, future) = show.acts.split_at(show.midpoint);
        for theatre in [&mut straight, &mut loaded] {
            // A snapshot of one player cannot say in which order it and the others were commanded.
            past.iter().chain([&Act::SETTLE]).for_each(|act| theatre.perform(act));
            theatre.take_cues(|_| false)?;
        }
        if cannot_be_saved_whole(&loaded, past) {
            return Ok(());
        }
        loaded.load_player(&loaded.save(), Who(Dice(show.seed).below(12)));
        let future = future.iter().filter(|act| !matches!(act, Act::Load(_) | Act::LoadPlayer(_)));
        for act in [&Act::SETTLE].into_iter().chain(future).chain(&FINALE) {
            if loaded.would_drop_a_pose(act) {
                perform_alike(&mut straight, &mut loaded, &Act::SETTLE)?;
            }
            perform_alike(&mut straight, &mut loaded, act)?;
        }
        Ok(())
    });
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

/// Voices restart, so they are not compared. Nor are the spans that a load itself begins and ends, as a seek would.
fn perform_alike(left: &mut Theatre<'_>, right: &mut Theatre<'_>, act: &Act) -> TestCaseResult {
    let is_settled = !left.restarts_spans && !right.restarts_spans;
    left.perform(act);
    right.perform(act);
    let Act::Update(_, offer) = *act else { return Ok(()) };
    assert_alike(left, right, offer)?;
    if !offer.has_entities() {
        // Only an entity sink can find a target again.
        left.world.forget_targets();
        right.world.forget_targets();
    }
    let wanted = |delivery: &Delivery| is_event_or_notice(delivery) || (is_settled && is_span(delivery));
    prop_assert_eq!(left.take_cues(wanted)?, right.take_cues(wanted)?);
    Ok(())
}
