//! Blends what belongs to no entity: the camera and the fade.

use alloc::vec::Vec;

use spark_curves::Time;

use super::collision::{Pull, keep_out};
use super::inputs::LayerFrame;
use super::live_turn::LiveTurn;
use crate::camera::Camera;
use crate::draft::ShotPath;
use crate::index::reserve_total;
use crate::pose::{ShakeSample, Subject, View, mix_fade, mix_views, quat, shake_camera, unit};
use crate::sink::{CameraSink, ScreenSink, Stage};
use crate::value::Fade;

#[derive(Debug, Default)]
pub(crate) struct CameraMixer {
    /// The blend of the layers so far.
    view: Option<View>,
    shakes: Vec<ShakeSample>,
    room_for_shakes: usize,
    /// What the last update came to.
    pub(crate) camera: Option<Camera>,
    pub(super) pull: Option<Pull>,
    loaded_pull: Option<Pull>,
    /// Whether the view has jumped since the game last took that.
    pub(crate) has_jumped: bool,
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
        self.shakes.clear();
        self.room_for_shakes = 0;
        self.was_cut_away = false;
        self.was_mixed = core::mem::take(&mut self.is_mixed);
    }

    /// Blends a layer's view, at less than full weight, over those beneath it or else over the game's own. `last_turn` is
    /// what this gave for the layer in the last update.
    #[inline(never)]
    pub(super) fn blend(
        &mut self,
        view: View,
        jump: bool,
        last_turn: Option<LiveTurn>,
        frame: &LayerFrame,
        stage: &mut dyn Stage,
    ) -> Option<LiveTurn> {
        let weight = frame.effective_weight;
        let lies_on_game = self.view.is_none() || self.is_blending;
        let under = self.view.take().or_else(|| gameplay_camera(stage).map(View::of_game));
        let cut_beneath = self.was_cut_away || under.as_ref().is_some_and(|under| under.camera.jump);
        let turn = under.as_ref().map(|under| LiveTurn::after(last_turn, under, &view, frame.is_leaving));
        let mixed = under
            .zip(turn.as_ref())
            .and_then(|(under, live)| mix_views(&under, &view, weight, live.turn, ShotPath::Straight));
        let is_mixed = mixed.is_some();
        self.is_blending = is_mixed && lies_on_game;
        self.was_cut_away = false;
        self.is_mixed |= is_mixed;
        let top = self.view.insert(mixed.unwrap_or(view));
        top.camera.jump = if is_mixed {
            // A camera that blends in is new, but the view moves smoothly.
            cut_beneath || (jump && !frame.is_entering)
        } else {
            // Over another projection it shows alone, so a cut beneath is seen only if it ends a mix.
            jump || frame.is_entering || (cut_beneath && self.was_mixed)
        };
        turn.filter(|_| is_mixed)
    }

    /// The same for a view at full weight, which hides all beneath it.
    #[inline]
    pub(super) fn cover(&mut self, view: &View, subject: Option<Subject>, jump: bool) {
        self.is_blending = false;
        self.was_cut_away = false;
        let top = self.view.insert(view.clone());
        top.subject = subject;
        top.camera.jump = jump;
    }

    /// A camera above those blended so far has gone without blending out.
    pub(super) fn cut_away(&mut self) {
        self.is_blending = false;
        match &mut self.view {
            Some(view) => view.camera.jump = true,
            None => self.was_cut_away = true,
        }
    }

    /// The same for one that was showing the game's own camera, which is no cut unless another lies beneath.
    pub(super) fn hand_back(&mut self) {
        if self.view.is_some() {
            self.cut_away();
        } else {
            self.is_blending = true;
        }
    }

    pub(super) fn add_shakes(&mut self, shakes: &Vec<ShakeSample>, weight: f32) {
        self.room_for_shakes += shakes.capacity();
        reserve_total(&mut self.shakes, self.room_for_shakes);
        self.shakes.extend(shakes.iter().map(|shake| ShakeSample { weight: shake.weight * weight, ..*shake }));
    }

    /// Takes up the pull that a snapshot held, which the load's jump must not reset.
    pub(super) fn recall_pull(&mut self, pull: Option<Pull>) {
        self.loaded_pull = pull.or(self.loaded_pull);
    }

    /// After the last layer: keeps the blend out of walls, and shakes it or else the game's own camera.
    #[inline]
    pub(crate) fn finish(&mut self, step: Time, stage: &mut dyn Stage) {
        let had_camera = self.camera.is_some();
        let last_pull = self.pull.take();
        let loaded_pull = self.loaded_pull.take();
        self.camera = match self.view.take() {
            Some(View { mut camera, avoid, is_gameplay, .. }) => {
                // The game's own camera takes over from itself.
                camera.jump &= had_camera || !is_gameplay;
                let last = loaded_pull.or(last_pull.filter(|_| !camera.jump));
                self.pull = avoid.and_then(|avoid| keep_out(&mut camera, avoid, last, step, stage.camera()));
                Some(camera)
            }
            None if self.shakes.is_empty() => None,
            None => {
                let jump = had_camera && !self.is_blending;
                let own = gameplay_camera(stage).map(|own| Camera { jump, ..own });
                self.is_blending |= own.is_some();
                own
            }
        };
        match &mut self.camera {
            Some(camera) => {
                if !self.shakes.is_empty() {
                    shake_camera(camera, &self.shakes);
                }
                self.has_jumped |= camera.jump;
            }
            None => self.has_jumped |= had_camera && !self.is_blending,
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

pub(crate) fn gameplay_camera(stage: &mut dyn Stage) -> Option<Camera> {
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
