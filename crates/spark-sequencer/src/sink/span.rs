//! Spans, as sinks and poses give them.

use alloc::sync::Arc;

use spark_curves::Time;

use super::source::Source;
use crate::draft::SpanCue;
use crate::ids::{EntityId, SpanId};
use crate::pose::CompiledSpan;
use crate::value::Value;

/// A [`SpanCue`] at one time of its own. Its weight and values are worked out when they are asked for.
#[derive(Clone, Debug, PartialEq)]
pub struct SampledSpan {
    pub(crate) span: Arc<CompiledSpan>,
    pub(crate) time: Time,
    pub(crate) role: Option<Arc<str>>,
}

impl SampledSpan {
    /// What the game knows it by.
    pub fn name(&self) -> &str {
        &self.span.cue.name
    }

    /// The cue's parameters; empty if it has none.
    pub fn params(&self) -> &str {
        &self.span.cue.params
    }

    /// The role that it concerns, by the outermost sequence's name for it.
    pub fn role(&self) -> Option<&str> {
        self.role.as_deref()
    }

    /// Its own time, from 0 at its start to its [`length`](Self::length). Backwards it counts down.
    pub fn time(&self) -> Time {
        self.time
    }

    /// From its start to its end, in its own time.
    pub fn length(&self) -> Time {
        self.span.length()
    }

    /// From 0 to 1, by its blends.
    pub fn weight(&self) -> f32 {
        self.span.weight_at(self.time)
    }

    /// The value called `name`. Only a list of weights allocates.
    pub fn value(&self, name: &str) -> Option<Value> {
        let (_, curve) = self.span.curves().find(|(own, _)| *own == name)?;
        Some(curve.sample(self.time))
    }

    /// The value called `name`, if it is a number.
    pub fn number(&self, name: &str) -> Option<f32> {
        self.value(name)?.as_number()
    }

    /// Every value with its name, as written.
    pub fn values(&self) -> impl Iterator<Item = (&str, Value)> {
        self.span.curves().map(|(name, curve)| (name, curve.sample(self.time)))
    }

    /// The cue as written, with the times and roles of the draft that holds it.
    pub fn cue(&self) -> &SpanCue {
        &self.span.cue
    }
}

/// One run of a span in a player, from its beginning to its end. It dereferences to its name, time, weight and values.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub(crate) source: Source,
    pub(crate) serial: u64,
    pub(crate) sample: SampledSpan,
    pub(crate) target: Option<EntityId>,
    pub(crate) skipped: bool,
    /// In a reversed child an edge is crossed on the tick after the time that it is reported with.
    pub(crate) is_reported_early: bool,
}

impl Span {
    /// Where and when this call came from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The same from its beginning to its end.
    pub fn id(&self) -> SpanId {
        SpanId { player: self.source.player, serial: self.serial }
    }

    /// The entity that plays its [role](SampledSpan::role) now.
    pub fn target(&self) -> Option<EntityId> {
        self.target
    }

    /// Whether this beginning or end was passed by a skip, and not played.
    pub fn was_skipped(&self) -> bool {
        self.skipped
    }
}

impl core::ops::Deref for Span {
    type Target = SampledSpan;

    fn deref(&self) -> &SampledSpan {
        &self.sample
    }
}

/// Which call of a [`SpanSink`](crate::SpanSink) a binding passes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SpanPhase {
    /// The span begins, perhaps part-way through.
    Begin,
    /// It lasts at the end of an update, the one in which it began too.
    Update,
    /// It ends, with its values on the tick where it does. Every span that begins ends exactly once.
    End,
}
