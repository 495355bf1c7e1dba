//! Arriving at a hold, and every way to leave one.

use spark_curves::Time;

use super::state::{Run, Transport};
use crate::cues::Action;
use crate::error::{Error, ErrorKind};
use crate::sequence::{CompiledChoice, Hold, Program, Selection, TimeLimit, TrackSet};
use crate::sink::{ChosenBy, NoticeKind};

/// What the transport reads to find its way, and what a choice writes.
pub(crate) struct Story<'a> {
    pub(crate) program: &'a Program,
    pub(crate) selection: &'a mut Selection,
    pub(crate) enabled: &'a mut TrackSet,
}

impl Story<'_> {
    /// Sets a choice's variables, and says whether any changed.
    pub(super) fn set_variables(&mut self, choice: &CompiledChoice) -> bool {
        let mut has_changed = false;
        for (variable, value) in &choice.set {
            has_changed |= self.selection.set_value(self.program, *variable, value);
        }
        has_changed
    }
}

impl Transport {
    /// After the selection has changed at the playhead `at`: works out again which tracks play.
    pub(crate) fn reselect(&mut self, story: &mut Story<'_>, at: Time) {
        if story.program.has_variables() {
            self.note_at(at, Action::Variables(story.selection.values(story.program)));
        }
        let enabled = story.selection.enabled(story.program);
        if enabled == *story.enabled {
            return;
        }
        let earlier = core::mem::replace(story.enabled, enabled.clone());
        self.earlier_tracks.extend(self.progress.map(|when| (when, earlier)));
        self.note_at(at, Action::Select(enabled));
        self.restart_lasting_cues();
    }

    /// For a playhead that has just come to its tick.
    pub(super) fn meet_hold(&mut self, story: &mut Story<'_>) {
        if let Some(marker) = self.idling_until {
            // A repeating hold that was released runs on through its marker, and ignores other holds until then.
            if self.hold.is_none() && self.time() >= marker {
                self.idling_until = None;
            }
            // It is past the marker if the hold was released there.
            if self.time() <= marker {
                return;
            }
        }
        let hold = story.program.markers.at(self.time()).and_then(|stop| stop.open_hold(story.enabled));
        let Some(hold) = hold.filter(|_| !self.playhead.is_backwards()) else { return };
        self.note(Action::Notice(NoticeKind::Hold { marker: hold.name.clone() }));
        if self.passes_holds {
            return self.leave_by(story, hold, hold.passing_choice(story.enabled), ChosenBy::Skip);
        }
        self.hold = Some(hold.clone());
        self.idling_until = hold.loop_from.map(|_| hold.time);
        self.time_left = if let Some(TimeLimit::Timeout(timeout)) = hold.limit { Some(timeout) } else { None };
    }

    /// Whether it stands at a hold that does not repeat, or whose range would take no time.
    pub(super) fn is_waiting(&self, story: &Story<'_>) -> bool {
        let Some(hold) = &self.hold else { return false };
        let markers = &story.program.markers;
        hold.loop_from.is_none_or(|from| {
            markers.laps_vary && self.time() == hold.time && markers.leads_at_once(from, hold.time, story.enabled)
        })
    }

    /// Every hold that is left by going on is left here. With no choice it just resumes.
    pub(super) fn leave_by(
        &mut self,
        story: &mut Story<'_>,
        hold: &Hold,
        choice: Option<&CompiledChoice>,
        by: ChosenBy,
    ) {
        self.stop_waiting();
        let Some(choice) = choice else { return };
        self.note_choice(story, hold, choice, by, self.time());
        if let Some(to) = choice.goto {
            self.branch(story.program, story.program.clamp(to));
            self.release_hold();
            // Within an update the clock has taken its whole step already.
            if self.progress.is_none() {
                self.settle();
            }
        }
    }

    /// Reports a choice that is made at the playhead `at`, and sets its variables.
    pub(super) fn note_choice(
        &mut self,
        story: &mut Story<'_>,
        hold: &Hold,
        choice: &CompiledChoice,
        by: ChosenBy,
        at: Time,
    ) {
        self.note_at(
            at,
            Action::Notice(NoticeKind::Chosen { marker: hold.name.clone(), choice: choice.id.clone(), by }),
        );
        if story.set_variables(choice) {
            self.reselect(story, at);
        }
    }

    pub(crate) fn choose(&mut self, story: &mut Story<'_>, id: &str) -> Result<(), Error> {
        let no_hold = || {
            Error::new(ErrorKind::Command, format_args!("{id:?} cannot be chosen, since the player is not at a hold"))
        };
        let hold = self.hold.clone().ok_or_else(no_hold)?;
        let choice =
            hold.choices.iter().find(|choice| &*choice.id == id).ok_or_else(|| Error::unknown("choice", id))?;
        if !story.enabled.allows(choice.when) {
            let condition = choice.draft.when.as_deref().unwrap_or_default();
            return Err(Error::new(
                ErrorKind::Command,
                format_args!("the choice {id:?} is closed: it needs {condition:?}"),
            ));
        }
        self.leave_by(story, &hold, Some(choice), ChosenBy::Game);
        self.play(story.program);
        Ok(())
    }

    /// Continues after a pause, or else releases a hold.
    pub(crate) fn resume(&mut self, story: &mut Story<'_>) {
        if self.run == Run::Paused {
            self.play(story.program);
        } else if let Some(hold) = self.hold.clone().filter(|hold| !hold.needs_answer(story.enabled)) {
            self.leave_by(story, &hold, hold.default_choice(), ChosenBy::Game);
        }
    }

    pub(crate) fn resume_at(&mut self, program: &Program, name: &str, time: Time) {
        let Some(hold) = self.hold.clone() else { return };
        self.stop_waiting();
        // A branch that begins on the hold's own tick is simply what follows it. Arriving there would hold again.
        if time != hold.time || name == &*hold.name {
            self.branch(program, program.clamp(time));
            self.settle();
        }
        self.play(program);
    }

    pub(crate) fn set_passes_holds(&mut self, story: &mut Story<'_>, passes: bool) {
        self.passes_holds = passes;
        if let Some(hold) = self.hold.clone().filter(|_| passes) {
            self.leave_by(story, &hold, hold.passing_choice(story.enabled), ChosenBy::Skip);
        }
    }
}
