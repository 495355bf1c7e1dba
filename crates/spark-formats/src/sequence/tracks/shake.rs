//! Shake tracks.

use spark_sequencer::{ShakeCenter, ShakeTrack};

use super::track_type::{TrackType, content};
use crate::json::Kind;
use crate::sequence::codecs::{NUMBER, ROLE_NAME, UNKNOWN, VECTOR, count};
use crate::sequence::curves::NUMBER_CURVE;
use crate::sequence::table::{Codec, Rows, field};

pub(super) fn track() -> TrackType {
    let mut rows = Rows::new(ShakeTrack::new());
    let about = "The greatest turn about each axis, in degrees.";
    rows.defaulted("rotation", "Rotation", field!(rotation), NUMBER_CURVE, about).written_last().starts_as("1");
    rows.defaulted("position", "Position", field!(position), NUMBER_CURVE, "The greatest offset along each axis.")
        .written_last()
        .starts_as("0.1");
    rows.defaulted("frequency", "Frequency", field!(frequency), NUMBER, "In hertz. Default {default}.");
    rows.defaulted("seed", "Seed", field!(seed), count(), "Picks the noise. Default {default}.");
    rows.optional("at", "At role", field!(at), CENTER, "A point or a role, away from which it weakens.")
        .shown("At point", VECTOR.input)
        .starts_as("[0, 0, 0]");
    rows.optional(
        "radius",
        "Radius",
        field!(radius),
        NUMBER,
        "The distance from there at which nothing is left of it.",
    )
    .starts_as("20");
    TrackType::new("a shake track", "shakes whichever camera is live", rows, content!(Shake))
}

/// It is edited as a role's name, so its row needs a second line for a point.
const CENTER: Codec<ShakeCenter> = Codec {
    holds: "place",
    input: ROLE_NAME.input,
    read: |_, node| match node.kind() {
        Kind::Text => node.string().map(ShakeCenter::Role),
        _ => node.numbers().map(ShakeCenter::Point),
    },
    write: |_, out, center| match center {
        ShakeCenter::Point(point) => out.numbers(point),
        ShakeCenter::Role(role) => out.text(role),
        _ => out.text(UNKNOWN),
    },
};
