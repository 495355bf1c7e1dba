//! The light of a scene: that of its models, of its lamps' stand-ins, or else a default.

use std::f32::consts::PI;

use glam::{DVec3, Vec3A};
use spark_formats::__internal::{Light, LightKind};
use spark_sequencer::Value;

use super::meshes::linear_color;
use super::posture::Posture;
use super::rig::{Instance, JointId, Rig};
use crate::render::{Beam, Lamp, Lighting};

/// Blender's exporter multiplies watts by this, and a light of that many lux is usual daylight there.
const LUX_PER_WATT: f32 = 683.0;

/// If no light ever passes this, the file's lights have no units, as in three.js and Blender's other modes.
const BRIGHTEST_UNITLESS: f32 = 100.0;

/// The exposure is lowered so that the light on a usual mesh never adds up to more.
const BRIGHTEST_DAY: f32 = 5.0;

const MOST_LAMPS: usize = 256;

const TO_DEFAULT_SUN: DVec3 = DVec3::new(0.36, 0.8, 0.48);

/// Each light of the models that have meshes, with its joint.
fn model_lights(rig: &Rig) -> impl Iterator<Item = (&Instance, JointId, Light)> {
    rig.instances.iter().filter(|instance| instance.asset.has_meshes()).flat_map(|instance| {
        let nodes = instance.asset.model.nodes.iter().zip(&instance.joints);
        nodes.filter_map(move |(node, joint)| Some((instance, *joint, node.light?)))
    })
}

/// How the models' lights are shown. It is the same at every time, so that a light which dims is seen to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Exposure {
    /// What their intensities are multiplied by.
    scale: f32,
    /// Whether point lights and spots outshine the directional lights.
    do_lamps_lead: bool,
}

/// `None` if the models have no lights. `brightest` gives the greatest intensity that a track gives a joint, and
/// `distance` how far it usually is from a mesh.
pub(super) fn exposure(
    rig: &Rig,
    brightest: impl Fn(JointId) -> f32,
    distance: impl Fn(JointId) -> f32,
) -> Option<Exposure> {
    let mut greatest = None;
    let mut daylight = 0.0;
    let mut lamplight = 0.0;
    for (_, joint, light) in model_lights(rig).take(MOST_LAMPS) {
        let peak = light.intensity.max(brightest(joint));
        greatest = Some(peak.max(greatest.unwrap_or(0.0)));
        match light.kind {
            LightKind::Directional => daylight += peak,
            LightKind::Point | LightKind::Spot { .. } => lamplight += peak / distance(joint).max(1.0).powi(2),
        }
    }
    let unit = if greatest? > BRIGHTEST_UNITLESS { LUX_PER_WATT } else { 1.0 };
    // A matte surface spreads what it gets over π.
    let scale = 1.0 / (PI * unit.max((daylight + lamplight) / BRIGHTEST_DAY));
    Some(Exposure { scale, do_lamps_lead: lamplight > daylight })
}

/// The joints of the models' lights.
pub(super) fn light_joints(rig: &Rig) -> impl Iterator<Item = JointId> {
    model_lights(rig).take(MOST_LAMPS).map(|(_, joint, _)| joint)
}

/// `stand_ins` are the lamps of roles that have no model.
pub(super) fn lighting(rig: &Rig, posture: &Posture<'_>, exposure: Option<Exposure>, stand_ins: Vec<Lamp>) -> Lighting {
    let Some(exposure) = exposure else {
        let mut lighting = default_lighting(if stand_ins.is_empty() { 1.0 } else { 0.6 });
        lighting.lamps.extend(stand_ins);
        return lighting;
    };
    let shining = model_lights(rig).filter(|(instance, joint, _)| posture.has(instance) && posture.is_shown(*joint));
    let mut lamps: Vec<_> = shining.map(|(_, joint, light)| lamp(posture, joint, light, exposure.scale)).collect();
    lamps.retain(|lamp| lamp.color.is_finite() && lamp.color.max_element() > 0.0);
    lamps.sort_by(|a, b| b.color.max_element().total_cmp(&a.color.max_element()));

    let is_parallel = |lamp: &Lamp| matches!(lamp.beam, Beam::Parallel);
    // glTF has no light from the sky. Some of the sun's stands in for it, so that shadows are dark but never black.
    let sky = lamps.iter().filter(|lamp| is_parallel(lamp)).map(|lamp| lamp.color).sum::<Vec3A>();
    let sky =
        sky.lerp(Vec3A::splat(sky.element_sum() / 3.0), 0.7) * 0.17 + if exposure.do_lamps_lead { 0.1 } else { 0.03 };
    let mut lighting = match lamps.iter().position(is_parallel).map(|index| lamps.remove(index)) {
        Some(sun) => Lighting {
            to_sun: -sun.direction,
            sun: sun.color,
            shade_on_lamps: 0.0,
            ambient: [sky * 1.2, sky * 0.7],
            lamps: Vec::new(),
        },
        None => default_lighting(0.25),
    };
    // Or the actors would have no shadows to stand on.
    lighting.shade_on_lamps = if exposure.do_lamps_lead { 0.7 } else { 0.0 };
    lighting.lamps.extend(lamps.into_iter().take(MOST_LAMPS).chain(stand_ins));
    lighting
}

/// A sun, a weak light from behind, and a sky.
fn default_lighting(strength: f32) -> Lighting {
    let gray = |level: f32| Vec3A::splat(level * strength);
    let direction = DVec3::new(0.8, -0.3, 0.5).normalize();
    Lighting {
        to_sun: TO_DEFAULT_SUN,
        sun: gray(0.7),
        shade_on_lamps: 0.0,
        ambient: [gray(0.45), gray(0.2)],
        lamps: vec![Lamp { color: gray(0.15), position: DVec3::ZERO, direction, beam: Beam::Parallel }],
    }
}

fn lamp(posture: &Posture<'_>, joint: JointId, light: Light, exposure: f32) -> Lamp {
    let property = |paths: &[&str]| paths.iter().find_map(|path| posture.role(joint)?.property(path));
    let number = |paths: &[&str]| property(paths).and_then(Value::as_number);
    let color = property(&["light.color", "color"]).and_then(linear_color).map_or(light.color.into(), Vec3A::from_vec4);
    let intensity = number(&["light.intensity", "intensity"]).unwrap_or(light.intensity);
    let range = number(&["light.range"]).or(light.range).filter(|range| *range > 0.0).unwrap_or(f32::INFINITY);
    let spreading = |cone| Beam::Spreading { radius: 0.1, range, cone };
    let matrix = posture.matrix(joint);
    Lamp {
        color: color * intensity * exposure,
        position: matrix.translation,
        direction: (-matrix.matrix3.z_axis).normalize_or(DVec3::NEG_Y),
        beam: match light.kind {
            LightKind::Directional => Beam::Parallel,
            LightKind::Point => spreading(None),
            LightKind::Spot { inner, outer } => {
                let inner = number(&["light.innerConeAngle"]).unwrap_or(inner);
                let outer = number(&["light.outerConeAngle"]).unwrap_or(outer);
                spreading(Some([inner.cos(), outer.cos()]))
            }
        },
    }
}
