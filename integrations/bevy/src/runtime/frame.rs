//! One frame.
//!
//! Clips must reach Bevy before its animation runs. But the pose must be written after it, so that a track on a bone lies over a
//! clip, and a sword follows this frame's hand. A step can be split anywhere without changing what happens, so a frame with clips
//! has two updates:
//!
//! ```text
//!                 with clips            with none
//! advance         update(step)
//! (animation)
//! pose            update(0)             update(step)
//!                 then the events, and last the camera
//! ```
//!
//! A new player starts just after `update(step)`, with an `update(0)` of its own. So its first frame is its time 0, however long
//! the frame that loaded it was.

use std::time::Duration;

use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use bevy_world_serialization::WorldInstanceReady;
use spark_sequencer::{NoticeKind, Sinks, SpanPhase, Time};

use super::outbox::Outgoing;
use super::stage::WorldStage;
use super::starting::choices_of;
use super::state::{Finish, Phase, Runtime};
use super::warnings::describe_fault;
use crate::asset::Cutscene;
use crate::camera::{find_camera, show_view};
use crate::clock::{TimeScale, pace};
use crate::events::{ChoiceMade, CutsceneJump, CutsceneNotice, CutsceneSpan};
use crate::player::{CutscenePlayer, Roster};
use crate::properties::CutsceneProperties;
use crate::roles::RoleFinder;

type TransformQuery = QueryState<&'static mut Transform>;

pub(crate) fn note_ready_scene(_: On<WorldInstanceReady>, mut roster: ResMut<Roster>) {
    roster.has_new_scenes = true;
}

/// Before Bevy's animation.
pub(crate) fn advance(world: &mut World, transforms: &mut TransformQuery) {
    if cfg!(feature = "animation") && may_have_clips(world) {
        Runtime::scope(world, |world, runtime| runtime.step(world, transforms));
    }
}

/// After it.
pub(crate) fn pose(world: &mut World, transforms: &mut TransformQuery) {
    Runtime::scope(world, |world, runtime| {
        if runtime.has_stepped {
            runtime.remove_dismissed(world);
            runtime.update(world, transforms, Duration::ZERO);
        } else {
            runtime.step(world, transforms);
        }
        runtime.has_stepped = false;

        runtime.report_spans();
        runtime.report_phases(world);
    });

    let mut outbox = std::mem::take(&mut world.resource_mut::<Runtime>().outbox);
    outbox.deliver(world);
    // It is empty, and keeps its allocations.
    world.resource_mut::<Runtime>().outbox = outbox;
    // Last, so that an observer which moves the camera moves the game's own.
    Runtime::scope(world, |world, runtime| runtime.show_camera(world));
}

fn may_have_clips(world: &World) -> bool {
    let runtime = world.resource::<Runtime>();
    let cutscenes = world.resource::<Assets<Cutscene>>();
    let would_play_clips = |entity: &Entity| {
        let cutscene = world.get::<CutscenePlayer>(*entity).and_then(|player| cutscenes.get(&player.cutscene));
        cutscene.is_some_and(|cutscene| cutscene.has_clips)
    };
    let mut with_clips = runtime.players.iter().filter(|(_, link)| link.has_clips);
    !runtime.clips.is_empty()
        || with_clips.any(|(id, link)| {
            link.phase != Phase::Ended || runtime.director.player(*id).is_some_and(|own| own.is_active())
        })
        || world.resource::<Roster>().waiting.iter().any(would_play_clips)
}

impl Runtime {
    /// Lets the frame's time pass, and starts the players that are ready.
    fn step(&mut self, world: &mut World, transforms: &mut TransformQuery) {
        self.has_stepped = true;
        self.remove_dismissed(world);
        self.follow_assets(world);
        self.recast(world);
        let pace = pace(world);
        self.director.set_paused(self.is_paused || pace.is_paused);
        self.update(world, transforms, pace.step);
        world.resource_mut::<TimeScale>().wanted = self.time_scale(pace.step);
        if self.start_ready(world) {
            self.update(world, transforms, Duration::ZERO);
        }
        if self.recast(world) {
            self.update(world, transforms, Duration::ZERO);
        }
    }

    /// The mean over the step that has just passed, so that a dip between two frames is not lost.
    fn time_scale(&self, step: Duration) -> Option<f64> {
        let step = Time::from(step);
        let scale = match step == Time::ZERO || self.director.is_paused() {
            true => f64::from(self.director.time_scale()),
            false => self.director.game_step().as_secs_f64() / step.as_secs_f64(),
        };
        (scale != 1.0).then_some(scale)
    }

    fn update(&mut self, world: &mut World, transforms: &mut TransformQuery, step: Duration) {
        self.follow_roots(world);
        let told = self.outbox.events.len();
        let mut properties = std::mem::take(&mut *world.resource_mut::<CutsceneProperties>());
        let mut stage = WorldStage {
            world,
            transforms,
            properties: &mut properties,
            players: &mut self.players,
            outbox: &mut self.outbox,
            clips: &mut self.clips,
            roles: RoleFinder::default(),
        };
        let mut sinks = Sinks::new(&mut stage).with_entities().with_camera().with_audio().with_events().with_spans();
        self.director.update(step, &mut sinks);
        *world.resource_mut() = properties;

        for outgoing in self.outbox.events.split_off(told) {
            let follow_up = if let Outgoing::Notice(notice) = &outgoing { self.act_on(world, notice) } else { None };
            self.outbox.events.push(outgoing);
            self.outbox.events.extend(follow_up);
        }
    }

    /// Logs a fault, and gives the event of its own that a notice has, if any.
    fn act_on(&mut self, world: &World, notice: &CutsceneNotice) -> Option<Outgoing> {
        let id = notice.source().player();
        let entity = notice.entity;
        let link = self.players.get_mut(&id)?;
        match notice.kind() {
            NoticeKind::Finished => link.finish = Finish::InThisFrame,
            NoticeKind::Stopped => link.finish = Finish::No,
            NoticeKind::Hold { marker, .. } => {
                let offer = choices_of(self.director.player(id)?, entity)?;
                // Otherwise it has passed this hold, and waits at a later one.
                return (offer.hold == **marker).then_some(Outgoing::ChoicesOffered(offer));
            }
            NoticeKind::Chosen { marker, choice, by, .. } => {
                let made = ChoiceMade { entity, hold: marker.to_string(), choice: choice.to_string(), by: *by };
                return Some(Outgoing::ChoiceMade(made));
            }
            // A player that has been removed may miss a scene that went with it.
            kind => {
                let cutscene = link.cutscene.id();
                let fault = describe_fault(world, self.director.player(id)?, kind)?;
                self.warn_once(cutscene, fault);
            }
        }
        None
    }

    fn show_camera(&mut self, world: &mut World) {
        let has_jumped = self.director.take_camera_jump();
        let view = self.director.camera();
        let camera = if view.is_some() || has_jumped { find_camera(world) } else { None };
        let shown = camera.zip(view);
        if let Some((camera, view)) = shown {
            show_view(world, camera, view);
        }
        #[cfg(feature = "render")]
        crate::render::show_focus(world, shown);
        if let Some(entity) = camera.filter(|_| has_jumped) {
            world.write_message(CutsceneJump { entity });
        }
        let unseen = self.director.cutscene().filter(|_| view.is_some() && camera.is_none());
        if let Some(link) = unseen.and_then(|player| self.players.get(&player.id())) {
            self.warn_once(
                link.cutscene.id(),
                "no active camera has the component `CutsceneCamera` to show its shots".into(),
            );
        }
    }

    fn report_spans(&mut self) {
        for span in self.director.spans() {
            let Some(link) = self.players.get(&span.source().player()) else { continue };
            let outgoing = CutsceneSpan { entity: link.entity, phase: SpanPhase::Update, span: span.clone() };
            self.outbox.events.push(Outgoing::Span(outgoing));
        }
    }
}
