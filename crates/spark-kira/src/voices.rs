//! The voices that kira is playing, as the game's thread knows them.

use kira::track::{SpatialTrackHandle, TrackHandle};
use spark_sequencer::{StopReason, Time, Voice, VoiceId};

use crate::error::{Error, ErrorKind};
use crate::link::{Remote, link};
use crate::ramp::DECLICK;
use crate::settings::Settings;
use crate::sound::Sound;
use crate::space::Space;
use crate::timing::{self, Timing};
use crate::voice::{Entry, VoiceSound};

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Playing,
    Paused,
    /// The sequence is done with it, but it may still be heard.
    Stopped(StopReason),
}

#[derive(Debug)]
struct Sounding {
    id: VoiceId,
    state: State,
    sound: Sound,
    /// The [`Voice::offset`] that it started with.
    offset: Time,
    is_looping: bool,
    timing: Timing,
    remote: Remote,
    /// A spatial voice has a track of its own, which lasts as long as this handle.
    emitter: Option<SpatialTrackHandle>,
}

#[derive(Debug)]
pub(crate) struct Voices {
    settings: Settings,
    all: Vec<Sounding>,
}

impl Voices {
    pub(crate) fn new(settings: Settings) -> Self {
        Self { settings, all: Vec::new() }
    }

    pub(crate) fn start(
        &mut self,
        voice: &Voice,
        sound: &Sound,
        bus: &mut TrackHandle,
        space: &Space,
    ) -> Result<(), Error> {
        self.forget_finished();
        let timing = Timing::of(voice, sound, &self.settings);
        if timing.is_behind && self.all.iter().any(|other| other.would_double(voice, sound)) {
            return Ok(());
        }
        let entry = Entry {
            delay: timing.delay(voice),
            offset: timing.offset,
            rate: voice.speed(),
            gain: voice.gain(),
            is_looping: voice.is_looping(),
            // A sound's own beginning is left as it was recorded, unless it has to cross-fade.
            fades_in: timing.offset > 0.0 || self.all.iter().any(|other| other.hands_over_to(voice, sound)),
        };
        let (remote, inbox) = link();
        let audio = VoiceSound::new(sound.clone(), entry, inbox);

        let full = || Error::new(ErrorKind::Full, "its bus has no room for another voice");
        let mut emitter = None;
        let played = match voice.position() {
            Some(at) => emitter.insert(space.add_emitter(bus, voice.sound(), at).ok_or_else(full)?).play(audio),
            None => bus.play(audio),
        };
        played.map_err(|_| full())?;
        self.all.push(Sounding {
            id: voice.id(),
            state: State::Playing,
            sound: sound.clone(),
            offset: voice.offset(),
            is_looping: voice.is_looping(),
            timing,
            remote,
            emitter,
        });
        Ok(())
    }

    pub(crate) fn stop(&mut self, voice: &Voice, reason: StopReason) {
        let ring_out = timing::ring_out(voice, reason, &self.settings);
        if let Some(sounding) = self.find(voice) {
            sounding.state = State::Stopped(reason);
            sounding.remote.stop(sounding.timing.delay(voice), ring_out);
        }
    }

    pub(crate) fn stop_all(&mut self) {
        for sounding in &mut self.all {
            sounding.state = State::Stopped(StopReason::Stopped);
            sounding.remote.stop(0.0, 0.0);
        }
    }

    pub(crate) fn set_paused(&mut self, voice: &Voice, is_paused: bool) {
        if let Some(sounding) = self.find(voice) {
            sounding.state = if is_paused { State::Paused } else { State::Playing };
            sounding.send_rate(voice);
        }
    }

    pub(crate) fn set_speed(&mut self, voice: &Voice) {
        if let Some(sounding) = self.find(voice) {
            sounding.send_rate(voice);
        }
    }

    pub(crate) fn set_gain(&mut self, voice: &Voice) {
        if let Some(sounding) = self.find(voice) {
            sounding.remote.set_gain(sounding.timing.delay(voice).max(DECLICK), voice.gain());
        }
    }

    pub(crate) fn set_position(&mut self, voice: &Voice, space: &Space) {
        if let Some(Sounding { emitter: Some(emitter), .. }) = self.find(voice)
            && let Some(position) = voice.position()
        {
            space.move_emitter(emitter, position);
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.all.iter().filter(|sounding| !sounding.remote.is_over()).count()
    }

    pub(crate) fn forget_finished(&mut self) {
        self.all.retain(|sounding| !sounding.remote.is_over());
    }

    /// The newest is the one meant: a new player or director may use the ids of one that was dropped.
    fn find(&mut self, voice: &Voice) -> Option<&mut Sounding> {
        self.all.iter_mut().rfind(|sounding| sounding.id == voice.id() && !matches!(sounding.state, State::Stopped(_)))
    }
}

impl Sounding {
    fn send_rate(&mut self, voice: &Voice) {
        let rate = if self.state == State::Paused { 0.0 } else { voice.speed() };
        self.remote.set_rate(self.timing.delay(voice), rate);
    }

    /// Overdue sounds all start at once, so ten footsteps in one long frame would be one step, ten times as loud.
    fn would_double(&self, voice: &Voice, sound: &Sound) -> bool {
        let is_about_to_start = self.timing.is_behind && self.remote.age() == 0.0;
        let has_run_its_course = matches!(self.state, State::Stopped(StopReason::Ended | StopReason::Seam));
        is_about_to_start && has_run_its_course && self.sound.is_same_as(sound) && self.offset == voice.offset()
    }

    /// Whether a seam has just cut this loop, and `voice` is its next lap. Their two fades add up to an even level.
    fn hands_over_to(&self, voice: &Voice, sound: &Sound) -> bool {
        let is_cut = self.is_looping && self.state == State::Stopped(StopReason::Seam);
        is_cut && voice.is_looping() && self.sound.is_same_as(sound)
    }
}
