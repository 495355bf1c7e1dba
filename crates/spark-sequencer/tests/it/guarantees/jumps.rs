//! A jump is flagged in the update in which it happens, and in no other. `leftovers` checks that every cut is one.

use proptest::prelude::*;
use spark_sequencer::{AfterAttach, Draft, LoopMode, OnEnd, Time, Track, TrackKind};

use super::theatre::Theatre;
use super::world::{Motion, Motions};
use crate::random::{Act, Command, Dice, ENTITIES, Offer, Show, Style, run, shows};

#[test]
fn an_update_of_no_time_after_no_command_changes_and_flags_nothing() {
    run(19, shows(Style::Shared), |show| {
        let mut theatre = Theatre::new(&show);
        for act in &show.acts {
            theatre.perform(act);
            if !matches!(act, Act::Update(_, Offer::Everything)) {
                continue;
            }
            let entities = theatre.world.entities.clone();
            let camera = theatre.world.camera.clone();
            theatre.take_cues(|_| false)?;

            theatre.perform(&Act::SETTLE);
            for (name, motion) in named(theatre.world.motions) {
                prop_assert_ne!(motion, Motion::Jump, "{} jumped", name);
            }
            prop_assert_eq!(&entities, &theatre.world.entities);
            prop_assert_eq!(&camera, &theatre.world.camera);
            prop_assert_eq!(theatre.take_cues(|_| true)?, [""; 0]);
        }
        Ok(())
    });
}

#[test]
fn a_step_that_flags_no_jump_has_no_part_that_does() {
    run(20, shows(Style::Shared), |mut show| {
        leave_out_round_trips(&mut show);
        // A camera that blends in may have hidden a cut beneath it by the end of a step. Half the shows have none such.
        let compares_cameras = show.seed % 2 == 0;
        if compares_cameras {
            leave_out_blend_ins(&mut show);
        }
        let mut whole = Theatre::new(&show);
        let mut split = whole.twin();
        let mut dice = Dice(show.seed);
        let mut has_new_binding = false;
        for act in &show.acts {
            // A player that has not been shown yet, or a new binding, may also come and go within one step.
            has_new_binding |= matches!(act, Act::Bind { .. });
            if matches!(act, Act::Update(..)) && (whole.has_unbound_player || has_new_binding) {
                has_new_binding = false;
                whole.perform(&Act::SETTLE);
                split.perform(&Act::SETTLE);
            }
            whole.perform(act);
            let Act::Update(step, offer) = *act else {
                split.perform(act);
                continue;
            };
            for part in dice.split(step) {
                split.update(part, offer);
                for ((name, coarse), (_, fine)) in named(whole.world.motions).zip(named(split.world.motions)) {
                    let is_compared = compares_cameras || name != "the camera";
                    let is_lost = is_compared && coarse == Motion::Smooth && fine == Motion::Jump;
                    prop_assert!(!is_lost, "{name} jumps in a part of {part}, but not in the whole step of {step}");
                }
            }
        }
        Ok(())
    });
}

/// Within one step a child or a queued player may come and go, and a ping-pong may cross a cut and come back. That is rightly no jump.
fn leave_out_round_trips(show: &mut Show) {
    for draft in show.scripts.iter_mut().flat_map(|script| [&mut script.original, &mut script.edited]) {
        draft.tracks.retain(|track| !matches!(track.kind, TrackKind::Sequence(_)));
        draft.tracks.iter_mut().for_each(leave_out_passing_visits);
        if begins_late(draft) {
            draft.loop_mode = LoopMode::None;
        } else if draft.loop_mode == LoopMode::PingPong {
            draft.loop_mode = LoopMode::Repeat;
        }
    }
    show.acts.retain(|act| !matches!(act, Act::Command(_, Command::Loop(LoopMode::PingPong, _))));
    if show.scripts.iter().any(|script| begins_late(&script.original)) {
        show.acts.retain(|act| !matches!(act, Act::Command(_, Command::Loop(..))));
    }
    for act in &mut show.acts {
        if let Act::Start(options) | Act::Crossfade(_, options, _) = act {
            options.after = None;
        }
    }
}

/// Whether a seam may take away what began earlier in the same step.
fn begins_late(draft: &Draft) -> bool {
    let mut kinds = draft.tracks.iter().map(|track| &track.kind);
    kinds.any(|kind| matches!(kind, TrackKind::Attach(_)) || kind.layer().is_some_and(|layer| layer.start.is_some()))
}

/// Within one step there may also come and go a layer or an attachment that is there for a time, or that blends away with its cuts.
/// So may a camera that has gameplay shots on either side.
fn leave_out_passing_visits(track: &mut Track) {
    let restores = track.on_end == OnEnd::Restore;
    if let Some(layer) = track.kind.layer_mut() {
        layer.blend_in = Time::ZERO;
        layer.blend_out = Time::ZERO;
        layer.end.take_if(|_| restores);
    }
    if let TrackKind::Shots(shots) = &mut track.kind {
        shots.shots.retain(|shot| !shot.gameplay);
    }
    if let TrackKind::Attach(attach) = &mut track.kind {
        for span in &mut attach.spans {
            span.then = AfterAttach::Stay;
            span.blend_in = Time::ZERO;
        }
    }
}

fn leave_out_blend_ins(show: &mut Show) {
    for draft in show.scripts.iter_mut().flat_map(|script| [&mut script.original, &mut script.edited]) {
        draft.blend_in = Time::ZERO;
        for track in &mut draft.tracks {
            if let TrackKind::Shots(track) = &mut track.kind {
                track.shots.iter_mut().for_each(|shot| shot.blend = Time::ZERO);
            }
        }
    }
    for act in &mut show.acts {
        if let Act::Crossfade(_, _, duration) = act {
            *duration = Time::ZERO;
        }
        if let Act::Start(options) = act
            && let Some((blend_in, _)) = &mut options.blend
        {
            *blend_in = Time::ZERO;
        }
    }
}

fn named(motions: Motions) -> impl Iterator<Item = (&'static str, Motion)> {
    let cameras = [("the camera", motions.camera), ("the camera's release", motions.camera_release)];
    ENTITIES.into_iter().zip(motions.entities).chain(cameras)
}
