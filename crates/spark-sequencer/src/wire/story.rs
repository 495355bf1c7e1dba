//! The extension chunks for variables, conditions, choices and sound, and the bodies of a snapshot's.
//!
//! As with version 1, nothing that is stored here may change once it is released.

use alloc::borrow::Cow::Borrowed;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::Time;

use super::container::Need;
use super::extension::Extension;
use super::pack::{wire_enums, wire_structs};
use super::v1::{Curve, Goto};
use super::{freeze, thaw};
use crate::draft::{self, AudioCue, AudioTrack, Draft, Marker, Track, TrackKind, VariableValue, VoiceClock};

wire_structs! {
    /// `HOLD` is a list with one of these for each marker.
    struct Hold {
        when: Option<String>,
        choices: Vec<Choice>,
        default: Option<String>,
        timeout: Option<Time>,
        until: Option<String>,
    }

    struct Choice {
        id: String,
        text: String,
        translations: Vec<(String, String)>,
        when: Option<String>,
        set: Vec<(String, Value)>,
        goto: Option<Goto>,
    }

    /// `WHEN`: a track's own, and one for each of its cues, spans or children.
    struct Conditions { track: Option<String>, items: Vec<Option<String>> }

    /// `SOUN`.
    struct Sound<'a> { bus: Option<String>, duck: Option<Duck>, cues: Vec<SoundCue<'a>> }

    struct Duck { under: String, to: f32, attack: Time, release: Time }

    struct SoundCue<'a> {
        offset: Time,
        looping: bool,
        pitch: f32,
        fade_in: Time,
        fade_out: Time,
        volume_curve: Curve<'a, f32>,
        has_real_clock: bool,
    }

    /// A snapshot's `STRY`.
    struct Progress {
        variables: Vec<(Arc<str>, Value)>,
        voice_language: Option<String>,
        time_left: Option<Time>,
        has_passed_gotos: bool,
        chosen: Vec<Chosen>,
    }

    /// A notice that has not been delivered. One of a hold stands in for it, at `place` among the undelivered.
    struct Chosen { place: usize, choice: Arc<str>, by: SavedChooser }

    /// A snapshot's `VOIC`. A cue is a track and a place among its draft's cues, as `build` numbers them.
    struct Voices {
        jumped_over: Vec<(Time, Time)>,
        real: Vec<((u32, u32), Time)>,
        spent: Vec<(u32, u32)>,
        silences: Vec<(u32, Time)>,
        has_branched: bool,
        unbroken: Option<Vec<bool>>,
        has_sought: bool,
    }
}

wire_enums! {
    enum Value { 0 => Bool { value: bool }, 1 => Number { value: f64 }, 2 => Text { value: Arc<str> } }

    enum SavedChooser { 0 => Game, 1 => Timeout, 2 => Skip }
}

pub(super) const VARIABLES: Extension<Draft> = Extension {
    tag: b"VARS",
    need: Need::Required,
    write: |draft, out| {
        if !draft.variables.is_empty() {
            out.write(&freeze_values(&draft.variables));
        }
    },
    read: |draft, chunk, reader| {
        draft.variables = thaw_values::<String, _>(chunk.body(reader)?);
        Ok(())
    },
};

pub(super) const HOLDS: Extension<Draft> = Extension {
    tag: b"HOLD",
    need: Need::Required,
    write: |draft, out| {
        let plain = Hold::freeze(&Marker::new(Time::ZERO, ""));
        let holds: Vec<_> = draft.markers.iter().map(Hold::freeze).collect();
        if holds.iter().any(|hold| *hold != plain) {
            out.write(&holds);
        }
    },
    read: |draft, chunk, reader| {
        let holds: Vec<Hold> = chunk.body(reader)?;
        if holds.len() != draft.markers.len() {
            return Err(chunk.fault("does not fit its sequence's markers"));
        }
        holds.into_iter().zip(&mut draft.markers).for_each(|(hold, marker)| hold.thaw_into(marker));
        Ok(())
    },
};

/// The `when` of each item of a track, borrowed as `$borrow` and `$iter` say.
macro_rules! item_conditions {
    ($kind:expr, $iter:ident, $($borrow:tt)+) => {
        match $($borrow)+ $kind {
            TrackKind::Audio(track) => track.cues.$iter().map(|cue| $($borrow)+ cue.when).collect(),
            TrackKind::Event(track) => track.cues.$iter().map(|cue| $($borrow)+ cue.when).collect(),
            TrackKind::Subtitle(track) => track.cues.$iter().map(|cue| $($borrow)+ cue.when).collect(),
            TrackKind::Span(track) => track.spans.$iter().map(|span| $($borrow)+ span.when).collect(),
            TrackKind::Sequence(track) => track.clips.$iter().map(|clip| $($borrow)+ clip.when).collect(),
            _ => Vec::new(),
        }
    };
}

pub(super) const CONDITIONS: Extension<Track> = Extension {
    tag: b"WHEN",
    need: Need::Required,
    write: |track, out| {
        let items: Vec<&Option<String>> = item_conditions!(track.kind, iter, &);
        if track.when.is_some() || items.iter().any(|when| when.is_some()) {
            out.write(&Conditions { track: track.when.clone(), items: items.into_iter().cloned().collect() });
        }
    },
    read: |track, chunk, reader| {
        let stored: Conditions = chunk.body(reader)?;
        track.when = stored.track;
        let items: Vec<&mut Option<String>> = item_conditions!(track.kind, iter_mut, &mut);
        if items.len() != stored.items.len() {
            return Err(chunk.fault("does not fit its track"));
        }
        items.into_iter().zip(stored.items).for_each(|(own, when)| *own = when);
        Ok(())
    },
};

pub(super) const SOUND: Extension<Track> = Extension {
    tag: b"SOUN",
    need: Need::Required,
    write: |track, out| {
        let TrackKind::Audio(AudioTrack { cues, bus, duck }) = &track.kind else { return };
        let plain = AudioCue::new(Time::ZERO, "");
        let cues: Vec<_> = cues.iter().map(SoundCue::freeze).collect();
        if bus.is_some() || duck.is_some() || cues.iter().any(|cue| *cue != SoundCue::freeze(&plain)) {
            let duck =
                duck.clone().map(|draft::Duck { under, to, attack, release }| Duck { under, to, attack, release });
            out.write(&Sound { bus: bus.clone(), duck, cues });
        }
    },
    read: |track, chunk, reader| {
        let Sound { bus, duck, cues } = chunk.body(reader)?;
        match &mut track.kind {
            TrackKind::Audio(audio) if audio.cues.len() == cues.len() => {
                audio.bus = bus;
                audio.duck = duck.map(|Duck { under, to, attack, release }| draft::Duck { under, to, attack, release });
                cues.into_iter().zip(&mut audio.cues).for_each(|(stored, cue)| stored.thaw_into(cue));
                Ok(())
            }
            _ => Err(chunk.fault("does not fit its track's sounds")),
        }
    },
};

pub(crate) fn freeze_values<'a, Name: Clone + 'a>(
    values: impl IntoIterator<Item = (&'a Name, &'a VariableValue)>,
) -> Vec<(Name, Value)> {
    let freeze = |value: &VariableValue| match value.clone() {
        VariableValue::Bool(value) => Value::Bool { value },
        VariableValue::Number(value) => Value::Number { value },
        VariableValue::Text(value) => Value::Text { value },
    };
    values.into_iter().map(|(name, value)| (name.clone(), freeze(value))).collect()
}

pub(crate) fn thaw_values<Name, All: FromIterator<(Name, VariableValue)>>(stored: Vec<(Name, Value)>) -> All {
    let thaw = |value| match value {
        Value::Bool { value } => VariableValue::Bool(value),
        Value::Number { value } => VariableValue::Number(value),
        Value::Text { value } => VariableValue::Text(value),
    };
    stored.into_iter().map(|(name, value)| (name, thaw(value))).collect()
}

impl Hold {
    fn freeze(marker: &Marker) -> Self {
        let choice = |draft::Choice { id, text, translations, when, set, goto }| Choice {
            id,
            text,
            translations,
            when,
            set: freeze_values(&set),
            goto: goto.map(freeze::goto),
        };
        let Marker { when, choices, default, timeout, until, .. } = marker.clone();
        Self { when, choices: choices.into_iter().map(choice).collect(), default, timeout, until }
    }

    fn thaw_into(self, marker: &mut Marker) {
        let choice = |Choice { id, text, translations, when, set, goto }| draft::Choice {
            id,
            text,
            translations,
            when,
            set: thaw_values(set),
            goto: goto.map(thaw::goto),
        };
        marker.when = self.when;
        marker.choices = self.choices.into_iter().map(choice).collect();
        marker.default = self.default;
        marker.timeout = self.timeout;
        marker.until = self.until;
    }
}

impl<'a> SoundCue<'a> {
    fn freeze(cue: &'a AudioCue) -> Self {
        let AudioCue { offset, looping, pitch, fade_in, fade_out, clock, .. } = *cue;
        let volume_curve = Borrowed(&cue.volume_curve);
        Self { offset, looping, pitch, fade_in, fade_out, volume_curve, has_real_clock: clock == VoiceClock::Real }
    }

    fn thaw_into(self, cue: &mut AudioCue) {
        cue.offset = self.offset;
        cue.looping = self.looping;
        cue.pitch = self.pitch;
        cue.fade_in = self.fade_in;
        cue.fade_out = self.fade_out;
        cue.volume_curve = self.volume_curve.into_owned();
        cue.clock = if self.has_real_clock { VoiceClock::Real } else { VoiceClock::Playhead };
    }
}
