//! Where the preview's cues go: to a log, and the sounds to a speaker too.

use std::sync::Arc;

use spark_kira::KiraSink;
use spark_preview::Soundtrack;
use spark_sequencer::{AudioSink, EventSink, Recorder, ScreenSink, SpanSink, Stage, StopReason, Time, Voice};

/// A stage for cues alone: the picture comes from the sampler, which also has the roles that nothing drives.
#[derive(Debug, Default)]
pub(super) struct Cues {
    pub(super) recorder: Recorder,
    /// Without one, sounds still have their lengths, and so holds and ducks work alike.
    pub(super) speaker: Option<KiraSink>,
    soundtrack: Arc<Soundtrack>,
}

impl Cues {
    pub(super) fn load(&mut self, soundtrack: Arc<Soundtrack>) {
        self.soundtrack = soundtrack;
        self.give_sounds_to_speaker();
    }

    pub(super) fn give_sounds_to_speaker(&mut self) {
        if let Some(speaker) = &mut self.speaker {
            *speaker.sounds_mut() = self.soundtrack.sounds();
            // The timeline shows which sounds have no file.
            speaker.take_errors();
        }
    }

    /// For a new player, which knows nothing of what the last one started.
    pub(super) fn start_afresh(&mut self) {
        self.recorder = Recorder::new();
        self.with_speaker(KiraSink::stop_all);
    }

    pub(super) fn with_speaker(&mut self, call: impl FnMut(&mut KiraSink)) {
        self.speaker.as_mut().into_iter().for_each(call);
    }
}

impl Stage for Cues {
    fn audio(&mut self) -> Option<&mut dyn AudioSink> {
        Some(self)
    }

    fn events(&mut self) -> Option<&mut dyn EventSink> {
        Some(&mut self.recorder)
    }

    fn screen(&mut self) -> Option<&mut dyn ScreenSink> {
        Some(&mut self.recorder)
    }

    fn spans(&mut self) -> Option<&mut dyn SpanSink> {
        Some(&mut self.recorder)
    }
}

impl AudioSink for Cues {
    fn start(&mut self, voice: &Voice) {
        AudioSink::start(&mut self.recorder, voice);
        self.with_speaker(|speaker| speaker.start(voice));
    }

    fn stop(&mut self, voice: &Voice, reason: StopReason) {
        AudioSink::stop(&mut self.recorder, voice, reason);
        self.with_speaker(|speaker| speaker.stop(voice, reason));
    }

    fn pause(&mut self, voice: &Voice) {
        self.with_speaker(|speaker| speaker.pause(voice));
    }

    fn resume(&mut self, voice: &Voice) {
        self.with_speaker(|speaker| speaker.resume(voice));
    }

    fn set_speed(&mut self, voice: &Voice) {
        self.with_speaker(|speaker| speaker.set_speed(voice));
    }

    fn set_position(&mut self, voice: &Voice) {
        self.with_speaker(|speaker| speaker.set_position(voice));
    }

    fn set_gain(&mut self, voice: &Voice) {
        self.with_speaker(|speaker| speaker.set_gain(voice));
    }

    fn length(&mut self, sound: &str) -> Option<Time> {
        Some(self.soundtrack.recordings.get(sound)?.sound().length())
    }
}
