//! The hint for a file that counts in frames at the default rate, and includes an export that was made at another.

use std::collections::HashSet;
use std::sync::LazyLock;

use spark_sequencer::{FrameRate, Time};

use super::catalog::descriptions;
use super::relative::RelativeTime;
use crate::diagnostic::Severity;
use crate::json::{Kind, Node};

/// The fields that hold a time or a list of times, in whatever object.
static TIME_FIELDS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    let fields = descriptions().flat_map(|description| &description.fields);
    let times = fields.filter(|field| matches!(&*field.holds, "time" | "instant" | "[time]" | "length"));
    times.map(|field| field.name).chain(["inHandle", "outHandle"]).collect()
});

/// What these hold is the user's own, whatever it looks like.
const FOREIGN_FIELDS: [&str; 4] = ["params", "variables", "set", "text"];

/// `fps` is the rate that `sequence` was read at, and `exported` that of what it includes.
pub(super) fn hint_at_unstated_rate(sequence: Node<'_>, fps: FrameRate, exported: FrameRate) {
    // An inline child takes the rate of the sequence round it.
    let is_stated = [sequence, Node::root(sequence.document)].iter().any(|node| node.get("fps").is_some());
    if is_stated || fps != FrameRate::default() || !sequence.document.report.has_room_for_hints() {
        return;
    }
    if let Some(time) = first_in_frames(sequence) {
        let message = format_args!("frames count at {fps} a second here, but the included file was made at {exported}");
        let spelt = if exported.denominator() == 1 { exported.to_string() } else { format!("\"{exported}\"") };
        let help = format!("add \"fps\": {spelt} to this file, or \"fps\": {fps} if that is meant");
        time.report(Severity::Hint, message, Some(help));
    }
}

fn first_in_frames(node: Node<'_>) -> Option<Node<'_>> {
    match node.kind() {
        Kind::List => node.items().find_map(first_in_frames),
        // A child with a rate of its own.
        Kind::Object if node.get("fps").is_some() => None,
        Kind::Object => node.members().find_map(|(name, value)| {
            let name = name.as_text()?;
            let times = std::iter::once(value).chain(value.items());
            let own = times.take_while(|_| TIME_FIELDS.contains(&*name)).find(|time| depends_on_rate(*time));
            own.or_else(|| if FOREIGN_FIELDS.contains(&&*name) { None } else { first_in_frames(value) })
        }),
        _ => None,
    }
}

fn depends_on_rate(time: Node<'_>) -> bool {
    let Some(text) = time.as_text() else { return false };
    let at = |rate| match RelativeTime::parse(&text, rate) {
        Some(relative) => Some(relative.distance(rate)),
        None => Time::parse(&text.to_ascii_lowercase(), rate).ok(),
    };
    at(FrameRate::FPS_30) != at(FrameRate::FPS_60)
}
