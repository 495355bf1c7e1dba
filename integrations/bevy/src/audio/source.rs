//! One voice, as the audio thread pulls it.
//!
//! Bevy's own playback settings cannot do this work: a loop would skip its offset on every lap, and a change of volume, a pause
//! or a stop would click.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::time::Duration;

use bevy_asset::Asset;
use bevy_audio::{ChannelCount, Decodable, SampleRate, Source};
use bevy_reflect::TypePath;

use crate::asset::CutsceneSound;

/// The controls are read once in this time, and the gain goes straight to its new value over the next.
const BLOCK: Duration = Duration::from_millis(5);
/// Slower than this, a sound is only a hum.
const LEAST_SPEED: f32 = 0.01;

#[derive(Debug, Default)]
pub(super) struct AtomicF32(AtomicU32);

impl AtomicF32 {
    pub(super) fn set(&self, value: f32) {
        self.0.store(value.to_bits(), Relaxed);
    }

    fn get(&self) -> f32 {
        f32::from_bits(self.0.load(Relaxed))
    }
}

/// What the game's thread tells the audio thread.
#[derive(Debug, Default)]
pub(super) struct Controls {
    pub(super) gain: AtomicF32,
    /// 0 while it is paused.
    pub(super) speed: AtomicF32,
    is_stopped: AtomicBool,
    /// How many more blocks it may play before the next frame.
    allowance: AtomicU32,
}

impl Controls {
    pub(super) fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    /// Lets it play for this long, or without end.
    pub(super) fn allow(&self, time: Option<Duration>) {
        self.allowance.store(time.map_or(u32::MAX, |time| time.div_duration_f32(BLOCK) as u32), Relaxed);
    }

    fn take_block(&self) -> bool {
        self.allowance.fetch_update(Relaxed, Relaxed, |blocks| blocks.checked_sub(1)).is_ok()
    }
}

/// What the entity of one voice plays, in an `AudioPlayer<VoiceSource>`.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct VoiceSource {
    pub(super) sound: CutsceneSound,
    /// In seconds.
    pub(super) offset: f64,
    pub(super) is_looping: bool,
    pub(super) controls: Arc<Controls>,
}

impl Decodable for VoiceSource {
    type Decoder = VoiceDecoder;

    fn decoder(&self) -> VoiceDecoder {
        let rate = f64::from(self.sound.sample_rate.get());
        // A sound's own attack is heard as it is. One that starts in the middle fades in.
        let gain = if self.offset == 0.0 { self.controls.gain.get() } else { 0.0 };
        VoiceDecoder {
            source: self.clone(),
            position: self.offset * rate,
            channel: 0,
            block_length: ((rate * BLOCK.as_secs_f64()) as u32).max(1),
            left_in_block: 0,
            gain,
            wanted_gain: gain,
            speed: 0.0,
        }
    }
}

/// The samples of a [`VoiceSource`].
#[derive(Debug)]
pub struct VoiceDecoder {
    source: VoiceSource,
    /// In frames of the sound.
    position: f64,
    channel: u16,
    block_length: u32,
    left_in_block: u32,
    gain: f32,
    /// At the end of the block.
    wanted_gain: f32,
    speed: f64,
}

impl VoiceDecoder {
    /// `None` once it has faded out for a stop.
    fn begin_block(&mut self) -> Option<()> {
        let controls = &self.source.controls;
        let speed = controls.speed.get();
        let is_stopped = controls.is_stopped.load(Relaxed);
        let is_silent = self.wanted_gain == 0.0 || self.speed == 0.0;
        self.gain = self.wanted_gain;
        self.left_in_block = self.block_length;
        if !is_stopped && speed >= LEAST_SPEED && controls.take_block() {
            self.speed = speed.into();
            self.wanted_gain = controls.gain.get();
            return Some(());
        }
        // It runs on while it fades out, and then keeps its place.
        self.wanted_gain = 0.0;
        if is_silent {
            self.speed = 0.0;
            self.gain = 0.0;
        }
        (!(is_stopped && is_silent)).then_some(())
    }

    /// Between two frames it goes straight.
    fn sample(&self) -> f32 {
        let sound = &self.source.sound;
        let at = |frame: usize| {
            let frame = if self.source.is_looping { frame % sound.frame_count() } else { frame };
            let index = frame * usize::from(sound.channels.get()) + usize::from(self.channel);
            sound.samples.get(index).copied().unwrap_or(0.0)
        };
        let frame = self.position as usize;
        at(frame) + (at(frame + 1) - at(frame)) * self.position.fract() as f32
    }
}

impl Iterator for VoiceDecoder {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        let length = self.source.sound.frame_count() as f64;
        if self.channel == 0 {
            if self.position >= length {
                self.position = Some(self.position % length).filter(|_| self.source.is_looping && length > 0.0)?;
            }
            if self.left_in_block == 0 {
                self.begin_block()?;
            }
        }
        let sample = self.sample() * self.gain;
        self.channel += 1;
        if self.channel == self.source.sound.channels.get() {
            self.channel = 0;
            self.position += self.speed;
            self.gain += (self.wanted_gain - self.gain) / self.left_in_block as f32;
            self.left_in_block -= 1;
        }
        Some(sample)
    }
}

impl Source for VoiceDecoder {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        self.source.sound.channels
    }

    fn sample_rate(&self) -> SampleRate {
        self.source.sound.sample_rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
