//! Keeping an included file's `aspect` with its cameras, which were composed for it.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use spark_sequencer::PathStep::Field;
use spark_sequencer::{Draft, Ratio, TrackKind};

use crate::diagnostic::Severity;
use crate::json::Node;
use crate::limits;
use crate::places::Part;
use crate::usage::keys_in;

/// Gives the aspect of `part`, whose settings are about to be dropped, to each camera and child that would inherit it.
pub(super) fn hand_down_aspect(Part { draft, places }: &mut Part, include: Node<'_>) -> Option<()> {
    let Some(aspect) = draft.aspect else { return Some(()) };
    if aspect <= Ratio::ZERO {
        // Building would blame each camera instead.
        let report = &include.document.report;
        places.root.report(report, Severity::Error, &[Field("aspect")], "an aspect must be above 0", None);
        return Some(());
    }
    // Other files may play the same children, so those are copied, once each. Holding the original keeps its address.
    let mut copies: HashMap<*const Draft, (Arc<Draft>, Arc<Draft>)> = HashMap::new();
    for track in &mut draft.tracks {
        match &mut track.kind {
            TrackKind::Camera(camera) => camera.aspect = camera.aspect.or(Some(aspect)),
            TrackKind::Sequence(children) => {
                for clip in children.clips.iter_mut().filter(|clip| clip.sequence.aspect.is_none()) {
                    let address = Arc::as_ptr(&clip.sequence);
                    if let Entry::Vacant(vacant) = copies.entry(address) {
                        vacant.insert((clip.sequence.clone(), copy_with(&clip.sequence, aspect, include)?));
                    }
                    let (_, copy) = &copies[&address];
                    clip.sequence = copy.clone();
                }
            }
            _ => {}
        }
    }
    Some(())
}

fn copy_with(child: &Draft, aspect: Ratio, include: Node<'_>) -> Option<Arc<Draft>> {
    let parts = child.tracks.len() + child.roles.len() + child.markers.len();
    include.spend_keys(keys_in(child) + parts * limits::KEYS_PER_TRACK)?;
    Some(Arc::new(child.clone().aspect(aspect)))
}
