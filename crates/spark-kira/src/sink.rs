//! The sink, which joins sounds, buses, space and voices.

use std::collections::BTreeSet;
use std::fmt;

use kira::AudioManager;
use kira::backend::Backend;
use spark_sequencer::{AudioSink, Rotation, StopReason, Time, Voice};

use crate::buses::Buses;
use crate::error::{Error, ErrorKind};
use crate::offline::Offline;
use crate::settings::Settings;
use crate::sound::Sound;
use crate::sounds::Sounds;
use crate::space::{HearingRange, Space};
use crate::voices::Voices;

/// An [`AudioSink`] that plays through kira. Put `Audio(&mut sink)` in the stage of each update.
///
/// ```
/// use spark_kira::{KiraSink, Settings, Sound};
/// use spark_sequencer::{Audio, AudioCue, AudioTrack, Draft, Player};
///
/// let (mut sink, mut output) = KiraSink::offline(48_000, Settings::new())?;
/// sink.sounds_mut().insert("hum", Sound::mono(48_000, [0.5; 480])?);
/// sink.set_bus_volume("music", 0.1);
///
/// let music = AudioTrack::new().bus("music").cue(AudioCue::new(0.0, "hum").looping());
/// let mut player = Player::new(Draft::new("title").duration(10.0).track("Music", music).build()?);
/// player.play();
/// player.update(0.0, &mut Audio(&mut sink));
///
/// let mut frames = [[0.0; 2]; 4_800];
/// output.render(&mut frames);
/// assert!((frames[4_000][0] - 0.05).abs() < 1e-6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct KiraSink {
    sounds: Sounds,
    buses: Buses,
    space: Space,
    voices: Voices,
    errors: Vec<Error>,
    /// The sounds that have been reported for finding no room.
    crowded_out: BTreeSet<String>,
    /// The device plays for as long as this lives.
    #[cfg(feature = "device")]
    device: Option<AudioManager>,
}

impl KiraSink {
    /// Plays on the system's default device. It needs the feature `device`.
    #[cfg(any(feature = "device", doc))]
    pub fn open(settings: Settings) -> Result<Self, Error> {
        let mut manager = AudioManager::new(kira::AudioManagerSettings::default())
            .map_err(|error| Error::new(ErrorKind::Device, format!("cannot open the audio device: {error}")))?;
        let mut sink = Self::attach(&mut manager, settings)?;
        sink.device = Some(manager);
        Ok(sink)
    }

    /// Plays into memory, for a recording, a test or an audio engine of your own. It fails if the rate is 0.
    pub fn offline(sample_rate: u32, settings: Settings) -> Result<(Self, Offline), Error> {
        let mut output = Offline::new(sample_rate)?;
        Ok((Self::attach(&mut output.manager, settings)?, output))
    }

    /// Plays through a manager that the game already has, and keeps. It takes one track and one listener there.
    #[cfg(feature = "kira-012")]
    pub fn with_manager<B: Backend>(manager: &mut AudioManager<B>, settings: Settings) -> Result<Self, Error> {
        Self::attach(manager, settings)
    }

    fn attach<B: Backend>(manager: &mut AudioManager<B>, settings: Settings) -> Result<Self, Error> {
        let listener = manager
            .add_listener([0.0; 3], <[f32; 4]>::from(Rotation::IDENTITY))
            .map_err(|_| Error::new(ErrorKind::Full, "the audio manager has no room for another listener"))?;
        Ok(Self {
            sounds: Sounds::new(),
            buses: Buses::new(manager, &settings)?,
            space: Space::new(listener, &settings),
            voices: Voices::new(settings),
            errors: Vec::new(),
            crowded_out: BTreeSet::new(),
            #[cfg(feature = "device")]
            device: None,
        })
    }

    /// The sounds that cues can play.
    pub fn sounds(&self) -> &Sounds {
        &self.sounds
    }

    /// The sounds, to load, add or remove some.
    pub fn sounds_mut(&mut self) -> &mut Sounds {
        &mut self.sounds
    }

    /// The volume of a bus: 1 until it is set.
    pub fn bus_volume(&self, bus: &str) -> f32 {
        self.buses.volume(bus)
    }

    /// Sets the volume of a bus, also one that nothing has used yet. It is linear, is kept within 0..=1000, and takes
    /// 30 ms to change. NaN counts as 0.
    pub fn set_bus_volume(&mut self, bus: &str, volume: f32) {
        self.buses.set_volume(bus, volume);
    }

    /// The volume of all that this sink plays: 1 until it is set.
    pub fn master_volume(&self) -> f32 {
        self.buses.master_volume()
    }

    /// Sets the volume of all that this sink plays, on a bus or not, as [`set_bus_volume`](Self::set_bus_volume) does.
    pub fn set_master_volume(&mut self, volume: f32) {
        self.buses.set_master_volume(volume);
    }

    /// Makes a bus from a track with effects or sends. The sink sets its volume and capacities. It fails if the bus
    /// has been used already, or there are 64.
    #[cfg(feature = "kira-012")]
    pub fn add_bus(&mut self, bus: &str, track: kira::track::TrackBuilder) -> Result<(), Error> {
        self.buses.add(bus, track)
    }

    /// The track of a bus, so that the game's own sounds can share its volume. It fails if it would be the 65th.
    #[cfg(feature = "kira-012")]
    pub fn bus_track(&mut self, bus: &str) -> Result<&mut kira::track::TrackHandle, Error> {
        self.buses.track(Some(bus))
    }

    /// Says where spatial sounds are heard from, which is usually the camera. The rotation is a quaternion, `xyzw`.
    /// Until then the listener is at the origin, and looks along -Z.
    pub fn set_listener(&mut self, position: impl Into<[f32; 3]>, rotation: impl Into<[f32; 4]>) {
        self.space.place_listener(position.into(), rotation.into());
        // A game with emitters calls this often, and they cost time for as long as they are kept.
        self.voices.forget_finished();
    }

    /// Sets how far spatial sounds carry, for the voices that start from now on.
    pub fn set_hearing_range(&mut self, range: HearingRange) {
        self.space.range = range;
    }

    /// Gives one sound a range of its own, for the voices that start from now on.
    pub fn set_sound_range(&mut self, sound: &str, range: HearingRange) {
        self.space.sound_ranges.insert(sound.to_owned(), range);
    }

    /// How many voices are sounding, paused, about to start or ringing out. One that was stopped counts until it has faded.
    pub fn voice_count(&self) -> usize {
        self.voices.count()
    }

    /// Fades out every voice at once, also those that are ringing out or whose player was dropped.
    pub fn stop_all(&mut self) {
        self.voices.stop_all();
    }

    /// Why cues have been silent since the last call. A sound is reported once for being missing, unless loading it
    /// has already failed, and once for finding no room.
    pub fn take_errors(&mut self) -> Vec<Error> {
        std::mem::take(&mut self.errors)
    }

    fn report_missing(&mut self, sound: &str) {
        if !self.sounds.was_reported(sound) {
            self.sounds.mark_reported(sound);
            self.errors.push(Error::new(ErrorKind::Missing, "it has not been loaded").of_sound(sound));
        }
    }

    fn report_full(&mut self, sound: &str, error: Error) {
        if !self.crowded_out.contains(sound) {
            self.crowded_out.insert(sound.to_owned());
            self.errors.push(error.of_sound(sound));
        }
    }
}

impl AudioSink for KiraSink {
    fn start(&mut self, voice: &Voice) {
        let Some(sound) = self.sounds.get(voice.sound()) else {
            return self.report_missing(voice.sound());
        };
        let started = self.buses.track(voice.bus()).and_then(|bus| self.voices.start(voice, sound, bus, &self.space));
        if let Err(error) = started {
            self.report_full(voice.sound(), error);
        }
    }

    fn stop(&mut self, voice: &Voice, reason: StopReason) {
        self.voices.stop(voice, reason);
    }

    fn pause(&mut self, voice: &Voice) {
        self.voices.set_paused(voice, true);
    }

    fn resume(&mut self, voice: &Voice) {
        self.voices.set_paused(voice, false);
    }

    fn set_speed(&mut self, voice: &Voice) {
        self.voices.set_speed(voice);
    }

    fn set_gain(&mut self, voice: &Voice) {
        self.voices.set_gain(voice);
    }

    fn set_position(&mut self, voice: &Voice) {
        self.voices.set_position(voice, &self.space);
    }

    fn length(&mut self, sound: &str) -> Option<Time> {
        self.sounds.get(sound).map(Sound::length)
    }
}

impl fmt::Debug for KiraSink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("KiraSink");
        fields.field("sounds", &self.sounds).field("voices", &self.voice_count());
        #[cfg(feature = "device")]
        fields.field("has_device", &self.device.is_some());
        fields.finish_non_exhaustive()
    }
}
