//! What is learnt from sampling a whole sequence once.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use glam::{DMat3, DVec3};
use spark_sequencer::{Camera, Draft, FrameRate, PartialTransform, Pose, Sequence, Time, TrackKind, Transform, Value};

use super::carrying::Carrying;
use super::lens::{aspect, rotation, vector};

/// The number of samples falls as roles are added, to keep their product near this.
const ROLE_SAMPLES: usize = 40_000;
const MOST_CAMERAS: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Survey {
    pub(super) fps: FrameRate,
    pub(super) end: Time,
    pub(super) roles: Vec<Part>,
    pub(super) index: HashMap<Arc<str>, usize>,
    pub(super) carrying: Carrying,
    /// Each camera at evenly spaced times from 0 to the end.
    pub(super) cameras: Vec<Vec<Camera>>,
    /// The corners of a box round everywhere that each role goes.
    pub(super) role_corners: Vec<DVec3>,
    pub(super) camera_points: Vec<DVec3>,
    pub(super) center: DVec3,
    /// Of a ball round the roles.
    pub(super) radius: f64,
    /// The side of an unscaled stand-in.
    pub(super) unit: f64,
    /// Whether it is a 2D scene: every camera is orthographic and looks along Z.
    pub(super) flat: bool,
}

/// What is known of one role.
#[derive(Clone, Debug, Default)]
pub(super) struct Part {
    pub(super) costume: Costume,
    /// Moves a role that has no place of its own away from others like it.
    pub(super) offset: DVec3,
    /// The greatest `light.intensity`, which is drawn as full brightness.
    pub(super) brightest: f32,
    /// Its parent, if it is so deep in a hierarchy that it is taken for a joint of a skeleton.
    pub(super) bone: Option<Arc<str>>,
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
}

impl Survey {
    pub(super) fn new(sequence: &Sequence) -> Self {
        let (draft, end) = (sequence.draft(), sequence.end());
        let steps = (ROLE_SAMPLES / sequence.roles().len().max(1)).clamp(16, 240) as i128;
        let times = (0..=steps).map(|step| Time::from_ticks((i128::from(end.ticks()) * step / steps) as i64));
        let index: HashMap<_, _> = sequence.roles().map(Arc::from).zip(0..).collect();

        let (mut roles, mut live) = (vec![Part::default(); index.len()], Vec::new());
        let mut sampler = sequence.sampler().world_space();
        for time in times.clone() {
            let pose = sampler.sample(time);
            note(&pose, &index, &mut roles);
            live.extend(pose.camera);
        }
        let names = draft.tracks.iter().filter(|track| track.enabled && matches!(track.kind, TrackKind::Camera(_)));
        let samplers = names.filter_map(|track| sequence.sampler().camera(&track.name).ok()).take(MOST_CAMERAS);
        let mut cameras: Vec<Vec<_>> = samplers
            .map(|mut sampler| times.clone().filter_map(|time| sampler.sample(time).camera).collect())
            .collect();
        let named: HashSet<_> = cameras.iter().flatten().map(|camera| camera.name.clone()).collect();
        live.retain(|camera| !named.contains(&camera.name));
        cameras.push(live);
        cameras.retain(|samples| !samples.is_empty());

        follow_hierarchy(&draft, &index, &mut roles);
        for role in sequence.virtual_roles() {
            roles[index[role]].costume = Costume::Virtual;
        }
        let unit = unit(&roles);
        place(sequence, times, &draft, &index, unit, &mut roles);
        let shown = roles
            .iter()
            .filter(|part| !matches!(part.costume, Costume::Camera | Costume::Virtual) && !part.trail.is_empty());
        let mut role_corners: Vec<_> = shown.flat_map(|part| part.corners(unit)).collect();
        if role_corners.is_empty() {
            role_corners.extend([DVec3::new(-3.0, 0.0, -3.0), DVec3::new(3.0, 1.0, 3.0)]);
        }
        roles.iter_mut().for_each(|part| part.trail = Vec::new());

        let (low, high) = bounds(role_corners.iter().copied());
        let is_flat = |camera: &Camera| {
            camera.projection.ortho_height().is_some() && (rotation(camera.rotation) * DVec3::Z).z.abs() > 0.99
        };
        Self {
            fps: sequence.fps(),
            flat: !cameras.is_empty() && cameras.iter().flatten().all(is_flat),
            camera_points: cameras.iter().flatten().flat_map(camera_corners).collect(),
            center: (low + high) / 2.0,
            radius: (low.distance(high) / 2.0).max(unit),
            carrying: Carrying::new(&draft),
            end,
            roles,
            index,
            cameras,
            role_corners,
            unit,
        }
    }
}

impl Part {
    fn corners(&self, unit: f64) -> [DVec3; 8] {
        let (low, high) = bounds(self.trail.iter().copied());
        let (low, high) = (low - self.extent * unit + self.offset, high + self.extent * unit + self.offset);
        std::array::from_fn(|bits| DVec3::select([1, 2, 4].map(|bit| bits & bit != 0).into(), high, low))
    }
}

/// Where it is, and if it is orthographic, two corners of what it sees.
fn camera_corners(camera: &Camera) -> [DVec3; 2] {
    let half = f64::from(camera.projection.ortho_height().unwrap_or(0.0)) / 2.0;
    let corner = rotation(camera.rotation) * DVec3::new(half * aspect(camera), half, 0.0);
    [vector(camera.position) - corner, vector(camera.position) + corner]
}

fn bounds(points: impl Iterator<Item = DVec3>) -> (DVec3, DVec3) {
    points.fold((DVec3::INFINITY, DVec3::NEG_INFINITY), |(low, high), point| (low.min(point), high.max(point)))
}

fn note(pose: &Pose, index: &HashMap<Arc<str>, usize>, roles: &mut [Part]) {
    let has_every_role = pose.roles.len() == roles.len();
    for (place, role) in pose.roles.iter().enumerate() {
        let part = &mut roles[if has_every_role { place } else { index[&role.name] }];
        part.is_spawned |= role.prefab.is_some();
        let transform = role.transform.unwrap_or(Transform::IDENTITY);
        part.trail.push(vector(transform.position));
        let reach = DMat3::from_quat(rotation(transform.rotation)).abs() * vector(transform.scale).abs();
        part.extent = part.extent.max(reach / 2.0);
        part.has_properties |= !role.properties.is_empty();
        if role.properties.iter().any(|(path, _)| path.starts_with("light.")) {
            part.costume = Costume::Lamp;
            part.brightest =
                part.brightest.max(role.property("light.intensity").and_then(Value::as_number).unwrap_or(0.0));
        }
    }
}

/// Finds bones, cameras' nodes and their rigs.
fn follow_hierarchy(draft: &Draft, index: &HashMap<Arc<str>, usize>, roles: &mut [Part]) {
    let parents: HashMap<_, _> =
        draft.roles.iter().filter_map(|role| Some((&*role.name, role.parent.as_deref()?))).collect();
    for (role, parent) in &parents {
        let is_deep = parents.get(parent).is_some_and(|grandparent| parents.contains_key(grandparent));
        if let Some(role) = index.get(*role).filter(|_| is_deep) {
            roles[*role].bone = Some(Arc::from(*parent));
        }
    }
    for track in &draft.tracks {
        let TrackKind::Camera(camera) = &track.kind else { continue };
        let own_node = camera.attach.as_deref().filter(|role| *role == track.name);
        let carriers = std::iter::successors(own_node, |role| parents.get(role).copied());
        for (depth, role) in carriers.filter_map(|role| index.get(role)).enumerate() {
            match (depth, roles[*role].costume) {
                (0, _) => roles[*role].costume = Costume::Camera,
                (_, Costume::Box) => roles[*role].costume = Costume::Rig,
                _ => break,
            }
        }
    }
}

/// One, unless that would make specks of a vast scene or a lump of a skeleton.
fn unit(roles: &[Part]) -> f64 {
    let roles: Vec<_> = roles.iter().filter(|part| part.costume != Costume::Virtual).collect();
    let (low, high) = bounds(roles.iter().flat_map(|part| part.trail.iter().copied()));
    let mut sizes: Vec<_> = roles.iter().map(|part| 2.0 * part.extent.max_element()).collect();
    sizes.sort_by(f64::total_cmp);
    let Some(usual) = sizes.get(sizes.len() / 2).filter(|size| **size > 0.0) else { return 1.0 };
    match low.distance(high) / usual {
        span @ 120.0..1e30 => span / 60.0,
        span @ 1e-6..3.0 if roles.len() >= 12 => span / 16.0,
        _ => 1.0,
    }
}

/// Keeps the paths of the roles that move themselves, and lines up those that nothing places.
fn place(
    sequence: &Sequence,
    times: impl DoubleEndedIterator<Item = Time>,
    draft: &Draft,
    index: &HashMap<Arc<str>, usize>,
    unit: f64,
    roles: &mut [Part],
) {
    let mut placed: Vec<_> = roles.iter().map(|part| part.is_spawned || part.costume == Costume::Virtual).collect();
    draft.roles.iter().filter_map(|role| index.get(&*role.name)).for_each(|role| placed[*role] = true);
    // Most tracks drive at the end, but a spawned role may be gone by then, and a layer may have dropped out.
    let mut sampler = sequence.sampler();
    for role in times.rev().step_by(8).flat_map(|time| sampler.sample(time).roles) {
        let Some(&at) = index.get(&role.name) else { continue };
        let part = &mut roles[at];
        placed[at] |= role.transform != PartialTransform::NONE;
        let moves = || part.trail.iter().any(|point| *point != part.trail[0]);
        if role.transform.position.is_some() && part.path.is_empty() && moves() {
            part.path = part.trail.clone();
            part.path.dedup();
        }
    }
    let adrift = |(part, placed): &(&mut Part, bool)| !placed && part.trail.iter().all(|point| *point == DVec3::ZERO);
    let mut adrift: Vec<_> = roles.iter_mut().zip(placed).filter(adrift).collect();
    // One with no properties is only there to be looked at or followed, so it stays where the sampler has it.
    adrift.sort_by_key(|(part, _)| part.has_properties);
    let columns = adrift.len().isqrt().max(6);
    for (number, (part, _)) in adrift.into_iter().enumerate() {
        let (column, row) = ((number % columns) as f64, (number / columns) as f64);
        part.offset = DVec3::new(column, 0.0, -row) * 2.0 * unit;
    }
}
