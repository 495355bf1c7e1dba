//! Where a marker or a choice leads.

use std::sync::LazyLock;

use spark_sequencer::Goto;

use super::codecs::TEXT;
use super::table::{Codec, Input, Names, Rows, Table, field};
use crate::json::Kind;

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

pub(super) const GOTO: Codec<Goto> = Codec {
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
