//! The sink's tracks in kira's mixer.
//!
//! ```text
//! voice ------------> bus --> master --> kira's main track
//! voice --> emitter -->
//! ```
//!
//! A voice that has no bus goes straight to the master.

use std::collections::BTreeMap;
use std::time::Duration;

use kira::backend::Backend;
use kira::track::{TrackBuilder, TrackHandle};
use kira::{AudioManager, Decibels, Easing, StartTime, Tween};

use crate::error::{Error, ErrorKind};
use crate::settings::Settings;

const MOST_BUSES: usize = 64;

/// 60 dB. It keeps the mix finite.
const LOUDEST: f32 = 1_000.0;

const VOLUME_CHANGE: Tween =
    Tween { start_time: StartTime::Immediate, duration: Duration::from_millis(30), easing: Easing::Linear };

#[derive(Debug)]
pub(crate) struct Buses {
    master: TrackHandle,
    master_volume: f32,
    /// Each is made when it is first needed.
    tracks: BTreeMap<String, TrackHandle>,
    volumes: BTreeMap<String, f32>,
    voices_per_bus: usize,
}

impl Buses {
    pub(crate) fn new<B: Backend>(manager: &mut AudioManager<B>, settings: &Settings) -> Result<Self, Error> {
        let voices_per_bus = usize::from(settings.voices_per_bus);
        let track = TrackBuilder::new().sound_capacity(voices_per_bus).sub_track_capacity(voices_per_bus + MOST_BUSES);
        let master = manager
            .add_sub_track(track)
            .map_err(|_| Error::new(ErrorKind::Full, "the audio manager has no room for another track"))?;
        Ok(Self { master, master_volume: 1.0, tracks: BTreeMap::new(), volumes: BTreeMap::new(), voices_per_bus })
    }

    /// The track of a bus, or the master.
    pub(crate) fn track(&mut self, bus: Option<&str>) -> Result<&mut TrackHandle, Error> {
        let Some(bus) = bus else { return Ok(&mut self.master) };
        if !self.tracks.contains_key(bus) {
            self.add(bus, TrackBuilder::new())?;
        }
        Ok(self.tracks.get_mut(bus).expect("it was just added"))
    }

    pub(crate) fn add(&mut self, bus: &str, track: TrackBuilder) -> Result<(), Error> {
        if self.tracks.contains_key(bus) {
            return Err(Error::new(ErrorKind::Invalid, format!("the bus {bus:?} is already in use")));
        }
        let full = || Error::new(ErrorKind::Full, format!("there is no room for the bus {bus:?}"));
        if self.tracks.len() == MOST_BUSES {
            return Err(full());
        }
        let track = track.sound_capacity(self.voices_per_bus).sub_track_capacity(self.voices_per_bus);
        let track = self.master.add_sub_track(track.volume(decibels(self.volume(bus)))).map_err(|_| full())?;
        self.tracks.insert(bus.to_owned(), track);
        Ok(())
    }

    pub(crate) fn volume(&self, bus: &str) -> f32 {
        self.volumes.get(bus).copied().unwrap_or(1.0)
    }

    pub(crate) fn set_volume(&mut self, bus: &str, volume: f32) {
        let volume = bounded(volume);
        if volume == self.volume(bus) {
            return;
        }
        self.volumes.insert(bus.to_owned(), volume);
        if let Some(track) = self.tracks.get_mut(bus) {
            track.set_volume(decibels(volume), VOLUME_CHANGE);
        }
    }

    pub(crate) fn master_volume(&self) -> f32 {
        self.master_volume
    }

    pub(crate) fn set_master_volume(&mut self, volume: f32) {
        let volume = bounded(volume);
        if volume != self.master_volume {
            self.master_volume = volume;
            self.master.set_volume(decibels(volume), VOLUME_CHANGE);
        }
    }
}

fn bounded(volume: f32) -> f32 {
    if volume.is_nan() { 0.0 } else { volume.clamp(0.0, LOUDEST) }
}

fn decibels(volume: f32) -> Decibels {
    Decibels((20.0 * volume.log10()).max(Decibels::SILENCE.0))
}
