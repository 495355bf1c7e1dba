//! The fields of a camera that describe a physical lens.

use std::sync::LazyLock;

use spark_sequencer::__internal::CameraScalar;
use spark_sequencer::{CameraTrack, Keys};

use crate::json::{Fields, Writer};
use crate::sequence::codecs::{ASPECT, NUMBER, ROLE_NAME};
use crate::sequence::curves::NUMBER_CURVE;
use crate::sequence::table::{Access, Input, Reader, Rows, Table, Writing, field};
use crate::sequence::value_type::Spelling;

pub(super) fn lens_rows(rows: &mut Rows<CameraTrack>) {
    let about = "Instead of fov: the lens, in millimetres.";
    rows.defaulted("focalLength", "Focal length", field!(focal_length), NUMBER_CURVE, about).starts_as("35");
    let about = "The width of the sensor behind that lens, in millimetres. Default 36.";
    rows.optional("sensorWidth", "Sensor width", field!(sensor_width), NUMBER, about).starts_as("36");
    let about = "The picture's width over its height. Default: the sequence's.";
    rows.optional("aspect", "Aspect", field!(aspect), ASPECT, about).starts_as(r#""16/9""#);
    rows.finish_with(|_, fields, _| warn_of_half_a_lens(fields));
}

/// One field of the file holds either of two in the draft.
pub(super) fn focus_row(rows: &mut Rows<CameraTrack>, distance: &CameraScalar) {
    let about = "What is sharp: a role's name, or a curve of the distance along the view.";
    rows.irregular("focus", "focus", about)
        .read_with(read_focus)
        .written_if(|_, camera| camera.focus_role.is_some() || camera.focus != Keys::new())
        .write_with(write_focus)
        .shown("Focus on", Input::Role(|| &FOCUS_ROLE.description.form))
        .shown(distance.label, NUMBER_CURVE.input)
        .starts_as(distance.typical.to_string());
}

/// A number may be in quotes, so a role that is named like one needs this longer form.
pub(crate) static FOCUS_ROLE: LazyLock<Table<String>> = LazyLock::new(|| {
    let mut rows = Rows::new(String::new());
    let whole = Access { get: |role| role, get_mut: |role| role };
    rows.required("role", "Role", whole, ROLE_NAME, "The role that is kept sharp.");
    rows.into_table("focusRole", "a focus on a role")
});

fn is_like_a_number(text: &str) -> bool {
    Spelling::Text(text.into()).could_be_a_number()
}

fn read_focus(reader: &Reader<'_>, fields: &Fields<'_>, camera: &mut CameraTrack) -> Option<()> {
    let Some(focus) = fields.get("focus") else { return Some(()) };
    if let Some(role) = focus.as_text().filter(|text| !is_like_a_number(text)) {
        camera.focus_role = Some(role.into());
    } else if focus.get("role").is_some() {
        camera.focus_role = FOCUS_ROLE.read(reader, focus);
    } else {
        camera.focus = (NUMBER_CURVE.read)(reader, focus).unwrap_or_default();
    }
    Some(())
}

fn write_focus(writing: Writing, out: &mut Writer, camera: &CameraTrack) {
    let Some(role) = &camera.focus_role else { return (NUMBER_CURVE.write)(writing, out, &camera.focus) };
    if is_like_a_number(role) {
        out.row_object(|out| FOCUS_ROLE.write(writing, out, role));
    } else {
        out.text(role);
    }
    if !camera.focus.is_empty() {
        // A camera with both does not build. The field is written twice, so that the file does not load either.
        (NUMBER_CURVE.write)(writing, out.field("focus"), &camera.focus);
    }
}

fn warn_of_half_a_lens(fields: &Fields<'_>) {
    let needs = [
        ("sensorWidth", "focalLength", "a sensor's width has no effect without a focal length"),
        ("focus", "fStop", "a focus blurs nothing without an f-stop"),
        ("fStop", "focus", "an f-stop blurs nothing without a focus"),
    ];
    // The partner may be there under a misspelt name, which has an error of its own.
    let has_unknown_field = fields.node.members().any(|(name, _)| name.is_faulty());
    for (name, partner, message) in needs {
        if let Some(alone) = fields.get(name).filter(|_| fields.get(partner).is_none() && !has_unknown_field) {
            alone.warn(message, format!("add \"{partner}\", or remove this"));
        }
    }
}
