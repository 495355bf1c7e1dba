"""The materials. Each is a plain Principled BSDF, which glTF holds exactly."""

import bpy
import numpy as np

COLORS = {
    "Bark": "#5b4036",
    "Blue": "#3f74a3",
    "Brass": "#d9a441",
    "Canvas": "#f6e7c8",
    "Cream": "#f0d9ae",
    "Foam": "#cfe9e6",
    "Ginger": "#b5502a",
    "Grass": "#76a055",
    "Grass dark": "#5d8c50",
    "Iron": "#2e3140",
    "Navy": "#2c4470",
    "Ochre": "#e5a83f",
    "Pine": "#2f6651",
    "Red": "#c8453a",
    "Rock": "#7a7584",
    "Rock dark": "#5c5a6e",
    "Sand": "#d9bf8f",
    "Skin": "#efb48c",
    "Slate": "#4b5470",
    "Stone": "#aaa097",
    "Stone dark": "#8f8788",
    "Teal": "#3d948f",
    "Tile": "#a9513c",
    "Water": "#1b7391",
    "Water light": "#23839d",
    "White": "#f4efe6",
    "Wood": "#b07f52",
    "Wood dark": "#80573c",
    "Wood pale": "#c59a6a",
    "Yellow": "#f5c030",
}
# The colour and strength of each material that shines.
GLOWS = {
    "Cloud": ("#f0a8b0", 0.75),
    "Flame": ("#ffc060", 1.7),
    "Haze": ("#9a78a8", 0.6),
    "Lens": ("#ffe2a0", 0.0),
    "Moon": ("#fff3dc", 1.0),
    "Window": ("#ffb84d", 1.15),
}

Stops = dict[float, str]


def linear(color: str) -> tuple[float, float, float]:
    encoded = [part / 255 for part in bytes.fromhex(color[1:7])]
    red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in encoded)
    return red, green, blue


def paint(name: str) -> bpy.types.Material:
    """The material of that name, which is made when it is first used."""
    if name in bpy.data.materials:
        return bpy.data.materials[name]
    material = _blank(name)
    inputs = shader(material).inputs
    if name in GLOWS:
        color, strength = GLOWS[name]
        inputs["Base Color"].default_value = (0.12, 0.14, 0.3, 1)
        inputs["Roughness"].default_value = 0.9
        _emission(material).default_value = (*linear(color), 1)
        inputs["Emission Strength"].default_value = strength
    else:
        material.diffuse_color = (*linear(COLORS[name]), 1)
        inputs["Base Color"].default_value = material.diffuse_color
        inputs["Roughness"].default_value = 0.28 if name.startswith("Water") else 0.9
    return material


def gradient(name: str, stops: Stops) -> bpy.types.Material:
    """A material that shines with a colour for each V from 0 to 1. A colour with eight digits is see-through."""
    height = 128
    colors = np.array([list(bytes.fromhex(color[1:].ljust(8, "f"))) for color in stops.values()]) / 255
    rows = np.stack([np.interp(np.linspace(0, 1, height), list(stops), part) for part in colors.T], axis=1)
    image = bpy.data.images.new(name, 1, height, alpha=True)
    image.pixels = rows.ravel().tolist()
    image.pack()

    material = _blank(name)
    material.use_backface_culling = True
    texture = material.node_tree.nodes.new("ShaderNodeTexImage")
    texture.image = image
    texture.extension = "EXTEND"
    inputs = shader(material).inputs
    inputs["Base Color"].default_value = (0, 0, 0, 1)
    inputs["Roughness"].default_value = 1
    inputs["Emission Strength"].default_value = 1
    material.node_tree.links.new(texture.outputs["Color"], _emission(material))
    if colors[:, 3].min() < 1:
        material.blend_method = "BLEND"
        material.node_tree.links.new(texture.outputs["Alpha"], inputs["Alpha"])
    return material


def shader(material: bpy.types.Material) -> bpy.types.Node:
    return material.node_tree.nodes["Principled BSDF"]


def _blank(name: str) -> bpy.types.Material:
    material = bpy.data.materials.new(name)
    if material.node_tree is None:
        material.use_nodes = True
    return material


def _emission(material: bpy.types.Material) -> bpy.types.NodeSocket:
    inputs = shader(material).inputs
    return inputs.get("Emission Color") or inputs["Emission"]
