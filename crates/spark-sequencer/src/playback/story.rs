//! Variables and choices.

use alloc::string::String;
use alloc::vec::Vec;

use spark_curves::Time;

use super::state::Playback;
use crate::draft::VariableValue;
use crate::error::Error;
use crate::sequence::{CompiledChoice, TrackSet};
use crate::transport::{Story, Transport};

/// A choice that the player may make now.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpenChoice {
    /// What to give [`Playback::choose`].
    pub id: String,
    /// In the player's language, with its variables filled in.
    pub text: String,
    /// Whether a resume, a skip or the end of the wait takes it.
    pub is_default: bool,
}

impl Playback {
    /// Sets a variable, which survives a stop. It acts as turning tracks on and off does: what covers the playhead
    /// starts or ends, and what was passed stays passed.
    ///
    /// # Errors
    /// If the sequence has no such variable, or `value` is of another type or not finite.
    pub fn set_variable(&mut self, name: &str, value: impl Into<VariableValue>) -> Result<&mut Self, Error> {
        let value = value.into();
        let program = self.inputs.sequence.program();
        let variable = program.variables.check(name, &value)?;
        if self.selection.set_value(program, variable, &value) {
            self.select();
        }
        Ok(self)
    }

    /// A variable's value; `None` if the sequence has no such variable.
    pub fn variable(&self, name: &str) -> Option<&VariableValue> {
        let program = self.sequence().program();
        Some(self.selection.value(program, program.variables.named(name)?))
    }

    /// Each variable with its value, by name.
    pub fn variables(&self) -> impl Iterator<Item = (&str, &VariableValue)> {
        let program = self.sequence().program();
        program.variables.names.with_ids().map(|(variable, name)| (&**name, self.selection.value(program, variable)))
    }

    /// The open choices of the hold that it waits at, as written.
    pub fn choices(&self) -> Vec<OpenChoice> {
        let Some(hold) = &self.transport.hold else { return Vec::new() };
        let program = self.sequence().program();
        let values = self.selection.values(program);
        let open = |choice: &CompiledChoice| {
            let text = self.selection.text_of(program, &choice.draft);
            let text = program.variables.fill(text, &values).unwrap_or_else(|| text.into());
            OpenChoice { id: choice.draft.id.clone(), text, is_default: choice.is_default }
        };
        hold.open_choices(&self.inputs.enabled).map(open).collect()
    }

    /// Sets a choice's variables, and leaves the hold as [`resume_at`](Self::resume_at) does.
    ///
    /// # Errors
    /// If the player is not at a hold, or that has no such choice, or the choice's condition fails. Then nothing changes.
    pub fn choose(&mut self, id: &str) -> Result<(), Error> {
        self.steer(|transport, story| transport.choose(story, id))
    }

    /// How much of the game's time is left until the hold resumes by itself, if it does.
    pub fn time_left(&self) -> Option<Time> {
        self.transport.time_left
    }

    /// After its selection has changed.
    pub(super) fn select(&mut self) -> &mut Self {
        self.steer(|transport, story| transport.reselect(story, transport.time()));
        self
    }

    /// Runs something that may change which tracks play.
    pub(super) fn steer<T>(&mut self, act: impl FnOnce(&mut Transport, &mut Story<'_>) -> T) -> T {
        let before = self.inputs.enabled.clone();
        let program = self.inputs.sequence.program();
        let result = act(
            &mut self.transport,
            &mut Story { program, selection: &mut self.selection, enabled: &mut self.inputs.enabled },
        );
        self.note_tracks_since(&before);
        result
    }

    pub(super) fn note_tracks_since(&mut self, before: &TrackSet) {
        let enabled = &self.inputs.enabled;
        if enabled.is(before) {
            return;
        }
        self.pose_dirty = true;
        let mut tracks = self.inputs.sequence.program().tracks.with_ids();
        if tracks.any(|(track, own)| own.places_roles && enabled.contains(track) != before.contains(track)) {
            self.inputs.epoch.advance();
        }
    }
}
