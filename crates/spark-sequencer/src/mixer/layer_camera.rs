//! One player's camera, from one update to the next.

use super::inputs::{LayerFrame, LayerInputs};
use super::live_turn::LiveTurn;
use super::overlays::CameraMixer;
use crate::eval::{Epoch, Extras};
use crate::pose::{Subject, View};
use crate::sink::Stage;

#[derive(Debug, Default)]
pub(super) struct LayerCamera {
    /// What it gave in the last update, if anything.
    last: Option<LastView>,
    /// While it is blended over another camera: how the two are turned.
    turn: Option<(Epoch, LiveTurn)>,
}

#[derive(Clone, Copy, Debug)]
struct LastView {
    /// How much of the picture its sequence covered.
    share: f32,
    is_gameplay: bool,
}

impl LayerCamera {
    #[inline]
    pub(super) fn is_showing(&self) -> bool {
        self.last.is_some()
    }

    pub(super) fn turn_in(&self, epoch: Epoch) -> Option<LiveTurn> {
        self.turn.clone().filter(|(own, _)| *own == epoch).map(|(_, turn)| turn)
    }

    pub(super) fn set_turn(&mut self, epoch: Epoch, turn: Option<LiveTurn>) {
        self.turn = turn.map(|turn| (epoch, turn));
    }

    /// `extras` are those of the last evaluation, whether this update shows a pose or not.
    pub(super) fn mix(
        &mut self,
        extras: Option<&Extras>,
        frame: &LayerFrame,
        inputs: &LayerInputs,
        mixer: &mut CameraMixer,
        stage: &mut dyn Stage,
    ) {
        let jumped =
            frame.jumped || extras.and_then(|extras| extras.view.as_ref()).is_some_and(|view| view.camera.jump);
        let extras = extras.filter(|_| frame.time.is_some());
        let view = extras.and_then(|extras| Some((extras.view.as_ref()?, extras.camera_share)));
        let mut turn = None;
        let epoch = inputs.epoch;
        match (view, self.last) {
            (Some((view, share)), last) => {
                // A child's camera that blends in over none of its sequence's is as smooth as a player's.
                let is_entering = frame.is_entering || (last.is_none() && share < 1.0 && !frame.jumped);
                let frame = LayerFrame { effective_weight: frame.effective_weight * share, is_entering, ..*frame };
                let subject = match view.subject {
                    Some(Subject::Role(role)) => inputs.cast.entity(role).map(Subject::Entity),
                    other => other,
                };
                let jump = jumped || last.is_none();
                if frame.effective_weight < 1.0 {
                    turn = mixer.blend(View { subject, ..view.clone() }, jump, self.turn_in(epoch), &frame, stage);
                } else {
                    mixer.cover(view, subject, jump || is_entering);
                }
            }
            // The end of a blend-out is smooth, unless there was a cut earlier in the same update.
            (None, Some(last)) => {
                let has_blended_out = frame.is_leaving || (last.share < 1.0 && frame.time.is_some());
                if last.is_gameplay && !jumped {
                    mixer.hand_back();
                } else if jumped || !has_blended_out {
                    mixer.cut_away();
                }
            }
            (None, None) => {}
        }
        if turn.is_some() || self.turn.is_some() {
            self.set_turn(epoch, turn);
        }
        self.last = view.map(|(view, share)| LastView { share, is_gameplay: view.is_gameplay });
        if let Some(extras) = extras {
            mixer.add_shakes(&extras.shakes, frame.effective_weight);
        }
    }
}
