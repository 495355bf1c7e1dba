//! Mixes what belongs to no slot: the camera, the fade and clips.

use alloc::vec::Vec;

use super::slab::reserve_total;
use crate::camera::Camera;
use crate::pose::{mix_camera, mix_fade, quat, unit};
use crate::sink::{ActiveClip, Stage};
use crate::value::Fade;

#[derive(Debug, Default)]
pub(crate) struct Overlays {
    pub(crate) camera: Option<Camera>,
    pub(crate) fade: Option<Fade>,
    /// With the order of laying, and the weight of the clip's player.
    laid_clips: Vec<(usize, f32, ActiveClip)>,
    clips: Vec<ActiveClip>,
    clip_room: usize,
    /// What the sinks were given in the last update, and must be told the end of.
    had_camera: bool,
    had_fade: bool,
    /// Whether the last camera laid was mixed with what lay beneath, and none has been cut away since.
    gliding: bool,
}

impl Overlays {
    pub(super) fn begin(&mut self) {
        self.had_camera = self.camera.take().is_some();
        self.had_fade = self.fade.take().is_some();
        self.clip_room = 0;
    }

    /// `entering` is for a camera that blends in from nothing of its own: it jumps only if it has to cut.
    pub(super) fn lay_camera(
        &mut self,
        camera: &Camera,
        share: f32,
        jump: bool,
        entering: bool,
        stage: &mut dyn Stage,
    ) {
        let gameplay = || {
            let own = stage.camera()?.gameplay_camera().filter(Camera::is_valid)?;
            Some(Camera { rotation: unit(quat(own.rotation)), jump: false, ..own })
        };
        let under = if share < 1.0 { self.camera.take().or_else(gameplay) } else { None };
        let mixed = under.and_then(|under| Some((under.jump, mix_camera(&under, camera, share)?)));
        self.gliding = mixed.is_some();
        self.camera = Some(match mixed {
            Some((jumped, mixed)) => Camera { jump: jumped || (jump && !entering), ..mixed },
            None => Camera { jump: jump || entering, ..camera.clone() },
        });
    }

    /// A camera above those laid so far has gone without blending out.
    pub(super) fn cut_camera(&mut self) {
        self.camera.iter_mut().for_each(|camera| camera.jump = true);
        self.gliding = false;
    }

    pub(super) fn lay_fade(&mut self, fade: Fade, share: f32) {
        self.fade = Some(mix_fade(self.fade, fade, share));
    }

    pub(super) fn make_room_for_clips(&mut self, count: usize) {
        self.clip_room += count;
        reserve_total(&mut self.laid_clips, self.clip_room);
        reserve_total(&mut self.clips, self.clip_room);
    }

    pub(super) fn lay_clip(&mut self, clip: ActiveClip, share: f32) {
        self.laid_clips.push((self.laid_clips.len(), share, clip));
    }

    pub(super) fn flush(&mut self, stage: &mut dyn Stage) {
        if !(self.laid_clips.is_empty() && self.clips.is_empty()) {
            self.mix_clips();
            if let Some(sink) = stage.entities() {
                sink.clips(&self.clips);
            }
        }
        match (&self.camera, self.had_camera) {
            (Some(camera), _) => stage.camera().into_iter().for_each(|sink| sink.set_camera(camera)),
            (None, true) => stage.camera().into_iter().for_each(|sink| sink.release_camera(!self.gliding)),
            (None, false) => {}
        }
        if self.fade.is_some() || self.had_fade {
            stage.screen().into_iter().for_each(|sink| sink.set_fade(self.fade));
        }
    }

    /// Each player's clips take its weight, and leave to the players beneath what they do not use.
    fn mix_clips(&mut self) {
        self.laid_clips.sort_unstable_by_key(|(order, _, clip)| (clip.entity, *order));
        for entity in self.laid_clips.chunk_by_mut(|a, b| a.2.entity == b.2.entity) {
            let mut left = 1.0;
            for player in entity.chunk_by_mut(|a, b| a.2.player == b.2.player).rev() {
                let used = player.iter().map(|(_, share, clip)| share * clip.weight).sum::<f32>().min(1.0);
                player.iter_mut().for_each(|(_, share, clip)| clip.weight *= *share * left);
                left *= 1.0 - used;
            }
        }
        self.clips.clear();
        self.clips.extend(self.laid_clips.drain(..).map(|(_, _, clip)| clip));
    }
}
