//! Every object that a sequence file can hold.

use super::choices::CHOICE;
use super::curves::{AXES, CURVE};
use super::goto::DESTINATION;
use super::keys::KEY;
use super::markers::MARKER;
use super::preview::PREVIEW;
use super::roles::{ROLE, SPAWN};
use super::table::Description;
use super::top::{INCLUDE, SEQUENCE};
use super::tracks::{
    TRACK_TYPES, attach, audio, camera, camera_keys, children, clip, event, fade, follow, framing, layer, lens, motion,
    shots, span, subtitle,
};

/// The objects that have one definition each in the schema, in its order.
pub(super) fn defined_objects() -> impl Iterator<Item = &'static Description> {
    let tracks = TRACK_TYPES.iter().map(|track_type| &track_type.description);
    tracks.chain([
        &INCLUDE.description,
        &PREVIEW.description,
        &ROLE.description,
        &SPAWN.description,
        &MARKER.description,
        &CHOICE.description,
        &DESTINATION.description,
        &AXES.description,
        &motion::PATH.description,
        &motion::AIM.description,
        &framing::FRAMING.description,
        &lens::FOCUS_ROLE.description,
        &follow::SOURCE.description,
        &camera::SHAKE.description,
        &camera_keys::CAMERA_KEY.description,
        &fade::FADE_KEY.description,
        &fade::FADE_SLOPES.description,
        &shots::SHOT.description,
        &clip::CLIP.description,
        &audio::AUDIO_CUE.description,
        &audio::DUCK.description,
        &event::EVENT_CUE.description,
        &subtitle::SUBTITLE_CUE.description,
        &children::SEQUENCE_CLIP.description,
        &attach::ATTACHMENT.description,
        &attach::FIXED_OFFSET.description,
        &span::SPAN.description,
        &span::TYPED_CURVE.description,
    ])
}

/// The description of every object.
pub fn descriptions() -> impl Iterator<Item = &'static Description> {
    [&SEQUENCE.description, &KEY.description, &CURVE.description, &layer::LAYER.description]
        .into_iter()
        .chain(defined_objects())
}
