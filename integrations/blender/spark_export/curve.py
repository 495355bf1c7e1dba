"""A fitted curve, and its keys in sequence JSON and in glTF."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .document import Json, frames, number, numbers
from .fit import Floats, Segment, Shape

Spelling = Callable[[Floats], object]


def plain(value: Floats) -> object:
    """A number, or a list of them."""
    return number(value[0]) if len(value) == 1 else numbers(value)


@dataclass(frozen=True)
class Curve:
    """Runs of segments, with a cut between each run and the next. A constant has no runs."""

    start: float
    first_value: Floats
    runs: list[list[Segment]]
    shape: Shape

    @property
    def is_constant(self) -> bool:
        return not self.runs

    @property
    def has_cuts(self) -> bool:
        return len(self.runs) > 1

    def json(self, rate: float, spell: Spelling = plain) -> object:
        """A value if it is constant, and otherwise keys."""
        return spell(self.first_value) if self.is_constant else self.keys(rate, spell)

    def keys(self, rate: float, spell: Spelling = plain) -> list[Json]:
        """Keys for sequence JSON, timed from the curve's start."""
        keys: list[Json] = []
        for run in self.runs:
            key = self._key(run[0].start, spell(run[0].start_value))
            for segment in run[:-1] if run[-1].is_flat else run:
                following = self._key(segment.end, spell(segment.end_value))
                # Linear keys would turn a rotation at an even pace, which is not what was fitted.
                if not segment.is_straight or (self.shape is Shape.ROTATION and not segment.is_flat):
                    key["interp"] = "hermite"
                    key["outTangent"] = plain(segment.start_slope * rate)
                    following["inTangent"] = plain(segment.end_slope * rate)
                keys.append(key)
                key = following
            # A run that ends flat steps to the next. Any other makes its cut with two keys at one time.
            if run[-1].is_flat and run is not self.runs[-1]:
                key["interp"] = "step"
            keys.append(key)
        return keys or [self._key(self.start, spell(self.first_value))]

    def cubic_spline(self, rate: float) -> tuple[Floats, Floats]:
        """The times and the rows of a glTF CUBICSPLINE sampler. The curve must have no cuts."""
        still = np.zeros_like(self.first_value)
        times = [self.start]
        rows = [still, self.first_value]
        for run in self.runs:
            for segment in run:
                times.append(segment.end)
                rows += [segment.start_slope * rate, segment.end_slope * rate, segment.end_value]
        rows.append(still)
        return (np.array(times) - self.start) / rate, np.array(rows)

    def _key(self, frame: float, value: object) -> Json:
        return {"time": frames(frame - self.start), "value": value}
