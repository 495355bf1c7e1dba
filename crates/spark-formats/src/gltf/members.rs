//! Which nodes and materials belong to a scene.

use super::table::Table;
use crate::json::Node;

/// A flag for each item of a table.
pub(super) type Members = Vec<bool>;

/// The nodes of `scene`, with all their descendants. An index that leads nowhere is passed over.
pub(super) fn nodes_in(scene: Node<'_>, nodes: &Table<'_>) -> Members {
    let mut members = vec![false; nodes.items.len()];
    let mut pending: Vec<_> = indexes(scene.get("nodes")).collect();
    while let Some(node) = pending.pop() {
        if members.get(node) == Some(&false) {
            members[node] = true;
            pending.extend(indexes(nodes.items[node].get("children")));
        }
    }
    members
}

/// All materials but those that only the meshes of other nodes use. An extension may refer to the rest.
pub(super) fn materials_in(root: Node<'_>, nodes: &Table<'_>, node_members: &Members, count: usize) -> Members {
    let meshes: Vec<_> = root.get("meshes").into_iter().flat_map(Node::items).collect();
    let mut is_shown = vec![false; meshes.len()];
    for (node, _) in nodes.items.iter().zip(node_members).filter(|(_, is_member)| **is_member) {
        if let Some(flag) = node.get("mesh").and_then(|mesh| is_shown.get_mut(mesh.parsed::<usize>()?)) {
            *flag = true;
        }
    }
    let mut members = vec![true; count];
    // Shown meshes go last, so that a material of both kinds stays.
    for shown in [false, true] {
        let of_kind = meshes.iter().zip(&is_shown).filter(|(_, is_shown)| **is_shown == shown);
        for primitive in of_kind.filter_map(|(mesh, _)| mesh.get("primitives")).flat_map(Node::items) {
            if let Some(flag) = primitive.get("material").and_then(|index| members.get_mut(index.parsed::<usize>()?)) {
                *flag = shown;
            }
        }
    }
    members
}

fn indexes(list: Option<Node<'_>>) -> impl Iterator<Item = usize> {
    list.into_iter().flat_map(Node::items).filter_map(Node::parsed)
}
