//! Transform tracks, and the paths and look-ats that cameras share with them.

use alloc::sync::Arc;

use spark_curves::{Curve, Spline};

use super::plan::TransformPlan;
use super::planner::{CurveKind, Planner};
use crate::draft::{Aim, BlendMode, LookAt, Path, TransformTrack, VectorKeys};
use crate::error::PathStep::Field;
use crate::sequence::{CompiledPath, Drive, Mover, PathFacing, RolePoint, Target};
use crate::value::all_finite;

impl<'a> Planner<'a> {
    pub(super) fn transform(&mut self, track: &'a TransformTrack) -> TransformPlan {
        let role = self.role(&[Field("target")], &track.target);
        self.checker.require(
            track.rotation.is_empty() || track.quaternion.is_empty(),
            &[Field("quaternion")],
            "a track cannot have both `rotation` and `quaternion`",
        );

        self.checker.require(
            track.look_at.is_none() || track.layer.blend != BlendMode::Add,
            &[Field("blend")],
            "a `lookAt` cannot `add`; give it a `weight` instead",
        );
        let position = self.vector_lanes("position", &track.position, CurveKind::Pose);
        let is_turned = track.look_at.is_some() || !track.rotation.is_empty() || !track.quaternion.is_empty();
        let path = track.path.as_ref().and_then(|path| self.path(path, &track.position, is_turned, CurveKind::Pose));
        let euler = self.vector_lanes("rotation", &track.rotation, CurveKind::Pose);
        let quaternion = self.rotation_curve(&track.quaternion).map(|curve| self.lanes.rotation(curve));
        let look_at = track.look_at.as_ref().and_then(|look_at| self.target(look_at, CurveKind::Pose));
        let scale = self.vector_lanes("scale", &track.scale, CurveKind::Pose);

        // The role jumps where its weight does.
        if !track.layer.weight.is_empty()
            && let Ok(weight) = Curve::new(track.layer.weight.clone())
        {
            self.lanes.note_number(weight);
        }
        let mover = Mover { track: self.track, role };
        let motion = self.lanes.take_motion();
        self.movers.push(mover);
        self.cuts.extend(motion.cuts.into_iter().map(|curve| (mover, curve)));

        let faced_path = path.clone().filter(|_| track.path.as_ref().is_some_and(|path| path.orient));
        let position = position.map(Drive::Position).or(path.map(Drive::PathPosition));
        let rotation = (look_at.map(Drive::LookAt))
            .or(quaternion.map(Drive::Quaternion))
            .or(euler.map(|lanes| Drive::Euler(lanes, track.order)))
            .or(faced_path.map(Drive::PathRotation));
        let drives = [position, rotation, scale.map(Drive::Scale)].into_iter().flatten().collect();
        TransformPlan { role, moves: motion.moves, drives }
    }

    /// If the track `is_turned` in another way, the path does not orient it.
    pub(super) fn path(
        &mut self,
        path: &Path,
        position: &VectorKeys,
        is_turned: bool,
        kind: CurveKind,
    ) -> Option<Arc<CompiledPath>> {
        self.checker.require(position.is_empty(), &[Field("path")], "a track cannot have both `position` and `path`");
        let at_progress = [Field("path"), Field("progress")];
        self.checker.require(!path.progress.is_empty(), &at_progress, "a path needs `progress` keys, from 0 to 1");
        let progress = self.curve(&at_progress, path.progress.clone());
        let spline = Spline::new(&path.points, path.spline, path.closed);
        let spline = spline.inspect_err(|error| self.checker.report(&[Field("path"), Field("points")], error)).ok()?;
        let facing = match path {
            _ if is_turned || !path.orient => PathFacing::None,
            Path { upright: true, .. } => PathFacing::upright(&spline, path.points.len()),
            Path { upright: false, .. } => PathFacing::free(&spline, path.points.len()),
        };
        let path = Arc::new(CompiledPath { spline, progress: progress?, facing });
        self.lanes_for(kind).note_path(&path);
        Some(path)
    }

    pub(super) fn target(&mut self, look_at: &'a LookAt, kind: CurveKind) -> Option<Target> {
        let (role, offset, is_upright) = match look_at {
            LookAt::Point(keys) => return self.vector_lanes("lookAt", keys, kind).map(Target::Point),
            LookAt::Role(role) => (role, [0.0; 3], false),
            LookAt::Aim(Aim { role, offset, upright }) => (role, *offset, *upright),
        };
        self.checker.require(all_finite(&offset), &[Field("lookAt")], "an offset must be finite");
        Some(Target::Role { point: RolePoint { role: self.role(&[Field("lookAt")], role), offset }, is_upright })
    }
}
