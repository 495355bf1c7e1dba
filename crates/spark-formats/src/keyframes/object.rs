//! The curves of one mesh, light or camera, gathered from its animations and its standing values.

use std::collections::HashMap;

use spark_sequencer::{Color, Keys, PropertyTrack, Value, VectorKeys};

use super::animation::{ANIMATION, Animations};
use crate::json::{Fields, Kind, Node};
use crate::text::quote;
use crate::values::{self, degrees, scale};
use crate::{css, limits};

#[derive(Default)]
pub(super) struct Object<'d> {
    pub(super) position: VectorKeys,
    /// Euler angles in degrees.
    pub(super) rotation: VectorKeys,
    pub(super) quaternion: Keys<[f32; 4]>,
    pub(super) scale: VectorKeys,
    pub(super) look_at: VectorKeys,
    pub(super) fov: Keys<f32>,
    pub(super) near: Keys<f32>,
    pub(super) far: Keys<f32>,
    pub(super) properties: Vec<(PropertyTrack, Node<'d>)>,
    /// Where each property that is still in force was named.
    driven: HashMap<String, Node<'d>>,
}

impl<'d> Object<'d> {
    pub(super) fn read(animations: &Animations, list: Node<'d>, role: &str, is_camera: bool) -> Self {
        let mut object = Self::default();
        list.list(|node| {
            node.spend_keys(limits::KEYS_PER_TRACK + role.len() / limits::BYTES_PER_KEY)?;
            if is_another_kind(node) {
                node.warn(
                    "this animation is passed over, as it has no keyframes",
                    "give it a \"property\" and \"keyframes\"",
                );
                return Some(());
            }
            object.add(animations, &ANIMATION.read_leniently(node)?, role, is_camera)
        });
        object
    }

    /// A later animation of the same property, or of the whole of a vector, replaces an earlier one.
    fn note_driven(&mut self, property: &str, path: Node<'d>) {
        let is_vector = ["position", "rotation", "scale", "lookAt", "target"].contains(&property);
        let parts = if is_vector { &["", ".x", ".y", ".z"][..] } else { &[""] };
        for earlier in parts.iter().filter_map(|part| self.driven.remove(&format!("{property}{part}"))) {
            let message = format_args!("this animation has no effect, as a later one drives {} too", quote(property));
            earlier.warn(message, "put their keyframes in one animation");
        }
        self.driven.insert(property.into(), path);
    }

    fn add(&mut self, animations: &Animations, fields: &Fields<'d>, role: &str, is_camera: bool) -> Option<()> {
        let path = fields.get("property")?;
        let property = path.text()?;
        self.note_driven(&property, path);
        let (name, part) = property.split_once('.').map_or((&*property, None), |(name, part)| (name, Some(part)));
        let first = fields.get("keyframes").and_then(|keys| keys.items().next()?.get("value"));
        let is_quaternion =
            name == "quaternion" || (name == "rotation" && first.is_some_and(|value| value.items().count() == 4));
        let number = || animations.curve(fields, |node| node.number());
        let (vector, unit): (_, fn(f32) -> f32) = match (name, part) {
            (_, None) if is_quaternion => {
                self.quaternion = animations.curve(fields, |node| node.numbers());
                return Some(());
            }
            ("quaternion", Some(_)) => return path.fail("the parts of a quaternion cannot be animated one by one"),
            ("position", _) => (&mut self.position, |length| length),
            ("rotation", _) => (&mut self.rotation, degrees),
            ("scale", _) => (&mut self.scale, |factor| factor),
            ("lookAt" | "target", _) if is_camera => (&mut self.look_at, |length| length),
            ("fov" | "near" | "far", None) if is_camera => {
                *[("fov", &mut self.fov), ("near", &mut self.near), ("far", &mut self.far)]
                    .into_iter()
                    .find(|(own, _)| *own == name)?
                    .1 = number();
                return Some(());
            }
            _ => {
                let is_color = property.to_ascii_lowercase().ends_with("color")
                    || first.and_then(Node::as_text).is_some_and(|text| css::color(&text).is_some());
                let mut track = PropertyTrack::new(role, &*property);
                track.keys = animations.curve(fields, |node| value(node, is_color));
                self.properties.push((track, fields.node));
                return Some(());
            }
        };
        match part.map(|part| ["x", "y", "z"].iter().position(|axis| part.eq_ignore_ascii_case(axis))) {
            None if name == "scale" => *vector = animations.curve(fields, scale).into(),
            None => *vector = animations.curve(fields, |node| Some(node.numbers()?.map(unit))).into(),
            Some(Some(axis)) => *by_axis(vector)?.get_mut(axis)? = number().map(|value| unit(*value)),
            Some(None) => {
                return path
                    .fail_with(format_args!("unknown property {}", quote(&property)), "the axes are x, y and z");
            }
        }
        Some(())
    }
}

/// Such as a named effect, or a tween from one value to another.
fn is_another_kind(animation: Node<'_>) -> bool {
    let has = |name: &&str| animation.get(name).is_some();
    !has(&"keyframes") && ["type", "effect", "preset", "from", "to"].iter().any(has)
}

pub(super) fn by_axis(vector: &mut VectorKeys) -> Option<&mut [Keys<f32>; 3]> {
    if let VectorKeys::Whole(whole) = vector {
        let [x, y, z] = [0, 1, 2].map(|axis| whole.map(|value| value[axis]));
        *vector = VectorKeys::axes(x, y, z);
    }
    if let VectorKeys::Axes(axes) = vector { Some(axes) } else { None }
}

/// Holds whatever has no keys at its standing value.
pub(super) fn fill(vector: &mut VectorKeys, standing: [f32; 3]) {
    match vector {
        VectorKeys::Axes(axes) => {
            let unkeyed = axes.iter_mut().zip(standing).filter(|(axis, _)| axis.is_empty());
            unkeyed.for_each(|(axis, value)| *axis = Keys::constant(value));
        }
        _ if vector.is_empty() => *vector = Keys::constant(standing).into(),
        _ => {}
    }
}

fn value(node: Node<'_>, is_color: bool) -> Option<Value> {
    match (node.kind(), node.items().count()) {
        // three.js writes colours as 0xRRGGBB.
        (Kind::Number, _) if is_color => {
            let [0, red, green, blue] = node.whole::<u32>()?.to_be_bytes() else { return node.expected("a colour") };
            let [red, green, blue] = [red, green, blue].map(|byte| f32::from(byte) / 255.0);
            Some(Value::Color(Color::srgb(red, green, blue)))
        }
        _ if is_color => values::color(node).map(Value::Color),
        (Kind::Bool, _) => node.flag().map(Value::Bool),
        (Kind::Text, _) if node.parsed::<f32>().is_none() && node.comma_help().is_none() => {
            node.text().map(|text| Value::Text(text.into()))
        }
        (Kind::Text | Kind::Number, _) => node.number().map(Value::Number),
        (_, 2) => node.numbers().map(Value::Vec2),
        (_, 3) => node.numbers().map(Value::Vec3),
        (_, 4) => node.numbers().map(Value::Vec4),
        _ => node.expected("a number, a colour, or a list of 2, 3 or 4 numbers"),
    }
}
