//! Guarantees 5 and 6 among several players, as the sinks see them.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;
use spark_sequencer::*;

use super::theatre::Theatre;
use super::world::World;
use crate::random::{Act, Dice, Offer, Style, run, shows};
use crate::support::describe;

#[test]
fn guarantee_5_everything_that_starts_ends_exactly_once() {
    run(5, shows(Style::Ordinary), |show| {
        let mut theatre = Theatre::new(&show);
        show.acts.iter().for_each(|act| theatre.perform(act));
        for script in &show.scripts {
            theatre.director.remove(&script.original.name);
        }
        theatre.perform(&Act::SETTLE);

        let world = &theatre.world;
        prop_assert_eq!(&world.breaches, &[""; 0]);
        prop_assert_eq!(&world.camera, &None);
        prop_assert_eq!(world.recorder.fade(), None);
        prop_assert!(world.entities.iter().flatten().all(|entity| entity.clips.is_empty()), "a clip plays on");

        // A cue for a withheld sink is dropped, and may be either half of a pair.
        let always =
            |has: fn(Offer) -> bool| show.acts.iter().all(|act| !matches!(act, Act::Update(_, offer) if !has(*offer)));
        if always(Offer::has_audio_and_events) {
            assert_voices_pair_up(world.recorder.log())?;
        }
        if always(Offer::has_screen) {
            assert_subtitles_pair_up(world.recorder.log())?;
        }
        Ok(())
    });
}

fn assert_voices_pair_up(log: &[Delivery]) -> TestCaseResult {
    let mut sounding = BTreeSet::new();
    for delivery in log {
        let is_in_turn = match delivery {
            Delivery::VoiceStart(voice) => sounding.insert(voice.id()),
            Delivery::VoiceStop(voice, _) => sounding.remove(&voice.id()),
            Delivery::VoicePause(voice)
            | Delivery::VoiceResume(voice)
            | Delivery::VoiceSpeed(voice)
            | Delivery::VoicePosition(voice) => sounding.contains(&voice.id()),
            _ => true,
        };
        prop_assert!(is_in_turn, "{}", describe(delivery));
    }
    prop_assert!(sounding.is_empty(), "{sounding:?} still sound");
    Ok(())
}

fn assert_subtitles_pair_up(log: &[Delivery]) -> TestCaseResult {
    let mut showing = BTreeSet::new();
    for delivery in log {
        let is_in_turn = match delivery {
            Delivery::SubtitleShow(subtitle) => showing.insert(subtitle.id()),
            Delivery::SubtitleHide(subtitle) => showing.remove(&subtitle.id()),
            _ => true,
        };
        prop_assert!(is_in_turn, "{}", describe(delivery));
    }
    prop_assert!(showing.is_empty(), "{showing:?} still show");
    Ok(())
}

#[test]
fn guarantee_6_a_built_sequence_cannot_fail() {
    run(6, shows(Style::Extreme), |show| {
        let mut theatre = Theatre::new(&show);
        let mut dice = Dice(show.seed);
        for act in &show.acts {
            match *act {
                Act::Update(_, offer) if dice.one_in(40) => theatre.update(Time::MAX, offer),
                _ => theatre.perform(act),
            }
            prop_assert!(take_numbers(&mut theatre.world).iter().all(|number| number.is_finite()), "after {act:?}");
        }
        Ok(())
    });
}

/// Every number that the sinks hold, and the places of the voices since this was last called.
fn take_numbers(world: &mut World) -> Vec<f32> {
    let mut numbers = Vec::new();
    for entity in world.entities.iter().flatten() {
        let Transform { position, rotation, scale, .. } = entity.transform;
        numbers.extend(position.into_iter().chain(rotation).chain(scale));
        numbers.extend(entity.clips.iter().map(|(_, weight)| weight));
        for value in &entity.properties {
            match value {
                Value::Color(color) => numbers.extend(color.to_srgb()),
                _ => numbers.extend(value.numbers()),
            }
        }
    }
    if let Some(camera) = &world.camera {
        numbers.extend(camera.position.into_iter().chain(camera.rotation).chain(camera.look_at));
        let lens = [camera.projection.fov(), camera.projection.ortho_height(), camera.near, camera.far];
        numbers.extend(lens.into_iter().flatten().chain([camera.roll]));
    }
    if let Some(fade) = world.recorder.fade() {
        numbers.extend(fade.color.to_srgb().into_iter().chain([fade.opacity]));
    }
    for delivery in world.recorder.take_log() {
        if let Delivery::VoiceStart(voice) | Delivery::VoicePosition(voice) = delivery {
            numbers.extend(voice.position().into_iter().flatten());
        }
    }
    numbers
}
