"""Visibility, custom properties, lights, shape keys and materials, as property tracks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import bpy
import numpy as np

from . import lights
from .curve import Spelling, plain
from .document import Json, number, numbers
from .fit import Floats, Shape
from .glb import Glb
from .recorder import Channel, Probe, Recorder
from .report import Report
from .roles import Role
from .versions import all_curves

LIGHTS = "KHR_lights_punctual"
EMISSIVE_STRENGTH = "KHR_materials_emissive_strength"
TOLERANCE = 5e-4
COLOR_TOLERANCE = 1e-3

# The inputs of a Principled BSDF that are carried. Blender 4 renamed "Emission".
MATERIAL_INPUTS = {
    "Base Color": "material.color",
    "Alpha": "material.opacity",
    "Metallic": "material.metallic",
    "Roughness": "material.roughness",
    "Emission": "material.emissive",
    "Emission Color": "material.emissive",
    "Emission Strength": "material.emissiveStrength",
}


def _srgb(linear: Floats) -> object:
    parts = np.clip(linear, 0, 1)
    return numbers(np.where(parts <= 0.0031308, 12.92 * parts, 1.055 * parts ** (1 / 2.4) - 0.055))


@dataclass(frozen=True)
class ValueType:
    name: str
    tolerance: float
    shape: Shape
    spell: Spelling = plain


BOOL = ValueType("bool", 0.25, Shape.STEPS, lambda value: bool(value[0]))
INTEGER = ValueType("number", 0.25, Shape.STEPS)
NUMBER = ValueType("number", TOLERANCE, Shape.CUBICS)
VECTOR = ValueType("vector", TOLERANCE, Shape.CUBICS)
WEIGHTS = ValueType("weights", COLOR_TOLERANCE, Shape.LINES, numbers)
COLOR = ValueType("color", COLOR_TOLERANCE, Shape.LINES, _srgb)
INTENSITY = ValueType("number", 0.05, Shape.CUBICS)


@dataclass(frozen=True)
class Property:
    target: str
    name: str
    value_type: ValueType
    channel: Channel


# The value that each of these must keep in order to need no track. The GLB cannot say that something is hidden, and a
# track of a material's colour would make it opaque.
NEUTRAL = {"visible": 1.0, "material.opacity": 1.0}


class Properties:
    """Those that change become tracks. The GLB has the rest."""

    def __init__(self, glb: Glb, recorder: Recorder, report: Report) -> None:
        self._glb = glb
        self._recorder = recorder
        self._report = report
        self._properties: list[Property] = []
        self._visibility: dict[Role, Channel] = {}

    def add_role(self, role: Role, rendered: set[bpy.types.Object]) -> None:
        """`rendered` has the objects that their collections do not hide."""
        item = role.owner
        self._add_custom(role)
        if role.bone is not None:
            return
        light = role.node.get("extensions", {}).get(LIGHTS)
        if light is not None:
            self._add_light(role, self._glb.root["extensions"][LIGHTS]["lights"][light["light"]])
        if "mesh" in role.node:
            self._add_shape_keys(role, self._glb.root["meshes"][role.node["mesh"]])
        # Hiding an empty or an armature hides nothing in Blender, but in Spark it would hide the children.
        if light is not None or "mesh" in role.node or item.is_instancer:
            channel = self._add(role.name, "visible", BOOL, lambda: [item in rendered and not item.hide_render])
            self._visibility[role] = channel

    def add_materials(self) -> None:
        recorded = set()
        for exported in self._glb.root.get("materials", []):
            material = bpy.data.materials.get(exported.get("name", ""))
            if material is None or not all_curves(material.node_tree):
                continue
            sockets = {MATERIAL_INPUTS[socket.name]: socket for socket in carried_inputs(material)}
            self._separate_emission(exported, sockets)
            # The exporter may write one material several times, for meshes with different attributes.
            if material in recorded:
                continue
            recorded.add(material)
            for name, socket in sockets.items():
                value_type = COLOR if socket.type == "RGBA" else NUMBER
                self._add(f"material:{material.name}", name, value_type, partial(_socket_value, socket))

    def tracks(self, rate: float) -> list[Json]:
        self._report_hidden_parents()
        tracks = []
        for item in self._properties:
            curve = item.channel.curve()
            is_neutral = item.name not in NEUTRAL or curve.first_value[0] == NEUTRAL[item.name]
            if curve.is_constant and is_neutral:
                continue
            track: Json = {"type": "property", "target": item.target, "property": item.name}
            track["valueType"] = item.value_type.name
            if item.value_type is COLOR:
                track["colorSpace"] = "linear"
            track["keys"] = curve.keys(rate, item.value_type.spell)
            tracks.append(track)
        return tracks

    def _add(self, target: str, name: str, value_type: ValueType, probe: Probe) -> Channel:
        channel = self._recorder.add(target, probe, value_type.tolerance, value_type.shape)
        self._properties.append(Property(target, name, value_type, channel))
        return channel

    def _add_light(self, role: Role, exported: Json) -> None:
        light = role.owner.data
        exported["intensity"] = number(lights.intensity(light))
        exported["color"] = numbers(np.clip(lights.color(light), 0, 1))
        self._add(role.name, "light.intensity", INTENSITY, lambda: [lights.intensity(light)])
        self._add(role.name, "light.color", COLOR, lambda: lights.color(light))

    def _separate_emission(self, exported: Json, sockets: dict[str, bpy.types.NodeSocket]) -> None:
        """The exporter multiplies the colour by the strength, so a track of either would count the other twice."""
        color = sockets.get("material.emissive")
        strength = sockets.get("material.emissiveStrength")
        if strength is None or (color is None and "emissiveTexture" not in exported):
            return
        exported["emissiveFactor"] = numbers(np.clip(_socket_value(color), 0, 1)) if color else [1, 1, 1]
        exported.setdefault("extensions", {})[EMISSIVE_STRENGTH] = {"emissiveStrength": number(strength.default_value)}
        used = self._glb.root.setdefault("extensionsUsed", [])
        if EMISSIVE_STRENGTH not in used:
            used.append(EMISSIVE_STRENGTH)

    def _add_shape_keys(self, role: Role, mesh: Json) -> None:
        shape_keys = getattr(role.owner.data, "shape_keys", None)
        if shape_keys is None or not all_curves(shape_keys):
            return
        blocks = [shape_keys.key_blocks[name] for name in mesh.get("extras", {}).get("targetNames", [])]
        if blocks:
            self._add(role.name, "weights", WEIGHTS, lambda: [block.value for block in blocks])
        else:
            self._report.note(role.name, "its shape keys, which were lost in applying its modifiers")

    def _add_custom(self, role: Role) -> None:
        holder = role.owner if role.bone is None else role.bone
        if role.owner.animation_data is None:
            return
        for name in sorted(holder.keys()):
            value_type = _custom_type(holder[name])
            if value_type is None:
                continue
            if name in {"visible", "weights", "light.intensity", "light.color"}:
                self._report.note(role.name, f'its custom property "{name}", as Spark has its own of that name')
            else:
                self._add(role.name, name, value_type, partial(_custom_value, holder, name))

    def _report_hidden_parents(self) -> None:
        for role, channel in self._visibility.items():
            for ancestor in role.ancestors():
                above = self._visibility.get(ancestor)
                if above is not None and (channel.values > above.values).any():
                    self._report.note(role.name, f'its being seen while its parent "{ancestor.name}" is hidden')


def carried_inputs(material: bpy.types.Material) -> list[bpy.types.NodeSocket]:
    nodes = material.node_tree.nodes if material.node_tree else []
    shaders = [node for node in nodes if node.type == "BSDF_PRINCIPLED" and node.outputs[0].is_linked]
    inputs = shaders[0].inputs if shaders else []
    return [socket for socket in inputs if socket.name in MATERIAL_INPUTS and not socket.is_linked]


def rendered_objects(layer: bpy.types.LayerCollection) -> set[bpy.types.Object]:
    if layer.exclude or layer.collection.hide_render:
        return set()
    return set(layer.collection.objects).union(*map(rendered_objects, layer.children))


def _socket_value(socket: bpy.types.NodeSocket) -> Sequence[float]:
    return list(socket.default_value[:3]) if socket.type == "RGBA" else [socket.default_value]


def _custom_type(value: object) -> ValueType | None:
    """None for what Blender cannot animate, such as text."""
    if isinstance(value, bool):
        return BOOL
    if isinstance(value, int):
        return INTEGER
    if isinstance(value, float):
        return NUMBER
    items = value.to_list() if hasattr(value, "to_list") else []
    if not items:
        return None
    return VECTOR if len(items) in {2, 3, 4} else WEIGHTS


def _custom_value(holder: bpy.types.bpy_struct, name: str) -> Sequence[float]:
    value = holder[name]
    return list(value) if hasattr(value, "to_list") else [value]
