"""A light's power and colour, in glTF's terms."""

import math

import bpy

# The factor that Blender's glTF exporter uses for a light that is not animated.
LUMENS_PER_WATT = 683


def intensity(light: bpy.types.Light) -> float:
    """Lux for a sun, and otherwise candelas, which are lumens for each steradian."""
    watts = light.energy * 2 ** getattr(light, "exposure", 0.0)
    strength = emission_inputs(light).get("Strength")
    if strength is not None:
        watts *= strength.default_value
    lumens = float(watts * LUMENS_PER_WATT)
    return lumens if light.type == "SUN" else lumens / (4 * math.pi)


def color(light: bpy.types.Light) -> list[float]:
    """Linear. Blender multiplies a light's own colour by those of its temperature and its Emission node."""
    factors = [light.color]
    if getattr(light, "use_temperature", False):
        factors.append(light.temperature_color)
    tint = emission_inputs(light).get("Color")
    if tint is not None:
        factors.append(tint.default_value)
    return [math.prod(factor[part] for factor in factors) for part in range(3)]


def emission_inputs(light: bpy.types.Light) -> dict[str, bpy.types.NodeSocket]:
    """Those inputs of its Emission node that are plain values."""
    # Since Blender 5.1 a light always uses its nodes.
    if light.node_tree is None or (bpy.app.version < (5, 1) and not light.use_nodes):
        return {}
    emissions = [node for node in light.node_tree.nodes if node.type == "EMISSION" and node.outputs[0].is_linked]
    inputs = emissions[0].inputs if emissions else []
    return {socket.name: socket for socket in inputs if not socket.is_linked}
