//! Sets the time and the weight of each clip, just before Bevy's animation runs.

use std::collections::HashMap;

use bevy_animation::graph::{AnimationGraph, AnimationGraphHandle, AnimationNodeIndex};
use bevy_animation::{ActiveAnimation, AnimationClip, AnimationPlayer};
use bevy_asset::{AssetId, Assets};
use bevy_ecs::prelude::*;
use bevy_time::Time;
use spark_sequencer::{ActiveClip, ClipId};

use super::graph::{OwnNodes, games_weight, graph_of};
use super::standing::Standing;
use crate::clips::{animators, find_clip};
use crate::convert::bevy_entity;
use crate::runtime::Runtime;

/// The least share that is left to the game. Beside 1 it rounds to nothing in `f32`.
const LEAST_SHARE: f32 = 1e-9;
/// In seconds. A time this near to a clip's end shows its last pose, and not its first.
const END_TOLERANCE: f64 = 1e-4;

/// One clip on one animator.
#[derive(Clone, Copy, Debug)]
struct Play {
    id: ClipId,
    actor: Entity,
    animator: Entity,
    graph: AssetId<AnimationGraph>,
    node: AnimationNodeIndex,
    clip: AssetId<AnimationClip>,
    /// In seconds, not wrapped.
    time: f64,
    weight: f32,
    /// The time that it has run from since the last frame, unless it has jumped.
    ran_from: Option<f64>,
}

/// By animator and node.
type PlayTable = HashMap<(Entity, AnimationNodeIndex), Play>;

#[derive(Debug, Default)]
pub(super) struct Plays {
    nodes: OwnNodes,
    now: PlayTable,
    before: PlayTable,
    /// Working space.
    clips: Vec<ActiveClip>,
    sorted: Vec<Play>,
}

pub(super) fn play_clips(world: &mut World, mut plays: Local<Plays>) {
    let plays = &mut *plays;
    plays.clips.clone_from(&world.resource::<Runtime>().clips);
    if (plays.clips.is_empty() && plays.now.is_empty()) || !world.contains_resource::<Assets<AnimationGraph>>() {
        return;
    }
    std::mem::swap(&mut plays.now, &mut plays.before);
    plays.now.clear();
    for index in 0..plays.clips.len() {
        plays.add(world, index);
    }
    plays.stop_ended(world);
    plays.sorted.clear();
    plays.sorted.extend(plays.now.values());
    plays.sorted.sort_unstable_by_key(|play| (play.animator, play.actor, play.id));
    world.resource_scope(|world, mut standing: Mut<Standing>| {
        for of_animator in plays.sorted.chunk_by(|a, b| a.animator == b.animator) {
            drive(world, of_animator, &mut standing);
        }
    });
    if plays.now.is_empty() {
        plays.nodes.forget_dropped_graphs(world.resource());
    }
}

impl Plays {
    fn add(&mut self, world: &mut World, index: usize) {
        let active = &self.clips[index];
        let Some(actor) = bevy_entity(active.entity) else { return };
        for animator in animators(world, actor) {
            let Some(clip) = find_clip(world, actor, animator, &active.clip).cloned() else { continue };
            let graph = graph_of(world, animator);
            let is_taken = |node| self.now.contains_key(&(animator, node));
            let Some(node) = self.nodes.node_for(world, graph, &clip, is_taken) else { continue };
            let same = self.before.get(&(animator, node)).filter(|old| old.id == active.id && old.clip == clip.id());
            let play = Play {
                id: active.id,
                actor,
                animator,
                graph,
                node,
                clip: clip.id(),
                time: active.time.as_secs_f64(),
                weight: active.weight,
                ran_from: same.filter(|_| !active.jump).map(|old| old.time),
            };
            self.now.insert((animator, node), play);
        }
    }

    fn stop_ended(&self, world: &mut World) {
        for (key, old) in &self.before {
            let goes_on = self.now.get(key).is_some_and(|new| new.graph == old.graph);
            let has_same_graph =
                world.get::<AnimationGraphHandle>(old.animator).is_some_and(|own| own.id() == old.graph);
            // In another graph the index may be one that the game plays.
            if let Some(mut player) =
                world.get_mut::<AnimationPlayer>(old.animator).filter(|_| has_same_graph && !goes_on)
            {
                player.stop(old.node);
            }
        }
    }
}

/// `plays` are those of one animator, sorted by actor.
fn drive(world: &mut World, plays: &[Play], standing: &mut Standing) {
    let Play { animator, graph, .. } = plays[0];
    let (Some(graph), Some(player)) = (world.resource::<Assets<AnimationGraph>>().get(graph), world.get(animator))
    else {
        return;
    };
    let games_weight = games_weight(graph, player, |node| plays.iter().any(|play| play.node == node));
    let frame_time = world.resource::<Time>().delta_secs();
    for of_actor in plays.chunk_by(|a, b| a.actor == b.actor) {
        let share = of_actor.iter().map(|play| play.weight).sum::<f32>().min(1.0);
        let scale = if games_weight > 0.0 { games_weight / (1.0 - share).max(LEAST_SHARE) } else { 1.0 };
        for play in of_actor {
            let Some(length) = world.resource::<Assets<AnimationClip>>().get(play.clip).map(AnimationClip::duration)
            else {
                continue;
            };
            if games_weight == 0.0 {
                standing.note(world, play.actor, play.clip, share, play.ran_from.is_none());
            }
            if let Some(mut player) = world.get_mut::<AnimationPlayer>(animator) {
                set_time(player.play(play.node).repeat().set_weight(play.weight * scale), play, length, frame_time);
            }
        }
    }
}

/// A clip that runs on is given the speed that takes it to its time in this frame, since only a clip that Bevy moves itself fires
/// its animation events, such as footsteps.
fn set_time(active: &mut ActiveAnimation, play: &Play, length: f32, frame_time: f32) {
    let length = f64::from(length);
    let wrapped = wrap(play.time, length);
    let run = play.ran_from.map(|from| play.time - from).filter(|run| run.abs() < length);
    match run.filter(|_| frame_time > 0.0 && wrapped < length - END_TOLERANCE) {
        Some(run) => {
            // Counted from where Bevy has it, so that rounding does not add up.
            let straight = wrapped - f64::from(active.seek_time());
            let way = straight + length * ((run - straight) / length).round();
            active.resume().set_speed(way as f32 / frame_time);
        }
        None => _ = active.pause().set_seek_time(wrapped as f32),
    }
}

fn wrap(time: f64, length: f64) -> f64 {
    let wrapped = time.rem_euclid(length);
    match wrapped {
        _ if length <= 0.0 => 0.0,
        _ if time > END_TOLERANCE && wrapped < END_TOLERANCE => length,
        _ => wrapped,
    }
}
