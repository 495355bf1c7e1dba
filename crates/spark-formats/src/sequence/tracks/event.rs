//! Event tracks.

use std::sync::LazyLock;

use spark_sequencer::{Direction, EventCue, EventTrack, Time};

use super::track_type::{TrackType, content};
use crate::sequence::codecs::{FLAG, INSTANT, PARAMS, ROLE_NAME, TEXT, worded};
use crate::sequence::table::{Codec, Mark, Rows, Table, field};
use crate::sequence::variables::when_row;

const DIRECTIONS: &[(&str, Direction)] =
    &[("both", Direction::Both), ("forward", Direction::Forward), ("backward", Direction::Backward)];
pub(crate) const DIRECTION: Codec<Direction> = worded!(DIRECTIONS, "direction", "direction");

pub(super) fn track() -> TrackType {
    let mut rows = Rows::new(EventTrack::new());
    rows.list("cues", field!(cues), &EVENT_CUE, "The events. Those at one time fire as written.");
    TrackType::new("an event track", "tells the game to do something", rows, content!(Event))
}

pub(crate) static EVENT_CUE: LazyLock<Table<EventCue>> = LazyLock::new(|| {
    let mut rows = Rows::new(EventCue::new(Time::ZERO, ""));
    rows.required("time", "Time", field!(time), INSTANT, "When it fires.").marked(Mark::Start);
    rows.required("name", "Name", field!(name), TEXT, "What the game knows it by.")
        .starts_as(r#""event""#)
        .marked(Mark::Caption);
    let about = "Passed on to the game: text, or any JSON as compact text.";
    rows.defaulted("params", "Parameters", field!(params), PARAMS, about).written_last();
    rows.optional("target", "Role", field!(target), ROLE_NAME, "The role that it concerns.");
    rows.defaulted("cosmetic", "Cosmetic", field!(cosmetic), FLAG, "Whether a skip leaves it out. Default {default}.");
    let about = "Which way time must run for it to fire. Default {default}.";
    rows.defaulted("direction", "Direction", field!(direction), DIRECTION, about);
    when_row(&mut rows, field!(when), "It fires");
    rows.into_table("eventCue", "an event cue")
});
