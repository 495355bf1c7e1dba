//! Markers.

use std::sync::LazyLock;

use spark_sequencer::{Marker, Time};

use super::choices::CHOICE;
use super::codecs::{BUS_NAME, FLAG, INSTANT, TEXT, TIME};
use super::goto::GOTO;
use super::table::{Codec, Input, Mark, Names, Rows, Table, field};
use super::variables::when_row;
use crate::json::Fields;

pub(super) static MARKER: LazyLock<Table<Marker>> = LazyLock::new(|| {
    let mut rows = Rows::new(Marker::new(Time::ZERO, ""));
    rows.required("time", "Time", field!(time), MARKER_TIME, "Where it is.").marked(Mark::Start);
    rows.defaulted("name", "Name", field!(name), TEXT, "What commands and goto call it.").marked(Mark::Caption);
    let about = "Whether playback waits here until it is resumed. Default {default}.";
    rows.defaulted("hold", "Hold", field!(hold), FLAG, about);
    let about = "Whether a skip may pass the hold. Default {default}.";
    rows.defaulted("skippable", "Skippable", field!(skippable), FLAG, about);
    let about = "While holding, the range from this earlier time to the marker repeats.";
    rows.optional("loopFrom", "Loop from", field!(loop_from), INSTANT, about).starts_as("0");
    rows.optional("goto", "Go to", field!(goto), GOTO, "Sends playback on to a later marker, by name, or to \"end\".");
    when_row(&mut rows, field!(when), "It holds, or sends playback on,");
    let about = "How long the hold waits, in the game's time, before it takes its default or resumes.";
    rows.optional("timeout", "Timeout", field!(timeout), TIME, about).starts_as("3");
    let about = "Instead of a timeout: the hold waits until the last real-clock voice on this bus has ended.";
    rows.optional("until", "Until bus", field!(until), BUS_NAME, about);
    let about = "The id of the choice that a resume, a timeout and a skip take. Without one, the game must choose.";
    rows.optional("default", "Default", field!(default), TEXT.edited_as(Input::Name(Names::Choices)), about);
    rows.irregular("choices", "[choice]", "What the game may choose at the hold.")
        .read_with(|reader, fields, marker| {
            marker.choices = fields.list("choices", |node| CHOICE.read(reader, node));
            Some(())
        })
        .written_if(|_, marker| !marker.choices.is_empty())
        .write_with(|writing, out, marker| out.rows(&marker.choices, |out, choice| CHOICE.write(writing, out, choice)))
        .shown("Choices", Input::Choices(|| &CHOICE.description.form))
        .defaults_to("[]");
    rows.finish_with(|_, fields, marker| warn_if_skips_pass(fields, marker));
    rows.finish_with(|_, fields, marker| warn_of_idle_condition(fields, marker));
    rows.into_table("marker", "a marker")
});

const MARKER_TIME: Codec<Time> =
    Codec { read: |reader, node| reader.markers?.time_of_marker(node, reader.fps), ..INSTANT };

fn warn_if_skips_pass(fields: &Fields<'_>, marker: &Marker) {
    if let Some(skippable) = fields.get("skippable").filter(|_| !marker.skippable && !marker.hold) {
        skippable.warn("only a hold can stop a skip, and this marker does not hold", "add \"hold\": true");
    }
}

fn warn_of_idle_condition(fields: &Fields<'_>, marker: &Marker) {
    if let Some(when) = fields.get("when").filter(|_| !marker.hold && marker.goto.is_none() && !fields.node.is_faulty())
    {
        when.warn(
            "this has no effect, as the marker neither holds nor has a \"goto\"",
            "put it on what it should govern",
        );
    }
}
