//! Where sounds are heard from, and how far they carry.

use std::collections::BTreeMap;
use std::time::Duration;

use kira::Tween;
use kira::listener::ListenerHandle;
use kira::track::{SpatialTrackBuilder, SpatialTrackHandle, TrackHandle};
use spark_sequencer::Rotation;

use crate::error::{Error, ErrorKind};
use crate::settings::Settings;

/// The distances over which a spatial sound dies away, in the world's units.
///
/// Up to `near` it is as loud as it gets. From there it falls evenly in decibels, by 60 in all, and from `far` it is
/// silent. The default is 1 to 100.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HearingRange {
    near: f32,
    far: f32,
}

impl HearingRange {
    /// It fails unless both are finite, and `0 <= near < far`.
    pub fn new(near: f32, far: f32) -> Result<Self, Error> {
        if 0.0 <= near && near < far && far.is_finite() {
            Ok(Self { near, far })
        } else {
            let cause = format!("a range needs finite distances with 0 <= near < far, not {near} and {far}");
            Err(Error::new(ErrorKind::Invalid, cause))
        }
    }

    /// The distance up to which a sound is at its loudest.
    pub fn near(self) -> f32 {
        self.near
    }

    /// The distance from which it is silent.
    pub fn far(self) -> f32 {
        self.far
    }
}

impl Default for HearingRange {
    fn default() -> Self {
        Self { near: 1.0, far: 100.0 }
    }
}

#[derive(Debug)]
pub(crate) struct Space {
    listener: ListenerHandle,
    is_listener_placed: bool,
    /// Whatever moves takes the latency to get there, and so keeps time with the sound.
    glide: Tween,
    pub(crate) range: HearingRange,
    pub(crate) sound_ranges: BTreeMap<String, HearingRange>,
}

impl Space {
    pub(crate) fn new(listener: ListenerHandle, settings: &Settings) -> Self {
        let duration = settings.latency.max(Tween::default().duration);
        let glide = Tween { duration, ..Tween::default() };
        Self {
            listener,
            is_listener_placed: false,
            glide,
            range: HearingRange::default(),
            sound_ranges: BTreeMap::new(),
        }
    }

    pub(crate) fn place_listener(&mut self, position: [f32; 3], rotation: [f32; 4]) {
        // The first time, it must not fly in from the origin past whatever is sounding.
        let tween = if self.is_listener_placed { self.glide } else { Tween { duration: Duration::ZERO, ..self.glide } };
        self.is_listener_placed = true;
        self.listener.set_position(bounded(position), tween);
        self.listener.set_orientation(unit(rotation), tween);
    }

    /// A track for one voice. `None` if the bus is full.
    pub(crate) fn add_emitter(&self, bus: &mut TrackHandle, sound: &str, at: [f32; 3]) -> Option<SpatialTrackHandle> {
        let range = self.sound_ranges.get(sound).unwrap_or(&self.range);
        let track = SpatialTrackBuilder::new().distances((range.near, range.far));
        bus.add_spatial_sub_track(&self.listener, bounded(at), track.sound_capacity(1).sub_track_capacity(1)).ok()
    }

    pub(crate) fn move_emitter(&self, emitter: &mut SpatialTrackHandle, to: [f32; 3]) {
        emitter.set_position(bounded(to), self.glide);
    }
}

/// Keeps kira's distances finite. One that is not would turn the whole mix into NaN.
fn bounded(position: [f32; 3]) -> [f32; 3] {
    const FARTHEST: f32 = 1e15;
    position.map(|axis| if axis.is_nan() { 0.0 } else { axis.clamp(-FARTHEST, FARTHEST) })
}

fn unit(rotation: [f32; 4]) -> [f32; 4] {
    let length = rotation.iter().map(|part| part * part).sum::<f32>().sqrt();
    if length.is_normal() { rotation.map(|part| part / length) } else { Rotation::IDENTITY.into() }
}
