//! Transform tracks, and the paths and look-ats that cameras share with them.

use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::Spline;

use super::curves::Lanes;
use super::plan::Planner;
use crate::draft::{LookAt, Path, TransformTrack, VectorKeys};
use crate::error::PathStep::Field;
use crate::sequence::{Cuts, Drive, Route, Target};

/// Picks one of a planner's two curve sets.
pub(super) type Shelf = for<'p> fn(&'p mut Planner<'_>) -> &'p mut Lanes;

impl<'a> Planner<'a> {
    /// The track's drives, of which the later wins.
    pub(super) fn transform(&mut self, track: &'a TransformTrack) -> Vec<(u32, Drive)> {
        let role = self.role(&[Field("target")], &track.target);
        let one_rotation = track.rotation.is_empty() || track.quaternion.is_empty();
        self.checker.require(
            one_rotation,
            &[Field("quaternion")],
            "a track cannot have both `rotation` and `quaternion`",
        );

        let position = self.vector_curves("position", &track.position).map(|curves| curves.into_lanes(&mut self.lanes));
        let route = self.route(track.path.as_ref(), &track.position, |planner| &mut planner.lanes);
        let euler = self.vector_curves("rotation", &track.rotation).map(|curves| curves.into_lanes(&mut self.lanes));
        let quaternion = self.rotation_curve(&track.quaternion).map(|curve| self.lanes.rotation(curve));
        let aim = self.target(track.look_at.as_ref(), |planner| &mut planner.lanes);
        let scale = self.vector_curves("scale", &track.scale).map(|curves| curves.into_lanes(&mut self.lanes));

        let orient = route.clone().filter(|_| track.path.as_ref().is_some_and(|path| path.orient));
        let rotation = (aim.map(Drive::Aim))
            .or(quaternion.map(Drive::Quaternion))
            .or(euler.map(|lanes| Drive::Euler(lanes, track.order)))
            .or(orient.map(Drive::Orient));
        self.movers.push((self.track, role));
        self.cuts.extend(self.lanes.cuts.drain(..).map(|cuts| (self.track, role, cuts)));
        let drives = [position.map(Drive::Position).or(route.map(Drive::Travel)), rotation, scale.map(Drive::Scale)];
        drives.into_iter().flatten().map(|drive| (role, drive)).collect()
    }

    pub(super) fn route(&mut self, path: Option<&Path>, position: &VectorKeys, shelf: Shelf) -> Option<Arc<Route>> {
        let path = path?;
        self.checker.require(position.is_empty(), &[Field("path")], "a track cannot have both `position` and `path`");
        let at_progress = [Field("path"), Field("progress")];
        self.checker.require(!path.progress.is_empty(), &at_progress, "a path needs `progress` keys, from 0 to 1");
        let progress = self.curve(&at_progress, path.progress.clone());
        let spline = Spline::new(&path.points, path.spline, path.closed);
        let spline = spline.inspect_err(|error| self.checker.report(&[Field("path"), Field("points")], error));
        let (spline, progress) = (spline.ok()?, progress?);
        shelf(self).cuts.extend(progress.has_cuts().then(|| Cuts::Number(progress.clone())));
        Some(Arc::new(Route { spline, progress }))
    }

    pub(super) fn target(&mut self, look_at: Option<&'a LookAt>, shelf: Shelf) -> Option<Target> {
        match look_at? {
            LookAt::Role(role) => Some(Target::Role(self.role(&[Field("lookAt")], role))),
            LookAt::Point(keys) => Some(Target::Point(self.vector_curves("lookAt", keys)?.into_lanes(shelf(self)))),
        }
    }
}
