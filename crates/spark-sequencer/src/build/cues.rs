//! Audio, event and subtitle tracks.

use alloc::sync::Arc;

use super::checker::item;
use super::planner::Planner;
use crate::draft::{AudioTrack, EventTrack, SoundPosition, SubtitleTrack};
use crate::sequence::{CueData, CueEntry};
use crate::value::all_finite;

impl<'a> Planner<'a> {
    pub(super) fn audio(&mut self, track: &'a AudioTrack) {
        for (index, cue) in track.cues.iter().enumerate() {
            let at = |field| item("cues", index, field);
            let duration = cue.duration.unwrap_or_default();
            self.checker.time(&at("time"), cue.time);
            self.checker.time(&at("duration"), duration);
            self.checker.require(!cue.sound.is_empty(), &at("sound"), "a sound needs a name");
            let is_valid = cue.volume.is_finite() && cue.volume >= 0.0;
            self.checker.require(is_valid, &at("volume"), "a volume is linear, so it must be finite and not negative");
            self.reach(cue.time + duration);
            let role = match &cue.position {
                Some(SoundPosition::Role(role)) => Some(self.role(&at("position"), role)),
                Some(SoundPosition::Point(point)) => {
                    self.checker.require(all_finite(point), &at("position"), "a position must be finite");
                    None
                }
                None => None,
            };
            self.cues.push(CueEntry { track: self.track, role, data: CueData::Audio(Arc::new(cue.clone())) });
        }
    }

    pub(super) fn events(&mut self, track: &'a EventTrack) {
        for (index, cue) in track.cues.iter().enumerate() {
            self.checker.time(&item("cues", index, "time"), cue.time);
            self.checker.require(!cue.name.is_empty(), &item("cues", index, "name"), "an event needs a name");
            self.reach(cue.time);
            let role = cue.target.as_ref().map(|role| self.role(&item("cues", index, "target"), role));
            self.cues.push(CueEntry { track: self.track, role, data: CueData::Event(Arc::new(cue.clone())) });
        }
    }

    pub(super) fn subtitles(&mut self, track: &SubtitleTrack) {
        for (index, cue) in track.cues.iter().enumerate() {
            self.checker.span("cues", index, cue.start, cue.end);
            let finite = cue.color.is_none_or(|color| all_finite(&color.to_srgb()));
            self.checker.require(finite, &item("cues", index, "color"), "a colour must be finite");
            self.reach(cue.end);
            self.cues.push(CueEntry { track: self.track, role: None, data: CueData::Subtitle(Arc::new(cue.clone())) });
        }
    }
}
