//! A world's stage with a handler for spans.

use std::fmt;

use hecs::World;
use spark_sequencer::{CameraSink, EntitySink, Event, EventSink, Notice, Span, SpanPhase, SpanSink, Stage};

use crate::stage::WorldStage;

/// A [`WorldStage`] that also offers the span sink, from [`WorldStage::on_span`].
#[must_use = "a stage does nothing until it is passed to `update`"]
pub struct SpanStage<'a, E, N, S> {
    stage: WorldStage<'a, E, N>,
    on_span: S,
}

impl<'a, E, N> WorldStage<'a, E, N> {
    /// Calls `handler` as each span begins, lasts and ends, in order among the events. It may change the world freely.
    ///
    /// ```
    /// # use spark_hecs_adapter::{Adapter, SpanPhase};
    /// # let (mut world, mut adapter) = (hecs::World::new(), Adapter::default());
    /// # let mut director = spark_sequencer::Director::new();
    /// let mut rumble = 0.0;
    /// let mut stage = adapter.stage(&mut world).on_span(|_world, phase, span| {
    ///     if span.name() == "rumble" {
    ///         rumble = if phase == SpanPhase::End { 0.0 } else { span.weight() };
    ///     }
    /// });
    /// director.update(1.0 / 60.0, &mut stage);
    /// ```
    pub fn on_span<F: FnMut(&mut World, SpanPhase, &Span)>(self, handler: F) -> SpanStage<'a, E, N, F> {
        SpanStage { stage: self, on_span: handler }
    }
}

impl<'a, E, N, S> SpanStage<'a, E, N, S> {
    /// As [`WorldStage::on_event`].
    pub fn on_event<F: FnMut(&mut World, &Event)>(self, handler: F) -> SpanStage<'a, F, N, S> {
        SpanStage { stage: self.stage.on_event(handler), on_span: self.on_span }
    }

    /// As [`WorldStage::on_notice`].
    pub fn on_notice<F: FnMut(&mut World, &Notice)>(self, handler: F) -> SpanStage<'a, E, F, S> {
        SpanStage { stage: self.stage.on_notice(handler), on_span: self.on_span }
    }

    /// As [`WorldStage::on_sweep`].
    pub fn on_sweep(self, sweep: &'a (impl Fn(&World, [f32; 3], [f32; 3], f32) -> Option<f32> + Sync)) -> Self {
        Self { stage: self.stage.on_sweep(sweep), ..self }
    }
}

impl<E, N, S> Stage for SpanStage<'_, E, N, S>
where
    E: FnMut(&mut World, &Event),
    N: FnMut(&mut World, &Notice),
    S: FnMut(&mut World, SpanPhase, &Span),
{
    fn camera(&mut self) -> Option<&mut dyn CameraSink> {
        self.stage.camera()
    }

    fn entities(&mut self) -> Option<&mut dyn EntitySink> {
        self.stage.entities()
    }

    fn events(&mut self) -> Option<&mut dyn EventSink> {
        self.stage.events()
    }

    fn spans(&mut self) -> Option<&mut dyn SpanSink> {
        Some(self)
    }
}

impl<E, N, S: FnMut(&mut World, SpanPhase, &Span)> SpanSink for SpanStage<'_, E, N, S> {
    fn begin_span(&mut self, span: &Span) {
        (self.on_span)(self.stage.lend_world(), SpanPhase::Begin, span);
    }

    fn update_span(&mut self, span: &Span) {
        (self.on_span)(self.stage.lend_world(), SpanPhase::Update, span);
    }

    fn end_span(&mut self, span: &Span) {
        (self.on_span)(self.stage.lend_world(), SpanPhase::End, span);
    }
}

impl<E, N, S> fmt::Debug for SpanStage<'_, E, N, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SpanStage").field("stage", &self.stage).finish_non_exhaustive()
    }
}
