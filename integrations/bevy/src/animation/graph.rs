//! Our nodes in animation graphs, which may be the game's, and shared.

use std::collections::HashMap;

use bevy_animation::graph::{AnimationGraph, AnimationGraphHandle, AnimationNodeIndex, AnimationNodeType};
use bevy_animation::{AnimationClip, AnimationPlayer};
use bevy_asset::{AssetEvent, AssetId, Assets, Handle};
use bevy_ecs::prelude::*;

/// By graph. A node is never taken out, since that would renumber the game's. It does nothing unless it is played.
#[derive(Debug, Default)]
pub(super) struct OwnNodes(HashMap<AssetId<AnimationGraph>, Vec<AnimationNodeIndex>>);

impl OwnNodes {
    /// A node for `clip` that is not `taken`, since one clip may play twice at once.
    pub(super) fn node_for(
        &mut self,
        world: &mut World,
        graph: AssetId<AnimationGraph>,
        clip: &Handle<AnimationClip>,
        is_taken: impl Fn(AnimationNodeIndex) -> bool,
    ) -> Option<AnimationNodeIndex> {
        let mut graphs = world.resource_mut::<Assets<AnimationGraph>>();
        let nodes = self.0.entry(graph).or_default();
        let own = graphs.get(graph)?;
        let plays_clip = |node| matches!(own.get(node).map(|node| &node.node_type), Some(AnimationNodeType::Clip(own)) if own == clip);
        if let Some(node) = nodes.iter().copied().find(|&node| plays_clip(node) && !is_taken(node)) {
            return Some(node);
        }
        let root = own.root;
        let node = graphs.get_mut_untracked(graph)?.add_clip(clip.clone(), 1.0, root);
        nodes.push(node);
        // Bevy would announce the change after its animation has run, and so take it up a frame late.
        world.write_message(AssetEvent::Modified { id: graph });
        Some(node)
    }

    pub(super) fn forget_dropped_graphs(&mut self, graphs: &Assets<AnimationGraph>) {
        self.0.retain(|graph, _| graphs.contains(*graph));
    }
}

/// The animator's graph. One that has none is given an empty one.
pub(super) fn graph_of(world: &mut World, animator: Entity) -> AssetId<AnimationGraph> {
    if let Some(handle) = world.get::<AnimationGraphHandle>(animator) {
        return handle.id();
    }
    let handle = world.resource_mut::<Assets<AnimationGraph>>().add(AnimationGraph::new());
    let id = handle.id();
    world.entity_mut(animator).insert(AnimationGraphHandle(handle));
    id
}

/// What the animations that are not ours weigh at the root of the graph.
pub(super) fn games_weight(
    graph: &AnimationGraph,
    player: &AnimationPlayer,
    is_ours: impl Fn(AnimationNodeIndex) -> bool,
) -> f32 {
    graph.graph.neighbors(graph.root).filter(|&node| !is_ours(node)).map(|node| weight_of(graph, player, node)).sum()
}

/// A blend has its own weight, whatever its children's are, as long as one plays.
fn weight_of(graph: &AnimationGraph, player: &AnimationPlayer, index: AnimationNodeIndex) -> f32 {
    let node = &graph[index];
    match node.node_type {
        AnimationNodeType::Clip(_) => player.animation(index).map_or(0.0, |active| active.weight() * node.weight),
        _ if graph.graph.neighbors(index).any(|child| weight_of(graph, player, child) > 0.0) => node.weight,
        _ => 0.0,
    }
}
