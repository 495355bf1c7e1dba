//! Playing a sequence with nobody at the controls: `--choose` answers some holds, and the rest are passed through.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use spark_kira::KiraSink;
use spark_sequencer::{
    AudioSink, CameraSink, EntitySink, Length, LoopMode, Playback, Player, Recorder, Sequence, Stage, State, Time,
};

use crate::output::Output;
use crate::text;

#[derive(Args)]
pub(crate) struct Choose {
    /// Make this choice at a hold; may be repeated, and each is used once, in order
    #[arg(long = "choose", value_name = "HOLD=ID", value_parser = text::parse_pair)]
    answers: Vec<(String, String)>,
}

impl Choose {
    pub(crate) fn is_given(&self) -> bool {
        !self.answers.is_empty()
    }

    /// The answers, each of which is a choice that `sequence` has.
    fn answers(&self, sequence: &Sequence) -> Result<Vec<Answer>> {
        let menus = || sequence.markers().iter().filter(|marker| !marker.choices.is_empty());
        let mut answers = Vec::new();
        for (hold, id) in &self.answers {
            let answer = Answer { hold: hold.clone(), id: id.clone() };
            let choices = menus().filter(|marker| marker.name == *hold).flat_map(|marker| &marker.choices);
            let ids: Vec<_> = choices.map(|choice| &*choice.id).collect();
            if ids.is_empty() {
                let known = text::choices(menus().map(|marker| &*marker.name));
                bail!("{answer}: no hold with choices is named {}; the file has {known}", text::quote(hold));
            }
            ensure!(ids.contains(&&**id), "{answer}: that hold has no such choice; it has {}", text::choices(ids));
            answers.push(answer);
        }
        Ok(answers)
    }
}

struct Answer {
    hold: String,
    id: String,
}

impl std::fmt::Display for Answer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "--choose {}={}", text::escape(&self.hold), text::escape(&self.id))
    }
}

/// `sequence` with holds that stand still until they are left. A `loopFrom` would wrap on the tick of arrival, and an
/// `until` would be over at once, since no recording has a length here.
pub(crate) fn with_patient_holds(sequence: &Sequence) -> Result<Sequence> {
    if sequence.markers().iter().all(|marker| marker.until.is_none() && marker.loop_from.is_none()) {
        return Ok(sequence.clone());
    }
    let mut draft = sequence.draft();
    for marker in &mut draft.markers {
        marker.until = None;
        marker.loop_from = None;
    }
    Ok(draft.build()?)
}

/// `sequence` as it is along its timeline: once, with no hold and no branch.
pub(crate) fn straightened(sequence: &Sequence) -> Result<Sequence> {
    let mut draft = sequence.draft();
    draft.markers.clear();
    draft.loop_mode = LoopMode::None;
    if sequence.end() > Time::ZERO {
        draft.duration = Length::Fixed(sequence.end());
    }
    Ok(draft.build()?)
}

/// A stage whose sound is really made.
struct Heard<'a> {
    recorder: &'a mut Recorder,
    speaker: &'a mut KiraSink,
}

impl Stage for Heard<'_> {
    fn audio(&mut self) -> Option<&mut dyn AudioSink> {
        Some(self.speaker)
    }

    fn camera(&mut self) -> Option<&mut dyn CameraSink> {
        Some(self.recorder)
    }

    fn entities(&mut self) -> Option<&mut dyn EntitySink> {
        Some(self.recorder)
    }
}

/// One play, in which no time passes at a hold.
///
/// Only an answer can lead backwards, and each is used once. So a play with a last lap comes to its end.
pub(crate) struct Playthrough {
    player: Player,
    pub(crate) recorder: Recorder,
    /// If there is one, it takes the sound, and listens from the camera.
    pub(crate) speaker: Option<KiraSink>,
    /// Those not used yet, in order.
    answers: Vec<Answer>,
    /// The holds that were passed through since time last passed or an answer was given.
    just_passed: BTreeSet<Time>,
}

impl Playthrough {
    /// `prepare` gives the player its languages and variables.
    pub(crate) fn new(
        sequence: &Sequence,
        choose: &Choose,
        prepare: impl FnOnce(&mut Playback) -> Result<()>,
    ) -> Result<Self> {
        let answers = choose.answers(sequence)?;
        let mut player = Player::new(if answers.is_empty() { sequence.clone() } else { with_patient_holds(sequence)? });
        prepare(&mut player)?;
        player.play();
        Ok(Self { player, recorder: Recorder::new(), speaker: None, answers, just_passed: BTreeSet::new() })
    }

    pub(crate) fn player(&self) -> &Playback {
        &self.player
    }

    pub(crate) fn is_over(&self) -> bool {
        self.player.state() == State::Stopped
    }

    /// How long all its laps are, which branches may shorten or lengthen; `None` if it has no last lap.
    pub(crate) fn length_of_laps(&self) -> Option<Time> {
        let lap = self.player.sequence().duration()?;
        match (self.player.loop_mode(), self.player.loop_count()) {
            (LoopMode::None, _) => Some(lap),
            (_, 0) => (lap == Time::ZERO).then_some(lap),
            (_, plays) => Some(Time::from_ticks(lap.ticks().saturating_mul(plays.into()))),
        }
    }

    /// Lets all of `step` pass, and leaves each hold on the tick that reaches it.
    pub(crate) fn play_for(&mut self, step: Time) -> Result<()> {
        let mut left = step;
        // At a hold the rest of a step would be spent waiting, so no update may go beyond one.
        let mut next = Time::ZERO;
        while !self.answers.is_empty() {
            self.update(next);
            left -= next;
            while self.player.hold().is_some() {
                self.leave_hold()?;
            }
            if left == Time::ZERO || self.is_over() {
                return Ok(());
            }
            next = left.min(self.time_to_next_marker());
        }
        self.player.set_passes_holds(true);
        self.update(left);
        Ok(())
    }

    /// How long the playhead surely runs straight on: up to a marker, or to the edge of a lap. It is above zero.
    pub(crate) fn time_to_next_marker(&self) -> Time {
        let now = self.player.time();
        let sequence = self.player.sequence();
        let distance = if self.player.is_backwards() {
            now
        } else {
            let markers = sequence.markers();
            let next = markers.get(markers.partition_point(|marker| marker.time <= now)).map(|marker| marker.time);
            next.into_iter().chain(sequence.duration()).min().unwrap_or(Time::MAX) - now
        };
        distance.max(Time::from_ticks(1))
    }

    pub(crate) fn update(&mut self, step: Time) {
        if step > Time::ZERO {
            self.just_passed.clear();
        }
        let Some(speaker) = &mut self.speaker else { return self.player.update(step, &mut self.recorder) };
        self.player.update(step, &mut Heard { recorder: &mut self.recorder, speaker });
        if let Some(camera) = self.recorder.live_camera() {
            speaker.set_listener(camera.position, camera.rotation);
        }
    }

    /// Gives the hold its next answer, else passes through it. The player may then be at another hold.
    pub(crate) fn leave_hold(&mut self) -> Result<()> {
        let next = self.answers.iter().position(|answer| Some(&*answer.hold) == self.player.hold());
        if let Some(index) = next {
            let answer = self.answers.remove(index);
            let time = self.player.time();
            self.player.choose(&answer.id).with_context(|| format!("{answer}, at {time}"))?;
            self.just_passed.clear();
        } else {
            let is_first_pass = self.just_passed.insert(self.player.time());
            self.player.set_passes_holds(true);
            if !is_first_pass {
                // A whole lap has taken no time. The player finishes such a lap, if no hold interrupts it.
                self.update(Time::ZERO);
            }
            self.player.set_passes_holds(false);
        }
        self.update(Time::ZERO);
        Ok(())
    }

    pub(crate) fn stop(&mut self) {
        self.player.stop();
        self.update(Time::ZERO);
    }

    pub(crate) fn warn_of_unused_answers(&self, out: &mut Output) {
        for answer in &self.answers {
            out.warn(format_args!("{answer} was not used: the play did not come to that hold, or not often enough"));
        }
    }
}
