//! Warnings about fields that are passed over, though they seem to be about animation.

use spark_sequencer::FrameRate;

use crate::json::{Kind, Node};
use crate::text::{did_you_mean, nearest, quote};

const FOR_SEQUENCES: &str = "this file is read as keyframe JSON; a sequence file has a list of \"tracks\"";
const WHAT_IS_READ: &str =
    "what moves is the \"animations\" of a scene's own meshes, lights and camera, and the first two's \"autoRotate\"";

/// A field whose name has one of these in it is about motion.
const MOTION_STEMS: [&str; 10] = [
    "animat",
    "keyframe",
    "autorotat",
    "behavio",
    "particle",
    "physics",
    "rigidbody",
    "velocity",
    "transition",
    "tween",
];
const MOTION_NAMES: [&str; 6] = ["keys", "script", "scripts", "motion", "orbit", "spin"];

/// Fields that we do not know are the scene's business, unless they are nearly ours.
pub(super) fn warn_of_slips(object: Node<'_>, ours: &[&str]) {
    for (node, name) in object.members().filter_map(|(node, _)| Some((node, node.as_text()?))) {
        if let Some(meant) = slip_for(&name, object, ours) {
            node.warn(format_args!("the field {} is passed over", quote(&name)), did_you_mean(meant));
        }
    }
}

fn slip_for<'a>(name: &str, object: Node<'_>, ours: &[&'a str]) -> Option<&'a str> {
    nearest(name, ours).filter(|meant| object.get(meant).is_none() && !ours.contains(&name)).copied()
}

/// Looks through all of `object`, however deep, but for the fields that are `read`.
pub(super) fn warn_of_motion(object: Node<'_>, read: &[&str]) {
    for (name, value) in object.members().filter_map(|(name, value)| Some((name.as_text()?, value))) {
        if read.contains(&&*name) || !object.document.report.has_room_for_warnings() {
            continue;
        }
        if !is_about_motion(&name) {
            warn_of_motion(value, &[]);
            continue;
        }
        // A slip for "animations" has a warning of its own.
        let is_slip = read.contains(&"animations") && slip_for(&name, object, &["animations"]).is_some();
        if is_slip || is_switched_off(value) {
            continue;
        }
        match &*name {
            "keys" | "keyframes" => {
                value.warn("these keys are passed over, as they are not in \"animations\"", FOR_SEQUENCES);
            }
            _ => value.warn(format_args!("the motion in {} is passed over", quote(&name)), WHAT_IS_READ),
        }
    }
    object.items().for_each(|item| warn_of_motion(item, &[]));
}

fn is_about_motion(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    MOTION_NAMES.contains(&&*name) || MOTION_STEMS.iter().any(|stem| name.contains(stem))
}

fn is_switched_off(value: Node<'_>) -> bool {
    let is_off = |word: Node<'_>| word.spelling().is_some_and(|word| ["false", "none", "cut", ""].contains(&&*word));
    match value.kind() {
        Kind::Null => true,
        Kind::List => value.items().all(|item| item.parsed() == Some(0.0)),
        Kind::Object => ["enabled", "type"].into_iter().filter_map(|name| value.get(name)).any(is_off),
        _ => is_off(value),
    }
}

pub(super) fn warn_of_lost_timing(root: Node<'_>, used: FrameRate) {
    for stated in ["fps", "frameRate"].into_iter().filter_map(|name| root.get(name)) {
        if stated.spelling().and_then(|text| text.parse().ok()) != Some(used) {
            let message = format_args!("this rate is passed over, and frames are read at {used} a second");
            stated.warn(message, "set the rate with --frame-rate, or with Loader::frame_rate");
        }
    }
    for name in ["duration", "loop"] {
        if let Some(stated) = root.get(name) {
            stated.warn(format_args!("the field {} is passed over", quote(name)), FOR_SEQUENCES);
        }
    }
}
