"""Few keys from many samples.

Each segment is made as long as it can be while it stays within a tolerance of every sample that it spans. A segment
is straight if that is enough. Otherwise it is a cubic Hermite whose two slopes are found by least squares, as in
Schneider's "An Algorithm for Automatically Fitting Digitized Curves" (Graphics Gems, 1990), but with time as the
parameter, which needs no iteration.
"""

import math
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# Two slopes can be made to pass through any two samples, and may then swing wide between them.
LEAST_SAMPLES_FOR_CUBIC = 6
# Quaternions with a smaller dot product are over 120 degrees apart, and players differ on the way round.
LEAST_ROTATION_DOT = 0.5


class Shape(Enum):
    """The segments that a curve may have."""

    STEPS = auto()
    LINES = auto()
    CUBICS = auto()
    ROTATION = auto()


@dataclass(frozen=True)
class Segment:
    """A stretch of a curve. Times are frames, and slopes are per frame."""

    start: float
    end: float
    start_value: Floats
    end_value: Floats
    start_slope: Floats
    end_slope: Floats
    is_straight: bool

    @property
    def is_flat(self) -> bool:
        return self.is_straight and np.array_equal(self.start_value, self.end_value)


def fit(times: Floats, values: Floats, tolerance: float, shape: Shape, stride: int = 1) -> list[Segment]:
    """Segments through `values`, which has a row for each of at least two times.

    Only every `stride`th sample may become a key. Those between shape the segments.
    """
    segments = []
    first = 0
    while first < len(times) - 1:
        strides, segment = _longest(times[first:], values[first:], tolerance, shape, stride)
        segments.append(segment)
        first += strides * stride
    return segments


def line(times: Floats, values: Floats) -> Segment:
    slope = (values[-1] - values[0]) / (times[-1] - times[0])
    return Segment(times[0], times[-1], values[0], values[-1], slope, slope, is_straight=True)


def _longest(times: Floats, values: Floats, tolerance: float, shape: Shape, stride: int) -> tuple[int, Segment]:
    """The longest segment from the first sample, and how many strides it spans. It doubles, and then bisects."""
    most = (len(times) - 1) // stride
    best = line(times[: stride + 1], values[: stride + 1])
    fits = 0
    fails = most + 1
    strides = min(math.ceil((LEAST_SAMPLES_FOR_CUBIC - 1) / stride), most)
    while fits < strides < fails:
        count = strides * stride + 1
        segment = _segment(times[:count], values[:count], tolerance, shape)
        if segment is None:
            fails = strides
        else:
            best = segment
            fits = strides
        strides = min(2 * fits, most) if fails > most else (fits + fails) // 2
    return max(fits, 1), best


def _segment(times: Floats, values: Floats, tolerance: float, shape: Shape) -> Segment | None:
    if shape is Shape.ROTATION and (values @ values[0]).min() < LEAST_ROTATION_DOT:
        return None
    straight = line(times, values)
    length = times[-1] - times[0]
    along = ((times - times[0]) / length)[:, np.newaxis]
    off_line = values - (values[0] + along * (values[-1] - values[0]))
    if np.abs(off_line).max() <= tolerance:
        return straight
    if shape is Shape.LINES or len(times) < LEAST_SAMPLES_FOR_CUBIC:
        return None

    # A Hermite segment is the line plus these two bulges, each scaled by how far an end's slope is from the line's.
    bulges = np.hstack([along * (1 - along) ** 2, along**2 * (along - 1)]) * length
    extra_slopes = np.linalg.solve(bulges.T @ bulges, bulges.T @ off_line)
    if np.abs(bulges @ extra_slopes - off_line).max() > tolerance:
        return None
    start_slope, end_slope = straight.start_slope + extra_slopes
    return Segment(times[0], times[-1], values[0], values[-1], start_slope, end_slope, is_straight=False)
