//! Meshes and skins.

use super::types::{Influence, Material, MaterialId, MorphTarget, NodeId, Primitive, Skin, Surface};
use crate::gltf::accessor::Accessor;
use crate::gltf::buffers::{Buffers, refuse_compression};
use crate::gltf::table::Table;
use crate::json::Node;
use crate::limits;

/// Numbers are read as `f32`, which holds every index up to this.
const MOST_VERTICES: usize = 1 << 24;

const IDENTITY: [f32; 16] = glam::Mat4::IDENTITY.to_cols_array();

#[derive(Clone, Copy)]
enum Topology {
    Triangles,
    Strip,
    Fan,
}

pub(super) struct Geometry<'a, 'd> {
    pub(super) accessors: Table<'d>,
    pub(super) buffers: &'a Buffers<'d>,
    pub(super) material_table: &'a Table<'d>,
    pub(super) materials: &'a [Material],
}

impl<'d> Geometry<'_, 'd> {
    /// Points and lines have no area, and are left out.
    pub(super) fn mesh(&self, mesh: Node<'d>) -> Vec<Primitive> {
        let Some(list) = mesh.need("primitives") else { return vec![Primitive::Unreadable(None)] };
        let has_area = |primitive: &Node<'_>| primitive.get("mode").and_then(Node::parsed::<u8>).is_none_or(|m| m > 3);
        let read = |primitive| match self.surface(primitive) {
            Some(surface) => Primitive::Surface(Box::new(surface)),
            None => Primitive::Unreadable(self.stated_bounds(primitive)),
        };
        Table::new("primitive", Some(list)).items.into_iter().filter(has_area).map(read).collect()
    }

    fn surface(&self, primitive: Node<'d>) -> Option<Surface> {
        primitive.spend_keys(limits::KEYS_PER_TRACK)?;
        let attributes = primitive.need("attributes")?;
        let reference = attributes.need("POSITION")?;
        let accessor = self.accessor(reference)?;
        if accessor.stored() < accessor.count {
            refuse_compression(primitive)?;
            return accessor.node.fail(format_args!("this accessor has no data for its {} vertices", accessor.count));
        } else if accessor.count > MOST_VERTICES {
            return accessor.node.fail(format_args!("a mesh can have at most {MOST_VERTICES} vertices"));
        }
        let count = accessor.count;
        let material = match primitive.get("material") {
            Some(reference) => Some(MaterialId(self.material_table.find(reference)?.0)),
            None => None,
        };
        let texture = material.and_then(|MaterialId(index)| {
            let material = &self.materials[index];
            material.color_texture.or(material.emissive_texture)
        });
        let uvs = texture.and_then(|texture| attributes.get(&format!("TEXCOORD_{}", texture.set)));
        let target = |target: Node<'d>| {
            Some(MorphTarget {
                positions: self.attribute(target.get("POSITION"), count)?,
                normals: self.attribute(target.get("NORMAL"), count)?,
            })
        };
        let targets = primitive.get("targets").into_iter().flat_map(Node::items).take(limits::MORPH_TARGETS);
        Some(Surface {
            positions: self.attribute(Some(reference), count)?,
            normals: self.attribute(attributes.get("NORMAL"), count)?,
            uvs: self.attribute(uvs, count)?,
            colors: self.colors(attributes.get("COLOR_0"), count)?,
            influences: self.influences(attributes, count)?,
            targets: targets.map(target).collect::<Option<_>>()?,
            triangles: self.triangles(primitive, count)?,
            material,
        })
    }

    fn stated_bounds(&self, primitive: Node<'_>) -> Option<[[f32; 3]; 2]> {
        let index: usize = primitive.get("attributes")?.get("POSITION")?.parsed()?;
        let accessor = self.accessors.items.get(index)?;
        Some([accessor.get("min")?.numbers()?, accessor.get("max")?.numbers()?])
    }

    fn accessor(&self, reference: Node<'_>) -> Option<Accessor<'d>> {
        Accessor::read(self.accessors.reuse(reference)?)
    }

    /// The numbers are counted against the limit before any room is made for them.
    fn elements<const N: usize>(&self, accessor: &Accessor<'_>) -> Option<Vec<[f32; N]>> {
        if accessor.width != N {
            let width = accessor.width;
            return accessor.node.fail(format_args!("elements of {N} numbers are needed, and these have {width}"));
        }
        accessor.check(self.buffers)?;
        accessor.node.spend_keys(accessor.count.saturating_mul(N) / limits::MESH_NUMBERS_PER_KEY)?;
        accessor.node.collect(accessor.numbers(self.buffers)?.as_chunks().0.iter().copied())
    }

    /// Empty if there is no such attribute.
    fn attribute<const N: usize>(&self, reference: Option<Node<'_>>, vertices: usize) -> Option<Vec<[f32; N]>> {
        let Some(reference) = reference else { return Some(Vec::new()) };
        let accessor = self.accessor(reference)?;
        if accessor.count != vertices {
            let count = accessor.count;
            return reference.fail(format_args!("this attribute has {count} elements, for {vertices} vertices"));
        }
        self.elements(&accessor)
    }

    fn colors(&self, reference: Option<Node<'_>>, vertices: usize) -> Option<Vec<[f32; 4]>> {
        let Some(written) = reference else { return Some(Vec::new()) };
        if self.accessor(written)?.width == 4 {
            return self.attribute(reference, vertices);
        }
        let opaque = self.attribute(reference, vertices)?;
        written.collect(opaque.into_iter().map(|[red, green, blue]| [red, green, blue, 1.0]))
    }

    fn influences(&self, attributes: Node<'_>, vertices: usize) -> Option<Vec<Influence>> {
        let mut sets = Vec::new();
        for (joints, weights) in [("JOINTS_0", "WEIGHTS_0"), ("JOINTS_1", "WEIGHTS_1")] {
            if let Some(joints) = attributes.get(joints) {
                let weights = attributes.need(weights)?;
                sets.push((
                    self.attribute::<4>(Some(joints), vertices)?,
                    self.attribute::<4>(Some(weights), vertices)?,
                ));
            }
        }
        let influence = |vertex: usize| {
            let mut pairs = [(0.0, 0.0); 8];
            let given = sets.iter().flat_map(|(joints, weights)| joints[vertex].into_iter().zip(weights[vertex]));
            pairs.iter_mut().zip(given).for_each(|(pair, given)| *pair = given);
            strongest(pairs)
        };
        attributes.collect((0..if sets.is_empty() { 0 } else { vertices }).map(influence))
    }

    fn triangles(&self, primitive: Node<'_>, vertices: usize) -> Option<Vec<[u32; 3]>> {
        const MODES: &[(u32, Topology)] = &[(4, Topology::Triangles), (5, Topology::Strip), (6, Topology::Fan)];
        let mode = primitive.get("mode").map_or(Some(4), Node::whole)?;
        let Some((_, topology)) = MODES.iter().find(|(known, _)| *known == mode) else {
            return primitive.fail(format_args!("unknown mode {mode}"));
        };
        let indices = match primitive.get("indices") {
            Some(reference) => self.indices(reference, vertices)?,
            None => primitive.collect(0..vertices as u32)?,
        };
        let runs = indices.windows(3);
        match topology {
            Topology::Triangles => primitive.collect(indices.as_chunks().0.iter().copied()),
            Topology::Strip => {
                primitive.collect(runs.enumerate().map(|(at, run)| [run[0], run[1 + at % 2], run[2 - at % 2]]))
            }
            Topology::Fan => primitive.collect(runs.map(|run| [run[1], run[2], indices[0]])),
        }
    }

    fn indices(&self, reference: Node<'_>, vertices: usize) -> Option<Vec<u32>> {
        let accessor = self.accessor(reference)?;
        if accessor.stored() < accessor.count {
            return accessor.node.fail(format_args!("this accessor has no data for its {} indices", accessor.count));
        }
        let numbers = self.elements::<1>(&accessor)?;
        if let Some([stray]) = numbers.iter().find(|[index]| !(0.0..vertices as f32).contains(index)) {
            return accessor.node.fail(format_args!("an index is {stray}, in a mesh of {vertices} vertices"));
        }
        reference.collect(numbers.into_iter().map(|[index]| index as u32))
    }

    pub(super) fn skin(&self, skin: Node<'_>, nodes: &Table<'_>) -> Option<Skin> {
        let joints = Table::new("joint", Some(skin.need("joints")?)).items;
        skin.spend_keys(joints.len())?;
        let matrices = match skin.get("inverseBindMatrices") {
            Some(reference) => self.inverse_binds(reference, joints.len())?,
            None => vec![IDENTITY; joints.len()],
        };
        joints.into_iter().zip(matrices).map(|(joint, matrix)| Some((NodeId(nodes.find(joint)?.0), matrix))).collect()
    }

    fn inverse_binds(&self, reference: Node<'_>, joints: usize) -> Option<Vec<[f32; 16]>> {
        let accessor = self.accessor(reference)?;
        let stored = accessor.stored().min(accessor.count);
        if stored < joints || stored < accessor.count {
            return reference.fail(format_args!("the skin has {joints} joints, but data for {stored} matrices"));
        }
        self.elements(&accessor)
    }
}

/// `pairs` are joints with their weights. A vertex with no weight goes with its first joint.
fn strongest(mut pairs: [(f32, f32); 8]) -> Influence {
    pairs.sort_by(|a, b| b.1.total_cmp(&a.1));
    let weights: [f32; 4] = std::array::from_fn(|place| pairs[place].1.max(0.0));
    let sum: f32 = weights.iter().sum();
    Influence {
        joints: std::array::from_fn(|place| pairs[place].0 as u16),
        weights: if sum > 0.0 { weights.map(|weight| weight / sum) } else { [1.0, 0.0, 0.0, 0.0] },
    }
}
