//! Holds that do not do what they seem to.

use std::collections::{BTreeMap, HashSet};

use spark_sequencer::PathStep::Field;
use spark_sequencer::{Marker, Time};

use super::timing::Line;
use crate::family::{Family, Member};
use crate::report::Report;
use crate::text::quote;

pub(super) fn hint_at_markers_in_children(family: &Family<'_>, report: &Report) {
    let help = "move the marker to the outermost sequence, or bring its file in with \"include\"";
    for (marker, place) in family.members.iter().skip(1).flat_map(|child| child.markers()) {
        if marker.hold {
            let message = format!("a child's holds are ignored, so nothing waits at {}", describe(marker));
            place.hint(report, &[Field("hold")], &message, help);
        } else if marker.goto.is_some() {
            let message = format!("a child's gotos are ignored, so playback runs on through {}", describe(marker));
            place.hint(report, &[Field("goto")], &message, help);
        }
    }
}

/// A subtitle shows over `[start, end)`, so one that ends on a hold has gone while the player waits.
pub(super) fn hint_at_lines_that_end_on_holds(root: Member<'_>, lines: &[Line<'_>], report: &Report) {
    // A hold that loops shows the line again meanwhile.
    let holds = root.draft.markers.iter().filter(|marker| marker.hold && marker.loop_from.is_none());
    let holds: BTreeMap<Time, &Marker> = holds.map(|hold| (hold.time, hold)).collect();
    // Where one line gives way to the next on the hold, the next is the one that is meant to stay.
    let starts: HashSet<_> = lines.iter().map(|line| (line.start, line.language)).collect();
    for line in lines.iter().filter(|line| !starts.contains(&(line.end, line.language))) {
        if let Some(hold) = holds.get(&line.end).filter(|_| report.has_room_for_hints()) {
            let message =
                format!("this subtitle ends just as {} holds, so it has gone during the wait", describe(hold));
            let help = "end it a little after the hold to keep it, or a little before if it should go";
            line.place.hint(report, &line.path_to_end(), &message, help);
        }
    }
}

pub(super) fn describe(marker: &Marker) -> String {
    match &*marker.name {
        "" => format!("the marker at {:.3}", marker.time),
        name => format!("the marker {}", quote(name)),
    }
}
