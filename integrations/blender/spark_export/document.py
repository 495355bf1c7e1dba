"""Writing sequence JSON."""

import json
from collections.abc import Iterable
from typing import Any

Json = dict[str, Any]

HEADER = "// Written by Spark's Blender add-on."
LINE_WIDTH = 120


def number(value: float) -> float | int:
    """Rounded to what Blender's 32-bit floats really hold, and without a fraction if it has none."""
    rounded = round(float(f"{value:.7g}"), 6)
    return int(rounded) if rounded.is_integer() and abs(rounded) < 1e15 else rounded


def numbers(values: Iterable[float]) -> list[float | int]:
    return [number(value) for value in values]


def frames(count: float) -> str:
    """A time, counted in frames."""
    return f"{count:.4f}".rstrip("0").rstrip(".") + "f"


def text(sequence: Json, notes: list[str]) -> str:
    lines = [f"{HEADER} Each export replaces it, so include it from a file of your own."]
    # A name may hold a line break, which would end the comment.
    lines += ["// Not carried: " + " ".join(note.splitlines()) for note in notes]
    lines.append(_layout(sequence, ""))
    return "\n".join(lines) + "\n"


def _layout(value: object, indent: str) -> str:
    """Puts each key or cue on a line, so that a retime makes a diff that can be read."""
    flat = json.dumps(value, ensure_ascii=False)
    inner = indent + "  "
    if len(inner) + len(flat) <= LINE_WIDTH:
        return flat
    if isinstance(value, list) and isinstance(value[0], dict):
        items = [inner + _layout(item, inner) for item in value]
        return "[\n" + ",\n".join(items) + f"\n{indent}]"
    if isinstance(value, dict) and not {"value", "text", "clip"} & value.keys():
        fields = [f"{inner}{json.dumps(name)}: {_layout(item, inner)}" for name, item in value.items()]
        return "{\n" + ",\n".join(fields) + f"\n{indent}}}"
    return flat
