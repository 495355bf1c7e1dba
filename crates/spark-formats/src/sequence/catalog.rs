//! Every object that a sequence file can hold.

use super::curves::{AXES, CURVE};
use super::keys::KEY;
use super::markers::{DESTINATION, MARKER};
use super::table::Description;
use super::top::{INCLUDE, ROLE, SEQUENCE};
use super::tracks::{TRACK_TYPES, audio, camera, camera_keys, children, clip, event, fade, motion, shots, subtitle};

/// The objects that have one definition each in the schema, in its order.
pub(super) fn defined_objects() -> impl Iterator<Item = &'static Description> {
    let tracks = TRACK_TYPES.iter().map(|track_type| &track_type.description);
    tracks.chain([
        &INCLUDE.description,
        &ROLE.description,
        &MARKER.description,
        &DESTINATION.description,
        &AXES.description,
        &motion::PATH.description,
        &camera::SHAKE.description,
        &camera_keys::CAMERA_KEY.description,
        &fade::FADE_KEY.description,
        &fade::FADE_SLOPES.description,
        &shots::SHOT.description,
        &clip::CLIP.description,
        &audio::AUDIO_CUE.description,
        &event::EVENT_CUE.description,
        &subtitle::SUBTITLE_CUE.description,
        &children::SEQUENCE_CLIP.description,
    ])
}

/// The description of every object.
pub fn descriptions() -> impl Iterator<Item = &'static Description> {
    [&SEQUENCE.description, &KEY.description, &CURVE.description].into_iter().chain(defined_objects())
}
