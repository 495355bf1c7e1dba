//! Stands in for the game's audio engine, which plays nothing here but knows how long each recording is.

use spark_sequencer::{AudioSink, StopReason, Time, Voice};

/// Each of Mara's lines, with its length in milliseconds in English and in German.
const RECORDINGS: [(&str, i64, i64); 6] = [
    ("tales", 2400, 2900),
    ("keg", 2600, 3300),
    ("dismissed", 900, 1200),
    ("sword", 2500, 4000),
    ("key", 2000, 3250),
    ("ask", 1250, 1500),
];

pub(crate) struct Recordings;

impl AudioSink for Recordings {
    fn start(&mut self, _: &Voice) {}

    fn stop(&mut self, _: &Voice, _: StopReason) {}

    fn length(&mut self, sound: &str) -> Option<Time> {
        let (language, line) = sound.split_once('/')?;
        let (_, english, german) = RECORDINGS.into_iter().find(|(name, ..)| *name == line)?;
        Some(Time::from_millis(if language == "de" { german } else { english }))
    }
}
