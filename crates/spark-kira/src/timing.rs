//! When a voice is heard.
//!
//! An update tells of what happened during its step, each thing with how *late* it is. A voice is heard a constant
//! *lag* behind the game, so what was late by less than that still lies ahead, and is put on its own sample:
//!
//! ```text
//!             cue        update
//! game   ------+-----------+
//!              |<- late  ->|<- delay ->|
//! sound        |<-------- lag -------->+------
//! ```
//!
//! The lag is the sink's latency. A cue that is later than that is *overdue*, and starts at once. If it is long, it
//! skips what it has missed. If it is short, it starts from its beginning, and its lag is however late it was.

use spark_sequencer::{StopReason, Voice};

use crate::settings::Settings;
use crate::sound::Sound;

/// The game's clock and the device's never quite agree. A sound that should have ended gets this long to do so.
const CLOCK_SLACK: f64 = 1.0;

/// All in seconds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timing {
    lag: f64,
    /// Where in the sound it starts.
    pub(crate) offset: f64,
    /// Whether it is a short sound that is overdue.
    pub(crate) is_behind: bool,
}

impl Timing {
    pub(crate) fn of(voice: &Voice, sound: &Sound, settings: &Settings) -> Self {
        let latency = settings.latency.as_secs_f64();
        let late = voice.source().late().as_secs_f64();
        let offset = voice.offset().as_secs_f64();
        if late <= latency {
            Self { lag: latency, offset, is_behind: false }
        } else if is_short(voice, sound, settings) {
            Self { lag: late, offset, is_behind: true }
        } else {
            Self { lag: latency, offset: offset + (late - latency) * voice.speed(), is_behind: false }
        }
    }

    /// How long from now until this call about the voice should be heard.
    pub(crate) fn delay(self, voice: &Voice) -> f64 {
        (self.lag - voice.source().late().as_secs_f64()).max(0.0)
    }
}

fn is_short(voice: &Voice, sound: &Sound, settings: &Settings) -> bool {
    let short = settings.short_sound.as_secs_f64();
    let is_cut_short = voice.duration().is_some_and(|duration| duration.as_secs_f64() <= short);
    let left = sound.seconds() - voice.offset().as_secs_f64();
    is_cut_short || (!voice.is_looping() && left <= short * voice.speed())
}

/// For how many seconds a stopped voice may play on, if that brings it to the end of its sound.
pub(crate) fn ring_out(voice: &Voice, reason: StopReason, settings: &Settings) -> f64 {
    match reason {
        // What follows a cue's duration was left out on purpose.
        _ if voice.duration().is_some() => 0.0,
        StopReason::Ended => CLOCK_SLACK,
        StopReason::Finished | StopReason::Seam => settings.ring_out.as_secs_f64(),
        _ => 0.0,
    }
}
