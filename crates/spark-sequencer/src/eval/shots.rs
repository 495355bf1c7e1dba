//! Which camera is live, and blends between cameras.

use spark_curves::Time;

use super::camera::Cameras;
use super::scene::Scene;
use crate::camera::Camera;
use crate::index::{InstanceId, LocalCamera, LocalTrack};
use crate::pose::mix_camera;
use crate::sequence::{CameraRef, CameraRig, ShotCue};

/// The view of one evaluation.
pub(super) struct LiveCamera {
    /// The camera that is live, or is being blended to.
    pub(super) source: CameraRef,
    pub(super) camera: Camera,
}

/// The camera of the last running instance that has one, so that a child's replaces its parent's.
/// `previous` is the one that was live at the last evaluation.
pub(super) fn live_camera(scene: Scene<'_>, cameras: &mut Cameras, previous: Option<CameraRef>) -> Option<LiveCamera> {
    scene.pose.clocks.running().iter().rev().find_map(|&instance| {
        let cutter = Cutter { scene, instance };
        match cutter.shots() {
            Some(shots) => cutter.by_shots(shots, cameras, previous),
            None => cutter.first_camera(cameras, previous),
        }
    })
}

/// Picks among the cameras of one instance.
#[derive(Clone, Copy)]
struct Cutter<'a> {
    scene: Scene<'a>,
    instance: InstanceId,
}

impl<'a> Cutter<'a> {
    fn is_live(self, track: LocalTrack) -> bool {
        self.scene.pose.live.tracks[self.scene.program.instances[self.instance].tracks[track]]
    }

    fn reference(self, camera: LocalCamera) -> CameraRef {
        CameraRef { instance: self.instance, camera }
    }

    fn rig(self, camera: CameraRef) -> &'a CameraRig {
        self.scene.program.camera(camera)
    }

    /// `None` for a shot that is passed over, because no camera of its name is live.
    fn camera_of(self, shot: &ShotCue) -> Option<CameraRef> {
        shot.cameras.iter().map(|&camera| self.reference(camera)).find(|&camera| self.is_live(self.rig(camera).track))
    }

    /// The last live shots track that has a usable shot, from that shot on.
    fn shots(self) -> Option<&'a [ShotCue]> {
        let lists = self.scene.program.instances[self.instance].draft.shots.iter();
        lists.rev().filter(|list| self.is_live(list.track)).find_map(|list| {
            let first = list.shots.iter().position(|shot| self.camera_of(shot).is_some())?;
            Some(&list.shots[first..])
        })
    }

    fn first_camera(self, cameras: &mut Cameras, previous: Option<CameraRef>) -> Option<LiveCamera> {
        let mut rigs = self.scene.program.instances[self.instance].draft.cameras.with_ids();
        let (first, _) = rigs.find(|(_, rig)| self.is_live(rig.track))?;
        let source = self.reference(first);
        let mut camera = cameras.evaluate(self.scene, source);
        camera.jump |= previous != Some(source);
        Some(LiveCamera { source, camera })
    }

    fn by_shots(self, shots: &[ShotCue], cameras: &mut Cameras, previous: Option<CameraRef>) -> Option<LiveCamera> {
        let clock = self.scene.pose.clocks.of(self.instance);
        let begun = begun_by(shots, clock.time);

        // Start from the last shot that has finished blending, and blend the later ones over it.
        let is_settled = |shot: &ShotCue| clock.time >= shot.time + shot.blend && self.camera_of(shot).is_some();
        let settled = begun.iter().rposition(is_settled).unwrap_or(0);
        let mut source = self.camera_of(&begun[settled])?;
        let mut camera = cameras.evaluate(self.scene, source);
        for shot in &begun[settled + 1..] {
            let Some(next) = self.camera_of(shot) else { continue };
            let incoming = cameras.evaluate(self.scene, next);
            let progress = shot.easing.apply_between(clock.time - shot.time, shot.blend);
            camera = mix_camera(&camera, &incoming, progress).unwrap_or(incoming);
            source = next;
        }

        let begun_before = begun_by(shots, clock.previous_time);
        let mut passed = begun.len().min(begun_before.len())..begun.len().max(begun_before.len());
        camera.jump |= previous != self.last_camera(begun_before) || passed.any(|index| self.is_cut(shots, index));
        Some(LiveCamera { source, camera })
    }

    fn last_camera(self, shots: &[ShotCue]) -> Option<CameraRef> {
        shots.iter().rev().find_map(|shot| self.camera_of(shot))
    }

    fn is_cut(self, shots: &[ShotCue], index: usize) -> bool {
        let shot = &shots[index];
        let (Some(from), Some(to)) = (self.last_camera(&shots[..index]), self.camera_of(shot)) else { return false };
        let cannot_blend = self.rig(from).is_orthographic != self.rig(to).is_orthographic;
        from != to && (cannot_blend || shot.blend == Time::ZERO)
    }
}

/// The first shot counts as begun at any time.
fn begun_by(shots: &[ShotCue], time: Time) -> &[ShotCue] {
    &shots[..shots.partition_point(|shot| shot.time <= time).max(1)]
}
