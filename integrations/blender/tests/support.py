"""Building scenes, exporting them, and asking `sparkcine` what it plays."""

import json
import math
import os
import struct
import subprocess
import tempfile
import unittest
import wave
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import bpy
from mathutils import Matrix, Quaternion, Vector

from spark_export.versions import all_curves, strips_of

Json = dict[str, Any]

Y_UP = Matrix.Rotation(-math.pi / 2, 4, "X")
SAMPLE_RATE = 48_000


def sparkcine(*arguments: object, script: str = "") -> list[Json]:
    command = [os.environ["SPARKCINE"], *map(str, arguments), "--json"]
    done = subprocess.run(command, input=script, capture_output=True, encoding="utf-8", check=False)
    if done.returncode != 0:
        raise AssertionError(f"{command[1]} failed: {done.stderr}{done.stdout}")
    return [json.loads(line) for line in done.stdout.splitlines()]


def glb_json(path: Path) -> Json:
    data = path.read_bytes()
    root: Json = json.loads(data[20 : 20 + int.from_bytes(data[12:16], "little")])
    return root


def glb_rows(path: Path, index: int) -> list[tuple[float, ...]]:
    """The rows of a tightly packed accessor."""
    root = glb_json(path)
    accessor = root["accessors"][index]
    data = path.read_bytes()
    start = 28 + int.from_bytes(data[12:16], "little") + root["bufferViews"][accessor["bufferView"]]["byteOffset"]
    width = {"VEC3": 3, "VEC4": 4, "MAT4": 16}[accessor["type"]]
    row = struct.Struct(f"<{width}" + {5121: "B", 5123: "H", 5126: "f"}[accessor["componentType"]])
    return list(row.iter_unpack(data[start : start + row.size * accessor["count"]]))


def skinned_points(path: Path, pose: Json) -> Iterator[Vector]:
    """The vertices of a GLB's one mesh, skinned by glTF's rule, with the joints where a world pose has them."""
    root = glb_json(path)
    skin = root["skins"][0]
    joints = []
    for node, bind in zip(skin["joints"], glb_rows(path, skin["inverseBindMatrices"]), strict=True):
        inverse_bind = Matrix([bind[row::4] for row in range(4)])
        joints.append(matrix(pose["entities"][root["nodes"][node]["name"]]) @ inverse_bind)
    attributes = root["meshes"][0]["primitives"][0]["attributes"]
    columns = [glb_rows(path, attributes[name]) for name in ("POSITION", "JOINTS_0", "WEIGHTS_0")]
    for point, indices, weights in zip(*columns, strict=True):
        moved = [weight * (joints[int(index)] @ Vector(point)) for index, weight in zip(indices, weights, strict=True)]
        yield sum(moved, Vector())


def sequence_json(path: Path) -> Json:
    lines = path.read_text("utf-8").splitlines()
    root: Json = json.loads("\n".join(line for line in lines if not line.lstrip().startswith("//")))
    return root


def notes(path: Path) -> str:
    return "\n".join(line for line in path.read_text("utf-8").splitlines() if line.startswith("// Not carried"))


def matrix(transform: Json) -> Matrix:
    x, y, z, w = transform["rotation"]
    return Matrix.LocRotScale(transform["position"], Quaternion((w, x, y, z)), transform.get("scale"))


def evaluated(name: str) -> bpy.types.Object:
    return bpy.context.scene.objects[name].evaluated_get(bpy.context.evaluated_depsgraph_get())


def add(name: str, data: bpy.types.ID | None = None, **properties: object) -> bpy.types.Object:
    item = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(item)
    for field, value in properties.items():
        setattr(item, field, value)
    return item


def add_mesh(name: str, **properties: object) -> bpy.types.Object:
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata([(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 2)], [], [(0, 2, 1), (0, 1, 3), (1, 2, 3), (2, 0, 3)])
    return add(name, mesh, **properties)


def add_camera(name: str, **properties: object) -> bpy.types.Object:
    return add(name, bpy.data.cameras.new(name), **properties)


def add_rig(name: str, **properties: object) -> bpy.types.Object:
    """The bones Arm and Hand, and a mesh whose tip follows Hand."""
    rig = add(name, bpy.data.armatures.new(name), **properties)
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    arm = rig.data.edit_bones.new("Arm")
    arm.tail = (0, 0.2, 1)
    hand = rig.data.edit_bones.new("Hand")
    hand.parent = arm
    hand.head = arm.tail
    hand.tail = (0.5, 0.2, 1.6)
    hand.roll = 0.4
    bpy.ops.object.mode_set(mode="OBJECT")
    skin = add_mesh(f"{name} skin", parent=rig, location=(0.1, 0, 0))
    skin.vertex_groups.new(name="Arm").add([0, 1, 2], 1, "REPLACE")
    skin.vertex_groups.new(name="Hand").add([3], 1, "REPLACE")
    skin.modifiers.new("Armature", "ARMATURE").object = rig
    return rig


def key(owner: bpy.types.bpy_struct, path: str, values: Mapping[Any, object], interpolation: str = "BEZIER") -> None:
    """Keys a property, or with a path such as `["heat"]` a custom one, at each frame of `values`."""
    for frame, value in values.items():
        if path.startswith("["):
            owner[path[2:-2]] = value
        else:
            setattr(owner, path, value)
        owner.keyframe_insert(path, frame=frame)
    for curve in all_curves(owner.id_data):
        for point in curve.keyframe_points if curve.data_path.endswith(path) else []:
            if any(abs(point.co.x - frame) < 1e-3 for frame in values) and point.interpolation != "CONSTANT":
                point.interpolation = interpolation


def mark(name: str, frame: int, camera: bpy.types.Object | None = None) -> None:
    bpy.context.scene.timeline_markers.new(name, frame=frame).camera = camera


def push_down(rig: bpy.types.Object, name: str, start: int, **properties: object) -> bpy.types.NlaStrip:
    """Makes the active action a strip, on a new track."""
    animation = rig.animation_data
    action = animation.action
    action.name = name
    animation.action = None
    strip = animation.nla_tracks.new().strips.new(name, start, action)
    for field, value in properties.items():
        setattr(strip, field, value)
    return strip


def strips() -> bpy.types.bpy_prop_collection:
    return strips_of(bpy.context.scene.sequence_editor_create())


def add_text(name: str, text: str, channel: int, start: int, end: int) -> bpy.types.bpy_struct:
    extent = {"length": end - start} if bpy.app.version >= (5, 0) else {"frame_end": end}
    strip = strips().new_effect(name, "TEXT", channel, start, **extent)
    strip.text = text
    return strip


def write_wave(path: Path, samples: Iterable[float]) -> None:
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(SAMPLE_RATE)
        file.writeframes(b"".join(struct.pack("<h", round(32767 * sample)) for sample in samples))


class SceneTest(unittest.TestCase):
    """Each test starts with an empty scene of 24 frames a second, from frame 1 to 48, and a folder."""

    def setUp(self) -> None:
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
        self.scene = bpy.context.scene
        self.scene.frame_end = 48
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def export(self, bones: str = "BAKE", name: str = "scene") -> Path:
        bpy.ops.export_scene.spark(filepath=str(self.folder / f"{name}.glb"), bones=bones)
        path = self.folder / f"{name}.export.json"
        sparkcine("check", path, "--deny-warnings")
        return path

    def play(self, path: Path, *options: str) -> Iterator[Json]:
        """Spark's pose at each frame, with Blender at that frame too."""
        frames = range(self.scene.frame_start, self.scene.frame_end + 1)
        times = ",".join(f"{frame - frames[0]}f" for frame in frames)
        for frame, pose in zip(frames, sparkcine("sample", path, "--at", times, *options), strict=True):
            self.scene.frame_set(frame)
            yield pose

    def assert_close(self, got: Sequence[float], want: Sequence[float], tolerance: float, what: str) -> None:
        error = max(abs(a - b) for a, b in zip(got, want, strict=True))
        message = f"{what} at frame {self.scene.frame_current}: Spark has {list(got)}, and Blender {list(want)}"
        self.assertLessEqual(error, tolerance, message)

    def assert_placed(self, got: Matrix, want: Matrix, what: str) -> None:
        """To 2 mm, at the origin and a metre along each axis."""
        for point in (Vector(), Vector((1, 0, 0)), Vector((0, 1, 0)), Vector((0, 0, 1))):
            self.assert_close(got @ point, want @ point, 2e-3, what)

    def assert_object(self, pose: Json, name: str) -> None:
        want = Y_UP @ evaluated(name).matrix_world @ Y_UP.inverted()
        self.assert_placed(matrix(pose["entities"][name]), want, name)

    def assert_bone(self, pose: Json, role: str, rig_name: str, bone: str) -> None:
        rig = evaluated(rig_name)
        self.assert_placed(matrix(pose["entities"][role]), Y_UP @ rig.matrix_world @ rig.pose.bones[bone].matrix, role)

    def assert_camera(self, pose: Json) -> None:
        """The live camera, its view and its focus."""
        got = pose["camera"]
        self.assertEqual(got["name"], self.scene.camera.name, f"at frame {self.scene.frame_current}")
        camera = evaluated(self.scene.camera.name)
        self.assert_placed(matrix(got), Y_UP @ camera.matrix_world.normalized(), "the camera")

        render = self.scene.render
        projection = camera.calc_matrix_camera(
            bpy.context.evaluated_depsgraph_get(),
            x=render.resolution_x,
            y=render.resolution_y,
            scale_x=render.pixel_aspect_x,
            scale_y=render.pixel_aspect_y,
        )
        half_height = got["orthoHeight"] / 2 if "orthoHeight" in got else math.tan(math.radians(got["fov"]) / 2)
        shares = [half_height * got["aspect"] * projection[0][0], half_height * projection[1][1]]
        self.assert_close(shares, [1, 1], 1e-3, "the share of the view")
        self.assert_close([got["near"], got["far"]], [camera.data.clip_start, camera.data.clip_end], 2e-3, "planes")

        dof = camera.data.dof
        if not dof.use_dof:
            self.assertNotIn("fStop", got)
            return
        distance = dof.focus_distance
        if dof.focus_object:
            target = evaluated(dof.focus_object.name)
            place = target.matrix_world
            if dof.focus_subtarget:
                place = place @ target.pose.bones[dof.focus_subtarget].matrix
            distance = -(camera.matrix_world.normalized().inverted() @ place).translation.z
        self.assert_close([got["focus"], got["fStop"]], [distance, dof.aperture_fstop], 3e-3, "focus and f-stop")

    def assert_clips(self, path: Path, rig_name: str) -> set[str]:
        """Plays the GLB's clips as a game would, wrapped and mixed by weight. Gives the names of those that played."""
        glb = self.folder / "scene.glb"
        poses = list(self.play(path))
        times: dict[str, list[float]] = {}
        for pose in poses:
            for clip in pose["entities"][rig_name]["clips"]:
                times.setdefault(clip["clip"], []).append(clip["time"])
        samples = {}
        for name, wanted in times.items():
            length = sparkcine("info", glb, "--animation", name)[0]["duration"]
            wrapped = ",".join(f"{(time + 1e-6) % length:.7f}" for time in wanted)
            samples[name] = iter(sparkcine("sample", glb, "--animation", name, "--at", wrapped))

        for pose in self.play(path):
            mix = [(clip["weight"], next(samples[clip["clip"]])) for clip in pose["entities"][rig_name]["clips"]]
            position = sum((weight * Vector(one["entities"]["Arm"]["position"]) for weight, one in mix), Vector())
            turns = [weight * Vector(one["entities"]["Hand"]["rotation"]) for weight, one in mix]
            x, y, z, w = sum(turns, Vector((0, 0, 0, 0)))
            arm, hand = evaluated(rig_name).pose.bones
            self.assert_close(position, Y_UP @ arm.head, 1e-3, "the arm")
            # Blender mixes quaternions before it normalises them, so a blend differs by up to half a degree.
            tolerance = 1e-3 if len(mix) == 1 else 1e-2
            want = (arm.matrix.inverted() @ hand.matrix).to_quaternion() @ Vector((1, 1, 1))
            self.assert_close(Quaternion((w, x, y, z)).normalized() @ Vector((1, 1, 1)), want, tolerance, "the hand")
        return set(times)
