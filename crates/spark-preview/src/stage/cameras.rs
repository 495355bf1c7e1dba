//! What only an outside view shows: paths, frustums and virtual roles.

use glam::DVec3;
use spark_sequencer::{Camera, Pose};

use super::overlay::Label;
use super::rig::Rig;
use super::spot::Spot;
use super::survey::{Costume, Survey};
use crate::lens::{Lens, aspect, rotation, vector};
use crate::palette::{self, AMBER, INK, SOFT_INK, faded};
use crate::shape::Shape;

/// More paths than this would hide the roles.
const MOST_PATHS: usize = 48;

pub(super) fn draw_role_paths(survey: &Survey, lens: &Lens, shapes: &mut Vec<Shape>) {
    let moving = survey.roles.iter().enumerate().filter(|(_, part)| !part.path.is_empty() && !part.is_bone);
    for (index, part) in moving
        .filter(|(_, part)| matches!(part.costume, Costume::Box | Costume::Lamp | Costume::Model))
        .take(MOST_PATHS)
    {
        draw_path(&part.path, 1.2, faded(palette::nth(index), 0.55), lens, shapes);
    }
}

pub(super) fn draw_camera_paths(survey: &Survey, lens: &Lens, shapes: &mut Vec<Shape>) {
    for samples in &survey.cameras {
        let path: Vec<_> = samples.iter().map(|camera| vector(camera.position)).collect();
        draw_path(&path, 1.8, faded(AMBER, 0.75), lens, shapes);
    }
}

/// Leaves a gap at a cut, which is a step far longer than both of its neighbours.
fn draw_path(path: &[DVec3], width: f32, color: [u8; 4], lens: &Lens, shapes: &mut Vec<Shape>) {
    let step = |to: usize| to.checked_sub(1).zip(path.get(to)).map_or(0.0, |(from, to)| path[from].distance(*to));
    let mut start = 0;
    for end in (1..=path.len()).filter(|&to| to == path.len() || step(to) > 8.0 * step(to - 1).max(step(to + 1))) {
        lens.line(&path[start..end], width, color, shapes);
        start = end;
    }
}

/// Draws a cross at each virtual role, and gives their labels.
pub(super) fn draw_virtual_roles<'a>(
    rig: &Rig,
    survey: &Survey,
    pose: &'a Pose,
    lens: &Lens,
    shapes: &mut Vec<Shape>,
) -> Vec<Label<'a>> {
    let mut labels = Vec::new();
    for role in &pose.roles {
        let is_virtual = rig.index.get(&role.name).is_some_and(|at| survey.roles[at.0].costume == Costume::Virtual);
        let Some(position) = role.transform.position.filter(|_| is_virtual).map(vector) else { continue };
        let reach = 6.0 * f64::from(lens.zoom()) * lens.pixel_at(position);
        for axis in DVec3::AXES {
            lens.line(&[position - axis * reach, position + axis * reach], 1.5, INK, shapes);
        }
        let label = |at| Label { name: &role.name, detail: None, spot: Spot::Above(at), color: SOFT_INK };
        labels.extend(lens.point(position).map(label));
    }
    labels
}

/// Draws the live camera large and the others small, and gives their labels.
pub(super) fn draw_frustums<'a>(
    survey: &'a Survey,
    pose: &'a Pose,
    lens: &Lens,
    shapes: &mut Vec<Shape>,
) -> Vec<Label<'a>> {
    let label = |camera: &'a Camera, position, color| {
        // Beneath it, because a frustum that is seen from behind opens upwards.
        let [x, y] = lens.point(position)?;
        let spot = Spot::On([x, y + 14.0 * lens.zoom()]);
        Some(Label { name: camera.name.as_deref().unwrap_or("camera"), detail: None, spot, color })
    };
    let progress = (pose.time.as_secs_f64() / survey.end.as_secs_f64().max(1e-9)).clamp(0.0, 1.0);
    let mut labels = Vec::new();
    for samples in &survey.cameras {
        let place = progress * (samples.len() - 1) as f64;
        let (before, after) = (&samples[place as usize], &samples[place.ceil() as usize]);
        let is_live = |live: &Camera| samples.iter().any(|sample| sample.name == live.name);
        if !pose.camera.as_ref().is_some_and(is_live) {
            let position = vector(before.position).lerp(vector(after.position), place.fract());
            draw_frustum(before, position, 22.0 * lens.pixel_at(position), SOFT_INK, lens, shapes);
            labels.extend(label(before, position, SOFT_INK));
        }
    }
    if let Some(camera) = &pose.camera {
        let position = vector(camera.position);
        let to_subject = position.distance(survey.center);
        let length = match camera.projection.fov() {
            Some(_) => (to_subject * 0.5).min(85.0 * f64::from(lens.zoom()) * lens.pixel_at(position)),
            None => to_subject.min(position.z.abs()),
        };
        draw_frustum(camera, position, length.max(survey.unit), AMBER, lens, shapes);
        labels.splice(..0, label(camera, position, AMBER));
    }
    labels
}

fn draw_frustum(camera: &Camera, position: DVec3, length: f64, color: [u8; 4], lens: &Lens, shapes: &mut Vec<Shape>) {
    let (near_half, far_half, length) = match (camera.projection.fov(), camera.projection.ortho_height()) {
        (Some(fov), _) => {
            let (sin, cos) = f64::from(fov / 2.0).to_radians().sin_cos();
            (0.0, length * sin, length * cos)
        }
        (_, height) => height.map_or((0.0, 0.0, length), |it| (f64::from(it) / 2.0, f64::from(it) / 2.0, length)),
    };
    let at = |x: f64, y: f64, half: f64, depth: f64| {
        position + rotation(camera.rotation) * DVec3::new(x * half * aspect(camera), y * half, -depth)
    };
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)];
    let (near, far) =
        (corners.map(|(x, y)| at(x, y, near_half, 0.0)), corners.map(|(x, y)| at(x, y, far_half, length)));
    shapes.extend(lens.polygon(far.into_iter().take(4), faded(color, 0.12)));
    near.iter().zip(far).take(4).for_each(|(near, far)| lens.line(&[*near, far], 1.0, faded(color, 0.7), shapes));
    lens.line(&near, 1.0, faded(color, 0.7), shapes);
    lens.line(&far, 1.4, color, shapes);
    // Which way is up.
    let size = (8.0 * lens.pixel_at(far[2]) / far_half).min(0.35);
    let arrow = [(-0.6, 0.3), (0.6, 0.3), (0.0, 1.3)].map(|(x, y)| at(x * size, 1.0 + y * size, far_half, length));
    shapes.extend(lens.polygon(arrow, color));
}
