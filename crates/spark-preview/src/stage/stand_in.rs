//! What takes the place of each role.

use std::f64::consts::TAU;

use glam::{DMat3, DVec3};
use spark_sequencer::{Pose, RolePose, Transform, Value};

use super::lens::{Lens, rotation, vector};
use super::order::{MOST_COMPARED, Solid, back_to_front};
use super::overlay::Label;
use super::spot::{Faces, Spot};
use super::survey::{Costume, Survey};
use crate::palette::{self, faded, hex};
use crate::shape::{Rgba, Shape};

/// Towards the light that shades every box, and that shadows fall from.
pub(super) const SUN: DVec3 = DVec3::new(0.36, 0.8, 0.48);
/// Lamps beyond these glow, but light nothing.
pub(super) const MOST_LAMPS: usize = 8;
/// How far a lamp reaches, in sides of an unscaled stand-in.
pub(super) const LAMP_REACH: f64 = 4.0;

pub(super) struct StandIn<'a> {
    role: &'a RolePose,
    pub(super) costume: Costume,
    pub(super) solid: Solid,
    pub(super) color: Rgba,
    /// A lamp's brightness, from 0 to 1.
    pub(super) level: f64,
    /// Where the other end of its bone is.
    joint: Option<DVec3>,
    /// The role that it is attached to.
    carrier: Option<&'a RolePose>,
    unit: f64,
}

/// The stand-ins of a pose that can be seen from somewhere.
pub(super) fn cast<'a>(survey: &Survey, pose: &'a Pose) -> Vec<StandIn<'a>> {
    let stand_in = |role: &'a RolePose| {
        let index = *survey.index.get(&role.name)?;
        let (part, transform) = (&survey.roles[index], role.transform.unwrap_or(Transform::IDENTITY));
        let number = |path| role.property(path).and_then(Value::as_number);
        let (size, usual) = match part.costume {
            Costume::Box => (vector(transform.scale).abs(), palette::nth(index)),
            Costume::Lamp => (DVec3::splat(0.3), hex(0xffe2a8)),
            Costume::Rig => (DVec3::splat(0.2), palette::SOFT_INK),
            Costume::Camera | Costume::Virtual => return None,
        };
        let opacity = number("material.opacity").or(number("opacity")).unwrap_or(1.0);
        let color = faded(own_color(role).unwrap_or(usual), opacity);
        let level = number("light.intensity").map_or(1.0, |now| now / part.brightest.max(f32::MIN_POSITIVE));
        let solid = Solid {
            center: vector(transform.position) + part.offset,
            axes: DMat3::from_quat(rotation(transform.rotation)),
            half: size * survey.unit / 2.0,
        };
        let shown = color[3] > 0 && size != DVec3::ZERO && role.property("visible") != Some(&Value::Bool(false));
        let level = level.clamp(0.0, 1.0).into();
        let joint = part.bone.as_ref().and_then(|parent| pose.role(parent)?.transform.position).map(vector);
        let carrier = survey.carrying.carrier(&role.name, pose.time).and_then(|carrier| pose.role(carrier));
        shown.then_some(StandIn { joint, carrier, role, costume: part.costume, solid, color, level, unit: survey.unit })
    };
    pose.roles.iter().filter_map(stand_in).collect()
}

fn own_color(role: &RolePose) -> Option<Rgba> {
    let values = role.property("material.color").into_iter().chain(role.properties.iter().map(|(_, value)| value));
    values
        .into_iter()
        .find_map(|value| if let Value::Color(color) = value { Some(palette::from_color(*color)) } else { None })
}

/// Draws those in sight, and gives their labels in the order of the roles.
pub(super) fn draw<'a>(all: &[StandIn<'a>], lens: &Lens, shapes: &mut Vec<Shape>) -> Vec<Label<'a>> {
    let lamps: Vec<_> = all.iter().filter(|it| it.costume == Costume::Lamp).take(MOST_LAMPS).collect();
    let reach = |it: &StandIn<'_>| it.solid.half.length() * if it.costume == Costume::Lamp { 3.0 } else { 1.0 };
    let seen: Vec<_> = all.iter().filter(|it| lens.may_see(it.solid.center, reach(it))).collect();
    for (it, joint) in all.iter().filter_map(|it| Some((it, it.joint?))) {
        lens.line(&[joint, it.solid.center], 2.0, faded(palette::SOFT_INK, 0.8), shapes);
    }
    let (mut turns, mut painted) = (vec![0; seen.len()], Vec::new());
    for index in back_to_front(&seen.iter().map(|it| it.solid).collect::<Vec<_>>(), lens) {
        let first = shapes.len();
        turns[index] = painted.len();
        if seen[index].costume == Costume::Lamp {
            draw_lamp(seen[index], lens, shapes);
            painted.push(first..first);
        } else {
            draw_box(seen[index], &lamps, lens, shapes);
            if seen.len() <= MOST_COMPARED {
                blur(&seen[index].solid, first, lens, shapes);
            }
            painted.push(first..shapes.len());
        }
    }
    // Over the boxes, since what is carried usually touches its carrier.
    for (it, carrier) in seen.iter().filter_map(|it| Some((it, it.carrier?.transform.position?))) {
        lens.line(&[vector(carrier), it.solid.center], 1.5, faded(palette::AMBER, 0.9), shapes);
    }
    let faces = Faces { of: painted.into_iter().map(|range| &shapes[range]).collect(), room: 17.0 * lens.zoom() };
    let label = |(it, turn): (&&StandIn<'a>, usize)| {
        let (up, solid) = (lens.axes().y_axis, &it.solid);
        let top = lens.point(solid.center + up * solid.reach(up) * 0.85);
        let spot = if seen.len() <= MOST_COMPARED { faces.spot(turn, top) } else { top.map(Spot::Above) };
        let clip = it.role.clips.iter().max_by(|a, b| a.weight.total_cmp(&b.weight));
        let detail =
            it.carrier.map(|carrier| format!("on {}", carrier.name)).or(clip.map(|clip| clip.clip.to_string()));
        Some(Label { name: &it.role.name, detail, spot: spot?, color: it.color })
    };
    seen.iter().zip(turns).filter_map(label).collect()
}

fn draw_box(it: &StandIn<'_>, lamps: &[&StandIn<'_>], lens: &Lens, shapes: &mut Vec<Shape>) {
    let Solid { center, axes, half } = it.solid;
    let side = |axis: usize| axes.col(axis % 3) * half[axis % 3];
    for (axis, sign) in [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0), (2, 1.0), (2, -1.0)] {
        let (normal, middle) = (axes.col(axis) * sign, center + side(axis) * sign);
        if normal.dot(lens.towards_eye(middle)) <= 0.0 {
            continue;
        }
        let quad = |[left, bottom, right, top]: [f64; 4]| {
            let corners = [(left, bottom), (right, bottom), (right, top), (left, top)];
            corners.map(|(u, v)| middle + side(axis + 1) * u + side(axis + 2) * v)
        };
        let color = shade(it, middle, normal, lamps);
        shapes.extend(lens.polygon(quad([-1.0, -1.0, 1.0, 1.0]), color));
        // A visor shows which way it faces. On a slab it would only be a stripe.
        let has_face = half.x.min(half.y) > (3.0 * lens.pixel_at(middle)).max(half.x.max(half.y) / 4.0);
        if (axis, sign) == (2, -1.0) && has_face {
            shapes.extend(lens.polygon(quad([-0.6, 0.35, 0.6, 0.65]), faded([16, 20, 30, color[3]], 0.6)));
        }
    }
}

/// If `solid` is out of focus, replaces its faces, which are the shapes from `first` on, with a ring of faint copies.
fn blur(solid: &Solid, first: usize, lens: &Lens, shapes: &mut Vec<Shape>) {
    const COPIES: u8 = 8;
    /// The share of an opaque face's colour that all the copies together give.
    const COVER: f32 = 0.97;
    let radius = lens.blur(solid.center, solid.reach(lens.axes().z_axis)) as f32;
    if radius < 0.75 {
        return;
    }
    let radius = radius.min(lens.size[1] / 30.0);
    let faces = shapes.split_off(first);
    for copy in 0..COPIES {
        // Three eighths of a turn apart, so that the last copies, which show most, are not all on one side.
        let (sin, cos) = (f32::from(copy) * 135.0).to_radians().sin_cos();
        let shift = |point: &[f32; 2]| {
            let moved = |axis: usize, by: f32| {
                let is_at_edge = point[axis] < 0.01 || point[axis] > lens.size[axis] - 0.01;
                if is_at_edge { point[axis] } else { (point[axis] + by).clamp(0.0, lens.size[axis]) }
            };
            [moved(0, radius * cos), moved(1, radius * sin)]
        };
        for face in &faces {
            let Shape::Polygon { points, color: [red, green, blue, alpha] } = face else { continue };
            let opacity = 1.0 - (1.0 - COVER * f32::from(*alpha) / 255.0).powf(1.0 / f32::from(COPIES));
            shapes.push(Shape::Polygon {
                points: points.iter().map(shift).collect(),
                color: faded([*red, *green, *blue, 255], opacity),
            });
        }
    }
}

fn shade(it: &StandIn<'_>, point: DVec3, normal: DVec3, lamps: &[&StandIn<'_>]) -> Rgba {
    let rgb = |color: Rgba| DVec3::new(color[0].into(), color[1].into(), color[2].into());
    let mut light = DVec3::splat((0.72 + 0.35 * normal.dot(SUN)) * if lamps.is_empty() { 1.0 } else { 0.8 });
    for lamp in lamps {
        let way = (lamp.solid.center - point) / (LAMP_REACH * it.unit);
        let share = normal.dot(way.normalize_or_zero()).max(0.0) / (1.0 + way.length_squared());
        light += rgb(lamp.color) / 255.0 * lamp.level * share * 0.6;
    }
    let lit = rgb(it.color) * light;
    [lit.x as u8, lit.y as u8, lit.z as u8, it.color[3]]
}

fn draw_lamp(lamp: &StandIn<'_>, lens: &Lens, shapes: &mut Vec<Shape>) {
    let (center, axes) = (lamp.solid.center, lens.axes());
    let bulb = (lamp.solid.half.x.max(2.5 * lens.pixel_at(center)))
        .min(f64::from(lens.size[1]) / 50.0 * lens.pixel_at(center));
    let mut disc =
        |size: f64, color| shapes.extend(lens.polygon(circle(center, axes.x_axis, axes.y_axis, bulb * size), color));
    for spread in [3.2, 2.2, 1.4, 0.7] {
        disc(1.0 + spread * lamp.level, faded(lamp.color, 0.13 * lamp.level as f32));
    }
    disc(1.0, faded(hex(0x4a5163), f32::from(lamp.color[3]) / 255.0));
    disc(1.0, faded(lamp.color, 0.15 + 0.85 * lamp.level as f32));
    disc(0.55, faded(hex(0xffffff), 0.8 * lamp.level as f32));
}

pub(super) fn circle(center: DVec3, across: DVec3, up: DVec3, radius: f64) -> [DVec3; 40] {
    std::array::from_fn(|step| {
        let (sin, cos) = (TAU * step as f64 / 40.0).sin_cos();
        center + (across * cos + up * sin) * radius
    })
}
