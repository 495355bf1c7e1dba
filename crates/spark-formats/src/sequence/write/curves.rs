//! Keys and curves.

use spark_sequencer::{Easing, Extend, Interp, Key, Keys, LookAt, Path, SplineKind, VectorKeys};

use super::values::{Clock, optional, unless};
use crate::json::Writer;

/// A value that a curve can hold.
pub(super) trait Written: Clone + PartialEq {
    fn write(&self, out: &mut Writer);
}

impl Written for f32 {
    fn write(&self, out: &mut Writer) {
        out.number(*self);
    }
}

impl<const N: usize> Written for [f32; N] {
    fn write(&self, out: &mut Writer) {
        out.numbers(self);
    }
}

pub(super) fn has_ends<T>(curve: &Keys<T>) -> bool {
    (curve.before, curve.after, curve.count) != (Extend::Hold, Extend::Hold, 0)
}

/// The value, if the curve is no more than that.
pub(super) fn constant<T: Written>(curve: &Keys<T>) -> Option<&T> {
    let [key] = &curve.keys[..] else { return None };
    (*curve == Keys::constant(key.value.clone())).then_some(&key.value)
}

pub(super) fn ends<T>(out: &mut Writer, curve: &Keys<T>) {
    unless(out, "before", curve.before, Extend::Hold, Writer::name);
    unless(out, "after", curve.after, Extend::Hold, Writer::name);
    unless(out, "count", curve.count, 0, Writer::raw);
}

pub(super) fn pace(out: &mut Writer, interp: Interp, usual: Interp, easing: &Easing) {
    unless(out, "interp", interp, usual, Writer::name);
    unless(out, "easing", easing, &Easing::LINEAR, Writer::name);
}

impl Clock {
    /// Everything of a key that follows its value.
    pub(super) fn shape<T>(self, out: &mut Writer, key: &Key<T>, tangent: fn(&T, &mut Writer)) {
        pace(out, key.interp, Interp::Linear, &key.easing);
        optional(out, "inTangent", key.in_tangent(), |out, slope| tangent(slope, out));
        optional(out, "outTangent", key.out_tangent(), |out, slope| tangent(slope, out));
        for (name, handle) in [("inHandle", key.in_handle()), ("outHandle", key.out_handle())] {
            optional(out, name, handle, |out, handle| {
                out.row_list(|out| {
                    self.time(out, handle.time);
                    out.number(handle.value);
                });
            });
        }
    }

    pub(super) fn keys<T: Written>(self, out: &mut Writer, keys: &[Key<T>]) {
        out.rows(keys, |out, key| {
            self.field(out, "time", key.time);
            key.value.write(out.field("value"));
            self.shape(out, key, T::write);
        });
    }

    pub(super) fn curve<T: Written>(self, out: &mut Writer, curve: &Keys<T>) {
        match constant(curve) {
            Some(value) => value.write(out),
            None if has_ends(curve) => out.object(|out| {
                ends(out, curve);
                self.keys(out.field("keys"), &curve.keys);
            }),
            None => self.keys(out, &curve.keys),
        }
    }

    pub(super) fn curve_field<T: Written>(self, out: &mut Writer, name: &str, curve: &Keys<T>) {
        unless(out, name, curve, &Keys::new(), |out, curve| self.curve(out, curve));
    }

    fn vector(self, out: &mut Writer, vector: &VectorKeys) {
        match vector {
            VectorKeys::Whole(curve) => self.curve(out, curve),
            VectorKeys::Axes(axes) => out.object(|out| {
                ["x", "y", "z"].iter().zip(&**axes).for_each(|(name, axis)| self.curve_field(out, name, axis));
            }),
            _ => out.text("unknown"),
        }
    }

    pub(super) fn vector_field(self, out: &mut Writer, name: &str, vector: &VectorKeys) {
        unless(out, name, vector, &VectorKeys::default(), |out, vector| self.vector(out, vector));
    }

    pub(super) fn look_at(self, out: &mut Writer, target: Option<&LookAt>) {
        optional(out, "lookAt", target, |out, target| match target {
            LookAt::Role(role) => out.text(role),
            LookAt::Point(point) => self.vector(out, point),
            _ => out.text("unknown"),
        });
    }

    pub(super) fn path(self, out: &mut Writer, path: Option<&Path>) {
        let Some(path) = path else { return };
        out.field("path").object(|out| {
            unless(out, "spline", path.spline, SplineKind::default(), Writer::name);
            unless(out, "closed", path.closed, false, Writer::raw);
            unless(out, "orient", path.orient, false, Writer::raw);
            out.field("points").list(&path.points, |out, point| out.numbers(point));
            self.curve(out.field("progress"), &path.progress);
        });
    }
}
