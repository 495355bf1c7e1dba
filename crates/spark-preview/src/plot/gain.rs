//! The gain of an audio track's cues, as playback works it out.

use std::ops::RangeInclusive;

use spark_sequencer::{AudioCue, AudioTrack, Draft, Playback, Sampler, Time, Track, TrackKind};

use super::curves::Graph;
use super::scale::Scale;

/// Of one track's cues in view, no more than this many have their gain drawn.
const MOST_CUES: usize = 200;

/// All that a track may duck under: a sequence's audio tracks and children, with a player's variables and languages.
pub(super) struct Soundtrack {
    /// It has no tracks.
    blank: Draft,
    tracks: Vec<Track>,
    end: Time,
    language: Option<String>,
    voice_language: Option<String>,
}

impl Soundtrack {
    pub(super) fn new(draft: &Draft, player: &Playback) -> Self {
        let end = player.sequence().duration().unwrap_or(Time::MAX);
        let mut blank =
            player.sequence().duration().map_or(Draft::new("").endless(), |end| Draft::new("").duration(end));
        blank.variables = player.variables().map(|(name, value)| (name.into(), value.clone())).collect();
        let may_sound = |track: &&Track| matches!(track.kind, TrackKind::Audio(_) | TrackKind::Sequence(_));
        Self {
            blank,
            end,
            tracks: draft.tracks.iter().filter(may_sound).cloned().collect(),
            language: player.language().map(String::from),
            voice_language: player.voice_language().map(String::from),
        }
    }

    /// A curve for each cue in view whose gain may change; `None` if there is none.
    pub(super) fn gains(&self, track: &AudioTrack, scale: &Scale) -> Option<Graph> {
        let varies = |cue: &&AudioCue| {
            let fades = cue.fade_in > Time::ZERO || cue.fade_out > Time::ZERO;
            fades || !cue.volume_curve.is_empty() || track.duck.is_some()
        };
        let in_view = |cue: &&AudioCue| !self.ticks_in_view(cue, scale).is_empty();
        let mut probe = track.clone();
        probe.bus = None;
        probe.cues = track.cues.iter().filter(varies).filter(in_view).take(MOST_CUES).cloned().collect();
        if probe.cues.is_empty() {
            return None;
        }
        for (index, cue) in probe.cues.iter_mut().enumerate() {
            // A sampled voice is known only by its sound.
            cue.sound = format!("\0probe {index}");
            cue.when = None;
            cue.position = None;
        }

        let sampler = self.sampler_with(probe.clone())?;
        let mut graph = Graph::from_zero();
        for cue in &probe.cues {
            let keys: Vec<_> = cue.volume_curve.keys.iter().map(|key| cue.time + key.time).collect();
            graph.add(None, &keys, scale, &self.ticks_in_view(cue, scale), |time| {
                let voices = sampler.voices_at(time, |_| None);
                [voices.iter().find(|voice| *voice.sound == *cue.sound).map_or(0.0, |voice| voice.gain)]
            });
        }
        Some(graph)
    }

    /// With no game to ask, a sound without a `duration` lasts until the finish.
    fn ticks_in_view(&self, cue: &AudioCue, scale: &Scale) -> RangeInclusive<Time> {
        let end = cue.duration.map_or(self.end, |duration| self.end.min(cue.time + duration));
        cue.time.max(scale.from)..=scale.to.min(end - Time::from_ticks(1))
    }

    /// `probe` plays whatever its own track's language and condition, so that every cue has a curve.
    fn sampler_with(&self, probe: AudioTrack) -> Option<Sampler> {
        let mut draft = self.blank.clone();
        if probe.duck.is_some() {
            draft.tracks = self.tracks.clone();
        }
        let mut sampler = draft.track("", probe).build().ok()?.sampler();
        if let Some(language) = &self.language {
            sampler = sampler.language(language);
        }
        if let Some(language) = &self.voice_language {
            sampler = sampler.voice_language(language);
        }
        Some(sampler)
    }
}
