"""The entry in File > Export."""

from pathlib import Path

import bpy
from bpy.props import EnumProperty, StringProperty
from bpy_extras.io_utils import ExportHelper

from .export import Bones, export
from .report import ExportError


class ExportSpark(bpy.types.Operator, ExportHelper):  # type: ignore[misc]
    """Write the scene as NAME.glb, and NAME.export.json for Spark to play"""

    bl_idname = "export_scene.spark"
    bl_label = "Export Spark Cutscene"
    bl_options = {"PRESET"}  # noqa: RUF012 (Blender needs a set)
    filename_ext = ".glb"

    # Blender declares an operator's options as annotations.
    filter_glob: StringProperty(default="*.glb", options={"HIDDEN"})  # type: ignore[valid-type]
    bones: EnumProperty(  # type: ignore[valid-type]
        name="Bones",
        items=[
            ("BAKE", "Bake", "Spark moves each bone, exactly as Blender does"),
            ("CLIPS", "NLA strips as clips", "Spark tells the game which action to play, and the game moves the bones"),
        ],
        default="BAKE",
    )

    def execute(self, context: bpy.types.Context) -> set[str]:
        if not Path(self.filepath).name:
            self.report({"ERROR"}, "Name the file to write, as in filepath='harbour.glb'")
            return {"CANCELLED"}
        try:
            result = export(context, Path(bpy.path.abspath(self.filepath)), Bones[self.bones])
        except (ExportError, OSError) as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        for note in result.notes:
            self.report({"WARNING"}, note)
        if result.notes:
            self.report({"WARNING"}, f"Wrote {result.sequence.name}. Its first lines list what was not carried")
        else:
            self.report({"INFO"}, f"Wrote {result.sequence.name}")
        return {"FINISHED"}


def draw_entry(menu: bpy.types.Menu, _context: bpy.types.Context) -> None:
    menu.layout.operator(ExportSpark.bl_idname, text="Spark Cutscene (.glb + .json)")


def register() -> None:
    bpy.utils.register_class(ExportSpark)
    bpy.types.TOPBAR_MT_file_export.append(draw_entry)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_export.remove(draw_entry)
    bpy.utils.unregister_class(ExportSpark)
