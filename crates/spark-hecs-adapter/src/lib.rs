//! Spark cutscenes in a hecs world.
//!
#![cfg_attr(feature = "hecs-011", doc = include_str!("../README.md"))]
#![cfg(feature = "hecs-011")]

mod activators;
mod adapter;
mod camera;
mod clips;
mod components;
mod error;
mod firing;
mod hierarchy;
mod ids;
mod listening;
mod names;
mod prefabs;
mod properties;
mod saving;
mod spans;
mod stage;
mod transforms;
mod trigger;
mod views;

pub use adapter::Adapter;
pub use components::{
    Clips, GameCamera, Jumped, Letterbox, Light, Material, MorphWeights, Name, Parent, Visible, Wipe, WorldTransform,
};
pub use error::Error;
pub use ids::{Hecs, entity_id, hecs_entity};
pub use prefabs::{Prefab, Spawned};
pub use saving::SceneSnapshot;
pub use spans::SpanStage;
pub use spark_sequencer::SpanPhase;
#[doc(inline)]
pub use spark_sequencer::field::Field;
pub use stage::WorldStage;
pub use trigger::{Activator, Trigger, TriggerState};
