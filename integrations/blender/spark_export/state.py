"""Changes to the open scene that last only as long as an export."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import bpy

from .versions import all_curves


def override(undo: ExitStack, owner: bpy.types.bpy_struct, name: str, value: object) -> None:
    """Sets a property until `undo` closes."""
    old = getattr(owner, name)
    # Vectors and arrays are views of the property, and would change with it.
    if hasattr(old, "__len__") and not isinstance(old, str):
        old = tuple(old)
    undo.callback(setattr, owner, name, old)
    setattr(owner, name, value)


@contextmanager
def object_mode(context: bpy.types.Context) -> Iterator[None]:
    """The glTF exporter switches to Object Mode, and would leave the animator there."""
    active = context.view_layer.objects.active
    with ExitStack() as undo:
        if active is not None and active.mode != "OBJECT":
            undo.callback(bpy.ops.object.mode_set, mode=active.mode)
            bpy.ops.object.mode_set(mode="OBJECT")
        yield


@contextmanager
def fully_evaluated(scene: bpy.types.Scene) -> Iterator[None]:
    """Blender does not move what is disabled in viewports, though it may be rendered. This enables it for a while."""
    with ExitStack() as undo:
        undo.callback(setattr, scene, "camera", scene.camera)
        undo.callback(scene.frame_set, scene.frame_current, subframe=scene.frame_subframe)
        for item in [*scene.objects, *scene.collection.children_recursive]:
            for curve in all_curves(item):
                if curve.data_path == "hide_viewport":
                    override(undo, curve, "mute", value=True)
                    override(undo, item, "hide_viewport", value=False)
            if item.hide_viewport:
                override(undo, item, "hide_viewport", value=False)
        yield


@contextmanager
def fully_built(scene: bpy.types.Scene) -> Iterator[None]:
    """Turns off Build modifiers, which leave nothing of a mesh at their first frame."""
    with ExitStack() as undo:
        for item in scene.objects:
            for modifier in item.modifiers:
                if modifier.type == "BUILD":
                    override(undo, modifier, "show_viewport", value=False)
        yield
