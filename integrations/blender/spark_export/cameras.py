"""Lenses, and the cuts between cameras."""

import bpy
from mathutils import Vector

from .document import Json, number
from .fit import Shape
from .recorder import Recorder
from .report import Report
from .roles import Role
from .timeline import Timeline

# Spark's sizes must be above 0.
LEAST_SIZE = 1e-3
NO_CAMERA = -1


def aspect(scene: bpy.types.Scene) -> float:
    render = scene.render
    return float(render.resolution_x * render.pixel_aspect_x / (render.resolution_y * render.pixel_aspect_y))


class Lens:
    """The recorded lens of one camera."""

    def __init__(self, role: Role, focus_role: Role | None, picture_aspect: float, recorder: Recorder) -> None:
        """`focus_role` is what it keeps sharp, if Spark knows where that is. Otherwise the distance is recorded."""
        self._role = role
        self._camera = camera = role.owner.data
        self._aspect = picture_aspect
        self._fixed: Json = {}
        self._sensor_width = self._picture_width(self._sensor_size())
        probes = {"near": lambda: [camera.clip_start], "far": lambda: [camera.clip_end]}
        if camera.type == "ORTHO":
            probes["orthoHeight"] = lambda: [self._picture_width(camera.ortho_scale) / picture_aspect]
        else:
            self._fixed["sensorWidth"] = number(self._sensor_width)
            probes["focalLength"] = self._focal_length
        if camera.dof.use_dof:
            probes["fStop"] = lambda: [max(camera.dof.aperture_fstop, LEAST_SIZE)]
            if focus_role is None:
                probes["focus"] = self._focus_distance
            else:
                self._fixed["focus"] = {"role": focus_role.name}
        self._channels = {field: recorder.add(role.name, probe, 1e-3) for field, probe in probes.items()}

    def track(self, rate: float) -> Json:
        curves = {field: channel.curve().json(rate) for field, channel in self._channels.items()}
        return {"type": "camera", "name": self._role.name, "attach": self._role.name, **self._fixed, **curves}

    def _sensor_size(self) -> float:
        camera = self._camera
        return float(camera.sensor_height if camera.sensor_fit == "VERTICAL" else camera.sensor_width)

    def _picture_width(self, size: float) -> float:
        """Blender measures a sensor, or an orthographic view, along the side that the sensor fit picks."""
        sensor_fit = self._camera.sensor_fit
        is_height = sensor_fit == "VERTICAL" or (sensor_fit == "AUTO" and self._aspect < 1)
        return size * self._aspect if is_height else size

    def _focal_length(self) -> list[float]:
        # Spark's sensor is fixed, so a change in Blender's becomes a zoom.
        return [self._camera.lens * self._sensor_width / self._picture_width(self._sensor_size())]

    def _focus_distance(self) -> list[float]:
        dof = self._camera.dof
        target = dof.focus_object
        if target is None:
            return [max(dof.focus_distance, LEAST_SIZE)]
        bone = target.pose.bones.get(dof.focus_subtarget) if target.pose else None
        point = target.matrix_world @ (bone.head if bone else Vector())
        eye = self._role.owner.matrix_world
        return [max(abs((point - eye.translation).dot(eye.col[2].xyz.normalized())), LEAST_SIZE)]


class Cameras:
    """Every camera, and which of them is live."""

    def __init__(
        self, scene: bpy.types.Scene, roles: list[Role], clip_bones: set[Role], recorder: Recorder, report: Report
    ) -> None:
        """`clip_bones` are the bones that the game moves, whose places Spark does not know."""
        self._cameras = [role for role in roles if role.owner.type == "CAMERA"]
        known = {role.owner: role for role in roles if role.bone is None and clip_bones.isdisjoint(role.ancestors())}
        self._lenses = []
        for role in self._cameras:
            dof = role.owner.data.dof
            focus_role = None if dof.focus_subtarget else known.get(dof.focus_object)
            self._lenses.append(Lens(role, focus_role, aspect(scene), recorder))
            if role.owner not in known:
                report.note(role.name, "the motion of the bone that carries this camera; bake the bones instead")

        # Blender itself switches `scene.camera` at each camera marker.
        indices = {role.owner: index for index, role in enumerate(self._cameras)}
        self._live = recorder.add(scene.name, lambda: [indices.get(scene.camera, NO_CAMERA)], 0.25, Shape.STEPS)
        if scene.camera not in indices:
            report.note(scene.name, "the live camera, as the scene's active camera is not set to a camera")

    def tracks(self, timeline: Timeline) -> list[Json]:
        rate = float(timeline.rate)
        tracks = [lens.track(rate) for lens in self._lenses]
        keys = [key for key in self._live.curve().keys(rate) if key["value"] != NO_CAMERA]
        shots = [{"time": key["time"], "camera": self._cameras[key["value"]].name} for key in keys]
        if shots:
            tracks.append({"type": "shots", "shots": shots})
        return tracks
