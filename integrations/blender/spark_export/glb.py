"""The GLB: Blender's own exporter writes what stands still, and animations are added to that here."""

import json
import struct
import tempfile
from dataclasses import dataclass
from pathlib import Path

import addon_utils
import bpy

from .curve import Curve
from .document import Json
from .fit import Floats
from .report import ExportError

FLOAT = 5126
ACCESSOR_TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4"}

# The exporter's animation differs in each version, and engines refuse its pointers, so it is asked for none.
SETTINGS = {
    "export_format": "GLB",
    "export_yup": True,
    "export_apply": True,
    "export_animations": False,
    "export_current_frame": True,
    "export_cameras": True,
    "export_lights": True,
    "export_extras": True,
    "use_active_scene": True,
}


@dataclass(frozen=True)
class NodeCurve:
    """One channel of a glTF animation."""

    node: int
    path: str
    curve: Curve


class Glb:
    def __init__(self, data: bytes) -> None:
        (json_length,) = struct.unpack_from("<I", data, 12)
        json_end = 20 + json_length
        self.root: Json = json.loads(data[20:json_end])
        self._binary = bytearray(data[json_end + 8 :])

    @classmethod
    def of_current_frame(cls) -> "Glb":
        if not addon_utils.check("io_scene_gltf2")[1]:
            raise ExportError("Turn on Blender's glTF 2.0 add-on, in Preferences > Add-ons")
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "still.glb")
            try:
                bpy.ops.export_scene.gltf(filepath=str(path), **SETTINGS)
            except RuntimeError as error:
                raise ExportError(f"Blender's glTF exporter failed: {error}") from error
            return cls(path.read_bytes())

    @property
    def nodes(self) -> list[Json]:
        nodes: list[Json] = self.root.setdefault("nodes", [])
        return nodes

    @property
    def root_nodes(self) -> list[int]:
        indices: list[int] = self.root["scenes"][self.root.get("scene", 0)].setdefault("nodes", [])
        return indices

    def add_root_node(self, name: str) -> int:
        self.root_nodes.append(len(self.nodes))
        self.nodes.append({"name": name})
        return len(self.nodes) - 1

    def remove_cameras(self) -> None:
        """Leaves their nodes. The sequence file has the lenses, with the focus that glTF lacks."""
        self.root.pop("cameras", None)
        for node in self.nodes:
            node.pop("camera", None)

    def add_animation(self, name: str, curves: list[NodeCurve], rate: float) -> None:
        samplers: list[Json] = []
        channels = []
        for item in curves:
            times, rows = item.curve.cubic_spline(rate)
            interpolation = "CUBICSPLINE"
            if item.curve.is_constant:
                # A spline needs two keys.
                interpolation = "STEP"
                rows = rows[1:2]
            channels.append({"sampler": len(samplers), "target": {"node": item.node, "path": item.path}})
            source = self._add_accessor(times.reshape(-1, 1))
            samplers.append({"input": source, "output": self._add_accessor(rows), "interpolation": interpolation})
        self.root.setdefault("animations", []).append({"name": name, "channels": channels, "samplers": samplers})

    def to_bytes(self) -> bytes:
        self.root["buffers"] = [{"byteLength": len(self._binary)}]
        text = json.dumps(self.root, ensure_ascii=False, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self._binary), b"BIN\0") + self._binary
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks

    def _add_accessor(self, rows: Floats) -> int:
        stored = rows.astype("<f4")
        views = self.root.setdefault("bufferViews", [])
        count, width = stored.shape
        accessor = {"bufferView": len(views), "componentType": FLOAT, "count": count, "type": ACCESSOR_TYPES[width]}
        if width == 1:
            accessor.update(min=[float(stored.min())], max=[float(stored.max())])
        views.append({"buffer": 0, "byteOffset": len(self._binary), "byteLength": stored.nbytes})
        self._binary += stored.tobytes()
        accessors = self.root.setdefault("accessors", [])
        accessors.append(accessor)
        return len(accessors) - 1
