//! Clip tracks.

use std::sync::LazyLock;

use spark_sequencer::{Clip, ClipTrack, Time};

use super::track_type::{TrackType, content};
use crate::sequence::codecs::{INSTANT, RATIO, ROLE_NAME, TEXT, TIME};
use crate::sequence::table::{Input, Mark, Names, Rows, Table, field};

pub(super) fn track() -> TrackType {
    let mut rows = Rows::new(ClipTrack::new(""));
    rows.required("target", "Role", field!(target), ROLE_NAME, "The role that plays the clips.")
        .starts_as(r#""actor""#);
    rows.list("clips", field!(clips), &CLIP, "The game's own animation clips. They may overlap.");
    TrackType::new("a clip track", "the game's own animations", rows, content!(Clip))
}

pub(crate) static CLIP: LazyLock<Table<Clip>> = LazyLock::new(|| {
    let mut rows = Rows::new(Clip::new(Time::ZERO, Time::ZERO, ""));
    rows.required("start", "Start", field!(start), INSTANT, "When it begins.").marked(Mark::Start);
    rows.required("end", "End", field!(end), INSTANT, "When it ends.").starts_as("2").marked(Mark::End);
    rows.required(
        "clip",
        "Clip",
        field!(clip),
        TEXT.edited_as(Input::Name(Names::Clips)),
        "The game's name for the animation.",
    )
    .starts_as(r#""idle""#)
    .marked(Mark::Caption);
    rows.defaulted("offset", "Offset", field!(offset), TIME, "The clip's own time at its start.");
    rows.defaulted("rate", "Rate", field!(rate), RATIO, "How fast its own time runs. Default {default}.");
    rows.defaulted("blendIn", "Blend in", field!(blend_in), TIME, "How long its weight takes to rise from 0.");
    let about = "How long its weight takes to fall to 0 at its end.";
    rows.defaulted("blendOut", "Blend out", field!(blend_out), TIME, about);
    rows.into_table("clip", "a clip")
});
