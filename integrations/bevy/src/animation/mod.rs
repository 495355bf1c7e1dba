//! Plays clip tracks on Bevy's `AnimationPlayer`s.
//!
//! Each clip becomes a node under the root of the player's graph, whose time and weight are set in every frame. The game's own
//! animations play on beside them, untouched. Bevy divides by the sum of the weights, so for clips to have a share `s` beside the
//! game's total `g`, their weights are scaled to `g · s / (1 - s)`. With no animation of the game's, a lone clip would count in
//! full whatever its weight, so `standing` blends from the pose that the actor stood in instead.

mod graph;
mod playing;
mod standing;

use bevy_app::AnimationSystems;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

use crate::sets::SparkSystems;

pub(crate) fn add_to(app: &mut App) {
    let play = playing::play_clips.after(SparkSystems::Advance).before(AnimationSystems);
    let blend = standing::blend_from_standing.after(AnimationSystems).before(SparkSystems::Pose);
    app.init_resource::<standing::Standing>().add_systems(PostUpdate, (play, blend));
}
