//! One voice, on the audio thread.
//!
//! kira's own sounds ramp in decibels, start on a block's edge and hold their last sample at a rate of 0. A sequence
//! needs linear gains, cues on their sample, and silence. So this is a kira `Sound` of our own, and kira does the rest.

use std::convert::Infallible;

use kira::info::Info;
use kira::sound::SoundData;
use kira::{Frame, interpolate_frame};

use crate::link::{Inbox, RateOrder, StopOrder};
use crate::ramp::{DECLICK, Ramp};
use crate::sound::Sound;

/// Any slower, a sound is mostly below hearing, and would only hold the speaker off centre. It moves on in silence.
const SLOWEST_AUDIBLE: f64 = 0.01;

/// How a voice begins.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    /// In seconds from now.
    pub(crate) delay: f64,
    /// In seconds of the sound.
    pub(crate) offset: f64,
    pub(crate) rate: f64,
    pub(crate) gain: f32,
    pub(crate) is_looping: bool,
    pub(crate) fades_in: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    /// Until this age.
    Waiting(f64),
    Playing,
    FadingOut,
    Over,
}

/// A place that moves through the sound.
#[derive(Clone, Copy, Debug)]
struct Cursor {
    /// In frames of the sound.
    position: f64,
    rate: f64,
    /// The fade that hides a start, a stop or a pause.
    level: Ramp,
}

#[derive(Debug)]
pub(crate) struct VoiceSound {
    sound: Sound,
    is_looping: bool,
    inbox: Inbox,
    age: f64,
    phase: Phase,
    gain: Ramp,
    /// The age at which `gain` should arrive, and may set out for the next.
    gain_due: f64,
    cursor: Cursor,
    /// At a pause this copy runs on while it fades, so that `cursor` stops dead and pauses add up to no drift.
    tail: Cursor,
    next_rate: Option<RateOrder>,
    next_stop: Option<StopOrder>,
}

impl VoiceSound {
    pub(crate) fn new(sound: Sound, entry: Entry, inbox: Inbox) -> Self {
        let position = entry.offset * f64::from(sound.sample_rate);
        let level = Ramp::at(if entry.fades_in { 0.0 } else { 1.0 });
        let cursor = Cursor { position, rate: entry.rate, level };
        Self {
            is_looping: entry.is_looping && !sound.frames.is_empty(),
            sound,
            inbox,
            age: 0.0,
            phase: Phase::Waiting(entry.delay),
            gain: Ramp::at(entry.gain.into()),
            gain_due: 0.0,
            cursor,
            tail: Cursor { level: Ramp::at(0.0), ..cursor },
            next_rate: None,
            next_stop: None,
        }
    }

    fn next_frame(&mut self, dt: f64) -> Frame {
        // An order takes effect on the nearest sample.
        self.obey_orders(self.age + dt / 2.0);
        self.age += dt;
        if matches!(self.phase, Phase::Waiting(_) | Phase::Over) {
            return Frame::ZERO;
        }

        let frame = (self.read(&self.cursor) + self.read(&self.tail)) * self.gain.value() as f32;
        self.gain.advance(dt);
        for cursor in [&mut self.cursor, &mut self.tail] {
            cursor.position += cursor.rate * f64::from(self.sound.sample_rate) * dt;
            cursor.level.advance(dt);
        }

        let is_silent = self.cursor.level.value() == 0.0 && self.tail.level.value() == 0.0;
        if self.is_looping {
            self.cursor.position %= self.sound.frames.len() as f64;
        }
        if self.frames_left() <= 0.0 || (self.phase == Phase::FadingOut && is_silent) {
            self.phase = Phase::Over;
        }
        frame
    }

    /// The start comes after the other orders, so that a voice that is paused or stopped as it starts is never heard.
    fn obey_orders(&mut self, now: f64) {
        while let Some(order) = self.next_rate.take_if(|order| order.due <= now) {
            self.set_rate(order.rate);
            self.next_rate = self.inbox.next_rate();
        }
        if let Some(order) = self.next_stop.take_if(|order| order.due <= now) {
            self.stop(order.ring_out);
        }
        if let Phase::Waiting(until) = self.phase {
            if until > now {
                return;
            }
            self.start();
        }
        while self.gain_due <= now
            && let Some(order) = self.inbox.next_gain()
        {
            self.gain_due = order.due;
            self.gain.head_for(order.gain.into(), order.due - self.age);
        }
    }

    fn start(&mut self) {
        self.phase = Phase::Playing;
        if self.cursor.rate >= SLOWEST_AUDIBLE {
            self.cursor.level.head_for(1.0, DECLICK);
        } else {
            self.cursor.level = Ramp::at(0.0);
        }
    }

    fn set_rate(&mut self, rate: f64) {
        match self.phase {
            Phase::Waiting(_) => {}
            Phase::Playing if rate >= SLOWEST_AUDIBLE => self.cursor.level.head_for(1.0, 0.0),
            Phase::Playing => {
                if self.cursor.level.value() > self.tail.level.value() {
                    self.tail = self.cursor;
                    self.tail.level.head_for(0.0, DECLICK);
                }
                self.cursor.level = Ramp::at(0.0);
            }
            Phase::FadingOut | Phase::Over => return,
        }
        self.cursor.rate = rate;
    }

    fn stop(&mut self, ring_out: f64) {
        let frames_in_time = ring_out * self.cursor.rate * f64::from(self.sound.sample_rate);
        if self.frames_left() <= frames_in_time {
            return;
        }
        self.cursor.level.head_for(0.0, DECLICK);
        self.phase = match self.phase {
            Phase::Playing | Phase::FadingOut => Phase::FadingOut,
            Phase::Waiting(_) | Phase::Over => Phase::Over,
        };
    }

    fn frames_left(&self) -> f64 {
        if self.is_looping { f64::INFINITY } else { self.sound.frames.len() as f64 - self.cursor.position }
    }

    fn read(&self, cursor: &Cursor) -> Frame {
        if cursor.level.value() == 0.0 {
            return Frame::ZERO;
        }
        let index = cursor.position as i64;
        let [before, here, next, after] = [-1, 0, 1, 2].map(|step| self.frame_at(index.saturating_add(step)));
        interpolate_frame(before, here, next, after, cursor.position.fract() as f32) * cursor.level.value() as f32
    }

    /// A loop's neighbours wrap round, so that its seam is interpolated like any other place.
    fn frame_at(&self, index: i64) -> Frame {
        let frames = &self.sound.frames;
        let index = if self.is_looping { index.rem_euclid(frames.len() as i64) } else { index };
        usize::try_from(index).ok().and_then(|index| frames.get(index)).copied().unwrap_or(Frame::ZERO)
    }
}

impl kira::sound::Sound for VoiceSound {
    fn on_start_processing(&mut self) {
        self.next_stop = self.inbox.latest_stop().or(self.next_stop);
        if self.next_rate.is_none() {
            self.next_rate = self.inbox.next_rate();
        }
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        out.fill_with(|| self.next_frame(dt));
        self.inbox.report(self.age, self.finished());
    }

    fn finished(&self) -> bool {
        self.phase == Phase::Over
    }
}

impl SoundData for VoiceSound {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn kira::sound::Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}
