//! The events, spans and notices that commands have caused since the last update, which a snapshot and a reload carry
//! along.

use alloc::collections::BTreeMap;
use alloc::collections::BTreeSet;
use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::Time;

use super::saved::{SavedChoice, SavedSpan};
use crate::cues::{CueContext, CueDispatcher, Dispatch, Moment, Pace, When};
use crate::draft::{AudioCue, EventCue};
use crate::ids::SpanId;
use crate::index::RoleId;
use crate::playback::Playback;
use crate::sink::{Delivery, Event, MissingCause, Notice, NoticeKind, SampledSpan, Source, Span};
use crate::wire::{freeze_event, thaw_event, v1};

#[derive(Debug)]
pub(super) struct Undelivered {
    pub(super) moment: Moment,
    pub(super) stored: v1::Undelivered,
    /// Version 1 has no notice of a choice, so `stored` is then one of its hold.
    pub(super) chosen: Option<SavedChoice>,
}

/// What the steps since the last update would come to.
pub(super) struct DryRun {
    /// As it would be after them.
    pub(super) dispatcher: CueDispatcher,
    pub(super) undelivered: Vec<Undelivered>,
    pub(super) spans: Vec<SavedSpan>,
}

impl DryRun {
    pub(super) fn of(playback: &Playback) -> Self {
        let mut dispatcher = playback.dispatcher.clone();
        let mut collector = Collector(Vec::new());
        let player =
            Dispatch { program: playback.sequence().program(), source: &playback.source(), pace: Pace::default() };
        dispatcher.dispatch(player, &playback.transport.steps, &mut collector);
        let mut dry_run = Self { dispatcher, undelivered: Vec::new(), spans: Vec::new() };
        dry_run.store(collector.0);
        dry_run
    }

    /// Voices, subtitles and the spans that cover the playhead start again from there, so they are left out.
    fn store(&mut self, deliveries: Vec<(Moment, Delivery)>) {
        let passed = passed_spans(&deliveries);
        let mut begun = BTreeMap::new();
        for (moment, delivery) in deliveries {
            let time = delivery.source().time;
            match delivery {
                Delivery::Event(Event { cue, role, skipped, .. }) => {
                    self.push(moment, time, v1::Message::Event { cue: freeze_event(&cue), role, skipped });
                }
                Delivery::Notice(Notice { kind: NoticeKind::Chosen { marker, choice, by }, .. }) => {
                    let place = self.push(moment, time, v1::Message::Notice { notice: v1::Notice::Hold { marker } });
                    self.undelivered[place].chosen = Some(SavedChoice { choice, by });
                }
                Delivery::Notice(notice) => {
                    if let Some(notice) = freeze_notice(notice.kind) {
                        self.push(moment, time, v1::Message::Notice { notice });
                    }
                }
                Delivery::SpanBegin(span) if passed.contains(&span.id()) => {
                    begun.insert(span.id(), (self.push(moment, time, stand_in(&span)), span.time()));
                }
                Delivery::SpanEnd(span) if passed.contains(&span.id()) => {
                    // One that began before the save has to begin again, so that it can end.
                    let (begin, begin_time) = begun
                        .remove(&span.id())
                        .unwrap_or_else(|| (self.push(moment, time, stand_in(&span)), span.time()));
                    let end = self.push(moment, time, stand_in(&span));
                    self.spans.push(SavedSpan {
                        span: span.sample.span.clone(),
                        begin,
                        end,
                        begin_time,
                        end_time: span.time(),
                    });
                }
                _ => {}
            }
        }
    }

    /// Gives its place.
    fn push(&mut self, moment: Moment, time: Time, message: v1::Message) -> usize {
        let moment = self.undelivered.last().map_or(moment, |last| last.moment.max(moment));
        self.undelivered.push(Undelivered { moment, stored: v1::Undelivered { time, message }, chosen: None });
        self.undelivered.len() - 1
    }
}

/// The spans that matter and that have been skipped or played to an end, as opposed to cut off by a seek or a stop.
fn passed_spans(deliveries: &[(Moment, Delivery)]) -> BTreeSet<SpanId> {
    let mut begun = BTreeSet::new();
    let mut passed = BTreeSet::new();
    for (_, delivery) in deliveries {
        match delivery {
            Delivery::SpanBegin(span) => drop(begun.insert(span.id())),
            Delivery::SpanEnd(span) if !span.cue().cosmetic => {
                let is_passed = span.skipped || span.time() == span.length() || begun.contains(&span.id());
                passed.extend(is_passed.then(|| span.id()));
            }
            _ => {}
        }
    }
    passed
}

fn stand_in(span: &Span) -> v1::Message {
    v1::Message::Event {
        cue: freeze_event(&EventCue::new(Time::ZERO, span.name())),
        role: span.sample.role.clone(),
        skipped: span.skipped,
    }
}

/// Stands in for the sinks.
struct Collector(Vec<(Moment, Delivery)>);

impl CueContext for Collector {
    fn length(&mut self, _: &str) -> Option<Time> {
        None
    }

    fn position(&mut self, _: &AudioCue, _: Option<RoleId>) -> Option<[f32; 3]> {
        None
    }

    fn deliver(&mut self, when: When, delivery: Delivery) {
        // Between updates there are only the steps of commands.
        if let When::At(moment) = when {
            self.0.push((moment, delivery));
        }
    }
}

/// The deliveries, as `source`'s. The spans take serial numbers from `first_serial` on.
pub(super) fn thaw_all(
    undelivered: Vec<Undelivered>,
    spans: &[SavedSpan],
    source: &Source,
    first_serial: u64,
) -> Vec<(Moment, Delivery)> {
    let mut deliveries: Vec<_> = undelivered
        .into_iter()
        .map(|Undelivered { moment, stored, chosen }| (moment, thaw(stored, chosen, source.clone())))
        .collect();
    for (serial, saved) in (first_serial..).zip(spans) {
        let mut replace = |place: usize, time: Time, call: fn(Span) -> Delivery| {
            if let Some((_, delivery)) = deliveries.get_mut(place)
                && let Delivery::Event(Event { source, role, skipped, .. }) = delivery.clone()
            {
                *delivery = call(Span {
                    is_reported_early: false,
                    source,
                    serial,
                    sample: SampledSpan { span: saved.span.clone(), time, role },
                    target: None,
                    skipped,
                });
            }
        };
        replace(saved.begin, saved.begin_time, Delivery::SpanBegin);
        replace(saved.end, saved.end_time, Delivery::SpanEnd);
    }
    deliveries
}

fn thaw(stored: v1::Undelivered, chosen: Option<SavedChoice>, source: Source) -> Delivery {
    let source = Source { time: stored.time, ..source };
    match stored.message {
        v1::Message::Event { cue, role, skipped } => {
            Delivery::Event(Event { source, cue: Arc::new(thaw_event(cue)), role, target: None, skipped })
        }
        v1::Message::Notice { notice } => {
            let kind = match (notice, chosen) {
                (v1::Notice::Hold { marker }, Some(SavedChoice { choice, by })) => {
                    NoticeKind::Chosen { marker, choice, by }
                }
                (notice, _) => thaw_notice(notice),
            };
            Delivery::Notice(Notice { source, kind })
        }
    }
}

/// `None` for what only an update with sinks can find, and so never waits, and for a choice.
fn freeze_notice(kind: NoticeKind) -> Option<v1::Notice> {
    Some(match kind {
        NoticeKind::Hold { marker } => v1::Notice::Hold { marker },
        NoticeKind::Loop => v1::Notice::Loop,
        NoticeKind::Finished => v1::Notice::Finished,
        NoticeKind::Stopped => v1::Notice::Stopped,
        NoticeKind::SilentLaps { count } => v1::Notice::SilentLaps { count },
        NoticeKind::Unbound { role } => v1::Notice::Unbound { role },
        NoticeKind::Gone { role } => v1::Notice::Gone { role },
        NoticeKind::Missing { role, property, .. } => v1::Notice::Missing { role, property },
        NoticeKind::Chosen { .. }
        | NoticeKind::NoClips { .. }
        | NoticeKind::UnknownClip { .. }
        | NoticeKind::UnknownPrefab { .. } => return None,
    })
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
        v1::Notice::Missing { role, property } => NoticeKind::Missing { role, property, cause: MissingCause::Entity },
    }
}
