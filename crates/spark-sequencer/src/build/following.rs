//! Follow and shake tracks.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use spark_curves::{Noise, Time};

use super::checker::item;
use super::plan::TransformPlan;
use super::planner::Planner;
use crate::draft::{FollowTrack, ShakeCenter, ShakeTrack};
use crate::error::PathStep::Field;
use crate::sequence::{CompiledFollow, CompiledShake, Drive, FOLLOW_CELL, FollowedRole, Mover, RolePoint, ShakeAt};
use crate::value::all_finite;

const MAX_DAMPING: Time = Time::from_secs(4);

impl<'a> Planner<'a> {
    pub(super) fn follow(&mut self, track: &'a FollowTrack) -> TransformPlan {
        let role = self.role(&[Field("target")], &track.target);
        self.checker.require(!track.of.is_empty(), &[Field("of")], "a follow track needs a role to follow");
        if self.checker.time(&[Field("damping")], track.damping) {
            let rule = format_args!("damping is at most {MAX_DAMPING}, and this is {}", track.damping);
            self.checker.require(track.damping <= MAX_DAMPING, &[Field("damping")], rule);
        }
        let total: f64 = track.of.iter().map(|source| f64::from(source.weight)).sum();
        let mut sources = Vec::new();
        for (index, source) in track.of.iter().enumerate() {
            self.checker.size(&item("of", index, "weight"), source.weight, "a weight");
            self.checker.require(all_finite(&source.offset), &item("of", index, "offset"), "an offset must be finite");
            let point = RolePoint { role: self.role(&item("of", index, "role"), &source.role), offset: source.offset };
            sources.push(FollowedRole { point, share: f64::from(source.weight) / total });
        }
        self.movers.push(Mover { track: self.track, role });
        let follow = CompiledFollow { sources, weights: filter_weights(track.damping.min(MAX_DAMPING)) };
        TransformPlan { role, moves: true, drives: vec![Drive::Follow(Arc::new(follow))] }
    }

    pub(super) fn shake_track(&mut self, track: &'a ShakeTrack) {
        let is_usable = track.frequency.is_finite() && track.frequency >= 0.0;
        self.checker.require(is_usable, &[Field("frequency")], "a frequency must be finite and not negative");
        self.checker.require(track.radius.is_some() || track.at.is_none(), &[Field("at")], "`at` needs a `radius`");
        self.checker.require(track.at.is_some() || track.radius.is_none(), &[Field("radius")], "`radius` needs `at`");
        let radius = track.radius.unwrap_or(1.0);
        self.checker.size(&[Field("radius")], radius, "a radius");
        let at = track.at.as_ref().map(|at| match at {
            ShakeCenter::Role(role) => ShakeAt::Role(self.role(&[Field("at")], role)),
            ShakeCenter::Point(point) => {
                self.checker.require(all_finite(point), &[Field("at")], "a point must be finite");
                ShakeAt::Point(*point)
            }
        });
        let shake = CompiledShake {
            track: self.track,
            rotation: self.curve(&[Field("rotation")], track.rotation.clone()),
            position: self.curve(&[Field("position")], track.position.clone()),
            frequency: track.frequency,
            noise: [0, 3]
                .map(|first| [0, 1, 2].map(|axis| Noise::new(track.seed.wrapping_mul(6).wrapping_add(first + axis)))),
            at,
            radius,
        };
        self.shakes.push(shake);
    }
}

/// `w[k] ∝ (k/n)(1 - k/n)³`, which starts and ends at rest, and trails by a third of the damping. Empty for no damping.
fn filter_weights(damping: Time) -> Vec<f64> {
    if damping <= Time::ZERO {
        return Vec::new();
    }
    let count = ((damping.ticks() + FOLLOW_CELL.ticks() / 2) / FOLLOW_CELL.ticks()).max(2);
    let shape = (0..count).map(|k| k as f64 / count as f64).map(|x| x * (1.0 - x) * (1.0 - x) * (1.0 - x));
    let total: f64 = shape.clone().sum();
    shape.map(|weight| weight / total).collect()
}
