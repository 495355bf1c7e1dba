"""Which object or bone each node of the GLB stands for."""

from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass

import bpy
from mathutils import Matrix

from .document import Json
from .glb import Glb

Y_UP = Matrix(((1, 0, 0, 0), (0, 0, 1, 0), (0, -1, 0, 0), (0, 0, 0, 1)))
Z_UP = Y_UP.transposed()


@dataclass(eq=False)
class Role:
    """An object, or with `bone` a bone of that object."""

    index: int
    node: Json
    parent: "Role | None"
    owner: bpy.types.Object
    bone: bpy.types.PoseBone | None = None

    @property
    def name(self) -> str:
        return str(self.node["name"])

    def ancestors(self) -> Iterator["Role"]:
        role = self.parent
        while role is not None:
            yield role
            role = role.parent

    def world(self) -> Matrix:
        """Where it is now, in glTF's axes. Meshes are turned to Y up; bones, cameras and lights keep their own axes."""
        if self.bone is not None:
            return Y_UP @ self.owner.matrix_world @ self.bone.matrix
        if self.owner.type in {"CAMERA", "LIGHT"}:
            return Y_UP @ self.owner.matrix_world
        return Y_UP @ self.owner.matrix_world @ Z_UP


def find_roles(glb: Glb, scene: bpy.types.Scene) -> list[Role]:
    """Parents come first. It also gives each node a name of its own, which is then its role's name in Spark."""
    unclaimed = {item.name: item for item in scene.objects}
    roles: list[Role] = []
    # The name that tells a node from others of its name: its armature's, or that of the object that instances it.
    qualifiers: dict[int, str] = {}
    pending: list[tuple[int, Role | None]] = [(index, None) for index in glb.root_nodes]
    while pending:
        index, parent = pending.pop()
        node = glb.nodes[index]
        role = _match(index, node, parent, unclaimed)
        if role is None:
            qualifiers.update(dict.fromkeys(_subtree(glb, index), parent.owner.name if parent else scene.name))
            continue
        if role.bone is not None:
            qualifiers[index] = role.owner.name
        roles.append(role)
        pending += [(child, role) for child in node.get("children", [])]

    # The exporter leaves out some hidden objects, but any camera may be cut to.
    for name, item in sorted(unclaimed.items()):
        if item.type == "CAMERA":
            index = glb.add_root_node(name)
            roles.append(Role(index, glb.nodes[index], None, item))
    _qualify_shared_names(glb, qualifiers)
    return sorted(roles, key=lambda role: (len(list(role.ancestors())), role.name))


def unused_name(name: str, taken: Container[str]) -> str:
    candidate = name
    count = 1
    while candidate in taken:
        count += 1
        candidate = f"{name}.{count}"
    return candidate


def _match(index: int, node: Json, parent: Role | None, unclaimed: dict[str, bpy.types.Object]) -> Role | None:
    name = node.get("name", "")
    if parent is not None and parent.owner.type == "ARMATURE" and "mesh" not in node:
        bone = parent.owner.pose.bones.get(name)
        if bone is not None and bone.parent == parent.bone:
            return Role(index, node, parent, parent.owner, bone)
    item = unclaimed.get(name)
    if item is None:
        return None
    is_instance = parent is not None and parent.owner.is_instancer and item.parent != parent.owner
    return None if is_instance else Role(index, node, parent, unclaimed.pop(name))


def _subtree(glb: Glb, index: int) -> Iterator[int]:
    yield index
    for child in glb.nodes[index].get("children", []):
        yield from _subtree(glb, child)


def _qualify_shared_names(glb: Glb, qualifiers: dict[int, str]) -> None:
    """Spark would tell such nodes apart by their indices, which change from one export to the next."""
    uses = Counter(node.get("name", "") for node in glb.nodes)
    taken = set(uses)
    for index, qualifier in sorted(qualifiers.items()):
        node = glb.nodes[index]
        name = node.get("name", "")
        if uses[name] > 1:
            node["name"] = unused_name(f"{qualifier}/{name}", taken)
            taken.add(node["name"])
