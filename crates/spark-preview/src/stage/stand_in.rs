//! What takes the place of a role that has no model.

use std::f64::consts::TAU;

use glam::{DAffine3, DMat3, DVec3, Vec3A};
use spark_sequencer::{RolePose, Value};

use super::cube::{CUBE, CUBE_WITH_VISOR};
use super::meshes::Items;
use super::posture::Posture;
use super::rig::{JointId, Rig};
use super::survey::{Costume, Survey};
use crate::lens::Lens;
use crate::palette::{self, faded, hex};
use crate::render::{Beam, Lamp, Look, Placing, linear};
use crate::shape::{Rgba, Shape};

/// Lamps beyond these glow, but light nothing.
const MOST_LAMPS: usize = 8;

/// How far a lamp reaches, in sides of an unscaled stand-in.
const LAMP_REACH: f64 = 4.0;

/// The most that a bone's stand-in takes up of the way to its parent.
const BONE_SHARE: f64 = 0.4;

pub(super) struct StandIn {
    pub(super) joint: JointId,
    pub(super) costume: Costume,
    /// From a cube of one unit to the world.
    pub(super) matrix: DAffine3,
    pub(super) color: Rgba,
    /// A lamp's brightness, from 0 to 1.
    level: f64,
    /// Where the other end of its bone is.
    bone_end: Option<DVec3>,
}

/// Those that can be seen from somewhere.
pub(super) fn cast(rig: &Rig, survey: &Survey, posture: &Posture<'_>) -> Vec<StandIn> {
    let stand_in = |index: usize| {
        let joint = JointId(index);
        let known = &survey.roles[index];
        let role = posture.role(joint).filter(|_| posture.is_shown(joint))?;
        let number = |path| role.property(path).and_then(Value::as_number);
        let placed = posture.matrix(joint);
        let fixed = |side: f64| {
            let axes = [0, 1, 2].map(|axis| placed.matrix3.col(axis).normalize_or(DVec3::AXES[axis]) * side);
            DMat3::from_cols(axes[0], axes[1], axes[2])
        };
        let parent = rig.joints[index].parent.filter(|_| known.is_bone);
        let bone_end = parent.map(|parent| posture.matrix(parent).translation);
        let (shape, usual) = match (known.costume, bone_end) {
            (Costume::Box, Some(end)) if rig.joints[index].is_node => {
                (fixed((BONE_SHARE * end.distance(placed.translation)).min(survey.unit)), palette::nth(index))
            }
            (Costume::Box, _) => {
                let scale = survey.unit / known.node_scale.unwrap_or(DVec3::ONE);
                (placed.matrix3 * DMat3::from_diagonal(scale), palette::nth(index))
            }
            (Costume::Lamp, _) => (fixed(0.3 * survey.unit), hex(0xffe2a8)),
            (Costume::Rig, _) => (fixed(0.2 * survey.unit), palette::SOFT_INK),
            (Costume::Camera | Costume::Virtual | Costume::Model, _) => return None,
        };
        let opacity = number("material.opacity").or(number("opacity")).unwrap_or(1.0);
        let color = faded(own_color(role).unwrap_or(usual), opacity);
        let level = number("light.intensity").map_or(1.0, |now| now / known.brightest.max(f32::MIN_POSITIVE));
        (color[3] > 0 && shape != DMat3::ZERO).then(|| StandIn {
            joint,
            costume: known.costume,
            matrix: DAffine3::from_mat3_translation(shape, placed.translation),
            color,
            level: level.clamp(0.0, 1.0).into(),
            bone_end,
        })
    };
    (0..rig.roles.len()).filter_map(stand_in).collect()
}

fn own_color(role: &RolePose) -> Option<Rgba> {
    let mut values = role.property("material.color").into_iter().chain(role.properties.iter().map(|(_, value)| value));
    values.find_map(|value| if let Value::Color(color) = value { Some(palette::from_color(*color)) } else { None })
}

pub(super) fn add_boxes(stand_ins: &[StandIn], items: &mut Items<'_>) {
    for it in stand_ins.iter().filter(|it| it.costume != Costume::Lamp) {
        let [width, height] = [0, 1].map(|axis| it.matrix.matrix3.col(axis).length());
        // On a slab, a visor would only be a stripe.
        let surface = if width.min(height) > width.max(height) / 4.0 { &*CUBE_WITH_VISOR } else { &*CUBE };
        items.push(it.joint, surface, Placing::Rigid(it.matrix), Look::plain(linear(it.color)));
    }
}

pub(super) fn lamps(stand_ins: &[StandIn], unit: f64) -> Vec<Lamp> {
    let radius = (LAMP_REACH * unit) as f32;
    let lamp = |it: &StandIn| Lamp {
        color: Vec3A::from_vec4(linear(it.color)) * it.level as f32 * radius * radius,
        position: it.matrix.translation,
        direction: DVec3::NEG_Y,
        beam: Beam::Spreading { radius, range: f32::INFINITY, cone: None },
    };
    stand_ins.iter().filter(|it| it.costume == Costume::Lamp).take(MOST_LAMPS).map(lamp).collect()
}

pub(super) fn draw_bones(stand_ins: &[StandIn], lens: &Lens, shapes: &mut Vec<Shape>) {
    for (it, end) in stand_ins.iter().filter_map(|it| Some((it, it.bone_end?))) {
        lens.line(&[end, it.matrix.translation], 2.0, faded(palette::SOFT_INK, 0.8), shapes);
    }
}

pub(super) fn draw_lamp(lamp: &StandIn, lens: &Lens, shapes: &mut Vec<Shape>) {
    let center = lamp.matrix.translation;
    let axes = lens.axes();
    let pixel = lens.pixel_at(center);
    let bulb = (lamp.matrix.matrix3.x_axis.length() / 2.0).max(2.5 * pixel).min(f64::from(lens.size[1]) / 50.0 * pixel);
    let mut disc =
        |size: f64, color| shapes.extend(lens.polygon(circle(center, axes.x_axis, axes.y_axis, bulb * size), color));
    for spread in [3.2, 2.2, 1.4, 0.7] {
        disc(1.0 + spread * lamp.level, faded(lamp.color, 0.13 * lamp.level as f32));
    }
    disc(1.0, faded(hex(0x4a5163), f32::from(lamp.color[3]) / 255.0));
    disc(1.0, faded(lamp.color, 0.15 + 0.85 * lamp.level as f32));
    disc(0.55, faded(hex(0xffffff), 0.8 * lamp.level as f32));
}

fn circle(center: DVec3, across: DVec3, up: DVec3, radius: f64) -> [DVec3; 40] {
    std::array::from_fn(|step| {
        let (sin, cos) = (TAU * step as f64 / 40.0).sin_cos();
        center + (across * cos + up * sin) * radius
    })
}
