"""Every sound, synthesised, and the strips that play those that belong to the picture."""

from pathlib import Path

import aud
import bpy
import numpy as np
from numpy.typing import NDArray

from . import ogg
from .acting import STRIDE_FRAMES
from .objects import key
from .timing import LAMP_LIT, PIER_SHOT, RATE, WALK_END, WALK_START

Samples = NDArray[np.float64]

SAMPLE_RATE = 22_050
BITS_PER_SECOND = 32_000
BEAT = 0.5
# A waltz in D, in semitones above middle C: the melody's bars of three beats, and the root of each.
MELODY = [(9, 14, 16), (18, None, 16), (14, 11, 14), (9, None, None), (11, 14, 19), (18, 16, 14), (16, 9, 13), (14,)]
ROOTS = [-10, -10, -5, -10, -5, -1, -3, -10]


def write(folder: Path) -> None:
    sounds = {"sea": _sea(), "theme": _theme(), "bell": _bell(), "gull": _gull(), "steps": _steps(), "lamp": _lamp()}
    for name, samples in sounds.items():
        levelled = (0.8 * samples / np.abs(samples).max()).astype(np.float32).reshape(-1, 1)
        sound = aud.Sound.buffer(levelled, SAMPLE_RATE)
        encoding = (aud.FORMAT_FLOAT32, aud.CONTAINER_OGG, aud.CODEC_VORBIS, BITS_PER_SECOND)
        path = folder / f"{name}.ogg"
        sound.write(str(path), SAMPLE_RATE, aud.CHANNELS_MONO, *encoding)
        path.write_bytes(ogg.with_fixed_serial(path.read_bytes()))


def add_strips(folder: Path) -> None:
    """The sea and the theme play on while the player chooses, so they are in the designer's file instead."""
    editor = bpy.context.scene.sequence_editor_create()
    strips = editor.strips if hasattr(editor, "strips") else editor.sequences

    def add(name: str, channel: int, frame: int, volume: float) -> bpy.types.bpy_struct:
        strip = strips.new_sound(name, str(folder / f"{name}.ogg"), channel, frame)
        strip.volume = volume
        editor.channels[channel].name = "effects"
        return strip

    add("gull", 1, 20, 0.3)
    add("bell", 1, 76, 0.5)
    add("lamp", 1, LAMP_LIT, 0.7)
    # The steps come nearer as the camera does.
    steps = add("steps", 2, WALK_START, 0.1)
    key(steps, "volume", {PIER_SHOT - 24: 0.1, PIER_SHOT: 0.6}, "LINEAR")


def _seconds(length: float) -> Samples:
    return np.arange(round(length * SAMPLE_RATE), dtype=np.float64) / SAMPLE_RATE


def _noise(length: float, cutoff: float, seed: int) -> Samples:
    """Low-pass noise. It is filtered as one period, so it loops with no seam."""
    white = np.random.RandomState(seed).standard_normal(len(_seconds(length)))
    pitches = np.fft.rfftfreq(len(white), 1 / SAMPLE_RATE)
    gains = (pitches > 40) / (1 + (pitches / cutoff) ** 2)
    noise: Samples = np.fft.irfft(np.fft.rfft(white) * gains, len(white))
    return noise / float(noise.std())


def _struck(pitch: float, partials: dict[float, float], decay: float, length: float) -> Samples:
    """Partials, as multiples of the pitch with their levels. The higher ones die away sooner."""
    time = _seconds(length)
    tone = np.zeros_like(time)
    for multiple, level in partials.items():
        tone += level * np.sin(2 * np.pi * pitch * multiple * time) * np.exp(-time * multiple**0.7 / decay)
    return tone * np.interp(time, [0, 0.003, length * 0.8, length], [0, 1, 1, 0])


def _mix(length: float, parts: list[tuple[float, Samples]]) -> Samples:
    """Each part starts at its time. What passes the end comes round to the start, for a loop."""
    mixed = np.zeros_like(_seconds(length))
    for start, part in parts:
        mixed[(round(start * SAMPLE_RATE) + np.arange(len(part))) % len(mixed)] += part
    return mixed


def _sea() -> Samples:
    length = 8
    phase = 2 * np.pi * _seconds(length) / length
    swell = (0.55 + 0.3 * np.sin(2 * phase) + 0.15 * np.sin(3 * phase + 1)) ** 2
    wash = (0.5 + 0.5 * np.sin(2 * phase - 1)) ** 4
    sea: Samples = _noise(length, 350, 1) * (0.25 + swell) + 0.35 * _noise(length, 2500, 2) * wash
    return sea


def _theme() -> Samples:
    def pluck(semitones: int, level: float) -> Samples:
        return level * _struck(261.63 * 2 ** (semitones / 12), {1: 1, 2: 0.35, 3: 0.12, 4: 0.06}, 0.7, 2.5)

    notes = []
    for bar, (tune, root) in enumerate(zip(MELODY, ROOTS, strict=True)):
        start = 3 * bar * BEAT
        notes += [(start + beat * BEAT, pluck(note, 0.7)) for beat, note in enumerate(tune) if note is not None]
        notes += [(start + beat * BEAT, pluck(root + step, 0.4)) for beat, step in enumerate((0, 7, 12))]
    return _mix(3 * len(MELODY) * BEAT, notes)


def _bell() -> Samples:
    stroke = _struck(880, {0.5: 0.4, 1: 1, 1.19: 0.5, 1.5: 0.3, 2: 0.5, 2.74: 0.25, 4.07: 0.12}, 0.6, 2.1)
    return _mix(2.5, [(0, stroke), (0.38, 0.85 * stroke)])


def _gull() -> Samples:
    def cry(length: float, top: float) -> Samples:
        along = _seconds(length) / length
        pitch = np.interp(along, [0, 0.15, 0.6, 1], [0.7 * top, top, 0.86 * top, 0.62 * top])
        phase = 2 * np.pi * np.cumsum(pitch) / SAMPLE_RATE
        tone: Samples = np.sin(phase) + 0.6 * np.sin(2 * phase) + 0.3 * np.sin(3 * phase)
        return tone * np.interp(along, [0, 0.1, 0.6, 1], [0, 1, 0.6, 0])

    return _mix(1.5, [(0, cry(0.5, 1500)), (0.65, 0.7 * cry(0.22, 1400)), (0.95, 0.5 * cry(0.22, 1330))])


def _steps() -> Samples:
    """A knock on the planks each time that a heel comes down."""
    knocks = []
    frames = range(STRIDE_FRAMES // 2, WALK_END - WALK_START, STRIDE_FRAMES // 2)
    for count, frame in enumerate(frames):
        thud = _struck(125 + 14 * (count % 2), {1: 1, 2.3: 0.6, 3.9: 0.35}, 0.045, 0.25)
        scuff = 0.2 * _noise(0.25, 1600, count) * np.exp(-_seconds(0.25) / 0.018)
        knocks.append((frame / RATE, thud + scuff))
    return _mix((WALK_END - WALK_START) / RATE, knocks)


def _lamp() -> Samples:
    """The clunk of a switch, and a chord that swells."""
    time = _seconds(3)
    chord = np.sum([np.sin(2 * np.pi * pitch * time) for pitch in (146.8, 220, 293.7, 370, 440)], axis=0)
    swell = 0.12 * chord * np.interp(time, [0, 0.6, 3], [0, 1, 0]) ** 2
    return _mix(3, [(0, _struck(80, {1: 1, 2.6: 0.7, 5.1: 0.4, 9.3: 0.2}, 0.1, 0.5)), (0, swell)])
