//! Blends what belongs to no entity: the camera and the fade.

use super::inputs::LayerFrame;
use crate::camera::Camera;
use crate::pose::{mix_camera, mix_fade, quat, unit};
use crate::sink::{CameraSink, ScreenSink, Stage};
use crate::value::Fade;

#[derive(Debug, Default)]
pub(crate) struct CameraMixer {
    /// The blend of the layers so far.
    pub(crate) camera: Option<Camera>,
    /// Whether the game's own camera has a share in it, and no camera has been cut away since. If so, giving the view
    /// back to the game is no jump.
    is_blending: bool,
    /// Whether any two cameras have been mixed in this update, and in the last.
    is_mixed: bool,
    was_mixed: bool,
    /// Whether the lowest camera has just been cut away. One that is blended over the game's instead then jumps.
    was_cut_away: bool,
    /// Whether the sink has been given a camera and not yet its release.
    sink_has_camera: bool,
    /// Whether there was a cut in an update that had no camera sink.
    sink_missed_jump: bool,
}

impl CameraMixer {
    pub(super) fn begin_update(&mut self) {
        self.camera = None;
        self.was_cut_away = false;
        self.was_mixed = core::mem::take(&mut self.is_mixed);
    }

    /// Blends a layer's camera over those beneath it, or else over the game's own.
    pub(super) fn blend(&mut self, camera: &Camera, jump: bool, frame: &LayerFrame, stage: &mut dyn Stage) {
        let weight = frame.effective_weight;
        let lies_on_game = self.camera.is_none() || self.is_blending;
        let under = if weight < 1.0 { self.camera.take().or_else(|| gameplay_camera(stage)) } else { None };
        let cut_beneath = weight < 1.0 && (self.was_cut_away || under.as_ref().is_some_and(|under| under.jump));
        let mixed = under.and_then(|under| {
            // A camera that blends in is new, but the view moves smoothly.
            let jump = cut_beneath || (jump && !frame.is_entering);
            Some(Camera { jump, ..mix_camera(&under, camera, weight)? })
        });
        self.is_blending = mixed.is_some() && lies_on_game;
        self.was_cut_away = false;
        self.is_mixed |= mixed.is_some();
        // Over another projection it shows alone, so a cut beneath is seen only if it ends a mix.
        let jumps_unmixed = jump || frame.is_entering || (cut_beneath && self.was_mixed);
        self.camera = Some(mixed.unwrap_or_else(|| Camera { jump: jumps_unmixed, ..camera.clone() }));
    }

    /// A camera above those blended so far has gone without blending out.
    pub(super) fn cut_away(&mut self) {
        self.is_blending = false;
        match &mut self.camera {
            Some(camera) => camera.jump = true,
            None => self.was_cut_away = true,
        }
    }

    /// For an update with no camera sink, which sees neither a cut nor the rest of a blend-out.
    pub(crate) fn withhold(&mut self) {
        self.is_blending = false;
        match &self.camera {
            Some(camera) => self.sink_missed_jump |= camera.jump,
            None => self.sink_missed_jump = self.sink_has_camera,
        }
    }

    pub(crate) fn write(&mut self, sink: &mut dyn CameraSink) {
        match &self.camera {
            Some(camera) if self.sink_missed_jump => sink.set_camera(&Camera { jump: true, ..camera.clone() }),
            Some(camera) => sink.set_camera(camera),
            None if self.sink_has_camera => sink.release_camera(!self.is_blending),
            None => {}
        }
        self.sink_has_camera = self.camera.is_some();
        self.sink_missed_jump = false;
    }
}

fn gameplay_camera(stage: &mut dyn Stage) -> Option<Camera> {
    let own = stage.camera()?.gameplay_camera().filter(Camera::is_valid)?;
    Some(Camera { rotation: unit(quat(own.rotation)), jump: false, ..own })
}

#[derive(Debug, Default)]
pub(crate) struct FadeMixer {
    /// The blend of the layers so far.
    pub(crate) fade: Option<Fade>,
    /// Whether the sink has been given a fade that has not been cleared.
    sink_has_fade: bool,
}

impl FadeMixer {
    pub(super) fn begin_update(&mut self) {
        self.fade = None;
    }

    pub(super) fn blend(&mut self, fade: Fade, weight: f32) {
        self.fade = Some(mix_fade(self.fade, fade, weight));
    }

    pub(crate) fn write(&mut self, sink: &mut dyn ScreenSink) {
        if self.fade.is_some() || self.sink_has_fade {
            sink.set_fade(self.fade);
        }
        self.sink_has_fade = self.fade.is_some();
    }
}
