//! One scene's meshes, lights and camera as a draft.

use std::collections::HashSet;

use spark_sequencer::{
    CameraTrack, EulerOrder, FrameRate, Keys, Length, LookAt, Role, Rotation, Transform, TransformTrack,
};

use super::animation::Animations;
use super::object::{Object, fill};
use super::spin::add_spin;
use super::template::SECTIONS;
use super::unread::{warn_of_motion, warn_of_slips};
use crate::json::Node;
use crate::limits;
use crate::places::{Part, Place};
use crate::text::quote;
use crate::values::{degrees, scale};

/// What becomes of an object's own position, rotation and scale.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    RestPose,
    /// They are keyed too, since a role has one rest pose, and another scene may place it elsewhere.
    Keyed,
}

pub(super) struct Scene {
    animations: Animations,
    standing: Standing,
    part: Part,
    ids: HashSet<String>,
}

impl Scene {
    pub(super) fn read(
        root: Node<'_>,
        name: &str,
        frame_rate: FrameRate,
        easing_ends_at_key: bool,
        standing: Standing,
    ) -> Part {
        let animations = Animations { frame_rate, easing_ends_at_key, ..Animations::default() };
        let part = Part::empty(name, Place::made_from(root));
        let mut scene = Self { animations, standing, part, ids: HashSet::new() };
        warn_of_slips(root, &SECTIONS);
        warn_of_motion(root, &SECTIONS);
        for (section, noun) in [("meshes", "mesh"), ("lights", "light")] {
            let Some(list) = root.get(section) else { continue };
            let mut index = 0;
            list.list(|node| {
                index += 1;
                let role = scene.role(node, &format!("{noun}#{}", index - 1))?;
                warn_of_motion(node, &["animations", "autoRotate"]);
                scene.body(node, &role, node.get("autoRotate"));
                Some(())
            });
        }
        if root.get("animations").is_some() {
            scene.body(root, "target", None);
        }
        root.get("camera").and_then(|camera| scene.camera(camera));

        let mut part = scene.part;
        part.draft.fps = frame_rate;
        if scene.animations.endless.get() {
            part.draft.duration = Length::Endless;
        }
        part
    }

    fn role(&mut self, node: Node<'_>, unnamed: &str) -> Option<String> {
        node.object()?.spend_keys(limits::KEYS_PER_TRACK)?;
        warn_of_slips(node, &["animations", "id"]);
        let Some(id) = node.get("id") else { return Some(unnamed.into()) };
        let role = id.spelling().or_else(|| id.expected("text"))?.into_owned();
        if self.ids.insert(role.clone()) {
            Some(role)
        } else {
            id.fail(format_args!("the id {} is used twice", quote(&role)))
        }
    }

    fn object<'d>(&self, node: Node<'d>, role: &str, is_camera: bool) -> Object<'d> {
        node.get("animations")
            .map_or_else(Object::default, |list| Object::read(&self.animations, list, role, is_camera))
    }

    /// A mesh or a light, with its `autoRotate`.
    fn body(&mut self, node: Node<'_>, role: &str, spin: Option<Node<'_>>) {
        let mut object = self.object(node, role, false);
        let mut rest = Transform::IDENTITY;
        rest.position = node.get("position").and_then(Node::numbers).unwrap_or(rest.position);
        rest.scale = node.get("scale").and_then(scale).unwrap_or(rest.scale);
        rest.rotation = standing_quaternion(node).unwrap_or(rest.rotation);
        let stated_angles = standing_angles(node);
        let angles = stated_angles.unwrap_or_else(|| Rotation::from(rest.rotation).to_euler(EulerOrder::Xyz));
        if stated_angles.is_some() {
            rest.rotation = Rotation::from_euler(angles, EulerOrder::Xyz).to_array();
        }
        let spins = spin.is_some_and(|spin| add_spin(&mut object, spin, angles, self.animations.frame_rate));
        if spins {
            self.animations.endless.set(true);
        }
        // The rest pose would give the same rotation back as other angles, which the keyed axis does not fit.
        if spins || (stated_angles.is_some() && !object.rotation.is_empty()) {
            fill(&mut object.rotation, angles);
        }
        if self.standing == Standing::Keyed {
            fill(&mut object.position, rest.position);
            fill(&mut object.scale, rest.scale);
            if object.quaternion.is_empty() {
                fill(&mut object.rotation, angles);
            }
        }
        if rest != Transform::IDENTITY {
            self.part.add_role(Role::new(role).rest(rest), node);
        }
        self.tracks(object, role, node);
    }

    fn tracks(&mut self, object: Object<'_>, role: &str, node: Node<'_>) {
        let track = TransformTrack::new(role).order(EulerOrder::Xyz);
        let keyed = track
            .clone()
            .position(object.position)
            .rotation(object.rotation)
            .quaternion(object.quaternion)
            .scale(object.scale);
        if keyed != track {
            self.part.add_track("", keyed, node.get("animations").unwrap_or(node));
        }
        object.properties.into_iter().for_each(|(track, written)| self.part.add_track("", track, written));
    }

    fn camera(&mut self, node: Node<'_>) -> Option<()> {
        let role = self.role(node, "camera")?;
        warn_of_motion(node, &["animations"]);
        let mut object = self.object(node, &role, true);
        let number = |name| node.get(name).and_then(Node::number);
        let mut camera = CameraTrack::new();
        let lens = |keys: &mut Keys<f32>, name| match number(name) {
            Some(standing) if keys.is_empty() => Keys::constant(standing),
            _ => std::mem::take(keys),
        };
        (camera.fov, camera.near, camera.far) =
            (lens(&mut object.fov, "fov"), lens(&mut object.near, "near"), lens(&mut object.far, "far"));
        let kind = node
            .get("type")
            .and_then(|kind| kind.choice("type of camera", &[("perspective", false), ("orthographic", true)]));
        if kind == Some(true) {
            let height = number("top").unwrap_or(1.0) - number("bottom").unwrap_or(-1.0);
            (camera.fov, camera.ortho_height) = (Keys::new(), Keys::constant(height / number("zoom").unwrap_or(1.0)));
        }

        fill(&mut object.position, node.get("position").and_then(Node::numbers).unwrap_or_default());
        let (target, angles) =
            (node.get("lookAt").or(node.get("target")).and_then(Node::numbers), standing_angles(node));
        if object.rotation.is_empty() && object.quaternion.is_empty() && object.look_at.is_empty() {
            let standing = standing_quaternion(node).filter(|_| target.is_none() && angles.is_none());
            object.quaternion = standing.map(Keys::constant).unwrap_or_default();
        }
        let is_turned =
            !object.rotation.is_empty() || !object.quaternion.is_empty() || (angles.is_some() && target.is_none());
        if is_turned && object.look_at.is_empty() {
            // A camera track has no Euler angles, so the camera rides a role that has.
            if object.quaternion.is_empty() {
                fill(&mut object.rotation, angles.unwrap_or_default());
            }
            camera.attach = Some(role.clone());
        } else {
            fill(&mut object.look_at, target.unwrap_or_default());
            camera.look_at = Some(LookAt::Point(std::mem::take(&mut object.look_at)));
            camera.position = std::mem::take(&mut object.position);
        }
        self.tracks(object, &role, node);
        self.part.add_track(&role, camera, node);
        Some(())
    }
}

fn standing_angles(node: Node<'_>) -> Option<[f32; 3]> {
    Some(node.get("rotation")?.numbers()?.map(degrees))
}

fn standing_quaternion(node: Node<'_>) -> Option<[f32; 4]> {
    node.get("quaternion")?.numbers()
}
