//! What stands still: nodes as roles, and the lenses of cameras.

use glam::DMat4;
use spark_sequencer::{CameraTrack, Keys, Role, Transform};

use super::table::{Table, extension};
use crate::json::Node;
use crate::limits;
use crate::text::quote;
use crate::values::degrees;

const LIGHTS: &str = "KHR_lights_punctual";

pub(super) struct Scene<'d> {
    pub(super) nodes: Table<'d>,
    pub(super) names: Vec<String>,
    pub(super) materials: Table<'d>,
    pub(super) material_names: Vec<String>,
    pub(super) cameras: Carried<'d>,
    pub(super) lights: Carried<'d>,
}

/// Cameras or lights, and the nodes that carry each.
pub(super) struct Carried<'d> {
    pub(super) table: Table<'d>,
    pub(super) carriers: Vec<Vec<usize>>,
}

impl<'d> Carried<'d> {
    fn new(
        root: Node<'d>,
        table: Table<'d>,
        nodes: &Table<'d>,
        reference: fn(Node<'d>) -> Option<Node<'d>>,
    ) -> Option<Self> {
        let mut carriers = table.map(root, |_| Vec::new())?;
        for (index, node) in nodes.items.iter().enumerate() {
            if let Some((carried, _)) = reference(*node).and_then(|reference| table.find(reference)) {
                carriers[carried].push(index);
            }
        }
        Some(Self { table, carriers })
    }
}

impl<'d> Scene<'d> {
    pub(super) fn read(root: Node<'d>) -> Option<Self> {
        for list in ["nodes", "materials"].map(|name| root.get(name)).into_iter().flatten() {
            list.spend_keys(list.items().count() * limits::KEYS_PER_TRACK)?;
        }
        let (nodes, materials) = (Table::new("node", root.get("nodes")), Table::new("material", root.get("materials")));
        let cameras = Carried::new(root, Table::new("camera", root.get("cameras")), &nodes, |node| node.get("camera"))?;
        let lights = Table::new("light", extension(root, LIGHTS).and_then(|lights| lights.get("lights")));
        let lights = Carried::new(root, lights, &nodes, |node| extension(node, LIGHTS)?.get("light"))?;
        Some(Self { names: nodes.names(), material_names: materials.names(), nodes, materials, cameras, lights })
    }

    pub(super) fn roles(&self) -> Vec<Role> {
        let named = self.names.iter().zip(&self.nodes.items);
        let mut roles: Vec<_> =
            named.map(|(name, node)| Role::new(name).rest(rest(*node).unwrap_or_default())).collect();
        for (parent, node) in self.names.iter().zip(&self.nodes.items) {
            for reference in Table::new("child", node.get("children")).items {
                let Some((child, _)) = self.nodes.find(reference) else { continue };
                if reference.spend_keys(parent.len() / limits::BYTES_PER_KEY).is_none() {
                    return roles;
                }
                if let Some(other) = roles[child].parent.replace(parent.clone()).filter(|other| other != parent) {
                    reference.error(format_args!("this node is already a child of {}", quote(&other)), None);
                }
            }
        }
        roles
    }

    /// The camera on a node, if it has one.
    pub(super) fn camera(&self, node: usize) -> Option<(CameraTrack, Node<'d>)> {
        let camera = self.cameras.table.reuse(self.nodes.items[node].get("camera")?)?;
        let mut track = CameraTrack::new().attach(&self.names[node]);
        let kind = camera.need("type")?.choice("type of camera", &[("perspective", true), ("orthographic", false)]);
        let lens = camera.need(if kind? { "perspective" } else { "orthographic" })?;
        if kind? {
            track.fov = Keys::constant(lens.need("yfov")?.number().map(degrees)?);
        } else {
            track.ortho_height = Keys::constant(lens.need("ymag")?.number().map(full_height)?);
        }
        let plane = |name| lens.get(name).and_then(Node::number).map(Keys::constant).unwrap_or_default();
        (track.near, track.far) = (plane("znear"), plane("zfar"));
        Some((track, camera))
    }
}

/// glTF gives half the height of an orthographic view.
pub(super) fn full_height(half: f32) -> f32 {
    2.0 * half
}

fn rest(node: Node<'_>) -> Option<Transform> {
    if let Some(matrix) = node.object()?.get("matrix") {
        let (scale, rotation, position) =
            DMat4::from_cols_array(&matrix.numbers()?.map(f64::from)).to_scale_rotation_translation();
        // A matrix that flattens an axis has lost its rotation.
        let rotation = if rotation.is_finite() {
            rotation.to_array().map(|part| part as f32)
        } else {
            Transform::IDENTITY.rotation
        };
        return Some(Transform::new(position.as_vec3(), rotation, scale.as_vec3()));
    }
    let mut rest = Transform::IDENTITY;
    rest.position = node.get("translation").map_or(Some(rest.position), Node::numbers)?;
    rest.rotation = node.get("rotation").map_or(Some(rest.rotation), Node::numbers)?;
    rest.scale = node.get("scale").map_or(Some(rest.scale), Node::numbers)?;
    Some(rest)
}
