//! Warnings about fields that are passed over, though they seem to be about animation.

use spark_sequencer::FrameRate;

use crate::json::Node;
use crate::text::{did_you_mean, nearest, quote};

const FOR_SEQUENCES: &str = "this file is read as keyframe JSON; a sequence file has a list of \"tracks\"";

/// Fields that we do not know are the scene's business, unless they are nearly ours.
pub(super) fn warn_of_slips(object: Node<'_>, ours: &[&str]) {
    for (node, name) in object.members().filter_map(|(node, _)| Some((node, node.as_text()?))) {
        if let Some(meant) = nearest(&name, ours).filter(|meant| object.get(meant).is_none() && !ours.contains(&&*name))
        {
            node.warn(format_args!("the field {} is passed over", quote(&name)), did_you_mean(meant));
        }
    }
}

pub(super) fn warn_of_lost_animation(object: Node<'_>) {
    for name in ["keys", "keyframes"] {
        if let Some(keys) = object.get(name) {
            keys.warn("these keys are passed over, as they are not in \"animations\"", FOR_SEQUENCES);
        }
    }
    let mut waiting = vec![object];
    while let Some(parent) = waiting.pop() {
        for child in parent.get("children").into_iter().flat_map(Node::items) {
            if let Some(animations) = child.get("animations") {
                animations.warn("the animations of a child are passed over", "move it into the list of \"meshes\"");
            }
            waiting.push(child);
        }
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
