//! Which shot an instance shows, and which changes of shot are cuts.

use spark_curves::Time;

use super::memory::ViewSource;
use super::scene::Scene;
use super::staging::Staging;
use crate::camera::Projection;
use crate::index::{InstanceId, LocalTrack};
use crate::sequence::{CameraRef, ShotCue};

/// Picks among the cameras of one instance.
#[derive(Clone, Copy)]
pub(super) struct Cutter<'a> {
    pub(super) scene: Scene<'a>,
    pub(super) staging: Staging<'a>,
    pub(super) instance: InstanceId,
}

impl<'a> Cutter<'a> {
    fn is_live(self, track: LocalTrack) -> bool {
        self.scene.pose.live.tracks[self.scene.program.instances[self.instance].tracks[track]]
    }

    /// `None` for a shot that is passed over, because no camera of its name is live.
    pub(super) fn source_of(self, shot: &ShotCue) -> Option<ViewSource> {
        let Some(named) = &shot.cameras else { return Some(ViewSource::Gameplay) };
        let mut cameras = named.iter().map(|&camera| CameraRef { instance: self.instance, camera });
        cameras.find(|&camera| self.is_live(self.scene.program.camera(camera).track)).map(ViewSource::Camera)
    }

    /// The last live shots track that has a usable shot, from that shot on.
    pub(super) fn shots(self) -> Option<&'a [ShotCue]> {
        let lists = self.scene.program.instances[self.instance].draft.shots.iter();
        lists.rev().filter(|list| self.is_live(list.track)).find_map(|list| {
            let first = list.shots.iter().position(|shot| self.source_of(shot).is_some())?;
            Some(&list.shots[first..])
        })
    }

    pub(super) fn first_camera(self) -> Option<ViewSource> {
        let mut rigs = self.scene.program.instances[self.instance].draft.cameras.with_ids();
        let (camera, _) = rigs.find(|(_, rig)| self.is_live(rig.track))?;
        Some(ViewSource::Camera(CameraRef { instance: self.instance, camera }))
    }

    /// Whether the last move passed a cut, or began on another camera than these shots had then.
    pub(super) fn has_cut(self, shots: &[ShotCue], previous: Option<ViewSource>) -> bool {
        let clock = self.scene.pose.clocks.of(self.instance);
        let [before, now] = [clock.previous_time, clock.time].map(|time| begun_by(shots, time).len());
        let mut passed = before.min(now)..before.max(now);
        previous != self.last_source(&shots[..before]) || passed.any(|index| self.is_cut(shots, index))
    }

    pub(super) fn last_source(self, shots: &[ShotCue]) -> Option<ViewSource> {
        shots.iter().rev().find_map(|shot| self.source_of(shot))
    }

    pub(super) fn is_cut(self, shots: &[ShotCue], index: usize) -> bool {
        let shot = &shots[index];
        let (Some(from), Some(to)) = (self.last_source(&shots[..index]), self.source_of(shot)) else { return false };
        let cannot_blend = self.is_orthographic(from) != self.is_orthographic(to);
        from != to && (cannot_blend || shot.blend == Time::ZERO)
    }

    /// `None` if there is no such camera to read.
    fn is_orthographic(self, source: ViewSource) -> Option<bool> {
        match source {
            ViewSource::Camera(camera) => Some(self.scene.program.camera(camera).is_orthographic),
            ViewSource::Gameplay => {
                Some(matches!(self.staging.gameplay_camera()?.projection, Projection::Orthographic { .. }))
            }
        }
    }
}

/// The first shot counts as begun at any time.
pub(super) fn begun_by(shots: &[ShotCue], time: Time) -> &[ShotCue] {
    &shots[..shots.partition_point(|shot| shot.time <= time).max(1)]
}
