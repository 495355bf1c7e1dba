//! The events and notices that commands have caused since the last update, which a snapshot and a reload carry along.

use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::Time;

use crate::cues::{CueContext, CueDispatcher, Moment, When};
use crate::draft::AudioCue;
use crate::ids::EntityId;
use crate::index::RoleId;
use crate::playback::Playback;
use crate::sink::{Delivery, Event, Notice, NoticeKind, Source};
use crate::wire::{freeze_event, thaw_event, v1};

#[derive(Debug)]
pub(super) struct Undelivered {
    pub(super) moment: Moment,
    pub(super) stored: v1::Undelivered,
}

/// What the steps since the last update would come to.
pub(super) struct DryRun {
    /// As it would be after them.
    pub(super) dispatcher: CueDispatcher,
    pub(super) undelivered: Vec<Undelivered>,
}

impl DryRun {
    pub(super) fn of(playback: &Playback) -> Self {
        let mut dispatcher = playback.dispatcher.clone();
        let mut collector = Collector(Vec::new());
        dispatcher.dispatch(
            playback.sequence().program(),
            &playback.transport.steps,
            &playback.source(),
            &mut collector,
        );
        Self { dispatcher, undelivered: collector.0 }
    }
}

/// Stands in for the sinks.
struct Collector(Vec<Undelivered>);

impl CueContext for Collector {
    fn length(&mut self, _: &str) -> Option<Time> {
        None
    }

    fn entity(&mut self, _: RoleId) -> Option<EntityId> {
        None
    }

    fn position(&mut self, _: &AudioCue, _: Option<RoleId>) -> Option<[f32; 3]> {
        None
    }

    fn deliver(&mut self, when: When, delivery: Delivery) {
        // Between updates there are only the steps of commands.
        let When::At(moment) = when else { return };
        let time = delivery.source().time;
        let message = match delivery {
            Delivery::Event(Event { cue, role, skipped, .. }) => {
                v1::Message::Event { cue: freeze_event(&cue), role, skipped }
            }
            Delivery::Notice(notice) => v1::Message::Notice { notice: freeze_notice(notice.kind) },
            // Voices and subtitles start again from where the playhead is.
            _ => return,
        };
        let moment = self.0.last().map_or(moment, |last| last.moment.max(moment));
        self.0.push(Undelivered { moment, stored: v1::Undelivered { time, message } });
    }
}

pub(super) fn thaw(stored: v1::Undelivered, source: Source) -> Delivery {
    let source = Source { time: stored.time, ..source };
    match stored.message {
        v1::Message::Event { cue, role, skipped } => {
            Delivery::Event(Event { source, cue: Arc::new(thaw_event(cue)), role, target: None, skipped })
        }
        v1::Message::Notice { notice } => Delivery::Notice(Notice { source, kind: thaw_notice(notice) }),
    }
}

fn freeze_notice(kind: NoticeKind) -> v1::Notice {
    match kind {
        NoticeKind::Hold { marker } => v1::Notice::Hold { marker },
        NoticeKind::Loop => v1::Notice::Loop,
        NoticeKind::Finished => v1::Notice::Finished,
        NoticeKind::Stopped => v1::Notice::Stopped,
        NoticeKind::SilentLaps { count } => v1::Notice::SilentLaps { count },
        NoticeKind::Unbound { role } => v1::Notice::Unbound { role },
        NoticeKind::Gone { role } => v1::Notice::Gone { role },
        NoticeKind::Missing { role, property } => v1::Notice::Missing { role, property },
    }
}

fn thaw_notice(stored: v1::Notice) -> NoticeKind {
    match stored {
        v1::Notice::Hold { marker } => NoticeKind::Hold { marker },
        v1::Notice::Loop => NoticeKind::Loop,
        v1::Notice::Finished => NoticeKind::Finished,
        v1::Notice::Stopped => NoticeKind::Stopped,
        v1::Notice::SilentLaps { count } => NoticeKind::SilentLaps { count },
        v1::Notice::Unbound { role } => NoticeKind::Unbound { role },
        v1::Notice::Gone { role } => NoticeKind::Gone { role },
        v1::Notice::Missing { role, property } => NoticeKind::Missing { role, property },
    }
}
