//! A component with a number and a colour, for both runtimes to animate in `bevy_ecs`.

use std::any::TypeId;

use bevy_animation::prelude::{AnimatableProperty, EvaluatorId};
use bevy_animation::{AnimationEntityMut, AnimationEvaluationError};
use bevy_color::{LinearRgba, Srgba};
use bevy_ecs::prelude::*;
use spark_benches::Pose;

/// Each runtime writes the colour as it has it: Bevy in linear light, and Spark encoded.
#[derive(Component, Clone, Copy)]
pub struct Glow {
    pub number: f32,
    pub linear: LinearRgba,
    pub encoded: Srgba,
}

impl Glow {
    pub const DARK: Self = Self { number: 0.0, linear: LinearRgba::BLACK, encoded: Srgba::BLACK };

    /// With whichever of its fields was written standing in the position.
    pub fn as_pose(&self) -> Pose {
        let light = self.linear + LinearRgba::from(self.encoded);
        Pose { position: [light.red, light.green + self.number, light.blue].into(), ..Pose::default() }
    }
}

/// One of its fields, reached with no reflection.
#[derive(Clone)]
pub struct Field<T>(pub fn(&mut Glow) -> &mut T);

impl<T: bevy_animation::animatable::Animatable> AnimatableProperty for Field<T> {
    type Property = T;

    fn get_mut<'a>(&self, entity: &'a mut AnimationEntityMut) -> Result<&'a mut T, AnimationEvaluationError> {
        let glow =
            entity.get_mut::<Glow>().ok_or(AnimationEvaluationError::ComponentNotPresent(TypeId::of::<Glow>()))?;
        Ok(self.0(glow.into_inner()))
    }

    fn evaluator_id(&self) -> EvaluatorId<'_> {
        EvaluatorId::Type(TypeId::of::<Self>())
    }
}
