//! Markers.

use std::sync::LazyLock;

use spark_sequencer::{Goto, Marker, Time};

use super::codecs::{FLAG, TEXT, TIME};
use super::table::{Codec, Input, Mark, Names, Rows, Table, field};
use crate::json::{Fields, Kind};

pub(super) static MARKER: LazyLock<Table<Marker>> = LazyLock::new(|| {
    let mut rows = Rows::new(Marker::new(Time::ZERO, ""));
    rows.required("time", "Time", field!(time), TIME, "Where it is.").marked(Mark::Start);
    rows.defaulted("name", "Name", field!(name), TEXT, "What commands and goto call it.").marked(Mark::Caption);
    let about = "Whether playback waits here until it is resumed. Default {default}.";
    rows.defaulted("hold", "Hold", field!(hold), FLAG, about);
    let about = "Whether a skip may pass the hold. Default {default}.";
    rows.defaulted("skippable", "Skippable", field!(skippable), FLAG, about);
    let about = "While holding, the range from this earlier time to the marker repeats.";
    rows.optional("loopFrom", "Loop from", field!(loop_from), TIME, about).starts_as("0");
    rows.optional("goto", "Go to", field!(goto), GOTO, "Sends playback on to a later marker, by name, or to \"end\".");
    rows.finish_with(|_, fields, marker| warn_if_skips_pass(fields, marker));
    rows.into_table("marker", "a marker")
});

/// The long form of a `goto`, for a marker whose name would mean the end.
pub(super) static DESTINATION: LazyLock<Table<Destination>> = LazyLock::new(|| {
    let mut rows = Rows::new(Destination::default());
    rows.required("marker", "Marker", field!(marker), TEXT, "A marker's name, even if that is \"end\".");
    rows.into_table("destination", "a destination")
});

#[derive(Clone, Default)]
pub(super) struct Destination {
    marker: String,
}

const GOTO: Codec<Goto> = Codec {
    holds: "goto",
    input: Input::Name(Names::Markers),
    read: |reader, node| match node.kind() {
        Kind::Object => DESTINATION.read(reader, node).map(|destination| Goto::Marker(destination.marker)),
        _ => node.string().map(|name| if name == "end" { Goto::End } else { Goto::Marker(name) }),
    },
    write: |writing, out, goto| match goto {
        Goto::Marker(name) if name == "end" => {
            out.row_object(|out| DESTINATION.write(writing, out, &Destination { marker: name.clone() }));
        }
        Goto::Marker(name) => out.text(name),
        _ => out.text("end"),
    },
};

fn warn_if_skips_pass(fields: &Fields<'_>, marker: &Marker) {
    if let Some(skippable) = fields.get("skippable").filter(|_| !marker.skippable && !marker.hold) {
        skippable.warn("only a hold can stop a skip, and this marker does not hold", "add \"hold\": true");
    }
}
