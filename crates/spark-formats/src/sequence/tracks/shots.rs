//! Shots tracks.

use std::sync::LazyLock;

use spark_sequencer::{Shot, ShotsTrack, Time};

use super::track_type::{TrackType, content};
use crate::json::Fields;
use crate::sequence::codecs::{EASING, TEXT, TIME};
use crate::sequence::table::{Input, Mark, Names, Rows, Table, field};

pub(super) fn track() -> TrackType {
    let mut rows = Rows::new(ShotsTrack::new());
    rows.list("shots", field!(shots), &SHOT, "Which camera is live from when.");
    TrackType::new("a shots track", "cuts and blends among cameras", rows, content!(Shots))
}

pub(crate) static SHOT: LazyLock<Table<Shot>> = LazyLock::new(|| {
    let mut rows = Rows::new(Shot::new(Time::ZERO, ""));
    rows.required("time", "Time", field!(time), TIME, "When the change of camera begins.").marked(Mark::Start);
    let about = "The name of a camera track, which may be an included one.";
    rows.required("camera", "Camera", field!(camera), TEXT.edited_as(Input::Name(Names::Cameras)), about)
        .starts_as(r#""Camera""#)
        .marked(Mark::Caption);
    rows.defaulted("blend", "Blend", field!(blend), TIME, "How long the change takes. Default {default}, a cut.")
        .marked(Mark::Length);
    rows.defaulted("easing", "Easing", field!(easing), EASING, "The pace of the blend. Default {default}.");
    rows.finish_with(|_, fields, shot| warn_of_eased_cut(fields, shot));
    rows.into_table("shot", "a shot")
});

fn warn_of_eased_cut(fields: &Fields<'_>, shot: &Shot) {
    if let Some(easing) = fields.get("easing").filter(|_| !shot.easing.is_linear() && fields.get("blend").is_none()) {
        easing.warn("an easing on a cut has no effect", "give the shot a \"blend\" time");
    }
}
