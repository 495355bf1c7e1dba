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
        theatre.is_compared = false;
        let mut dice = Dice(show.seed);
        for act in &show.acts {
            if dice.one_in(30) {
                theatre.world.spawns.destroy_all();
            }
            theatre.perform(act);
            if matches!(act, Act::Update(_, offer) if offer.has_entities()) {
                assert_no_orphans(&theatre)?;
            }
        }
        for script in &show.scripts {
            theatre.director.remove(&script.original.name);
        }
        let unlisted: Vec<_> = theatre.director.players().map(Playback::id).collect();
        for id in unlisted {
            theatre.director.remove_player(id);
        }
        theatre.perform(&Act::SETTLE);

        let world = &theatre.world;
        prop_assert_eq!(&world.breaches, &[""; 0]);
        prop_assert_eq!(&world.camera, &None);
        prop_assert_eq!(world.recorder.fade(), None);
        prop_assert!(world.listed().iter().all(|(_, entity)| entity.clips.is_empty()), "a clip plays on");
        prop_assert!(world.spawns.unended.is_empty(), "a spawn was neither despawned nor kept");

        // A cue for a withheld sink is dropped, and may be either half of a pair.
        let always =
            |has: fn(Offer) -> bool| show.acts.iter().all(|act| !matches!(act, Act::Update(_, offer) if !has(*offer)));
        if always(Offer::has_audio_and_events) {
            assert_voices_pair_up(world.recorder.log())?;
            assert_spans_pair_up(world.recorder.log())?;
        }
        if always(Offer::has_screen) {
            assert_subtitles_pair_up(world.recorder.log())?;
        }
        Ok(())
    });
}

/// A player that is stopped, removed, or has finished and blended out has no spawn or span, and no role has two entities.
fn assert_no_orphans(theatre: &Theatre<'_>) -> TestCaseResult {
    let is_active = |id| theatre.director.player(id).is_some_and(Playback::is_active);
    let mut spawned = BTreeSet::new();
    for (player, name) in theatre.world.spawns.owners() {
        prop_assert!(is_active(player), "{name} has outlived its player");
        prop_assert!(spawned.insert(name), "{name} exists twice");
    }
    for span in theatre.director.spans() {
        prop_assert!(is_active(span.source().player()), "the span {} has outlived its player", span.name());
    }
    Ok(())
}

fn assert_spans_pair_up(log: &[Delivery]) -> TestCaseResult {
    let mut running = BTreeSet::new();
    for delivery in log {
        match delivery {
            Delivery::SpanBegin(span) => prop_assert!(running.insert(span.id()), "{} began twice", span.name()),
            Delivery::SpanEnd(span) => prop_assert!(running.remove(&span.id()), "{} ended twice", span.name()),
            _ => {}
        }
    }
    prop_assert!(running.is_empty(), "{running:?} still run");
    Ok(())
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
            | Delivery::VoiceGain(voice)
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
        theatre.is_compared = false;
        let mut dice = Dice(show.seed);
        for act in &show.acts {
            match *act {
                Act::Update(_, offer) if dice.one_in(40) => theatre.update(Time::MAX, offer),
                _ => theatre.perform(act),
            }
            prop_assert!(take_numbers(&mut theatre.world).iter().all(|number| number.is_finite()), "after {act:?}");
            prop_assert!((0.0..=f32::MAX).contains(&theatre.director.time_scale()), "the time scale after {act:?}");
            prop_assert!(theatre.director.game_step() >= Time::ZERO, "the game's step after {act:?}");
        }
        Ok(())
    });
}

/// Every number that the sinks hold, and those of the voices and spans since this was last called.
fn take_numbers(world: &mut World) -> Vec<f32> {
    let mut numbers = Vec::new();
    for (_, entity) in world.listed() {
        let Transform { position, rotation, scale, .. } = entity.transform;
        numbers.extend(position.into_iter().chain(rotation).chain(scale));
        numbers.extend(entity.clips.iter().map(|(_, weight)| weight));
        numbers.extend(entity.properties.iter().flat_map(numbers_of));
    }
    if let Some(camera) = &world.camera {
        numbers.extend(camera.position.into_iter().chain(camera.rotation).chain(camera.look_at));
        let lens = [camera.projection.fov(), camera.projection.ortho_height(), camera.near, camera.far];
        numbers.extend(lens.into_iter().flatten().chain([camera.roll]));
        numbers.extend([camera.focus, camera.f_stop, camera.aspect].into_iter().flatten());
    }
    if let Some(fade) = world.recorder.fade() {
        numbers.extend(fade.color.to_srgb().into_iter().chain([fade.opacity]));
    }
    numbers.extend(world.recorder.running_spans().iter().flat_map(numbers_of_span));
    for heard in world.take_log() {
        match heard.delivery {
            Delivery::VoiceStart(voice)
            | Delivery::VoicePosition(voice)
            | Delivery::VoiceSpeed(voice)
            | Delivery::VoiceGain(voice) => {
                numbers.extend(voice.position().into_iter().flatten().chain([
                    voice.speed() as f32,
                    voice.gain(),
                    voice.volume(),
                ]));
            }
            Delivery::SpanBegin(span) | Delivery::SpanEnd(span) => numbers.extend(numbers_of_span(&span)),
            _ => {}
        }
    }
    numbers
}

fn numbers_of(value: &Value) -> Vec<f32> {
    match value {
        Value::Color(color) => color.to_srgb().to_vec(),
        _ => value.numbers().to_vec(),
    }
}

fn numbers_of_span(span: &Span) -> Vec<f32> {
    span.values().flat_map(|(_, value)| numbers_of(&value)).chain([span.weight()]).collect()
}
