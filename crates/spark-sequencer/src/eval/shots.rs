//! Which camera is live, and blends between cameras.

use super::frame::Frame;
use super::liveness::Phase;
use crate::camera::Camera;
use crate::pose::mix_camera;
use crate::sequence::{Program, ShotCue};

/// An instance, and one of its part's cameras.
pub(super) type CameraIndex = (u32, u32);

impl Frame {
    /// The camera of the last running instance that has one, so a child's replaces its parent's.
    /// `previous` is the one that was live at the last evaluation.
    pub(super) fn live_camera(
        &self,
        program: &Program,
        previous: Option<CameraIndex>,
    ) -> Option<(CameraIndex, Camera)> {
        let mut running =
            (0..program.instances.len() as u32).rev().filter(|&index| self.live.place(index).phase == Phase::Running);
        running.find_map(|instance| self.camera_of(program, instance, previous))
    }

    fn camera_of(
        &self,
        program: &Program,
        instance: u32,
        previous: Option<CameraIndex>,
    ) -> Option<(CameraIndex, Camera)> {
        let (own, place) = (&program.instances[instance as usize], self.live.place(instance));
        let is_live = |track: u32| self.live.tracks[own.tracks[track as usize] as usize];
        let rig = |camera: u32| &own.part.cameras[camera as usize];
        let view = |camera: u32| self.camera(program, instance, rig(camera));
        let usable = |shot: &ShotCue| shot.cameras.iter().copied().find(|&camera| is_live(rig(camera).track));

        let mut lists = own.part.shots.iter().rev().filter(|list| is_live(list.track));
        let Some((shots, first)) =
            lists.find_map(|list| Some((&list.shots, list.shots.iter().position(|shot| usable(shot).is_some())?)))
        else {
            let index = own.part.cameras.iter().position(|rig| is_live(rig.track))? as u32;
            let camera = view(index);
            return Some((
                (instance, index),
                Camera { jump: camera.jump || previous != Some((instance, index)), ..camera },
            ));
        };
        let shots = &shots[first..];
        let begun_by = |time| shots.partition_point(|shot| shot.time <= time).max(1);
        let current = |count: usize| shots[..count].iter().rev().find_map(usable);

        // Start from the last shot that has finished blending, and lay the later ones over it.
        let begun = &shots[..begun_by(place.time)];
        let settled = begun.iter().rposition(|shot| place.time >= shot.time + shot.blend && usable(shot).is_some());
        let mut blends = begun[settled.unwrap_or(0)..].iter().filter_map(|shot| Some((shot, usable(shot)?)));
        let (_, mut index) = blends.next()?;
        let mut camera = view(index);
        for (shot, next) in blends {
            let (over, share) = (view(next), shot.easing.apply_between(place.time - shot.time, shot.blend));
            (index, camera) = (next, mix_camera(&camera, &over, share).unwrap_or(over));
        }

        let (before, now) = (begun_by(place.before), begun.len());
        let is_cut = |at: usize| {
            let (Some(from), Some(to)) = (current(at), usable(&shots[at])) else { return false };
            let unlike = rig(from).is_orthographic != rig(to).is_orthographic;
            from != to && (unlike || shots[at].blend == spark_curves::Time::ZERO)
        };
        camera.jump |= previous != current(before).map(|camera| (instance, camera))
            || (before.min(now)..before.max(now)).any(is_cut);
        Some(((instance, index), camera))
    }
}
