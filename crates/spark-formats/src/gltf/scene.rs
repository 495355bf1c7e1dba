//! What stands still: nodes as roles, the lenses of cameras, visibility and morph weights.

use glam::DMat4;
use spark_sequencer::{CameraTrack, Keys, Ratio, Role, Time, Transform};

use super::members::{Members, materials_in, nodes_in};
use super::pick::Pick;
use super::table::{Table, extension};
use crate::diagnostic::Severity;
use crate::json::Node;
use crate::limits;
use crate::text::{list_choices, quote};
use crate::values::degrees;

const LIGHTS: &str = "KHR_lights_punctual";

pub(super) struct Scene<'d> {
    pub(super) nodes: Table<'d>,
    pub(super) names: Vec<String>,
    pub(super) materials: Table<'d>,
    pub(super) material_names: Vec<String>,
    pub(super) cameras: Carried<'d>,
    pub(super) lights: Carried<'d>,
    /// The nodes that are read: all of them, unless a scene is picked.
    pub(super) node_members: Members,
    pub(super) material_members: Members,
    /// The nodes of the picked scene, or else of the default one.
    pub(super) shown_nodes: Members,
    meshes: Vec<Node<'d>>,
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
    pub(super) fn read(root: Node<'d>, pick: Option<&Pick<'_>>) -> Option<Self> {
        for list in ["nodes", "materials"].map(|name| root.get(name)).into_iter().flatten() {
            list.spend_keys(list.items().count() * limits::KEYS_PER_TRACK)?;
        }
        let (nodes, materials) = (Table::new("node", root.get("nodes")), Table::new("material", root.get("materials")));
        let cameras = Carried::new(root, Table::new("camera", root.get("cameras")), &nodes, |node| node.get("camera"))?;
        let lights = Table::new("light", extension(root, LIGHTS).and_then(|lights| lights.get("lights")));
        let lights = Carried::new(root, lights, &nodes, |node| extension(node, LIGHTS)?.get("light"))?;

        for flag in
            nodes.items.iter().filter_map(|node| visible_flag(*node)).filter(|flag| flag.parsed::<bool>().is_none())
        {
            flag.warn("\"visible\" is neither true nor false, so the node is shown", "write true or false");
        }

        let scenes: Vec<_> = root.get("scenes").into_iter().flat_map(Node::items).collect();
        let shown = match pick {
            Some(pick) => {
                let table = Table::new("scene", root.get("scenes"));
                pick.find(&table, &table.given_names(), root)?
            }
            None => {
                hint_at_several_scenes(root, &scenes);
                default_scene(root, scenes.len())
            }
        };
        let shown_nodes = scenes.get(shown).map(|scene| nodes_in(*scene, &nodes));
        let shown_nodes = shown_nodes.unwrap_or_else(|| vec![true; nodes.items.len()]);
        let mut node_members = vec![true; nodes.items.len()];
        let mut material_members = vec![true; materials.items.len()];
        if pick.is_some() {
            node_members.clone_from(&shown_nodes);
            material_members = materials_in(root, &nodes, &node_members, materials.items.len());
        }
        Some(Self {
            names: nodes.names(&node_members),
            material_names: materials.names(&material_members),
            nodes,
            materials,
            cameras,
            lights,
            node_members,
            material_members,
            shown_nodes,
            meshes: root.get("meshes").into_iter().flat_map(Node::items).collect(),
        })
    }

    fn members(&self) -> impl Iterator<Item = usize> {
        (0..self.nodes.items.len()).filter(|node| self.node_members[*node])
    }

    /// That of each node. There are none if the load has been stopped.
    pub(super) fn parents(&self) -> Vec<Option<usize>> {
        let mut parents = vec![None; self.nodes.items.len()];
        for parent in self.members() {
            for reference in Table::new("child", self.nodes.items[parent].get("children")).items {
                let Some((child, _)) = self.nodes.find(reference) else { continue };
                if reference.spend_keys(self.names[parent].len() / limits::BYTES_PER_KEY).is_none() {
                    return Vec::new();
                }
                if let Some(other) = parents[child].replace(parent).filter(|other| *other != parent) {
                    let other = quote(&self.names[other]);
                    reference.error(format_args!("this node is already a child of {other}"), None);
                }
            }
        }
        parents
    }

    /// Each with its node.
    pub(super) fn roles(&self) -> Vec<(Role, Node<'d>)> {
        let parents = self.parents();
        if parents.is_empty() {
            return Vec::new();
        }
        let role = |index: usize| {
            let node = self.nodes.items[index];
            let mut role = Role::new(&self.names[index]).rest(rest(node).unwrap_or_default());
            role.parent = parents[index].map(|parent| self.names[parent].clone());
            (role, node)
        };
        self.members().map(role).collect()
    }

    pub(super) fn camera_nodes(&self) -> impl Iterator<Item = usize> {
        self.cameras.carriers.iter().flatten().copied().filter(|node| self.node_members[*node])
    }

    /// The first node with a camera in the scene that is shown.
    pub(super) fn live_camera(&self) -> Option<usize> {
        self.camera_nodes().filter(|node| self.shown_nodes[*node]).min()
    }

    pub(super) fn hidden_nodes(&self) -> impl Iterator<Item = usize> {
        self.members().filter(|node| self.is_hidden(*node))
    }

    pub(super) fn is_hidden(&self, node: usize) -> bool {
        visible_flag(self.nodes.items[node]).and_then(Node::parsed) == Some(false)
    }

    /// A node's morph weights while nothing drives them: its own, or its mesh's, or 0 for each morph target.
    pub(super) fn rest_weights(&self, node: usize) -> Option<Vec<f32>> {
        let node = self.nodes.items[node];
        let mesh = node.get("mesh").and_then(|index| self.meshes.get(index.parsed::<usize>()?).copied());
        // Many nodes may share one mesh.
        node.spend_keys(mesh.map_or(0, |mesh| mesh.raw().len() / 1024) * limits::KEYS_PER_REREAD_KIB)?;
        let given = node.get("weights").or_else(|| mesh?.get("weights")).into_iter().flat_map(Node::items);
        let weight = |item: Node<'_>| item.parsed().filter(|weight: &f32| weight.is_finite()).unwrap_or(0.0);
        let mut weights: Vec<_> = given.take(limits::MORPH_TARGETS).map(weight).collect();
        let targets = mesh.and_then(|mesh| mesh.get("primitives")?.items().next()?.get("targets"));
        let count = targets.map_or(0, |targets| targets.items().count()).min(limits::MORPH_TARGETS);
        weights.resize(count.max(weights.len()), 0.0);
        Some(weights)
    }

    /// The camera on a node, if it has one, with its lens keyed at `time`.
    pub(super) fn camera(&self, node: usize, time: Time) -> Option<(CameraTrack, Node<'d>)> {
        let camera = self.cameras.table.reuse(self.nodes.items[node].get("camera")?)?;
        let constant = |value: f32| Keys::from([(time, value)]);
        let mut track = CameraTrack::new().attach(&self.names[node]);
        let kind = camera.need("type")?.choice("type of camera", &[("perspective", true), ("orthographic", false)]);
        let lens = camera.need(if kind? { "perspective" } else { "orthographic" })?;
        if kind? {
            track.fov = constant(lens.need("yfov")?.number().map(degrees)?);
            track.aspect = lens.get("aspectRatio").and_then(|width| aspect(width, 1.0));
        } else {
            let half_height = lens.need("ymag")?.number()?;
            track.ortho_height = constant(full_height(half_height));
            track.aspect = lens.get("xmag").and_then(|half_width| aspect(half_width, half_height));
        }
        let plane = |name| lens.get(name).and_then(Node::number).map(constant).unwrap_or_default();
        track.near = plane("znear");
        track.far = plane("zfar");
        Some((track, camera))
    }
}

/// One that is of no use is left out, and the camera takes the sequence's.
fn aspect(width: Node<'_>, height: f32) -> Option<Ratio> {
    let ratio = width.parsed::<f32>().and_then(|width| Ratio::from_f32((width / height).abs()).ok());
    let ratio = ratio.filter(|ratio| *ratio > Ratio::ZERO);
    if ratio.is_none() {
        width.warn("this gives the camera no usable aspect, so it is passed over", "make it a number above 0");
    }
    ratio
}

/// glTF gives half the height of an orthographic view.
pub(super) fn full_height(half: f32) -> f32 {
    2.0 * half
}

pub(super) fn rest(node: Node<'_>) -> Option<Transform> {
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

/// An empty scene adds nothing, so it does not count.
fn hint_at_several_scenes(root: Node<'_>, scenes: &[Node<'_>]) {
    let Some(list) = root.get("scenes").filter(|_| root.document.report.has_room_for_hints()) else { return };
    let has_nodes = |scene: &Node<'_>| scene.get("nodes").is_some_and(|nodes| nodes.items().next().is_some());
    let name = |(index, scene): (usize, &Node<'_>)| {
        scene.get("name").and_then(Node::as_text).map_or_else(|| index.to_string(), String::from)
    };
    let names: Vec<_> = scenes.iter().enumerate().filter(|(_, scene)| has_nodes(scene)).map(name).collect();
    if names.len() > 1 {
        let message = format_args!("this file has {} scenes and none is picked, so all play together", names.len());
        let help = list_choices(&names).map(|choices| format!("pick one with a \"scene\" field or --scene; {choices}"));
        list.report(Severity::Hint, message, help);
    }
}

fn visible_flag(node: Node<'_>) -> Option<Node<'_>> {
    extension(node, "KHR_node_visibility")?.get("visible")
}

fn default_scene(root: Node<'_>, count: usize) -> usize {
    let Some(written) = root.get("scene").filter(|_| count > 0) else { return 0 };
    written.parsed().filter(|index| *index < count).unwrap_or_else(|| {
        written.warn("there is no such scene, so the first is the default", format!("write an index below {count}"));
        0
    })
}
