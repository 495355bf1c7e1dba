//! Keying an actor's transform and properties at their present values, or at new ones.

use std::sync::Arc;

use glam::{Quat, Vec3};
use spark_sequencer::{EulerOrder, Rotation, Time, Transform};

use super::posing::key_curve;
use crate::json::{Json, Tree};
use crate::model::{Channel, Outline, TimeBase, Track, TrackId, TrackType};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TransformField {
    #[default]
    Position,
    Rotation,
    Scale,
}

impl TransformField {
    pub const ALL: [Self; 3] = [Self::Position, Self::Rotation, Self::Scale];

    /// Its field in a transform track.
    pub fn name(self) -> &'static str {
        match self {
            Self::Position => "position",
            Self::Rotation => "rotation",
            Self::Scale => "scale",
        }
    }
}

/// An actor at one time, and the track that takes its keys.
///
/// Layers and attachments make an actor's place differ from what any one track says. So what is keyed is the track's own
/// value, changed by as much as the actor is to change.
#[derive(Clone, Debug)]
pub struct Actor {
    role: String,
    time: Time,
    base: TimeBase,
    /// As it is in the tree that a key is added to. With `None`, a track is made.
    track: Option<Arc<Track>>,
    /// Whether that track adds to the others. A new one does if the actor already moves, so that its motion is kept.
    adds: bool,
    /// In its parent's space.
    pub present: Transform,
}

impl Actor {
    /// `selected` is preferred if it is one of the role's tracks. `is_driven` says whether anything moves it now.
    pub fn new(
        outline: &Outline,
        role: &str,
        time: Time,
        present: Transform,
        selected: Option<TrackId>,
        is_driven: bool,
    ) -> Self {
        let own = || own_tracks(outline, TrackType::Transform, role, time);
        let track = own().find(|track| Some(track.id) == selected).or_else(|| own().last()).cloned();
        let adds = track.as_ref().map_or(is_driven, |track| track.adds());
        Self { role: role.into(), time, base: outline.base.clone(), track, adds, present }
    }

    /// Why a field cannot be keyed, if it cannot.
    pub fn refusal(&self, field: TransformField) -> Option<&'static str> {
        let has = |name| self.track.as_ref().is_some_and(|track| track.json.get(name).is_some());
        match field {
            TransformField::Position if has("path") => {
                Some("It follows a path. Edit the path's points in the inspector.")
            }
            TransformField::Rotation if has("lookAt") => Some("It faces something, which decides its rotation."),
            _ => None,
        }
    }

    pub fn order(&self) -> EulerOrder {
        self.track.as_ref().and_then(|track| track.json.text_of("order")?.parse().ok()).unwrap_or_default()
    }

    /// Its rotation in degrees, spelt as near as can be to what its track says.
    pub fn angles(&self) -> [f32; 3] {
        let near = if self.adds { [0.0; 3] } else { self.own_angles() };
        nearest_angles(Quat::from_array(self.present.rotation), self.order(), near)
    }

    /// What its track's own angles are now.
    pub fn own_angles(&self) -> [f32; 3] {
        self.own::<3>("rotation").map(|angle| angle.unwrap_or(0.0))
    }

    /// The angles that would be keyed for it to have `rotation`. Of all that mean the same, those nearest to `near`.
    pub fn angles_for(&self, rotation: Quat, near: [f32; 3]) -> [f32; 3] {
        nearest_angles(self.own_rotation_for(rotation), self.order(), near)
    }

    /// Keys one field so that the actor has it as `goal` does. `near` is as for [`angles_for`](Self::angles_for).
    pub fn key(&self, tree: &mut Tree, field: TransformField, goal: Transform, near: [f32; 3]) -> Option<TrackId> {
        let present = self.present;
        let own_or = |name, fallback: [f32; 3]| {
            let own = self.own::<3>(name);
            Vec3::from_array([0, 1, 2].map(|axis| own[axis].unwrap_or(fallback[axis])))
        };
        let (name, numbers) = match field {
            TransformField::Position => {
                let own = own_or("position", if self.adds { [0.0; 3] } else { present.position });
                ("position", (own + (Vec3::from(goal.position) - Vec3::from(present.position))).to_array().to_vec())
            }
            TransformField::Scale => {
                let own = own_or("scale", if self.adds { [1.0; 3] } else { present.scale });
                let scaled = own * Vec3::from(goal.scale) / Vec3::from(present.scale);
                ("scale", Vec3::select(scaled.is_finite_mask(), scaled, goal.scale.into()).to_array().to_vec())
            }
            TransformField::Rotation if self.has_quaternions() => {
                ("quaternion", self.own_rotation_for(Quat::from_array(goal.rotation)).to_array().to_vec())
            }
            TransformField::Rotation => {
                let angles = self.angles_for(Quat::from_array(goal.rotation), near);
                ("rotation", angles.map(|angle| (angle * 100.0).round() / 100.0).to_vec())
            }
        };
        let track = match &self.track {
            Some(track) => Track::clone(track),
            None => {
                let blend = self.adds.then(|| ("blend", Json::text("add")));
                add_track(tree, TrackType::Transform, &self.role, blend, &self.base)?
            }
        };
        key_curve(tree, &track, name, &Json::vector(&numbers), self.time).map(|_| track.id)
    }

    fn has_quaternions(&self) -> bool {
        self.track.as_ref().is_some_and(|track| track.json.get("quaternion").is_some())
    }

    fn own_rotation_for(&self, goal: Quat) -> Quat {
        let present = Quat::from_array(self.present.rotation);
        let own = match (self.own::<4>("quaternion"), self.own::<3>("rotation")) {
            ([Some(x), Some(y), Some(z), Some(w)], _) => Quat::from_xyzw(x, y, z, w).normalize(),
            (_, [None, None, None]) if !self.adds => present,
            _ => Quat::from_array(Rotation::from_euler(self.own_angles(), self.order()).to_array()),
        };
        (own * present.inverse() * goal).normalize()
    }

    /// What its track's own keys say, for each number of a field that they drive.
    fn own<const N: usize>(&self, field: &str) -> [Option<f32>; N] {
        let mut numbers = [None; N];
        let Some(track) = &self.track else { return numbers };
        for lane in track.lanes.iter().filter(|lane| lane.field() == Some(field)) {
            let sampled = || Channel::sample_field(&Channel::all(track, lane, &self.base), "value", self.time);
            let Some(value) = lane.constant().cloned().or_else(sampled) else { continue };
            for (axis, number) in
                numbers.iter_mut().enumerate().filter(|(axis, _)| lane.axis().is_none_or(|own| own == *axis))
            {
                // One number stands for all of a scale's three.
                *number = value.items().get(axis).map_or(&value, |item| &item.value).as_number().map(|own| own as f32);
            }
        }
        numbers
    }
}

/// Keys a role's property on its last own track that sets it, or else on a new one.
pub fn key_property(
    tree: &mut Tree,
    outline: &Outline,
    [role, path]: [&str; 2],
    value: &Json,
    at: Time,
) -> Option<TrackId> {
    let sets_it = |track: &&Arc<Track>| track.json.text_of("property").as_deref() == Some(path) && !track.adds();
    let track = match own_tracks(outline, TrackType::Property, role, at).filter(sets_it).last() {
        Some(track) => Track::clone(track),
        None => add_track(tree, TrackType::Property, role, Some(("property", Json::text(path))), &outline.base)?,
    };
    key_curve(tree, &track, "keys", value, at).map(|_| track.id)
}

/// Those that play at a time. A key on any other would change nothing there.
fn own_tracks<'a>(
    outline: &'a Outline,
    kind: TrackType,
    role: &'a str,
    at: Time,
) -> impl Iterator<Item = &'a Arc<Track>> {
    let suits = move |track: &&Arc<Track>| track.kind == kind && track.json.text_of("target").as_deref() == Some(role);
    outline.tracks.iter().filter(move |track| track.is_editable() && track.plays_at(at)).filter(suits)
}

fn add_track(
    tree: &mut Tree,
    kind: TrackType,
    role: &str,
    more: Option<(&str, Json)>,
    base: &TimeBase,
) -> Option<Track> {
    let json =
        Json::object([("type", Json::text(kind.type_name())), ("target", Json::text(role))].into_iter().chain(more));
    let id = tree.cursor().field_or("tracks", Json::list([]))?.insert(usize::MAX, json.clone())?;
    Some(Track::new(TrackId::Own(id), &json, base))
}

/// A rotation has two sets of angles, and each angle may gain whole turns. Keys that differ by more than is needed would
/// make the actor spin on its way between them.
fn nearest_angles(rotation: Quat, order: EulerOrder, near: [f32; 3]) -> [f32; 3] {
    let rotation = Rotation::from_array(rotation.to_array());
    let difference = Quat::from_array(Rotation::from_euler(near, order).to_array()).inverse()
        * Quat::from_array(rotation.to_array());
    if difference.xyz().length() < 1e-6 {
        return near;
    }
    let first = rotation.to_euler(order);
    let middle = order.to_string().to_uppercase().chars().nth(1).and_then(|letter| "XYZ".find(letter)).unwrap_or(1);
    let second = [0, 1, 2].map(|axis| if axis == middle { 180.0 - first[axis] } else { first[axis] + 180.0 });
    let near = Vec3::from(near);
    let unwound = |angles: [f32; 3]| Vec3::from(angles) + ((near - Vec3::from(angles)) / 360.0).round() * 360.0;
    let [first, second] = [first, second].map(unwound);
    if first.distance(near) <= second.distance(near) { first } else { second }.into()
}
