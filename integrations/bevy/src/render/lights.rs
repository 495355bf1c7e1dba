//! The properties of lights, in glTF's units.

use std::f32::consts::PI;

use bevy_light::{DirectionalLight, PointLight, SpotLight};
use spark_sequencer::__internal::StandardProperty;

use crate::convert::{bevy_color, spark_color};
use crate::properties::{CutsceneProperties, Lens, field};

/// Bevy's glTF loader uses this for spot lights too.
const LUMENS_PER_CANDELA: f32 = 4.0 * PI;

macro_rules! color {
    ($light:ty) => {
        field(|own: &mut $light| Some(spark_color(own.color)), |own, color| own.color = bevy_color(color))
    };
}

macro_rules! number {
    ($light:ty, $field:ident, $unit:expr) => {
        field(|own: &mut $light| Some(own.$field / $unit), |own, number: f32| own.$field = number * $unit)
    };
}

pub(super) fn add_lenses(properties: &mut CutsceneProperties) {
    for (path, property) in StandardProperty::PATHS {
        for lens in lenses(property) {
            properties.add_lens(path, lens);
        }
    }
    properties.add_lens("light.innerConeAngle", number!(SpotLight, inner_angle, 1.0));
    properties.add_lens("light.outerConeAngle", number!(SpotLight, outer_angle, 1.0));
}

fn lenses(property: StandardProperty) -> Vec<Box<dyn Lens>> {
    match property {
        StandardProperty::LightColor => vec![color!(PointLight), color!(SpotLight), color!(DirectionalLight)],
        StandardProperty::LightIntensity => vec![
            number!(PointLight, intensity, LUMENS_PER_CANDELA),
            number!(SpotLight, intensity, LUMENS_PER_CANDELA),
            number!(DirectionalLight, illuminance, 1.0),
        ],
        StandardProperty::LightRange => vec![number!(PointLight, range, 1.0), number!(SpotLight, range, 1.0)],
        _ => Vec::new(),
    }
}
