//! Which camera is live, and blends between cameras.

use core::mem::discriminant;

use super::camera::Cameras;
use super::cutter::{Cutter, begun_by};
use super::memory::{TurnKey, ViewSource};
use super::scene::Scene;
use super::staging::Staging;
use super::way_round::{Side, Transition, WayRound};
use crate::index::InstanceId;
use crate::pose::{Turn, View, mix_views};
use crate::sequence::ShotCue;

/// The view of one evaluation.
pub(super) struct LiveCamera {
    /// The camera that is live, or is being blended to.
    pub(super) source: ViewSource,
    /// `None` in a gameplay shot, if there is no gameplay camera to read.
    pub(super) view: Option<View>,
}

/// Evaluates and blends the cameras of one scene.
pub(super) struct Crew<'a> {
    pub(super) scene: Scene<'a>,
    pub(super) staging: Staging<'a>,
    pub(super) cameras: &'a mut Cameras,
    /// How two cameras are turned from each other on some tick.
    pub(super) turn_at: &'a mut dyn FnMut(TurnKey) -> Turn,
}

impl Crew<'_> {
    /// The camera of the last running instance that has one, so that a child's replaces its parent's.
    /// `previous` is the one that was live at the last evaluation.
    #[inline]
    pub(super) fn live_camera(&mut self, previous: Option<ViewSource>) -> Option<LiveCamera> {
        match self.scene.pose.clocks.running() {
            // A view is large, and this way is not copied.
            [only] => self.camera_of(*only, previous),
            running => running.iter().rev().find_map(|&instance| self.camera_of(instance, previous)),
        }
    }

    /// The view that one instance's own camera and shots tracks give.
    #[inline(always)]
    pub(super) fn camera_of(&mut self, instance: InstanceId, previous: Option<ViewSource>) -> Option<LiveCamera> {
        let cutter = Cutter { scene: self.scene, staging: self.staging, instance };
        let (mut live, is_cut) = match cutter.shots() {
            Some(shots) => (self.by_shots(cutter, shots)?, cutter.has_cut(shots, previous)),
            None => {
                let source = cutter.first_camera()?;
                (LiveCamera { source, view: self.view(source) }, previous != Some(source))
            }
        };
        if let Some(view) = &mut live.view {
            view.camera.jump |= is_cut;
        }
        Some(live)
    }

    #[inline(always)]
    fn view(&mut self, source: ViewSource) -> Option<View> {
        self.cameras.view(self.scene, source, self.staging)
    }

    fn by_shots(&mut self, cutter: Cutter<'_>, shots: &[ShotCue]) -> Option<LiveCamera> {
        let instance = cutter.instance;
        let now = self.scene.pose.clocks.of(instance).time;
        let begun = begun_by(shots, now);
        // Start from the last shot that has finished blending, and blend the later ones over it.
        let is_settled = |shot: &ShotCue| now >= shot.time + shot.blend && cutter.source_of(shot).is_some();
        let settled = begun.iter().rposition(is_settled).unwrap_or(0);
        let mut source = cutter.source_of(&begun[settled])?;
        let mut view = self.view(source);
        for shot in &begun[settled + 1..] {
            let Some(to) = cutter.source_of(shot) else { continue };
            let side = |source| Side { source, chosen_by: None };
            let transition = Transition {
                from: side(source),
                to: side(to),
                instance,
                start: shot.time,
                length: shot.blend,
                path: shot.path,
                is_blend_out: false,
            };
            let progress = shot.easing.apply_between(now - shot.time, shot.blend);
            view = self.view(to).map(|incoming| {
                view.as_ref().and_then(|under| self.mix(under, &incoming, progress, transition)).unwrap_or(incoming)
            });
            source = to;
        }
        Some(LiveCamera { source, view })
    }

    /// `None` between unlike projections, which cut.
    pub(super) fn mix(&mut self, under: &View, over: &View, share: f32, transition: Transition) -> Option<View> {
        if discriminant(&under.camera.projection) != discriminant(&over.camera.projection) {
            return None;
        }
        let mut way_round = WayRound { scene: self.scene, staging: self.staging, turn_at: self.turn_at };
        mix_views(under, over, share, way_round.turn(under, over, transition), transition.path)
    }
}
