//! Transform tracks.

use spark_sequencer::{EulerOrder, TransformTrack};

use super::layer::LAYER;
use super::motion::{LOOK_AT, path_row};
use super::track_type::{TrackType, content};
use crate::sequence::codecs::{ROLE_NAME, named};
use crate::sequence::curves::{QUATERNION_CURVE, SCALE_CURVE, VECTOR_CURVE};
use crate::sequence::table::{Codec, Rows, field};

pub(crate) const ORDER: Codec<EulerOrder> = named!(EulerOrder, "order", "order");

pub(super) fn track() -> TrackType {
    let mut rows = Rows::new(TransformTrack::default());
    rows.required("target", "Role", field!(target), ROLE_NAME, "The role that it moves.").starts_as(r#""actor""#);
    rows.defaulted("position", "Position", field!(position), VECTOR_CURVE, "In its parent's space.")
        .starts_as("[0, 0, 0]");
    path_row(&mut rows, field!(path));
    let about = "Euler angles in degrees, about X, Y and Z.";
    rows.defaulted("rotation", "Rotation", field!(rotation), VECTOR_CURVE, about).starts_as("[0, 0, 0]");
    let about = "The intrinsic order of the Euler angles. Default {default}.";
    rows.defaulted("order", "Euler order", field!(order), ORDER, about).written_before("rotation");
    rows.defaulted("quaternion", "Quaternion", field!(quaternion), QUATERNION_CURVE, "Instead of rotation.")
        .starts_as("[0, 0, 0, 1]");
    let about = "What it turns -Z towards: a role's name, a role with options, or a curve of the point.";
    rows.optional("lookAt", "Face role", field!(look_at), LOOK_AT, about)
        .shown("Look at", VECTOR_CURVE.input)
        .starts_as("[0, 0, 0]");
    rows.defaulted("scale", "Scale", field!(scale), SCALE_CURVE, "Along its own axes. One number scales all three.")
        .starts_as("[1, 1, 1]");
    for row in rows.flatten(field!(layer), &LAYER) {
        row.written_before("position");
    }
    TrackType::new("a transform track", "moves an actor", rows, content!(Transform))
}
