"""Blender's frames as Spark's time."""

from dataclasses import dataclass
from fractions import Fraction

import bpy

from .document import frames


@dataclass(frozen=True)
class Timeline:
    """A scene's frame range and rate. Its first frame is the time 0."""

    first: int
    last: int
    rate: Fraction

    @classmethod
    def of(cls, scene: bpy.types.Scene) -> "Timeline":
        # The base is a 32-bit float, in which NTSC's 1.001 is not exact.
        base = Fraction(scene.render.fps_base).limit_denominator(10_000)
        return cls(scene.frame_start, scene.frame_end, scene.render.fps / base)

    @property
    def end(self) -> int:
        """The last frame is shown for as long as any other, so the sequence ends one frame later."""
        return self.last + 1

    def whole_frames(self) -> range:
        return range(self.first, self.end)

    def time(self, frame: float) -> str:
        return frames(frame - self.first)
