//! Camera tracks.

use std::sync::LazyLock;

use spark_sequencer::__internal::{CAMERA_SCALARS, CameraScalar};
use spark_sequencer::{CameraTrack, Keys, Shake};

use super::camera_keys::{self, CAMERA_KEY, LOOK_AT_START, POSITION_START, is_in_keys};
use super::framing::FRAME;
use super::lens::{focus_row, lens_rows};
use super::motion::{LOOK_AT, path_row};
use super::track_type::{TrackType, content};
use crate::sequence::codecs::{NUMBER, ROLE_NAME, count};
use crate::sequence::curves::{NUMBER_CURVE, PAIR_CURVE, QUATERNION_CURVE, VECTOR_CURVE};
use crate::sequence::table::{Access, Codec, Input, Rows, Table, field};

pub(super) fn track() -> TrackType {
    let mut rows = Rows::new(CameraTrack::new());
    let about = "Position, look-at point, field of view and roll, keyed together.";
    rows.irregular_list("keys", &CAMERA_KEY.description, about)
        .written_if(|_, camera| camera_keys::has_keys(camera))
        .write_with(camera_keys::write)
        .written_last();
    let about = "Where it stands, in the space of the role that it is attached to.";
    rows.defaulted("position", "Position", field!(position), VECTOR_CURVE, about)
        .written_unless(|camera| is_in_keys(camera, "position"))
        .starts_as(POSITION_START);
    path_row(&mut rows, field!(path));
    let about = "What it looks at: a role's name, a role with options, or a curve of the point.";
    rows.optional("lookAt", "Look at role", field!(look_at), LOOK_AT, about)
        .written_unless(|camera| is_in_keys(camera, "lookAt"))
        .shown("Look at", VECTOR_CURVE.input)
        .starts_as(LOOK_AT_START);
    let about = "Its orientation, if it looks at nothing.";
    rows.defaulted("quaternion", "Quaternion", field!(quaternion), QUATERNION_CURVE, about).starts_as("[0, 0, 0, 1]");
    let about = "Where the look-at point stands in the picture: [x, y] from -1 to 1, right and up.";
    rows.defaulted("screen", "On screen", field!(screen), PAIR_CURVE, about).starts_as("[0, 0]");
    rows.optional("frame", "Frame group", field!(frame), FRAME, "Roles that it moves to keep in the picture.")
        .starts_as("{}");
    for scalar in CAMERA_SCALARS {
        match scalar.name {
            "focus" => focus_row(&mut rows, scalar),
            _ => scalar_row(&mut rows, scalar),
        }
    }
    lens_rows(&mut rows);
    let about = "Keeps it out of walls: the radius of a sphere that is swept from the look-at point.";
    rows.optional("avoid", "Avoid walls", field!(avoid), NUMBER, about).starts_as("0.3");
    rows.optional("attach", "Attach to", field!(attach), ROLE_NAME, "The role that carries it.")
        .written_before("position");
    rows.optional("shake", "Shake", field!(shake), SHAKE_OBJECT, "Noise added to its orientation.").starts_as("{}");
    // The keys are read after the curves that they must not repeat.
    rows.finish_with(camera_keys::read);
    TrackType::new("a camera track", "where a camera stands and looks", rows, content!(Camera))
}

fn scalar_row(rows: &mut Rows<CameraTrack>, scalar: &'static CameraScalar) {
    let about = match scalar.default {
        Some(default) if default != 0.0 => format!("{} Default {default}.", scalar.about),
        _ => scalar.about.into(),
    };
    let access = Access { get: scalar.keys, get_mut: scalar.keys_mut };
    rows.defaulted(scalar.name, scalar.label, access, NUMBER_CURVE, &about)
        .written_unless(|camera| is_in_keys(camera, scalar.name))
        .starts_as(scalar.typical.to_string());
}

const SHAKE_OBJECT: Codec<Shake> = Codec {
    holds: "shake",
    input: Input::Group(|| &SHAKE.description.form),
    read: |reader, node| SHAKE.read(reader, node),
    write: |writing, out, shake| out.object(|out| SHAKE.write(writing, out, shake)),
};

pub(crate) static SHAKE: LazyLock<Table<Shake>> = LazyLock::new(|| {
    let mut rows = Rows::new(Shake::new(Keys::new()));
    rows.required("amplitude", "Shake angle", field!(amplitude), NUMBER_CURVE, "The greatest angle, in degrees.")
        .written_last()
        .starts_as("1");
    rows.defaulted("frequency", "Frequency", field!(frequency), NUMBER, "In hertz. Default {default}.")
        .always_written();
    rows.defaulted("seed", "Seed", field!(seed), count(), "Picks the noise. Default {default}.");
    rows.into_table("shake", "a shake")
});
