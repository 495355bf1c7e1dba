"""Plays the scene once, and records numbers from it.

Reading what Blender has evaluated, instead of its keys, makes constraints, drivers and the NLA all count, in any
version. Cuts are found in the same way. Each frame is also read an instant early, and a value that changes far more in
that instant than in the one before it has jumped:

    value                      o  the frame
                               :
          ----o----------o--o..:  two instants before it, one instant before it, and the limit that they point to
"""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

import bpy
import numpy as np

from .curve import Curve
from .fit import Floats, Segment, Shape, fit, line
from .report import ExportError

Probe = Callable[[], Sequence[float]]

# In frames. Blender's time is a 32-bit float, in which this still counts at frame 100,000.
INSTANT = 1 / 128
# A cut changes a value this many times as much as the instant before it did.
CUT_RATIO = 8
# The share of a value that may be rounding.
NOISE = 1e-6


class Recorder:
    """Add every probe, call `run`, and then take curves from the channels."""

    def __init__(self, times: Sequence[float], stride: int = 1) -> None:
        """With a `stride`, only every so many times may get a key, and no cuts are looked for."""
        self.times = np.array(times, dtype=np.float64)
        self.stride = stride
        self.rows: Floats = np.empty((0, 0))
        # For each row that has cuts, the value that each jumping column had reached. The other columns are NaN.
        self.limits: dict[int, Floats] = {}
        self._probes: list[Probe] = []
        self._tolerances: list[float] = []
        self._names: list[str] = []

    def add(self, name: str, probe: Probe, tolerance: float, shape: Shape = Shape.CUBICS) -> "Channel":
        """Records all that `probe` reads as one channel. `name` is for errors."""
        return self.add_parts(name, probe, [(len(probe()), tolerance, shape)])[0]

    def add_parts(self, name: str, probe: Probe, parts: list[tuple[int, float, Shape]]) -> list["Channel"]:
        """Records one probe as several channels, each with its width, tolerance and shape."""
        self._probes.append(probe)
        channels = []
        for width, tolerance, shape in parts:
            first = len(self._tolerances)
            self._tolerances += [tolerance] * width
            self._names += [name] * width
            channels.append(Channel(self, slice(first, first + width), tolerance, shape))
        return channels

    def run(self, scene: bpy.types.Scene) -> None:
        tolerances = np.array(self._tolerances)
        rows = [self._read(scene, self.times[0])]
        for time in self.times[1:]:
            if self.stride > 1:
                rows.append(self._read(scene, time))
                continue
            before = self._read(scene, time - INSTANT)
            now = self._read(scene, time)
            jump = np.abs(now - before)
            is_cut = jump > 4 * tolerances + NOISE * np.abs(now)
            # The frame's own pace clears most motion, which saves the third reading.
            is_cut &= jump > CUT_RATIO * INSTANT * np.abs(before - rows[-1])
            if is_cut.any():
                drift = before - self._read(scene, time - 2 * INSTANT)
                is_cut &= jump > CUT_RATIO * np.abs(drift)
                self.limits[len(rows)] = np.where(is_cut, before + drift, np.nan)
            rows.append(now)
        self.rows = np.array(rows)

    def _read(self, scene: bpy.types.Scene, time: float) -> Floats:
        frame = math.floor(time)
        scene.frame_set(frame, subframe=time - frame)
        row = np.array([value for probe in self._probes for value in probe()], dtype=np.float64)
        if not np.isfinite(row).all():
            name = self._names[int(np.argmin(np.isfinite(row)))]
            raise ExportError(f'"{name}" has a value that is not a finite number at frame {time:g}')
        return row


class Channel:
    """Some columns of a recording, which make one value."""

    def __init__(self, recorder: Recorder, columns: slice, tolerance: float, shape: Shape) -> None:
        self._recorder = recorder
        self._columns = columns
        self.tolerance = tolerance
        self._shape = shape

    @property
    def values(self) -> Floats:
        """A row for each of the recorder's times."""
        return self._recorder.rows[:, self._columns]

    def curve(self, start: float = -math.inf, end: float = math.inf) -> Curve:
        """The curve from one frame to another."""
        times = self._recorder.times
        rows = np.flatnonzero((start <= times) & (times <= end))
        first, last = int(rows[0]), int(rows[-1])
        values = self.values[rows]
        tolerance = self.tolerance + NOISE * float(np.abs(values).max())
        runs = []
        if np.abs(values - values[0]).max() > tolerance:
            limits = self._limits(first, last)
            for run_start, run_end in pairwise([first, *limits]):
                run = np.vstack([self.values[run_start:run_end], limits[run_end]])
                runs.append(fit(times[run_start : run_end + 1], run, tolerance, self._shape))
            runs.append(self._last_run(max(limits, default=first), last, tolerance))
        return Curve(times[first], values[0], runs, self._shape)

    def _last_run(self, first: int, last: int, tolerance: float) -> list[Segment]:
        times = self._recorder.times[first : last + 1]
        values = self.values[first : last + 1]
        if first == last:
            return [line(np.array([times[0], times[0] + 1]), values[[0, 0]])]
        return fit(times, values, tolerance, self._shape, self._recorder.stride)

    def _limits(self, first: int, last: int) -> dict[int, Floats]:
        """The rows at which it cuts, each with the value that it had reached."""
        values = self.values
        if self._shape is Shape.STEPS:
            changes = [row for row in range(first + 1, last + 1) if (values[row] != values[row - 1]).any()]
            return {row: values[row - 1] for row in changes}
        limits = {}
        for row, all_columns in self._recorder.limits.items():
            limit = all_columns[self._columns]
            if first < row <= last and not np.isnan(limit).all():
                limits[row] = np.where(np.isnan(limit), values[row], limit)
        return limits
