//! Which of Bevy's animation clips a role can play, and on which players.

use std::collections::BTreeMap;

use bevy_animation::{AnimatedBy, AnimationClip, AnimationPlayer};
use bevy_asset::Handle;
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use smallvec::SmallVec;

use crate::hierarchy::subtree;

/// The clips that clip tracks may play, by name. Put it on a role's entity, or beside its `AnimationPlayer`.
///
/// A glTF scene is given one with its file's animations, so add your own only for clips from elsewhere.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Clone, Debug)]
pub struct NamedClips(pub BTreeMap<String, Handle<AnimationClip>>);

impl<Name: Into<String>> FromIterator<(Name, Handle<AnimationClip>)> for NamedClips {
    fn from_iter<I: IntoIterator<Item = (Name, Handle<AnimationClip>)>>(clips: I) -> Self {
        Self(clips.into_iter().map(|(name, clip)| (name.into(), clip)).collect())
    }
}

pub(crate) type Animators = SmallVec<[Entity; 2]>;

/// The entities whose `AnimationPlayer`s move an actor. A glTF file has one on each of its topmost nodes, so that of a
/// passenger is on the boat, and those of a character that is a scene of its own are below its root.
pub(crate) fn animators(world: &World, actor: Entity) -> Animators {
    let is_animator = |entity: &Entity| world.get::<AnimationPlayer>(*entity).is_some();
    let own = Some(actor).filter(is_animator).or(world.get::<AnimatedBy>(actor).map(|by| by.0).filter(is_animator));
    match own {
        Some(animator) => [animator].into_iter().collect(),
        None => subtree(world, actor).into_iter().filter(is_animator).collect(),
    }
}

pub(crate) fn find_clip<'w>(
    world: &'w World,
    actor: Entity,
    animator: Entity,
    name: &str,
) -> Option<&'w Handle<AnimationClip>> {
    [actor, animator].into_iter().find_map(|entity| world.get::<NamedClips>(entity)?.0.get(name))
}

pub(crate) fn takes_clips(world: &World, actor: Entity) -> bool {
    !animators(world, actor).is_empty()
}

/// An actor that is gone, or whose scene is being replaced, is not said to lack anything.
pub(crate) fn has_clip(world: &World, actor: Entity, name: &str) -> bool {
    let animators = animators(world, actor);
    animators.is_empty() || animators.iter().any(|&animator| find_clip(world, actor, animator, name).is_some())
}

pub(crate) fn clip_names(world: &World, actor: Entity) -> Vec<String> {
    let holders = animators(world, actor).into_iter().chain([actor]);
    let mut names: Vec<_> = holders
        .filter_map(|entity| world.get::<NamedClips>(entity))
        .flat_map(|clips| clips.0.keys().cloned())
        .collect();
    names.sort();
    names.dedup();
    names
}
