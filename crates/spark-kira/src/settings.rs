//! What is fixed when a sink is made.

use std::time::Duration;

/// How a [`KiraSink`](crate::KiraSink) times and limits its voices.
///
/// ```
/// use std::time::Duration;
///
/// let for_an_editor = spark_kira::Settings::new().latency(Duration::from_millis(20)).ring_out(Duration::ZERO);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub(crate) latency: Duration,
    pub(crate) short_sound: Duration,
    pub(crate) ring_out: Duration,
    pub(crate) voices_per_bus: u16,
}

impl Settings {
    /// The defaults.
    pub fn new() -> Self {
        Self {
            latency: Duration::from_millis(40),
            short_sound: Duration::from_millis(500),
            ring_out: Duration::from_secs(3),
            voices_per_bus: 128,
        }
    }

    /// How far the sound runs behind the game: 40 ms by default. An update tells of cues that have already passed, so
    /// this is what lets them keep their spacing. Only a frame that is longer than this makes a cue late.
    #[must_use]
    pub fn latency(self, latency: Duration) -> Self {
        Self { latency, ..self }
    }

    /// The longest sound that is played whole when it is late: 0.5 s by default. A longer one loses its beginning,
    /// and stays in sync.
    #[must_use]
    pub fn short_sound(self, length: Duration) -> Self {
        Self { short_sound: length, ..self }
    }

    /// A sound that a finish or a seam cuts plays to its end if it has at most this much left: 3 s by default.
    #[must_use]
    pub fn ring_out(self, length: Duration) -> Self {
        Self { ring_out: length, ..self }
    }

    /// How many plain voices, and how many spatial ones, each bus has room for: 128 by default, and at least 1.
    #[must_use]
    pub fn voices_per_bus(self, count: u16) -> Self {
        Self { voices_per_bus: count.max(1), ..self }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::new()
    }
}
