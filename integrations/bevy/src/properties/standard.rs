//! The standard properties that need no renderer.

use bevy_camera::visibility::Visibility;
use bevy_camera::{Camera, Projection, ScalingMode};
use bevy_ecs::prelude::*;
use bevy_mesh::morph::MorphWeights;
use bevy_reflect::Reflect;
use spark_sequencer::__internal::StandardProperty;

use super::lens::{Lens, field};

/// The property `letterbox`: the fraction of the screen's height that each of two black bars covers.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct Letterbox(pub f32);

/// The property `wipe`, which the presets of that name run: the fraction of the entity for the game to draw.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct Wipe(pub f32);

impl Default for Wipe {
    fn default() -> Self {
        Self(1.0)
    }
}

/// `None` for lights and materials.
pub(super) fn standard_lens(property: StandardProperty) -> Option<Box<dyn Lens>> {
    Some(match property {
        StandardProperty::Visible => field(
            |own: &mut Visibility| Some(*own != Visibility::Hidden),
            |own, is_visible| *own = if is_visible { Visibility::Inherited } else { Visibility::Hidden },
        ),
        StandardProperty::Weights => field(
            |own: &mut MorphWeights| Some(own.weights().to_vec()),
            |own, weights: Vec<f32>| own.weights_mut().iter_mut().zip(weights).for_each(|(own, new)| *own = new),
        ),
        StandardProperty::Letterbox => field(|own: &mut Letterbox| Some(own.0), |own, size| own.0 = size),
        StandardProperty::Wipe => field(|own: &mut Wipe| Some(own.0), |own, fraction| own.0 = fraction),
        StandardProperty::CameraActive => field(|own: &mut Camera| Some(own.is_active), |own, is| own.is_active = is),
        StandardProperty::CameraNear => plane(|own| planes(own).map(|[near, _]| near)),
        StandardProperty::CameraFar => plane(|own| planes(own).map(|[_, far]| far)),
        StandardProperty::CameraFov => field(
            |own: &mut Projection| {
                if let Projection::Perspective(own) = own { Some(own.fov.to_degrees()) } else { None }
            },
            |own, degrees: f32| {
                if let Projection::Perspective(own) = own {
                    own.fov = degrees.to_radians();
                }
            },
        ),
        StandardProperty::CameraOrthoHeight => field(ortho_height, |own, height: f32| {
            if let Projection::Orthographic(own) = own {
                own.scaling_mode = ScalingMode::FixedVertical { viewport_height: height / own.scale };
            }
        }),
        _ => return None,
    })
}

fn planes(projection: &mut Projection) -> Option<[&mut f32; 2]> {
    match projection {
        Projection::Perspective(own) => Some([&mut own.near, &mut own.far]),
        Projection::Orthographic(own) => Some([&mut own.near, &mut own.far]),
        Projection::Custom(_) => None,
    }
}

fn plane(pick: fn(&mut Projection) -> Option<&mut f32>) -> Box<dyn Lens> {
    field(move |own| pick(own).copied(), move |own, distance| pick(own).into_iter().for_each(|plane| *plane = distance))
}

fn ortho_height(projection: &mut Projection) -> Option<f32> {
    let Projection::Orthographic(own) = projection else { return None };
    Some(match own.scaling_mode {
        ScalingMode::FixedVertical { viewport_height } => viewport_height * own.scale,
        _ => own.area.height(),
    })
}
