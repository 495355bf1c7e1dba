//! A camera with all that a blend needs to know about it, and the blend itself.
//!
//! Mixing two rotations directly tilts the horizon and loses the subject. So a blend works in [`Angles`]:
//!
//! - If both cameras look at one subject, it aims at the blended look-at point from the blended position. Whatever each
//!   camera's own angles differ from such an aim is mixed and added, so the blend starts and ends on their own views.
//! - Otherwise it mixes yaw, pitch and roll apart.
//!
//! Which of those it does, and which way round it turns, is a [`Turn`], which is decided at the blend's first tick.

use core::array::from_fn;
use core::mem::discriminant;

use glam::{DQuat, DVec2, DVec3};

use super::angles::{Angles, about, heading, level_length, nearest_turn};
use super::mix::slerp;
use super::space::{Space, narrow, quat, unit, widen};
use crate::camera::{Camera, Projection};
use crate::draft::{CAMERA_SCALARS, LEAST_SIZE, ShotPath};
use crate::ids::EntityId;
use crate::index::RoleId;
use crate::value::{PartialTransform, lerp_wide};

#[derive(Clone, Debug)]
pub(crate) struct View {
    pub(crate) camera: Camera,
    /// Its rotation is this, then its roll, and then its own shake.
    pub(crate) facing: DQuat,
    pub(crate) shake: DQuat,
    pub(crate) screen: [f32; 2],
    /// 1 if it turns about Y only to look, and between 0 and 1 in a blend with one that does not.
    pub(crate) uprightness: f32,
    pub(crate) subject: Option<Subject>,
    pub(crate) avoid: Option<Avoid>,
    /// Whether it is wholly the game's own.
    pub(crate) is_gameplay: bool,
    /// Whether it is part-way from one camera to another.
    pub(crate) is_blend: bool,
    /// How far it has still to turn, to the camera that it is blending to.
    pub(crate) turn_left: Turn,
}

/// Whom a view looks at. Each sequence numbers its roles otherwise, so between players it is the entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Role(RoleId),
    Entity(EntityId),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Avoid {
    pub(crate) radius: f32,
    /// Below 1 in a blend with a camera that avoids nothing.
    pub(crate) share: f32,
}

/// How far one view is turned from another, in radians. Past the first tick of a blend these may exceed half a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Turn {
    pub(crate) is_same_subject: bool,
    pub(crate) yaw: f64,
    /// The whole turn about the line of sight, and the part of it that is the keyed roll.
    pub(crate) bank: f64,
    pub(crate) roll: f64,
    /// Round their look-at points.
    pub(crate) orbit: f64,
}

/// Where a view stands round its look-at point.
struct Perch {
    distance: f64,
    height: f64,
    heading: f64,
}

impl View {
    pub(crate) fn new(camera: Camera, facing: DQuat) -> Self {
        Self {
            camera,
            facing,
            shake: DQuat::IDENTITY,
            screen: [0.0; 2],
            uprightness: 0.0,
            subject: None,
            avoid: None,
            is_gameplay: false,
            is_blend: false,
            turn_left: Turn::default(),
        }
    }

    /// `camera` must be valid.
    pub(crate) fn of_game(camera: Camera) -> Self {
        let rotation = quat(camera.rotation);
        let facing = rotation * about(DVec3::Z, -f64::from(camera.roll).to_radians());
        Self { is_gameplay: true, ..Self::new(Camera { rotation: unit(rotation), jump: false, ..camera }, facing) }
    }

    /// Takes it out of the sequence's space.
    pub(crate) fn put_in_world(&mut self, origin: &Space) {
        let camera = &mut self.camera;

        camera.position = narrow(origin.point(widen(camera.position)));
        camera.look_at = narrow(origin.point(widen(camera.look_at)));
        let rotation = origin.view_rotation(quat(camera.rotation));
        camera.rotation = unit(rotation);
        self.facing = rotation * (self.roll() * self.shake).conjugate();
    }

    /// Brings the game's camera into the sequence's space.
    pub(crate) fn of_game_within(camera: &Camera, origin: &Space) -> Self {
        let point = |point| origin.local_channels(PartialTransform::new(Some(point), None, None)).position;
        Self::of_game(Camera {
            position: point(camera.position).unwrap_or_default(),
            look_at: point(camera.look_at).unwrap_or_default(),
            rotation: unit(origin.local_view_rotation(quat(camera.rotation))),
            ..camera.clone()
        })
    }

    fn roll(&self) -> DQuat {
        about(DVec3::Z, f64::from(self.camera.roll).to_radians())
    }

    /// With the keyed roll in its bank.
    fn angles(&self) -> Angles {
        let angles = Angles::of(self.facing);
        Angles { bank: angles.bank + f64::from(self.camera.roll).to_radians(), ..angles }
    }

    /// To its look-at point.
    fn sight(&self) -> DVec3 {
        widen(self.camera.look_at) - widen(self.camera.position)
    }

    /// The angles at which it would have its look-at point in its place on the screen. Its heading is drawn towards
    /// `yaw` by a `lean` that is added to its level distance.
    fn aim(&self, yaw: f64, lean: f64) -> Angles {
        let sight = self.sight() * DVec3::new(1.0, f64::from(1.0 - self.uprightness), 1.0);
        let aim = Angles::aiming(sight, screen_slopes(&self.camera, self.screen), yaw);
        if lean == 0.0 {
            return aim;
        }
        let leaning = heading(sight + about(DVec3::Y, yaw) * DVec3::NEG_Z * lean).unwrap_or(yaw);
        Angles { yaw: aim.yaw + leaning - heading(sight).unwrap_or(yaw), ..aim }
    }

    /// What its level distance lacks for its heading to be a steady one. It is 0 unless it is within 10 degrees of the
    /// vertical.
    fn lean(&self) -> f64 {
        const LEAST_SLOPE: f64 = 0.176;
        let sight = self.sight();
        (LEAST_SLOPE * sight.y.abs() - level_length(sight)).max(0.0)
    }

    fn perch(&self) -> Perch {
        let sight = self.sight();
        let heading = heading(sight).unwrap_or_else(|| self.angles().yaw);
        Perch { distance: level_length(sight), height: -sight.y, heading }
    }
}

/// The tangents of the angles at which a place in a camera's picture lies.
pub(crate) fn screen_slopes(camera: &Camera, screen: [f32; 2]) -> DVec2 {
    let Projection::Perspective { fov } = camera.projection else { return DVec2::ZERO };
    let up = libm::tan(f64::from(fov).to_radians() / 2.0);
    let aspect = f64::from(camera.aspect.unwrap_or(Camera::DEFAULT_ASPECT));
    DVec2::new(f64::from(screen[0]) * up * aspect, f64::from(screen[1]) * up)
}

impl Turn {
    /// The short way round.
    pub(crate) fn between(from: &View, to: &View) -> Self {
        let apart = (widen(from.camera.look_at) - widen(to.camera.look_at)).length();
        let is_same_point = apart <= 1e-5 * from.sight().length().max(to.sight().length());
        let [from_angles, to_angles] = [from.angles(), to.angles()];
        let is_same_subject = is_same_point || (from.subject.is_some() && from.subject == to.subject);
        Self { is_same_subject, ..Self::default() }.continued(Self {
            is_same_subject,
            yaw: to_angles.yaw - from_angles.yaw,
            bank: to_angles.bank - from_angles.bank,
            roll: (f64::from(to.camera.roll) - f64::from(from.camera.roll)).to_radians(),
            orbit: to.perch().heading - from.perch().heading,
        })
    }

    /// For a blend that runs from the upper view to the lower: exactly opposed cameras must still turn left.
    pub(crate) fn for_blend_out(self) -> Self {
        let none = Self { is_same_subject: self.is_same_subject, ..Self::default() };
        none.plus(none.continued(none.plus(self, -1.0)), -1.0)
    }

    /// This turn, and then `other` so many `times`.
    pub(crate) fn plus(self, other: Self, times: f64) -> Self {
        Self {
            is_same_subject: self.is_same_subject,
            yaw: self.yaw + other.yaw * times,
            bank: self.bank + other.bank * times,
            roll: self.roll + other.roll * times,
            orbit: self.orbit + other.orbit * times,
        }
    }

    /// What `later` comes to, if it keeps to this turn's way round and to its choice of how to aim.
    pub(crate) fn continued(self, later: Self) -> Self {
        Self {
            is_same_subject: self.is_same_subject,
            yaw: nearest_turn(later.yaw, self.yaw),
            bank: nearest_turn(later.bank, self.bank),
            roll: nearest_turn(later.roll, self.roll),
            orbit: nearest_turn(later.orbit, self.orbit),
        }
    }
}

/// A view part-way from `under` to `over`, named as `over`. `None` between unlike projections, which cut.
///
/// `turn` says how they are turned from each other now.
pub(crate) fn mix_views(under: &View, over: &View, share: f32, turn: Turn, path: ShotPath) -> Option<View> {
    if discriminant(&under.camera.projection) != discriminant(&over.camera.projection) {
        return None;
    }
    let progress = f64::from(share);
    let lerp = |under: f64, over: f64| under + (over - under) * progress;
    let mut mixed = View {
        camera: mix_lenses(under, over, share),
        facing: DQuat::IDENTITY,
        shake: quat(slerp(unit(under.shake), unit(over.shake), share)),
        screen: from_fn(|axis| lerp_wide(under.screen[axis], over.screen[axis], share)),
        uprightness: lerp_wide(under.uprightness, over.uprightness, share.clamp(0.0, 1.0)),
        subject: over.subject,
        avoid: mix_avoid(under.avoid, over.avoid, share),
        is_gameplay: under.is_gameplay && over.is_gameplay,
        is_blend: true,
        turn_left: over.turn_left.plus(turn, 1.0 - progress),
    };
    let roll = f64::from(under.camera.roll) + turn.roll.to_degrees() * progress;
    mixed.camera.roll = roll.clamp(f32::MIN.into(), f32::MAX.into()) as f32;

    let [from, to] = [under.angles(), over.angles()];
    let mut angles = Angles {
        yaw: from.yaw + turn.yaw * progress,
        pitch: lerp(from.pitch, to.pitch),
        bank: from.bank + turn.bank * progress,
    };
    if path == ShotPath::Orbit {
        let [from, to] = [under.perch(), over.perch()];
        let backwards = about(DVec3::Y, from.heading + turn.orbit * progress) * DVec3::Z;
        let arm = backwards * lerp(from.distance, to.distance) + DVec3::Y * lerp(from.height, to.height);
        mixed.camera.position = narrow(widen(mixed.camera.look_at) + arm);
    }
    if (turn.is_same_subject || path == ShotPath::Orbit) && mixed.sight() != DVec3::ZERO {
        // A straight line from right above the subject has a heading of its own at once, which would be a snap. So such a
        // camera keeps some of its own heading for the quarter of the blend that is nearest to it.
        let [from_lean, to_lean] = [under, over].map(|view| if path == ShotPath::Orbit { 0.0 } else { view.lean() });
        let nearness = |distance: f64| {
            let left = (1.0 - 4.0 * distance).clamp(0.0, 1.0);
            left * left
        };
        let aim = mixed.aim(angles.yaw, from_lean * nearness(progress) + to_lean * nearness(1.0 - progress));
        let [from_aim, to_aim] = [under.aim(from.yaw, from_lean), over.aim(to.yaw, to_lean)];
        angles.pitch = aim.pitch + lerp(from.pitch - from_aim.pitch, to.pitch - to_aim.pitch);
        angles.yaw = aim.yaw + lerp(nearest_turn(from.yaw - from_aim.yaw, 0.0), nearest_turn(to.yaw - to_aim.yaw, 0.0));
    }
    let steady = angles.to_rotation();
    mixed.facing = steady * mixed.roll().conjugate();
    mixed.camera.rotation = unit(steady * mixed.shake);
    Some(mixed)
}

/// All but the rotation and the roll.
fn mix_lenses(under: &View, over: &View, share: f32) -> Camera {
    let point = |under: [f32; 3], over: [f32; 3]| from_fn(|axis| lerp_wide(under[axis], over[axis], share));
    let [from, to] = [&under.camera, &over.camera];
    // The game's camera fills whatever window there is, so it has no aspect to blend from.
    let aspect_of = |own: &View, other: &Camera| match own.camera.aspect {
        None if own.is_gameplay => other.aspect.unwrap_or(Camera::DEFAULT_ASPECT),
        aspect => aspect.unwrap_or(Camera::DEFAULT_ASPECT),
    };
    let aspect = lerp_wide(aspect_of(under, to), aspect_of(over, from), share).max(LEAST_SIZE);
    let mut mixed = Camera {
        position: point(from.position, to.position),
        look_at: point(from.look_at, to.look_at),
        aspect: from.aspect.or(to.aspect).map(|_| aspect),
        jump: from.jump || to.jump,
        ..to.clone()
    };
    for scalar in CAMERA_SCALARS {
        if let Some(value) = (scalar.mix)((scalar.get)(from), (scalar.get)(to), share) {
            (scalar.set)(&mut mixed, (scalar.clamp)(value));
        }
    }
    mixed
}

fn mix_avoid(under: Option<Avoid>, over: Option<Avoid>, share: f32) -> Option<Avoid> {
    let share = share.clamp(0.0, 1.0);
    let share_of = |avoid: Option<Avoid>| avoid.map_or(0.0, |avoid| avoid.share);
    let radius = lerp_wide(under.or(over)?.radius, over.or(under)?.radius, share);
    Some(Avoid { radius, share: lerp_wide(share_of(under), share_of(over), share) })
}
