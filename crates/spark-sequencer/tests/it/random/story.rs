//! Random variables, conditions, choices and mixed sound, which are added to a draft once it is otherwise complete.

use spark_sequencer::*;

use super::dice::Dice;
use super::maker::{Maker, SOUNDS, Style};

/// The parameters of each sound under a rate curve begin with this.
pub(crate) const WARPED: &str = "warped";

const CONDITIONS: [&str; 5] = ["key", "not key", "gold < 10", "gold >= 10 or side == 'red'", "side != 'red' and key"];
const BUSES: [&str; 3] = ["voice", "voice", "music"];
const CHOICES: [&str; 3] = ["yes", "no", "maybe"];

/// A variable, and a value for it.
pub(super) fn assignment(dice: &mut Dice) -> (&'static str, VariableValue) {
    match dice.below(4) {
        0 | 1 => ("key", dice.one_in(2).into()),
        2 => ("gold", dice.pick(&[0, 10]).into()),
        _ => ("side", dice.pick(&["red", "blue"]).into()),
    }
}

impl Maker {
    pub(super) fn tell(&mut self, draft: &mut Draft) {
        draft.variables.insert("key".into(), self.dice.one_in(2).into());
        if self.setting.depth == 0 {
            draft.variables.insert("gold".into(), 0.into());
            draft.variables.insert("side".into(), "blue".into());
            // Nothing sets it, since a line keeps the text that it was shown with.
            draft.variables.insert("name".into(), "Ash".into());
            self.branch(&mut draft.markers);
        }
        for index in 0..self.dice.below(4 - self.setting.depth) {
            let mut track = self.audio(&format!("story {index}"));
            track.language = self.dice.one_in(4).then(|| self.dice.pick(&["en", "de"]).into());
            draft.tracks.push(track);
        }
        draft.tracks.iter_mut().for_each(|track| self.tell_track(track));
    }

    /// One time in `odds`.
    fn condition(&mut self, odds: usize) -> Option<String> {
        self.dice.one_in(odds).then(|| self.dice.pick(&CONDITIONS).into())
    }

    fn tell_track(&mut self, track: &mut Track) {
        track.when = self.condition(5);
        match &mut track.kind {
            TrackKind::Audio(audio) => self.mix(audio),
            TrackKind::Event(events) => events.cues.iter_mut().for_each(|cue| cue.when = self.condition(3)),
            TrackKind::Span(spans) => spans.spans.iter_mut().for_each(|span| span.when = self.condition(3)),
            TrackKind::Sequence(children) => children.clips.iter_mut().for_each(|clip| clip.when = self.condition(2)),
            TrackKind::Subtitle(subtitles) => {
                for line in &mut subtitles.cues {
                    line.when = self.condition(3);
                    line.text += self.dice.pick(&["", "", ", {name}"]);
                }
            }
            _ => {}
        }
    }

    pub(super) fn audio(&mut self, label: &str) -> Track {
        self.list(AudioTrack::new(), |this, audio, index| {
            let pace = if this.setting.is_warped { WARPED } else { "steady" };
            let mut cue = AudioCue::new(this.dice.time(12), this.dice.pick(&SOUNDS));
            cue = cue.params(format!("{pace} {label}.{index}"));
            cue.duration = this.dice.one_in(2).then(|| this.dice.time(8));
            audio.cue(if this.dice.one_in(3) { cue.at_role(this.role()) } else { cue })
        })
    }

    fn mix(&mut self, audio: &mut AudioTrack) {
        audio.bus = (!self.dice.one_in(5)).then(|| self.dice.pick(&BUSES).into());
        if self.dice.one_in(2) {
            let to = self.dice.pick(&[0.0, 0.25, 0.5]);
            audio.duck = Some(Duck::new(self.dice.pick(&BUSES), to, self.ramp(), self.ramp()));
        }
        for cue in &mut audio.cues {
            cue.when = self.condition(5);
            cue.clock = self.dice.pick(&[VoiceClock::Playhead, VoiceClock::Real]);
            cue.looping = cue.sound != SOUNDS[0] && self.dice.one_in(5);
            cue.offset = if self.dice.one_in(3) { self.dice.time(3) } else { Time::ZERO };
            cue.pitch = self.amount(&[1.0, 1.0, 1.0, 0.5, 1.3]).max(f32::MIN_POSITIVE);
            cue.fade_in = self.ramp();
            cue.fade_out = self.ramp();
            if self.dice.one_in(3) {
                cue.volume_curve = self.keys(|this| this.amount(&[0.0, 0.5, 1.0, 2.0])).after(Extend::Hold);
            } else {
                cue.volume = self.amount(&[1.0, 0.8]);
            }
        }
    }

    /// A factor that is not negative.
    fn amount(&mut self, usual: &[f32]) -> f32 {
        self.factor(usual).abs()
    }

    /// The markers are in order, one to a tick, and all have names.
    fn branch(&mut self, markers: &mut Vec<Marker>) {
        let names: Vec<_> = markers.iter().map(|marker| marker.name.clone()).collect();
        let mut second_gotos = Vec::new();
        for (index, marker) in markers.iter_mut().enumerate() {
            let later = &names[index + 1..];
            marker.when = self.condition(3);
            marker.hold |= self.dice.one_in(3);
            if marker.hold {
                self.ask(marker, &names, later);
            }
            if self.dice.one_in(5) {
                let mut second = Marker::new(marker.time, "");
                second.when = self.condition(1);
                second.goto = Some(self.goto(later));
                second_gotos.push(second);
            }
        }
        markers.append(&mut second_gotos);
    }

    fn ask(&mut self, marker: &mut Marker, names: &[String], later: &[String]) {
        for id in CHOICES.into_iter().take(self.dice.below(3)) {
            let mut choice = self.choice(id, names);
            choice.when = self.condition(2);
            marker.choices.push(choice);
        }
        match self.dice.below(if self.setting.style == Style::Story { 3 } else { 4 }) {
            0 => marker.timeout = Some(self.dice.time(8).max(Time::from_millis(100))),
            1 => marker.until = Some(self.dice.pick(&BUSES).into()),
            _ => {}
        }
        let has_limit = marker.timeout.is_some() || marker.until.is_some();
        if (has_limit && !marker.choices.is_empty()) || self.dice.one_in(3) {
            marker.choices.push(self.choice(CHOICES[2], later));
            marker.default = Some(CHOICES[2].into());
        }
    }

    fn choice(&mut self, id: &str, destinations: &[String]) -> Choice {
        let mut choice = Choice::new(id, "{side}?").translation("de", "{gold}?");
        for _ in 0..self.dice.below(3) {
            let (name, value) = assignment(&mut self.dice);
            choice = choice.set(name, value);
        }
        choice.goto = self.dice.one_in(2).then(|| self.goto(destinations));
        choice
    }

    fn goto(&mut self, names: &[String]) -> Goto {
        names.get(self.dice.below(names.len() + 1)).cloned().map_or(Goto::End, Goto::Marker)
    }
}
