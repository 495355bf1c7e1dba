"""Exports a Blender scene as a Spark cutscene: a GLB, and a sequence file that includes it.

`export.py` gives the order of the work. docs/blender.md is the manual.
"""

from .menu import register, unregister

__all__ = ["register", "unregister"]

bl_info = {
    "name": "Spark cutscene",
    "description": "Export cameras, cuts, markers, sound and subtitles to the Spark cutscene runtime",
    "author": "The Spark contributors",
    "version": (0, 1, 0),
    "blender": (3, 4, 0),
    "location": "File > Export > Spark Cutscene",
    "category": "Import-Export",
}
