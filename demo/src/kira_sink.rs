//! An [`AudioSink`] over kira. It needs only `kira` and `spark-sequencer`, so it can be copied into any game.
//!
//! A cue whose `params` are `loop` repeats its sound; give such a cue a `duration`.

use std::collections::HashMap;
use std::error::Error;

use kira::backend::{Backend, DefaultBackend};
use kira::listener::ListenerHandle;
use kira::sound::PlaybackState;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::track::{SpatialTrackBuilder, SpatialTrackHandle};
use kira::{AudioManager, Decibels, ResourceLimitReached, Tween};
use spark_sequencer::{AudioSink, Camera, StopReason, Time, Voice, VoiceId};

pub(crate) struct KiraSink<B: Backend = DefaultBackend> {
    pub(crate) manager: AudioManager<B>,
    sounds: HashMap<String, StaticSoundData>,
    listener: ListenerHandle,
    voices: HashMap<VoiceId, Sounding>,
}

struct Sounding {
    sound: StaticSoundHandle,
    /// A spatial voice has a track of its own.
    emitter: Option<SpatialTrackHandle>,
    is_paused: bool,
}

impl<B: Backend> KiraSink<B> {
    pub(crate) fn new(
        mut manager: AudioManager<B>,
        sounds: HashMap<String, StaticSoundData>,
    ) -> Result<Self, ResourceLimitReached> {
        let listener = manager.add_listener([0.0; 3], [0.0, 0.0, 0.0, 1.0])?;
        Ok(Self { manager, sounds, listener, voices: HashMap::new() })
    }

    /// Call this after each update, with the camera that is drawn through.
    ///
    /// kira does not queue commands, so of a resume and a pause that arrive together, the resume wins. The sink
    /// therefore notes the state that it wants, and asks for it here until kira has it.
    pub(crate) fn end_frame(&mut self, ears: &Camera) {
        self.listener.set_position(ears.position, Tween::default());
        self.listener.set_orientation(ears.rotation, Tween::default());
        for voice in self.voices.values_mut() {
            match (voice.is_paused, voice.sound.state()) {
                (true, PlaybackState::Playing | PlaybackState::Resuming) => voice.sound.pause(Tween::default()),
                (false, PlaybackState::Paused | PlaybackState::Pausing) => voice.sound.resume(Tween::default()),
                _ => {}
            }
        }
    }

    fn play(&mut self, voice: &Voice) -> Result<Sounding, Box<dyn Error>> {
        let sound = self.sounds.get(voice.sound()).ok_or("there is no such sound")?;
        let volume = Decibels((20.0 * voice.volume().log10()).max(Decibels::SILENCE.0));
        let (sound, offset) = (sound.volume(volume).playback_rate(voice.speed()), voice.offset().as_secs_f64());
        let sound = match voice.params() {
            "loop" => sound.loop_region(..).start_position(offset % sound.duration().as_secs_f64()),
            _ => sound.start_position(offset),
        };
        let Some(position) = voice.position() else {
            return Ok(Sounding { sound: self.manager.play(sound)?, emitter: None, is_paused: false });
        };
        let track = SpatialTrackBuilder::new().persist_until_sounds_finish(true);
        let mut emitter = self.manager.add_spatial_sub_track(&self.listener, position, track)?;
        Ok(Sounding { sound: emitter.play(sound)?, emitter: Some(emitter), is_paused: false })
    }
}

impl<B: Backend> AudioSink for KiraSink<B> {
    fn start(&mut self, voice: &Voice) {
        match self.play(voice) {
            Ok(sounding) => drop(self.voices.insert(voice.id(), sounding)),
            Err(error) => eprintln!("cannot play {:?}: {error}", voice.sound()),
        }
    }

    fn stop(&mut self, voice: &Voice, reason: StopReason) {
        let Some(mut sounding) = self.voices.remove(&voice.id()) else { return };
        let may_ring_out = matches!(reason, StopReason::Finished | StopReason::Seam) && voice.params() != "loop";
        if !may_ring_out || sounding.sound.state() != PlaybackState::Playing {
            sounding.sound.stop(Tween::default());
        }
    }

    fn pause(&mut self, voice: &Voice) {
        self.voices.entry(voice.id()).and_modify(|sounding| sounding.is_paused = true);
    }

    fn resume(&mut self, voice: &Voice) {
        self.voices.entry(voice.id()).and_modify(|sounding| sounding.is_paused = false);
    }

    fn set_speed(&mut self, voice: &Voice) {
        if let Some(sounding) = self.voices.get_mut(&voice.id()) {
            sounding.sound.set_playback_rate(voice.speed(), Tween::default());
        }
    }

    fn set_position(&mut self, voice: &Voice) {
        let emitter = self.voices.get_mut(&voice.id()).and_then(|sounding| sounding.emitter.as_mut());
        if let Some((emitter, position)) = emitter.zip(voice.position()) {
            emitter.set_position(position, Tween::default());
        }
    }

    fn length(&mut self, sound: &str) -> Option<Time> {
        self.sounds.get(sound).map(|sound| sound.duration().into())
    }
}
