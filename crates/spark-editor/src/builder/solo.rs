//! Previewing some tracks without the others of their types.

use std::collections::{BTreeSet, HashSet};

use spark_formats::Loaded;
use spark_sequencer::{Length, Sequence};

use crate::model::TrackId;

/// `ids` are those of the draft's tracks. `None` if that changes nothing.
pub(super) fn soloed(loaded: &Loaded, ids: &[Option<TrackId>], solos: &BTreeSet<TrackId>) -> Option<Sequence> {
    let is_solo = |id: &Option<TrackId>| id.is_some_and(|id| solos.contains(&id));
    let tracks = loaded.draft().tracks.iter().zip(ids);
    let types: HashSet<_> = tracks.filter(|(_, id)| is_solo(id)).map(|(track, _)| track.kind.type_name()).collect();
    if types.is_empty() {
        return None;
    }
    let mut draft = loaded.draft().clone();
    for (track, id) in draft.tracks.iter_mut().zip(ids) {
        track.enabled &= is_solo(id) || !types.contains(track.kind.type_name());
    }
    // It lasts as long as it would with all its tracks.
    draft.duration = loaded.sequence().duration().map_or(Length::Endless, Length::Fixed);
    draft.build().ok()
}
