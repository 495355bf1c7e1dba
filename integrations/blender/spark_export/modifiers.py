"""Finds the modifiers whose result changes with time. The GLB has only one shape for each mesh."""

from collections.abc import Iterator

import bpy

from .versions import all_curves, node_inputs

SIMULATIONS = {"CLOTH", "SOFT_BODY", "FLUID", "PARTICLE_SYSTEM", "DYNAMIC_PAINT", "OCEAN", "WAVE"}
TIMED = {*SIMULATIONS, "BUILD", "EXPLODE", "MESH_CACHE", "MESH_SEQUENCE_CACHE"}
TIMED_NODES = {"GeometryNodeInputSceneTime", "GeometryNodeSimulationOutput"}


def loses_motion(item: bpy.types.Object, modifier: bpy.types.Modifier) -> bool:
    is_skin = modifier.type == "ARMATURE" and item.type == "MESH"
    return not is_skin and _changes(item, modifier, {item})


def _changes(item: bpy.types.Object, modifier: bpy.types.Modifier, seen: set[bpy.types.Object]) -> bool:
    if not modifier.show_render:
        return False
    if modifier.type in TIMED:
        return True
    if getattr(modifier, "texture_coords", "") == "GLOBAL" and any(map(_moves, _lineage(item))):
        return True
    trees = list(_node_trees(getattr(modifier, "node_group", None)))
    if any(all_curves(tree) or TIMED_NODES & {node.bl_idname for node in tree.nodes} for tree in trees):
        return True
    # What carries both of them along does not change the shape.
    return any(
        any(map(_moves, _lineage(item) ^ _lineage(target))) or _deforms(target, seen)
        for target in _targets(modifier, trees)
    )


def _targets(modifier: bpy.types.Modifier, trees: list[bpy.types.NodeTree]) -> list[bpy.types.Object]:
    """The objects that it reads."""
    values = [getattr(modifier, field.identifier) for field in modifier.bl_rna.properties if field.type == "POINTER"]
    values += node_inputs(modifier)
    for tree in trees:
        values += [getattr(socket, "default_value", None) for node in tree.nodes for socket in node.inputs]
    objects = [value for value in values if isinstance(value, bpy.types.Object)]
    return objects + [item for value in values if isinstance(value, bpy.types.Collection) for item in value.all_objects]


def _node_trees(tree: bpy.types.NodeTree | None) -> Iterator[bpy.types.NodeTree]:
    if tree is not None:
        yield tree
        for group in {getattr(node, "node_tree", None) for node in tree.nodes}:
            yield from _node_trees(group)


def _lineage(item: bpy.types.Object | None) -> set[bpy.types.Object]:
    return set() if item is None else {item, *_lineage(item.parent)}


def _moves(item: bpy.types.Object) -> bool:
    is_keyed = any(not curve.data_path.startswith(("hide_", "pose.", "[")) for curve in all_curves(item))
    rides_bone = item.parent is not None and item.parent_type == "BONE" and _is_posed(item.parent)
    return is_keyed or rides_bone or len(item.constraints) > 0 or item.rigid_body is not None


def _is_posed(item: bpy.types.Object) -> bool:
    if item.pose is None:
        return False
    is_keyed = any(curve.data_path.startswith("pose.") for curve in all_curves(item))
    return is_keyed or any(bone.constraints for bone in item.pose.bones)


def _deforms(item: bpy.types.Object, seen: set[bpy.types.Object]) -> bool:
    """`seen` ends the search where two objects' modifiers read each other."""
    if item in seen:
        return False
    seen.add(item)
    if _is_posed(item) or all_curves(item.data) or all_curves(getattr(item.data, "shape_keys", None)):
        return True
    return any(_changes(item, modifier, seen) for modifier in item.modifiers)
