//! The chunks for a player's variables, choices and voices. Once released, no tag or body ever changes.

use spark_curves::Time;

use super::live::{MISFIT, freeze_id, thaw_id};
use super::saved::{SavedChoice, SavedPlayer, SavedStory};
use crate::cues::{CueRef, MidwayStarts, SavedVoices};
use crate::draft::VariableValue;

use crate::sequence::TrackSet;
use crate::sink::ChosenBy;
use crate::wire::story::{self, SavedChooser, freeze_values, thaw_values};
use crate::wire::{Extension, Need};

pub(super) const STORY: Extension<SavedPlayer> = Extension {
    tag: b"STRY",
    need: Need::Required,
    write: |player, out| {
        let SavedStory { variables, voice_language, time_left, has_passed_gotos, chosen } = player.story.clone();
        let freeze = |(place, SavedChoice { choice, by })| {
            let by = match by {
                ChosenBy::Game => SavedChooser::Game,
                ChosenBy::Timeout => SavedChooser::Timeout,
                ChosenBy::Skip => SavedChooser::Skip,
            };
            story::Chosen { place, choice, by }
        };
        if player.story != SavedStory::default() {
            let chosen = chosen.into_iter().map(freeze).collect();
            out.write(&story::Progress {
                variables: freeze_values(&variables),
                voice_language,
                time_left,
                has_passed_gotos,
                chosen,
            });
        }
    },
    read: |player, chunk, reader| {
        let story::Progress { variables, voice_language, time_left, has_passed_gotos, chosen } = chunk.body(reader)?;
        let thaw = |story::Chosen { place, choice, by }| {
            let by = match by {
                SavedChooser::Game => ChosenBy::Game,
                SavedChooser::Timeout => ChosenBy::Timeout,
                SavedChooser::Skip => ChosenBy::Skip,
            };
            (place, SavedChoice { choice, by })
        };
        let chosen = chosen.into_iter().map(thaw).collect();
        player.story =
            SavedStory { variables: thaw_values(variables), voice_language, time_left, has_passed_gotos, chosen };
        let is_valid = player.story.variables.values().all(VariableValue::is_valid)
            && time_left.is_none_or(|left| left >= Time::ZERO);
        if is_valid { Ok(()) } else { Err(chunk.fault(MISFIT)) }
    },
};

pub(super) const VOICES: Extension<SavedPlayer> = Extension {
    tag: b"VOIC",
    // A release without it has no real clock, and starts the sounds that were jumped over anyway.
    need: Need::Optional,
    write: |player, out| {
        let SavedVoices { jumped_over, real, spent, silences, midway, has_sought } = &player.voices;
        let freeze = |cue: &CueRef| (freeze_id(cue.track), freeze_id(cue.cue));
        if player.voices != SavedVoices::default() {
            out.write(&story::Voices {
                jumped_over: jumped_over.clone(),
                real: real.iter().map(|(cue, elapsed)| (freeze(cue), *elapsed)).collect(),
                spent: spent.iter().map(freeze).collect(),
                silences: silences.iter().map(|(bus, silence)| (freeze_id(*bus), *silence)).collect(),
                has_branched: midway.has_branched,
                unbroken: midway.unbroken.as_ref().map(|tracks| tracks.flags().to_vec()),
                has_sought: *has_sought,
            });
        }
    },
    read: |player, chunk, reader| {
        let story::Voices { jumped_over, real, spent, silences, has_branched, unbroken, has_sought } =
            chunk.body(reader)?;
        let lengths = real.iter().map(|(_, elapsed)| elapsed).chain(silences.iter().map(|(_, silence)| silence));
        if lengths.min().is_some_and(|least| *least < Time::ZERO) {
            return Err(chunk.fault(MISFIT));
        }
        let thaw = |(track, cue): (u32, u32)| CueRef { track: thaw_id(track), cue: thaw_id(cue) };
        player.voices = SavedVoices {
            jumped_over,
            real: real.into_iter().map(|(cue, elapsed)| (thaw(cue), elapsed)).collect(),
            spent: spent.into_iter().map(thaw).collect(),
            silences: silences.into_iter().map(|(bus, silence)| (thaw_id(bus), silence)).collect(),
            midway: MidwayStarts { has_branched, unbroken: unbroken.as_deref().map(TrackSet::from_flags) },
            has_sought,
        };
        Ok(())
    },
};
