//! Event and subtitle tracks.

use alloc::sync::Arc;

use super::checker::item;
use super::planner::Planner;
use crate::draft::{EventTrack, SubtitleTrack};
use crate::sequence::{CueData, CueEntry};
use crate::value::all_finite;

impl<'a> Planner<'a> {
    pub(super) fn events(&mut self, track: &'a EventTrack) {
        for (index, cue) in track.cues.iter().enumerate() {
            self.checker.time(&item("cues", index, "time"), cue.time);
            self.checker.require(!cue.name.is_empty(), &item("cues", index, "name"), "an event needs a name");
            self.reach(cue.time);
            let role = cue.target.as_ref().map(|role| self.role(&item("cues", index, "target"), role));
            let when = self.condition(&item("cues", index, "when"), &cue.when);
            self.cues.push(CueEntry { track: self.track, when, role, data: CueData::Event(Arc::new(cue.clone())) });
        }
    }

    pub(super) fn subtitles(&mut self, track: &SubtitleTrack) {
        for (index, cue) in track.cues.iter().enumerate() {
            self.checker.span("cues", index, cue.start, cue.end);
            let finite = cue.color.is_none_or(|color| all_finite(&color.to_srgb()));
            self.checker.require(finite, &item("cues", index, "color"), "a colour must be finite");
            self.reach(cue.end);
            let when = self.condition(&item("cues", index, "when"), &cue.when);
            self.cues.push(CueEntry {
                track: self.track,
                when,
                role: None,
                data: CueData::Subtitle(Arc::new(cue.clone())),
            });
        }
    }
}
