"""Timeline markers, as markers, holds and events."""

import re

import bpy

from .document import Json
from .report import Report
from .timeline import Timeline

DEFAULT_NAME = re.compile(r"F_-?\d+")
PREFIX = re.compile(r"(?P<kind>event|hold)\s*:\s*(?P<rest>.*)", re.IGNORECASE | re.DOTALL)
EVENT = r"(?P<name>[^@(]+?)\s*(@\s*(?P<target>{objects}[^(]+?)\s*)?(\((?P<params>.*)\))?"


class Markers:
    def __init__(
        self, scene: bpy.types.Scene, export_name: str, timeline: Timeline, role_names: set[str], report: Report
    ) -> None:
        # A file that includes the export does not take its duration, but lasts until its last marker.
        # That marker has the export's name, so that one file can include several.
        self._end_name = f"{export_name.strip()}_end"
        self._event_pattern = _event_pattern(role_names)
        self._held_frames: set[int] = set()
        self._timeline = timeline
        self._role_names = role_names
        self._report = report
        self._events: list[Json] = []
        self._markers: dict[str, Json] = {}
        for marker in sorted(scene.timeline_markers, key=lambda marker: (marker.frame, marker.name)):
            self._add(marker)

    def markers(self) -> list[Json]:
        return [*self._markers.values(), {"time": self._timeline.time(self._timeline.end), "name": self._end_name}]

    def tracks(self) -> list[Json]:
        return [{"type": "event", "cues": self._events}] if self._events else []

    def _add(self, marker: bpy.types.TimelineMarker) -> None:
        name = marker.name.strip()
        # Blender names a new marker after its frame, or after the camera that is bound to it.
        if not name or DEFAULT_NAME.fullmatch(name) or (marker.camera and marker.camera.name == name):
            return
        if not self._timeline.first <= marker.frame <= self._timeline.end:
            self._report.note(name, f"this marker, as frame {marker.frame} is outside the scene's range")
            return
        prefixed = PREFIX.fullmatch(name)
        if prefixed is None:
            self._add_marker(marker, name, is_hold=False)
        elif prefixed["kind"].lower() == "hold":
            self._add_marker(marker, prefixed["rest"], is_hold=True)
        else:
            self._add_event(marker, prefixed["rest"])

    def _add_marker(self, marker: bpy.types.TimelineMarker, name: str, *, is_hold: bool) -> None:
        if not name:
            self._report.note(marker.name, f"the hold at frame {marker.frame}, as it is not written hold:NAME")
        elif name in self._markers or name == self._end_name:
            self._report.note(marker.name, f"the marker at frame {marker.frame}, as its name is taken")
        else:
            self._markers[name] = {"time": self._timeline.time(marker.frame), "name": name}
            if is_hold and marker.frame in self._held_frames:
                self._report.note(marker.name, f"its hold, as frame {marker.frame} has one already")
            elif is_hold:
                self._held_frames.add(marker.frame)
                self._markers[name]["hold"] = True

    def _add_event(self, marker: bpy.types.TimelineMarker, text: str) -> None:
        parts = self._event_pattern.fullmatch(text)
        if parts is None:
            self._report.note(marker.name, "this event, as it is not written event:NAME@TARGET(PARAMS)")
            return
        cue = {"time": self._timeline.time(marker.frame)}
        cue.update({field: value for field, value in parts.groupdict().items() if value})
        if "target" in cue and cue["target"] not in self._role_names:
            self._report.note(marker.name, f'its target, as there is no object "{cue.pop("target")}"')
        self._events.append(cue)


def _event_pattern(role_names: set[str]) -> re.Pattern[str]:
    """An object's name may have brackets, so the longest name that fits is the target, and the params follow it."""
    longest_first = sorted(role_names, key=len, reverse=True)
    objects = "".join(f"{re.escape(name)}|" for name in longest_first)
    return re.compile(EVENT.format(objects=objects), re.DOTALL)
