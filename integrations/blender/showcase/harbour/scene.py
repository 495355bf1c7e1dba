"""The whole scene."""

from pathlib import Path

import bpy

from . import acting, boats, land, lighthouse, shots, sky, sounds, village
from .timing import END, RATE


def build(sound_folder: Path) -> None:
    """Replaces the open file. `sound_folder` has what `sounds.write` wrote."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    scene = bpy.context.scene
    scene.name = "Harbour"
    scene.frame_start = 0
    scene.frame_end = END - 1
    scene.render.fps = RATE
    scene.render.engine = "CYCLES"
    # Engines do not share Blender's film curves, so the colours are chosen without one.
    scene.view_settings.view_transform = "Standard"
    sky.build()
    land.build()
    village.build()
    lighthouse.build()
    acting.build(boats.build())
    shots.build()
    sounds.add_strips(sound_folder)
    scene.frame_set(0)
