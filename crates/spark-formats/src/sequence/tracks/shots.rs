//! Shots tracks.

use std::sync::LazyLock;

use spark_sequencer::{Shot, ShotPath, ShotsTrack, Time};

use super::track_type::{TrackType, content};
use crate::json::{Fields, Node};
use crate::sequence::codecs::{EASING, FLAG, INSTANT, TEXT, TIME, worded};
use crate::sequence::table::{Codec, Input, Mark, Names, Rows, Table, field};

const PATHS: &[(&str, ShotPath)] = &[("straight", ShotPath::Straight), ("orbit", ShotPath::Orbit)];
pub(crate) const SHOT_PATH: Codec<ShotPath> = worded!(PATHS, "shotPath", "path");

pub(super) fn track() -> TrackType {
    let mut rows = Rows::new(ShotsTrack::new());
    rows.list("shots", field!(shots), &SHOT, "Which camera is live from when.");
    TrackType::new("a shots track", "cuts and blends among cameras", rows, content!(Shots))
}

pub(crate) static SHOT: LazyLock<Table<Shot>> = LazyLock::new(|| {
    let mut rows = Rows::new(Shot::new(Time::ZERO, ""));
    rows.required("time", "Time", field!(time), INSTANT, "When the change of camera begins.").marked(Mark::Start);
    let about = "The name of a camera track, which may be an included one.";
    rows.irregular("camera", TEXT.holds, about)
        .required_unless("gameplay")
        .read_with(|_, fields, shot| read_camera(fields, shot))
        .written_unless(|shot| shot.gameplay && shot.camera.is_empty())
        .write_with(|_, out, shot| out.text(&shot.camera))
        .shown("Camera", Input::Name(Names::Cameras))
        .starts_as(r#""Camera""#)
        .marked(Mark::Caption);
    let about = "Instead of a camera: true for the game's own.";
    rows.defaulted("gameplay", "Gameplay", field!(gameplay), FLAG, about);
    rows.defaulted("blend", "Blend", field!(blend), TIME, "How long the change takes. Default {default}, a cut.")
        .marked(Mark::Length);
    rows.defaulted("easing", "Easing", field!(easing), EASING, "The pace of the blend. Default {default}.");
    let about = "The way that the blend takes. An orbit circles what the cameras look at. Default {default}.";
    rows.defaulted("path", "Blend path", field!(path), SHOT_PATH, about);
    rows.finish_with(|_, fields, shot| warn_of_eased_cut(fields, shot));
    rows.finish_with(|_, fields, shot| warn_of_orbiting_cut(fields, shot));
    rows.into_table("shot", "a shot")
});

fn read_camera(fields: &Fields<'_>, shot: &mut Shot) -> Option<()> {
    let is_gameplay = fields.read("gameplay", Node::flag) == Some(true);
    let Some(camera) = fields.get("camera") else { return is_gameplay.then_some(()) };
    shot.camera = camera.string()?;
    // Building refuses any other name here, but takes an empty one for none.
    if is_gameplay && shot.camera.is_empty() {
        return camera.fail_with("a gameplay shot has no camera of its own", "remove \"camera\" or \"gameplay\"");
    }
    Some(())
}

fn warn_of_orbiting_cut(fields: &Fields<'_>, shot: &Shot) {
    let is_cut = shot.blend == Time::ZERO && !fields.get("blend").is_some_and(Node::is_faulty);
    if let Some(path) = fields.get("path").filter(|_| shot.path == ShotPath::Orbit && is_cut) {
        path.warn("an orbit on a cut has no effect", "give the shot a \"blend\" time");
    }
}

fn warn_of_eased_cut(fields: &Fields<'_>, shot: &Shot) {
    if let Some(easing) = fields.get("easing").filter(|_| !shot.easing.is_linear() && fields.get("blend").is_none()) {
        easing.warn("an easing on a cut has no effect", "give the shot a \"blend\" time");
    }
}
