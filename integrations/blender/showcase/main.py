"""Builds the harbour, and exports, saves or renders it. `cargo xtask blender --showcase` starts it.

To export, SPARK_ADDON must name the add-on's zip.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import bpy
import numpy as np
from numpy.typing import NDArray

# Blender does not look for modules beside the script that it runs.
sys.path.insert(0, str(Path(__file__).resolve().parent))

from harbour import scene, sounds

# A frame from each camera, in rows.
PICTURE_FRAMES = [[100, 150], [280, 590]]
PICTURE_SIZE = (720, 405)


def export(folder: Path) -> None:
    bpy.ops.preferences.addon_install(filepath=os.environ["SPARK_ADDON"], overwrite=True)
    bpy.ops.preferences.addon_enable(module="spark_export")
    bpy.ops.export_scene.spark(filepath=str(folder / "harbour.glb"), bones="CLIPS")


def render_picture(path: Path) -> None:
    current = bpy.context.scene
    current.render.resolution_x, current.render.resolution_y = PICTURE_SIZE
    current.render.use_sequencer = False
    current.cycles.max_bounces = 3
    # Debian's Blender has no denoiser, and makes up for it with samples.
    can_denoise = sys.modules["_cycles"].with_openimagedenoise
    current.cycles.use_denoising = can_denoise
    current.cycles.samples = 24 if can_denoise else 256
    # An image's rows run upwards.
    sheet = np.vstack([np.hstack([_render(frame) for frame in row]) for row in reversed(PICTURE_FRAMES)])
    image = bpy.data.images.new("Picture", sheet.shape[1], sheet.shape[0])
    image.pixels.foreach_set(sheet.ravel())
    image.filepath_raw = str(path)
    image.file_format = "JPEG"
    image.save()


def _render(frame: int) -> NDArray[np.float32]:
    current = bpy.context.scene
    current.frame_set(frame)
    with tempfile.TemporaryDirectory() as folder:
        current.render.filepath = str(Path(folder, "frame.png"))
        bpy.ops.render.render(write_still=True)
        image = bpy.data.images.load(current.render.filepath)
        return np.array(image.pixels[:], dtype=np.float32).reshape(image.size[1], image.size[0], 4)


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the harbour.")
    parser.add_argument("folder", type=Path, help="where its sounds and its export are")
    parser.add_argument("--export", action="store_true", help="write the sounds and the export")
    parser.add_argument("--blend", type=Path, help="save the scene here")
    parser.add_argument("--picture", type=Path, help="render a frame from each camera into this JPEG file")
    # Blender keeps what comes before "--" for itself.
    options = parser.parse_args(sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else None)
    folder = options.folder.resolve()
    if options.export:
        folder.mkdir(parents=True, exist_ok=True)
        sounds.write(folder)
    scene.build(folder)
    if options.blend:
        bpy.ops.wm.save_as_mainfile(filepath=str(options.blend.resolve()), copy=True)
    if options.export:
        export(folder)
    if options.picture:
        render_picture(options.picture.resolve())


if __name__ == "__main__":
    main()
