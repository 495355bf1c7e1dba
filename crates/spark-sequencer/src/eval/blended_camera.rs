//! The camera of a sequence whose children blend in or out.

use alloc::vec::Vec;
use core::mem::discriminant;

use smallvec::SmallVec;
use spark_curves::Time;

use super::groups::{self, Visit};
use super::memory::ViewSource;
use super::shots::Crew;
use super::way_round::{Side, Transition};
use crate::draft::ShotPath;
use crate::index::InstanceId;
use crate::pose::View;
use crate::sequence::Program;

/// A view, and how much of the picture is its own. The rest is the lower players' or the game's.
#[derive(Clone, Debug)]
pub(super) struct Coverage {
    pub(super) view: View,
    pub(super) share: f32,
    side: Side,
}

/// Remembers which camera each instance had, only to tell cuts from blends.
#[derive(Debug)]
pub(super) struct BlendedCamera {
    now: Vec<Used>,
    before: Vec<Used>,
    /// Working space: the view of each of `now`.
    views: Vec<Option<View>>,
}

#[derive(Clone, Copy, Debug)]
struct Used {
    instance: InstanceId,
    source: ViewSource,
    is_blending: bool,
}

impl BlendedCamera {
    pub(super) fn new(program: &Program) -> Self {
        let count = program
            .instances
            .iter()
            .filter(|own| !(own.draft.cameras.is_empty() && own.draft.shots.is_empty()))
            .count();
        Self { now: Vec::with_capacity(count), before: Vec::with_capacity(count), views: Vec::with_capacity(count) }
    }

    /// `last` is the view of the last evaluation.
    pub(super) fn evaluate(&mut self, crew: &mut Crew<'_>, last: Option<&View>) -> Option<Coverage> {
        self.find_views(crew);
        let scene = crew.scene;
        let views =
            self.now.iter().zip(self.views.drain(..)).map(|(used, view)| {
                (used.instance, (Side { source: used.source, chosen_by: Some(used.instance) }, view))
            });
        let mut top = None;
        let mut under_groups = SmallVec::<[Option<Coverage>; 16]>::new();
        groups::walk(scene.program, &scene.pose.clocks, views, |visit| match visit {
            Visit::Open => under_groups.push(top.clone()),
            Visit::Item((side, view)) => top = view.map(|view| Coverage { view, share: 1.0, side }),
            Visit::Close { group, weight } => {
                let under = under_groups.pop().flatten();
                top = match top.take() {
                    _ if weight <= 0.0 && under.is_some() => under,
                    over => over.map(|over| blend(crew, under, over, group, weight)),
                };
            }
        });

        let mut top = top?;
        let camera = &mut top.view.camera;
        let has_other_projection =
            last.is_some_and(|last| discriminant(&last.camera.projection) != discriminant(&camera.projection));
        camera.jump |= self.has_cut_away() || has_other_projection;
        Some(top)
    }

    fn find_views(&mut self, crew: &mut Crew<'_>) {
        core::mem::swap(&mut self.now, &mut self.before);
        self.now.clear();
        let program = crew.scene.program;
        let clocks = &crew.scene.pose.clocks;
        for &instance in clocks.running() {
            let previous = self.before.iter().find(|used| used.instance == instance).map(|used| used.source);
            let Some(mut live) = crew.camera_of(instance, previous) else { continue };
            let is_blending = groups::weight(program, clocks, instance) < 1.0;
            let is_blending_in = previous.is_none() && is_blending && !clocks.has_wrapped(program, instance);
            if let Some(view) = live.view.as_mut().filter(|_| is_blending_in) {
                view.camera.jump = false;
            }
            self.now.push(Used { instance, source: live.source, is_blending });
            self.views.push(live.view);
        }
    }

    /// Whether a camera that could be seen has gone without blending out.
    fn has_cut_away(&self) -> bool {
        let is_running_or_hidden = |gone: InstanceId| {
            self.now.iter().any(|used| used.instance == gone || (used.instance > gone && !used.is_blending))
        };
        self.before.iter().any(|used| !used.is_blending && !is_running_or_hidden(used.instance))
    }
}

fn blend(crew: &mut Crew<'_>, under: Option<Coverage>, over: Coverage, group: InstanceId, weight: f32) -> Coverage {
    let taken = over.share * weight;
    let Some(under) = under.filter(|_| weight < 1.0) else { return Coverage { share: taken, ..over } };
    let Some(link) = &crew.scene.program.instances[group].parent else { return over };
    let Some(envelope) = &link.envelope else { return over };
    let ramp = envelope.ramp_around(crew.scene.pose.clocks.of(link.instance).time);
    let transition = Transition {
        from: under.side,
        to: over.side,
        instance: link.instance,
        start: ramp.start,
        length: ramp.end - ramp.start,
        path: ShotPath::Straight,
        is_blend_out: ramp.start > envelope.start || envelope.blend_in == Time::ZERO,
    };
    let share = under.share + (over.share - under.share) * weight;
    let progress = if share > 0.0 { taken / share } else { 1.0 };
    Coverage {
        view: crew.mix(&under.view, &over.view, progress, transition).unwrap_or(over.view),
        share,
        side: over.side,
    }
}
