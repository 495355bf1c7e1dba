//! Property, fade and clip tracks.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::array::from_fn;

use spark_curves::{Color, ColorCurve, ColorSpace, Interp, Key, Keys, Rotation, Stepped};

use super::checker::item;
use super::plan::PropertyPlan;
use super::planner::Planner;
use crate::draft::{BlendMode, ClipTrack, FadeTrack, PropertyTrack};
use crate::error::PathStep::{self, Field, Index};
use crate::sequence::{ClipList, FadeCurve, Interval, IntervalTree, PropertyCurve};
use crate::value::{Value, all_finite};

const KEYS: &[PathStep] = &[Field("keys")];

impl<'a> Planner<'a> {
    /// `None` if it has no keys, or has problems.
    pub(super) fn property(&mut self, track: &'a PropertyTrack) -> Option<PropertyPlan> {
        let role = self.role(&[Field("target")], &track.target);
        self.checker.require(!track.property.is_empty(), &[Field("property")], "a property needs a name");
        let shape = track.keys.keys.first()?.value.clone();
        let outside = self.checker.enter(KEYS);
        let is_of_one_kind = self.checker.value_kinds(&track.keys);
        self.checker.leave(outside);
        if !is_of_one_kind {
            return None;
        }
        let can_add = !matches!(shape, Value::Bool(_) | Value::Text(_));
        self.checker.require(
            can_add || track.layer.blend != BlendMode::Add,
            &[Field("blend")],
            format_args!("a {} value cannot `add`; it can only `override`", shape.kind()),
        );
        let curve = self.property_curve(track, &shape);
        // Only transforms and cameras jump.
        self.lanes.take_motion();
        Some(PropertyPlan { role, path: track.property.as_str().into(), shape, curve: curve? })
    }

    fn property_curve(&mut self, track: &PropertyTrack, shape: &Value) -> Option<PropertyCurve> {
        let keys = &track.keys;
        Some(match shape {
            Value::Vec3(_) => {
                let curve = self.curve(KEYS, keys.map(|value| from_fn(|axis| value.numbers()[axis])))?;
                PropertyCurve::Vector(self.lanes.vector(curve))
            }
            Value::Quaternion(_) => {
                let curve =
                    self.curve(KEYS, keys.map(|value| Rotation::from_array(from_fn(|part| value.numbers()[part]))))?;
                PropertyCurve::Quaternion(self.lanes.rotation(curve))
            }
            Value::Color(first) => {
                let colors = keys.map(|value| if let Value::Color(color) = value { *color } else { *first });
                let curve = self.color_curve(colors, track.color_space)?;
                PropertyCurve::Color(self.lanes.color(&curve))
            }
            Value::Bool(_) => {
                PropertyCurve::Bool(Arc::new(self.curve(KEYS, keys.map(|value| Stepped(*value == Value::Bool(true))))?))
            }
            Value::Text(first) => {
                let texts = keys.map(|value| Stepped(if let Value::Text(text) = value { text } else { first }.clone()));
                PropertyCurve::Text(Arc::new(self.curve(KEYS, texts)?))
            }
            Value::Number(_) | Value::Vec2(_) | Value::Vec4(_) | Value::Weights(_) => {
                let mut first = None;
                for part in 0..shape.numbers().len() {
                    let curve = self.curve(KEYS, keys.map(|value| value.numbers()[part]))?;
                    first.get_or_insert(self.lanes.number(curve));
                }
                PropertyCurve::Numbers(first?)
            }
        })
    }

    fn color_curve(&mut self, keys: Keys<Color>, space: ColorSpace) -> Option<ColorCurve> {
        self.curve(KEYS, keys.clone())?;
        ColorCurve::new(keys, space).inspect_err(|error| self.checker.report(KEYS, error)).ok()
    }

    pub(super) fn fade(&mut self, track: &FadeTrack) {
        for (index, key) in track.keys.iter().enumerate() {
            let mut slopes = key.in_tangent().into_iter().chain(key.out_tangent());
            let finite = slopes.all(|slope| all_finite(&slope.color.to_srgb()));
            self.checker.require(finite, &[Field("keys"), Index(index)], "a tangent must be finite");
        }
        let opacity: Keys<_> = track.keys.iter().map(|key| key.map(|fade| fade.opacity)).collect();
        let allowed = |opacity| (0.0..=1.0).contains(&opacity);
        let Some(opacity) = self.curve_within("keys", opacity, allowed, "an opacity lies from 0 to 1") else { return };
        // Tangents and handles are the opacity's.
        let colors = track.keys.iter().map(|key| {
            let shaped = matches!(key.interp, Interp::Hermite | Interp::Bezier);
            let interp = if shaped { Interp::Linear } else { key.interp };
            Key::new(key.time, key.value.color).interp(interp).easing(key.easing.clone())
        });
        if let Some(color) = self.color_curve(colors.collect(), ColorSpace::Linear) {
            self.fades.push(FadeCurve { track: self.track, opacity, color });
        }
    }

    pub(super) fn clips(&mut self, track: &'a ClipTrack) {
        let role = self.role(&[Field("target")], &track.target);
        for (index, clip) in track.clips.iter().enumerate() {
            self.checker.span("clips", index, clip.start, clip.end);
            self.checker.require(!clip.clip.is_empty(), &item("clips", index, "clip"), "a clip needs a name");
            for (field, time) in [("offset", clip.offset), ("blendIn", clip.blend_in), ("blendOut", clip.blend_out)] {
                self.checker.time(&item("clips", index, field), time);
            }
            self.reach(clip.end);
        }
        let intervals = track.clips.iter().enumerate();
        let by_time =
            IntervalTree::new(intervals.map(|(item, clip)| Interval { first: clip.start, last: clip.end, item }));
        let clips: Vec<_> = track.clips.iter().map(|clip| (clip.clip.as_str().into(), clip.clone())).collect();
        self.clips.push(ClipList { track: self.track, role, clips, by_time });
    }
}
