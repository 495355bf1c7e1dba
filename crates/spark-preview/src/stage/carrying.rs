//! Which role carries which, by the attach tracks.

use std::collections::HashMap;

use spark_sequencer::{AfterAttach, Attachment, Draft, Time, TrackKind};

/// Each carried role's attachments, by start. Those of a child sequence are not followed.
#[derive(Clone, Debug, Default)]
pub(super) struct Carrying(HashMap<String, Vec<Attachment>>);

impl Carrying {
    pub(super) fn new(draft: &Draft) -> Self {
        let mut by_role = HashMap::<_, Vec<_>>::new();
        for track in draft.tracks.iter().filter(|track| track.enabled) {
            if let TrackKind::Attach(attach) = &track.kind {
                by_role.entry(attach.target.clone()).or_default().extend_from_slice(&attach.spans);
            }
        }
        by_role.values_mut().for_each(|spans| spans.sort_by_key(|span| span.start));
        Self(by_role)
    }

    pub(super) fn carrier(&self, role: &str, time: Time) -> Option<&str> {
        let spans = self.0.get(role)?;
        let begun = &spans[..spans.partition_point(|span| span.start <= time)];
        let lasts = |span: &Attachment| span.end.is_none_or(|end| time < end);
        // One that has ended and stays still wins over those that began before it.
        let latest = begun.iter().rfind(|span| lasts(span) || span.then == AfterAttach::Stay)?;
        lasts(latest).then_some(&latest.to)
    }
}
