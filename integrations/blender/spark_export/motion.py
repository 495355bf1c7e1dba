"""The transforms of objects and bones."""

from dataclasses import dataclass

from mathutils import Matrix, Quaternion

from .document import Json, numbers
from .fit import Shape
from .glb import NodeCurve
from .recorder import Channel, Recorder
from .report import Report
from .roles import Role

# In metres, in the parts of a unit quaternion (about 0.01 degrees), and as a factor.
POSITION_TOLERANCE = 2.5e-4
ROTATION_TOLERANCE = 1e-4
SCALE_TOLERANCE = 1e-4
# A scale below this has flattened an axis.
LEAST_SCALE = 1e-7
GREATEST_SHEAR = 1e-3

# Each part of a transform in glTF, and in sequence JSON.
FIELDS = {"translation": "position", "rotation": "quaternion", "scale": "scale"}


class TransformProbe:
    """Reads a role's place in its parent: a position, a quaternion and a scale, as ten numbers."""

    def __init__(self, role: Role, report: Report) -> None:
        self._role = role
        self._report = report
        self._local = Matrix.Identity(4)
        self._rotation = Quaternion()

    def __call__(self) -> list[float]:
        parent = self._role.parent.world() if self._role.parent else Matrix.Identity(4)
        # A flattened parent has no inverse, and a flattened role no rotation. Each keeps what was last read.
        if not _is_flat(parent):
            self._local = parent.inverted_safe() @ self._role.world()
        position, rotation, scale = self._local.decompose()
        if not _is_flat(self._local):
            self._rotation = -rotation if rotation.dot(self._rotation) < 0 else rotation
            if _shear(self._local) > GREATEST_SHEAR:
                self._report.note(self._role.name, "its shear, which an unevenly scaled parent causes")
        w, x, y, z = self._rotation.normalized()
        return [*position, x, y, z, w, *scale]


@dataclass(frozen=True)
class Motion:
    """The recorded transform of one role, by glTF's names for its parts."""

    role: Role
    channels: dict[str, Channel]

    @classmethod
    def record(cls, role: Role, recorder: Recorder, report: Report) -> "Motion":
        parent_scale = max(map(abs, role.parent.world().to_scale())) if role.parent else 1.0
        parts = [
            (3, POSITION_TOLERANCE / max(parent_scale, 1.0), Shape.CUBICS),
            (4, ROTATION_TOLERANCE, Shape.ROTATION),
            (3, SCALE_TOLERANCE, Shape.CUBICS),
        ]
        channels = recorder.add_parts(role.name, TransformProbe(role, report), parts)
        return cls(role, dict(zip(FIELDS, channels, strict=True)))

    def curves(self) -> list[NodeCurve]:
        return [NodeCurve(self.role.index, path, channel.curve()) for path, channel in self.channels.items()]


def set_rest_pose(role: Role, report: Report) -> None:
    """Makes the current frame the node's rest pose, so that what never moves needs no keys."""
    values = numbers(TransformProbe(role, report)())
    role.node.pop("matrix", None)
    role.node.update(translation=values[:3], rotation=values[3:7], scale=values[7:])


def may_move(role: Role) -> bool:
    """False for plain scenery, which is most of a set, and need not be read at each frame."""
    item = role.owner
    if role.bone is not None or item.animation_data or item.constraints or item.rigid_body:
        return True
    if item.parent != (role.parent.owner if role.parent else None):
        return True
    if item.parent is None:
        return False
    is_carried_by_path = item.parent.type == "CURVE"
    return is_carried_by_path or item.parent_type != "OBJECT" or _is_flat(item.parent.matrix_world)


def split_motion(motions: list[Motion], rate: float) -> tuple[list[NodeCurve], list[Json]]:
    """The curves for the GLB, and transform tracks for those with cuts, which glTF cannot hold."""
    smooth = []
    tracks = []
    for motion in motions:
        fields = {}
        for item in motion.curves():
            if item.curve.has_cuts:
                fields[FIELDS[item.path]] = item.curve.keys(rate)
            elif not item.curve.is_constant:
                smooth.append(item)
        if fields:
            tracks.append({"type": "transform", "target": motion.role.name, **fields})
    return smooth, tracks


def _is_flat(matrix: Matrix) -> bool:
    return bool(min(map(abs, matrix.to_scale())) < LEAST_SCALE)


def _shear(matrix: Matrix) -> float:
    x, y, z = matrix.to_3x3().normalized().col
    return float(max(abs(x.dot(y)), abs(y.dot(z)), abs(z.dot(x))))
