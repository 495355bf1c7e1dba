"""The video sequencer's sound strips as audio tracks, and its text strips as subtitles."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import bpy

from .document import Json, frames, number, numbers
from .fit import Shape
from .languages import is_language_tag, resembles_language_tag
from .recorder import Channel, Recorder
from .report import Report
from .sounds import sound_names
from .timeline import Timeline
from .versions import is_retimed, sound_origin, strip_range, strips_of

VOLUME_TOLERANCE = 2e-3
COLOR_TOLERANCE = 1e-3
WHITE = [1, 1, 1, 1]
DEFAULT_CHANNEL_NAME = re.compile(r"Channel \d+")
# What Blender adds to the name of a second channel that is given the same one.
COPY_NUMBER = re.compile(r"\.\d{3}$")
# A speaker has a letter. A colon between two digits is that of a time, as in "Day 2, 10:30".
SPEAKER = re.compile(r"(?P<name>[^:]*[^\W\d_][^:]*)(?!(?<=\d):\d):")


@dataclass(frozen=True)
class Label:
    """What a channel's name says, as `BUS` or `BUS:LANGUAGE`. Either may be empty."""

    bus: str = ""
    language: str = ""

    @classmethod
    def of_channel(cls, channel_name: str, report: Report) -> "Label":
        name = COPY_NUMBER.sub("", channel_name).strip()
        bus, colon, ending = name.rpartition(":")
        language = ending.strip()
        if not colon or not language:
            return cls(name.removesuffix(":").strip())
        if is_language_tag(language):
            return cls(bus.strip(), language)
        # "SFX: doors" is plainly a name, but "voice:French" and "voice: FR" may have been meant as languages.
        if not ending.startswith(" ") or resembles_language_tag(language):
            report.note(name, f'a language for this channel, as "{language}" is not a tag such as fr or pt-BR')
        return cls(name)

    def fields(self) -> Json:
        return {name: value for name, value in [("bus", self.bus), ("language", self.language)] if value}


@dataclass(frozen=True)
class Placed:
    """A strip, cropped to the scene's range and to the meta strips that it is in."""

    strip: bpy.types.bpy_struct
    start: int
    end: int
    label: Label


class Strips:
    def __init__(
        self, scene: bpy.types.Scene, export_name: str, timeline: Timeline, recorder: Recorder, report: Report
    ) -> None:
        self._export_name = export_name
        self._timeline = timeline
        self._report = report
        self._sounds: list[tuple[Placed, Channel]] = []
        self._texts: list[tuple[Placed, Channel]] = []
        editor = scene.sequence_editor
        found = _playing(editor, timeline.first, timeline.end, Label(), report) if editor else []
        # Spark falls back on a file's first language, which is thus that of the lowest channel.
        for placed in sorted(found, key=lambda placed: (placed.strip.channel, placed.start, placed.strip.name)):
            strip = placed.strip
            if strip.type == "SOUND" and strip.sound:
                self._sounds.append((placed, _record_volume(strip, recorder)))
            elif strip.type == "TEXT" and strip.text.strip():
                self._texts.append((placed, _record_color(strip, recorder)))
            elif strip.type == "SCENE":
                report.note(strip.name, "this scene strip; cut with camera markers")
            else:
                report.note(strip.name, "this strip, as it has no sound or text")
        self._sound_names = sound_names({placed.strip.sound for placed, _ in self._sounds})

    def tracks(self) -> list[Json]:
        audio = defaultdict(list)
        for placed, volume in self._sounds:
            audio[placed.label].append(self._audio_cue(placed, volume))
        subtitles = defaultdict(list)
        for placed, color in self._texts:
            subtitles[Label(language=placed.label.language)].append(self._subtitle(placed, color))
        tracks = [{"type": "audio", **label.fields(), "cues": cues} for label, cues in audio.items()]
        return tracks + [{"type": "subtitle", **label.fields(), "cues": cues} for label, cues in subtitles.items()]

    def _audio_cue(self, placed: Placed, volume: Channel) -> Json:
        strip = placed.strip
        rate = float(self._timeline.rate)
        origin = sound_origin(strip, rate)
        # A strip may be drawn out to before its sound begins.
        start = min(max(placed.start, origin), placed.end)
        cue: Json = {"time": self._timeline.time(start), "sound": self._sound_names[strip.sound]}
        cue["duration"] = frames(placed.end - start)
        if start > origin:
            cue["offset"] = frames(start - origin)
        curve = volume.curve(min(start, self._timeline.last), placed.end)
        if not curve.is_constant or number(curve.first_value[0]) != 1:
            cue["volume"] = curve.json(rate)
        if strip.pan != 0:
            self._report.note(strip.name, "its pan")
        if is_retimed(strip):
            self._report.note(strip.name, "its change of speed")
        if len(getattr(strip, "modifiers", ())) > 0:
            self._report.note(strip.name, "its modifiers")
        return cue

    def _subtitle(self, placed: Placed, color: Channel) -> Json:
        strip = placed.strip
        cue: Json = {"start": self._timeline.time(placed.start), "end": self._timeline.time(placed.end)}
        cue["text"] = strip.text
        if speaker := SPEAKER.match(strip.name):
            cue["speaker"] = speaker["name"].strip()
        # A line has one colour. If the strip's is keyed, it is most likely to fade at the ends.
        middle = (placed.start + placed.end) // 2
        shown = numbers(color.curve(middle, middle).first_value.clip(0, 1))
        if shown != WHITE:
            cue["color"] = shown
        # The lines of many scenes share a table of translations, and each scene has a strip named "Text".
        cue["id"] = f"{self._export_name}/{strip.name}"
        return cue


def _record_color(strip: bpy.types.bpy_struct, recorder: Recorder) -> Channel:
    """Blender keeps a text's colour in sRGB, as Spark does."""
    return recorder.add(strip.name, lambda: list(strip.color), COLOR_TOLERANCE, Shape.LINES)


def _record_volume(strip: bpy.types.bpy_struct, recorder: Recorder) -> Channel:
    return recorder.add(strip.name, lambda: [strip.volume], VOLUME_TOLERANCE, Shape.LINES)


def _playing(owner: bpy.types.bpy_struct, start: int, end: int, outer: Label, report: Report) -> Iterator[Placed]:
    for strip in strips_of(owner):
        channels = getattr(owner, "channels", ())
        channel = channels[strip.channel] if strip.channel < len(channels) else None
        if strip.mute or (channel and channel.mute):
            continue
        label = outer
        if channel and not DEFAULT_CHANNEL_NAME.fullmatch(channel.name):
            label = Label.of_channel(channel.name, report)
        own_start, own_end = strip_range(strip)
        placed = Placed(strip, max(start, own_start), min(end, own_end), label)
        if placed.start >= placed.end:
            continue
        if strip.type == "META":
            yield from _playing(strip, placed.start, placed.end, label, report)
        else:
            yield placed
