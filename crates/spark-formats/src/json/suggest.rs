//! Guessing which field was meant by one that is not known.
//!
//! Spelling alone misleads: `rotation` is three letters from `position`, and no slip for it. So a word that has a
//! meaning of its own is translated, never corrected.

use crate::text::{nearest_within, same_name};

/// Words of other tools, or of other objects of ours, each with the fields that may stand for it, the likeliest first.
const MEANINGS: &[(&[&str], &[&str])] = &[
    (&["translation", "location"], &["position"]),
    (&["position"], &["points", "offset"]),
    (&["rotation", "orientation", "euler"], &["quaternion", "rotation"]),
    (&["target"], &["lookAt", "to", "role", "at"]),
    (&["role", "entity", "object"], &["target", "attach", "to", "roles", "role", "at"]),
    (&["roles", "targets", "group"], &["roles", "of", "frame"]),
    (&["source", "sources", "follow"], &["of", "lookAt"]),
    (&["parent", "attach"], &["attach", "to", "parent"]),
    (&["t", "at", "time", "frame", "start"], &["time", "start", "frame"]),
    (&["duration", "length"], &["duration", "end"]),
    (&["value", "values"], &["keys", "values", "value", "opacity"]),
    (&["keys", "keyframes"], &["keys", "keyframes", "values", "cues", "clips", "shots", "spans"]),
    (&["cues", "events"], &["cues", "clips", "shots", "spans", "keyframes"]),
    (&["color", "colour"], &["color"]),
    (&["ease"], &["easing"]),
    (&["alpha"], &["opacity"]),
    (&["speed", "rate", "playbackRate"], &["rate", "pitch"]),
    (&["frameRate"], &["fps"]),
    (&["fadeIn", "blendIn"], &["blendIn", "fadeIn"]),
    (&["fadeOut", "blendOut"], &["blendOut", "fadeOut"]),
    (&["additive"], &["blend"]),
    (&["lag", "smoothing"], &["damping"]),
    (&["amplitude", "strength"], &["amplitude", "rotation"]),
    (&["center", "centre", "origin"], &["at"]),
    (&["range", "distance"], &["radius", "focus"]),
    (&["focusDistance", "focalDistance", "focusOn", "dof"], &["focus"]),
    (&["aperture"], &["fStop"]),
    (&["lens", "focal"], &["focalLength"]),
    (&["sensor", "sensorSize", "filmGauge"], &["sensorWidth"]),
    (&["aspectRatio"], &["aspect"]),
    (&["screenPosition", "screenX", "screenY"], &["screen"]),
    (&["collision", "collide"], &["avoid"]),
    (&["orbit"], &["path"]),
    (&["isVirtual"], &["virtual"]),
    (&["if", "condition"], &["when"]),
    (&["vars", "flags"], &["variables"]),
    (&["variables", "assign"], &["variables", "set"]),
    (&["options", "answers"], &["choices"]),
    (&["label", "caption"], &["text"]),
    (&["next", "jump"], &["goto"]),
    (&["timeLimit", "timer"], &["timeout"]),
    (&["waitFor"], &["until"]),
    (&["gain", "level"], &["volume", "to"]),
    (&["looping", "looped"], &["loop"]),
    (&["trim"], &["offset"]),
    (&["channel"], &["bus"]),
    (&["ducking", "sidechain"], &["duck"]),
    (&["seed"], &[]),
];

/// Too many other words lie one letter from a shorter one.
const SHORTEST_TO_MISSPELL: usize = 5;

/// Fewer than for users' own names, since `shake` and `scale`, or `blend` and `onEnd`, are all fields somewhere.
fn most_edits(length: usize) -> usize {
    match length {
        0..2 => 0,
        2..7 => 1,
        _ => 2,
    }
}

/// Which of `fields` was likely meant by `written`.
pub(super) fn field_meant(written: &str, fields: &[&'static str]) -> Option<&'static str> {
    let words = MEANINGS.iter().flat_map(|(words, _)| words.iter().copied());
    // `valueType` begins with a word of the table, and is no slip for it.
    let may_be_misspelt = |word: &str| word.len() >= SHORTEST_TO_MISSPELL && written.len() <= word.len() + 1;
    let words = words.filter(|word| same_name(word, written) || may_be_misspelt(word));
    let word = nearest_within(written, fields.iter().copied().chain(words), most_edits)?;
    if fields.contains(&word) {
        return Some(word);
    }
    let (_, ours) = MEANINGS.iter().find(|(words, _)| words.contains(&word))?;
    // A keyframe's `frame` is a time, and a camera's is not.
    let is_false_friend = |field: &str| field == "frame" && ours.contains(&"time") == fields.contains(&"fov");
    ours.iter().copied().find(|field| fields.contains(field) && !is_false_friend(field))
}
