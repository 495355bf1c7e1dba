//! What is learnt from sampling a whole sequence once.

use std::collections::HashSet;

use glam::{DMat3, DVec3};
use spark_sequencer::{Camera, Draft, FrameRate, PartialTransform, Pose, Sequence, Time, TrackKind, Transform, Value};

use super::extent::{Bounds, Extent};
use super::lights::{self, Exposure};
use super::rig::{Joint, JointId, JointKind, Rig};
use crate::lens::{aspect, rotation, vector};
use crate::render::Floor;

/// The number of samples falls as roles are added, to keep their product near this.
const ROLE_SAMPLES: usize = 40_000;
const MOST_CAMERAS: usize = 8;

/// A role with this many ancestors, and no model, is taken for a joint of a skeleton.
const BONE_DEPTH: usize = 3;

#[derive(Clone, Debug)]
pub(super) struct Survey {
    pub(super) fps: FrameRate,
    pub(super) end: Time,
    /// In the order of the rig's.
    pub(super) roles: Vec<Role>,
    /// Each camera at evenly spaced times from 0 to the end.
    pub(super) cameras: Vec<Vec<Camera>>,
    /// The corners of a box round everywhere that each role or mesh goes.
    pub(super) role_corners: Vec<DVec3>,
    pub(super) camera_points: Vec<DVec3>,
    pub(super) center: DVec3,
    /// The side of an unscaled stand-in.
    pub(super) unit: f64,
    /// The size of a usual mesh or stand-in.
    pub(super) usual_size: f64,
    /// Whether it is a 2D scene: every camera is orthographic and looks along Z.
    pub(super) flat: bool,
    /// `None` if the models have ground of their own.
    pub(super) floor: Option<Floor>,
    /// That of the models' lights, if they have any.
    pub(super) exposure: Option<Exposure>,
}

/// What is known of one role.
#[derive(Clone, Debug, Default)]
pub(super) struct Role {
    pub(super) costume: Costume,
    /// Moves a role that has no place of its own away from others like it.
    pub(super) offset: DVec3,
    /// What its scale in the world is divided by. The scale of a glTF node suits its mesh, and not a stand-in.
    pub(super) node_scale: Option<DVec3>,
    /// The greatest `light.intensity`, which is drawn as full brightness.
    pub(super) brightest: f32,
    pub(super) is_bone: bool,
    /// Empty unless its own tracks move it.
    pub(super) path: Vec<DVec3>,
    has_properties: bool,
    is_spawned: bool,
    /// Where it is in each sample in which it exists.
    trail: Vec<DVec3>,
    /// Half the sides of a box that holds it however it is turned.
    extent: DVec3,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Costume {
    #[default]
    Box,
    Lamp,
    /// It only carries a camera about, and is drawn small so that it does not block the view.
    Rig,
    /// It is a camera's own node, as in glTF.
    Camera,
    /// It has no body. Only an overview marks it.
    Virtual,
    /// It has a model or is part of one, and needs no stand-in.
    Model,
}

impl Survey {
    pub(super) fn new(sequence: &Sequence, draft: &Draft, rig: &Rig) -> Self {
        let end = sequence.end();
        let steps = (ROLE_SAMPLES / rig.roles.len().max(1)).clamp(16, 240) as i128;
        let times = (0..=steps).map(|step| Time::from_ticks((i128::from(end.ticks()) * step / steps) as i64));
        let mut roles = vec![Role::default(); rig.roles.len()];
        let mut live = Vec::new();
        let mut sampler = sequence.sampler().world_space();
        for time in times.clone() {
            let pose = sampler.sample(time);
            note(&pose, rig, &mut roles);
            live.extend(pose.camera);
        }
        let cameras = follow_cameras(sequence, draft, times.clone(), live);
        let is_placed = find_paths(sequence, times, draft, rig, &mut roles);
        dress(sequence, draft, rig, &mut roles);

        let extent = Extent::new(sequence, rig);
        // A stand-in is a metre tall beside models, unless they are clearly not in metres.
        let unit = extent.usual.map_or_else(|| unit(&roles), |usual| 1.0_f64.clamp(usual / 200.0, usual));
        line_up(&mut roles, &is_placed, (2.0 * unit).max(1.2 * extent.widest_actor()));

        let mut role_corners: Vec<_> = roles.iter().flat_map(|role| role.corners(unit)).flatten().collect();
        role_corners.extend(extent.corners(|actor| roles[actor.0].offset));
        if role_corners.is_empty() {
            role_corners.extend([DVec3::new(-3.0, 0.0, -3.0), DVec3::new(3.0, 1.0, 3.0)]);
        }
        roles.iter_mut().for_each(|role| role.trail = Vec::new());
        let bounds = Bounds::of(role_corners.iter().copied());
        let is_flat = |camera: &Camera| {
            camera.projection.ortho_height().is_some() && (rotation(camera.rotation) * DVec3::Z).z.abs() > 0.99
        };
        let brightest = |joint: JointId| roles.get(joint.0).map_or(0.0, |role| role.brightest);
        let flat = !cameras.is_empty() && cameras.iter().flatten().all(is_flat);
        Self {
            fps: sequence.fps(),
            camera_points: cameras.iter().flatten().flat_map(camera_corners).collect(),
            center: (bounds.low + bounds.high) / 2.0,
            usual_size: extent.usual.unwrap_or(2.0 * unit),
            floor: (!extent.has_ground()).then(|| floor(bounds, unit, flat)),
            exposure: lights::exposure(rig, brightest, |light| extent.distance_to_meshes(light)),
            flat,
            end,
            roles,
            cameras,
            role_corners,
            unit,
        }
    }
}

impl Role {
    /// `None` if it has no stand-in, or never exists.
    fn corners(&self, unit: f64) -> Option<[DVec3; 8]> {
        let Bounds { low, high } = Bounds::of(self.trail.iter().copied());
        let reach = self.extent * unit;
        let bounds = Bounds { low: low - reach + self.offset, high: high + reach + self.offset };
        (self.has_stand_in() && !self.trail.is_empty()).then(|| bounds.corners())
    }

    fn has_stand_in(&self) -> bool {
        matches!(self.costume, Costume::Box | Costume::Lamp | Costume::Rig)
    }
}

/// Each camera track by itself, and then whatever else is `live` at some time.
fn follow_cameras(
    sequence: &Sequence,
    draft: &Draft,
    times: impl Iterator<Item = Time> + Clone,
    mut live: Vec<Camera>,
) -> Vec<Vec<Camera>> {
    let tracks = draft.tracks.iter().filter(|track| track.enabled && matches!(track.kind, TrackKind::Camera(_)));
    let samplers = tracks.filter_map(|track| sequence.sampler().camera(&track.name).ok()).take(MOST_CAMERAS);
    let mut cameras: Vec<Vec<_>> =
        samplers.map(|mut sampler| times.clone().filter_map(|time| sampler.sample(time).camera).collect()).collect();
    let named: HashSet<_> = cameras.iter().flatten().map(|camera| camera.name.clone()).collect();
    live.retain(|camera| !named.contains(&camera.name));
    cameras.push(live);
    cameras.retain(|samples| !samples.is_empty());
    cameras
}

/// Where it is, and if it is orthographic, two corners of what it sees.
fn camera_corners(camera: &Camera) -> [DVec3; 2] {
    let half = f64::from(camera.projection.ortho_height().unwrap_or(0.0)) / 2.0;
    let corner = rotation(camera.rotation) * DVec3::new(half * aspect(camera), half, 0.0);
    [vector(camera.position) - corner, vector(camera.position) + corner]
}

fn note(pose: &Pose, rig: &Rig, roles: &mut [Role]) {
    let has_every_role = pose.roles.len() == roles.len();
    for (place, sampled) in pose.roles.iter().enumerate() {
        let id = if has_every_role { JointId(place) } else { rig.index[&sampled.name] };
        let role = &mut roles[id.0];
        role.is_spawned |= sampled.prefab.is_some();
        let transform = sampled.transform.unwrap_or(Transform::IDENTITY);
        role.trail.push(vector(transform.position));
        if role.node_scale.is_none() {
            role.node_scale = node_scale(pose, rig, id);
        }
        let scale = vector(transform.scale).abs() / role.node_scale.unwrap_or(DVec3::ONE);
        role.extent = role.extent.max(DMat3::from_quat(rotation(transform.rotation)).abs() * scale / 2.0);
        role.has_properties |= !sampled.properties.is_empty();
        if sampled.properties.iter().any(|(path, _)| path.starts_with("light.")) {
            role.costume = Costume::Lamp;
        }
        let intensity = sampled.property("light.intensity").or_else(|| sampled.property("intensity"));
        role.brightest = role.brightest.max(intensity.and_then(Value::as_number).unwrap_or(0.0));
    }
}

/// That of the role's node, or of the nearest node above it. `None` while that is 0.
fn node_scale(pose: &Pose, rig: &Rig, role: JointId) -> Option<DVec3> {
    let Some(node) = rig.ancestry(role).find(|joint| rig.joints[joint.0].is_node) else { return Some(DVec3::ONE) };
    let scale = vector(pose.role(rig.role(node)?)?.transform.scale?).abs();
    (scale.min_element() > 0.0).then_some(scale)
}

/// Finds bones, what models draw, and cameras' nodes with their rigs.
fn dress(sequence: &Sequence, draft: &Draft, rig: &Rig, roles: &mut [Role]) {
    for (index, (role, joint)) in roles.iter_mut().zip(&rig.joints).enumerate() {
        role.costume = match joint.part {
            JointKind::Bare | JointKind::Motion => role.costume,
            JointKind::Empty if !joint.is_bone && !role.path.is_empty() => Costume::Virtual,
            JointKind::Empty | JointKind::Scenery | JointKind::Actor => Costume::Model,
        };
        let is_deep = rig.ancestry(JointId(index)).nth(BONE_DEPTH).is_some();
        let is_on_a_model = rig.ancestry(JointId(index)).any(|above| rig.joints[above.0].part > JointKind::Motion);
        role.is_bone = joint.is_bone || (is_deep && !is_on_a_model);
    }
    for track in &draft.tracks {
        let TrackKind::Camera(camera) = &track.kind else { continue };
        let Some(&node) =
            camera.attach.as_deref().filter(|role| *role == track.name).and_then(|role| rig.index.get(role))
        else {
            continue;
        };
        roles[node.0].costume = Costume::Camera;
        for carrier in rig.ancestry(node).skip(1) {
            let Some(role) = roles.get_mut(carrier.0).filter(|role| role.costume == Costume::Box) else { break };
            role.costume = Costume::Rig;
        }
    }
    for role in sequence.virtual_roles() {
        roles[rig.index[role].0].costume = Costume::Virtual;
    }
}

/// One, unless that would make specks of a vast scene or a lump of a skeleton.
fn unit(roles: &[Role]) -> f64 {
    let roles: Vec<_> = roles.iter().filter(|role| role.costume != Costume::Virtual).collect();
    let bounds = Bounds::of(roles.iter().flat_map(|role| role.trail.iter().copied()));
    let mut sizes: Vec<_> = roles.iter().map(|role| 2.0 * role.extent.max_element()).collect();
    sizes.sort_by(f64::total_cmp);
    let Some(usual) = sizes.get(sizes.len() / 2).filter(|size| **size > 0.0) else { return 1.0 };
    match bounds.size().length() / usual {
        span @ 120.0..1e30 => span / 60.0,
        span @ 1e-6..3.0 if roles.len() >= 12 => span / 16.0,
        _ => 1.0,
    }
}

/// Keeps the paths of the roles that move themselves. Gives, for each role, whether anything places it.
fn find_paths(
    sequence: &Sequence,
    times: impl DoubleEndedIterator<Item = Time>,
    draft: &Draft,
    rig: &Rig,
    roles: &mut [Role],
) -> Vec<bool> {
    let is_model_part = |joint: &Joint| joint.is_node || joint.part == JointKind::Scenery;
    let mut is_placed: Vec<_> =
        roles.iter().zip(&rig.joints).map(|(role, joint)| role.is_spawned || is_model_part(joint)).collect();
    let declared = draft.roles.iter().map(|role| &*role.name).chain(sequence.virtual_roles());
    declared.filter_map(|role| rig.index.get(role)).for_each(|role| is_placed[role.0] = true);
    // Most tracks drive at the end, but a spawned role may be gone by then, and a layer may have dropped out.
    let mut sampler = sequence.sampler();
    for driven in times.rev().step_by(8).flat_map(|time| sampler.sample(time).roles) {
        let Some(&JointId(at)) = rig.index.get(&driven.name) else { continue };
        let role = &mut roles[at];
        is_placed[at] |= driven.transform != PartialTransform::NONE;
        let moves = || role.trail.iter().any(|point| *point != role.trail[0]);
        if driven.transform.position.is_some() && role.path.is_empty() && moves() {
            role.path = role.trail.clone();
            role.path.dedup();
        }
    }
    is_placed
}

/// Puts the roles that nothing places in rows.
fn line_up(roles: &mut [Role], is_placed: &[bool], spacing: f64) {
    let is_adrift =
        |(role, is_placed): &(&mut Role, &bool)| !**is_placed && role.trail.iter().all(|at| *at == DVec3::ZERO);
    let mut adrift: Vec<_> = roles.iter_mut().zip(is_placed).filter(is_adrift).map(|(role, _)| role).collect();
    // One with no properties is only there to be looked at or followed, so it stays where the sampler has it.
    adrift.sort_by_key(|role| role.has_properties);
    let columns = adrift.len().isqrt().max(6);
    for (number, role) in adrift.into_iter().enumerate() {
        role.offset = DVec3::new((number % columns) as f64, 0.0, -((number / columns) as f64)) * spacing;
    }
}

/// The ground, or behind a flat scene a backdrop. Its cells are 1, 2 or 5 times a power of ten.
fn floor(bounds: Bounds, unit: f64, is_flat: bool) -> Floor {
    let least = (bounds.size().length() / 24.0).max(unit * 0.9);
    let power = 10_f64.powf(least.log10().floor());
    let cell = power * [1.0, 2.0, 5.0].into_iter().find(|step| power * step >= least).unwrap_or(10.0);
    let middle = (bounds.low + bounds.high) / 2.0;
    match is_flat {
        true => Floor {
            origin: DVec3::Z * bounds.low.z.min(0.0),
            axes: [DVec3::X, DVec3::Y],
            cell,
            middle,
            is_ground: false,
        },
        false => Floor { origin: DVec3::ZERO, axes: [DVec3::X, DVec3::Z], cell, middle, is_ground: true },
    }
}
