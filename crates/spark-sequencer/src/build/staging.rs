//! Layers, spawns, and attach, span and time-scale tracks.

use alloc::collections::BTreeSet;
use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::Time;

use super::checker::item;
use super::plan::AttachPlan;
use super::planner::Planner;
use crate::draft::{AttachOffset, AttachTrack, SpanTrack, SpanValue, TimeScaleTrack, TrackLayer};
use crate::error::PathStep::{Field, Index};
use crate::pose::CompiledSpan;
use crate::sequence::{CompiledLayer, CueData, CueEntry, Envelope, TimeScaleCurve};
use crate::value::Transform;

impl<'a> Planner<'a> {
    /// `None` for a track that simply overrides. Call it after the track's keys have been planned.
    pub(super) fn layer(&mut self, layer: &TrackLayer) -> Option<Arc<CompiledLayer>> {
        let TrackLayer { start, end, blend_in, blend_out, ref blend_easing, ref weight, blend } = *layer;
        if *layer == TrackLayer::new().blend_easing(blend_easing.clone()) {
            return None;
        }
        let start = start.unwrap_or_default();
        self.checker.range(start, end);
        self.checker.time(&[Field("blendIn")], blend_in);
        self.checker.time(&[Field("blendOut")], blend_out);
        let has_end = blend_out <= Time::ZERO || end.is_some();
        self.checker.require(has_end, &[Field("blendOut")], "`blendOut` needs an `end` to lead up to");
        let weight = self.curve(&[Field("weight")], weight.clone());
        self.reach(start + blend_in);
        self.reach(end.unwrap_or_default());

        let easing = blend_easing.clone();
        let envelope = Envelope { start, end: end.unwrap_or(Time::MAX), blend_in, blend_out, easing };
        self.switch_times.extend(envelope.edges());
        Some(Arc::new(CompiledLayer { envelope, weight, mode: blend }))
    }

    pub(super) fn attachments(&mut self, track: &'a AttachTrack) -> Vec<AttachPlan> {
        let role = self.role(&[Field("target")], &track.target);
        let mut plans = Vec::new();
        for (index, span) in track.spans.iter().enumerate() {
            let outside = self.checker.enter(&[Field("spans"), Index(index)]);
            self.checker.range(span.start, span.end);
            self.checker.time(&[Field("blendIn")], span.blend_in);
            let carrier = self.role(&[Field("to")], &span.to);
            if let AttachOffset::Fixed { position, quaternion } = span.offset {
                let is_valid = Transform::at(position).with_rotation(quaternion).is_valid();
                let rule = "an offset must be finite, with a quaternion that is not zero";
                self.checker.require(is_valid, &[Field("offset")], rule);
            }
            self.checker.leave(outside);
            self.reach(span.start + span.blend_in);
            self.reach(span.end.unwrap_or_default());
            self.switch_times.push(span.start);
            self.switch_times.extend(span.end);
            plans.push(AttachPlan { role, carrier, span: span.clone() });
        }
        plans
    }

    pub(super) fn spans(&mut self, track: &'a SpanTrack) {
        for (index, span) in track.spans.iter().enumerate() {
            let outside = self.checker.enter(&[Field("spans"), Index(index)]);
            self.checker.range(span.start, Some(span.end));
            self.checker.time(&[Field("blendIn")], span.blend_in);
            self.checker.time(&[Field("blendOut")], span.blend_out);
            self.checker.require(!span.name.is_empty(), &[Field("name")], "a span needs a name");
            let role = span.target.as_ref().map(|role| self.role(&[Field("target")], role));
            let are_valid = self.check_span_values(&span.values);
            let compiled = CompiledSpan::new(span);
            self.checker.require(compiled.is_some() || !are_valid, &[Field("values")], "these keys make no curve");
            let when = self.condition(&[Field("when")], &span.when);
            self.checker.leave(outside);
            self.reach(span.end);
            if let Some(compiled) = compiled {
                self.cues.push(CueEntry { track: self.track, when, role, data: CueData::Span(Arc::new(compiled)) });
            }
        }
    }

    fn check_span_values(&mut self, values: &[SpanValue]) -> bool {
        let problems_before = self.checker.count();
        let mut names = BTreeSet::new();
        for (index, SpanValue { name, keys }) in values.iter().enumerate() {
            let outside = self.checker.enter(&[Field("values"), Index(index)]);
            self.checker.require(!name.is_empty(), &[], "a value needs a name");
            self.checker.require(names.insert(name), &[], format_args!("another value is named {name:?}"));
            self.checker.require(!keys.is_empty(), &[], "a value needs keys");
            self.checker.value_keys(keys);
            self.checker.leave(outside);
        }
        self.checker.count() == problems_before
    }

    pub(super) fn time_scale(&mut self, track: &TimeScaleTrack) {
        if let Some(curve) = self.curve(&[Field("keys")], track.keys.clone()) {
            self.time_scales.push(TimeScaleCurve { track: self.track, curve });
        }
    }

    /// Gives the time that the roles' spawns reach.
    pub(super) fn check_spawns(&mut self) -> Time {
        let mut last = Time::ZERO;
        for (index, role) in self.draft.roles.iter().enumerate() {
            let Some(spawn) = &role.spawn else { continue };
            let outside = self.checker.enter(&item("roles", index, "spawn"));
            self.checker.require(!spawn.prefab.is_empty(), &[Field("prefab")], "a prefab needs a name");
            self.checker.range(spawn.start, spawn.end);
            let rule = "`keep` hands the role to the game at the finish, so it cannot have an `end`";
            self.checker.require(!(spawn.keep && spawn.end.is_some()), &[Field("keep")], rule);
            self.checker.leave(outside);
            last = last.max(spawn.start).max(spawn.end.unwrap_or_default());
        }
        last
    }
}
