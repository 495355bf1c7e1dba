"""Losses that no key on the object gives away."""

import bpy
from support import SceneTest, add, add_mesh, add_rig, glb_json, key, notes

SLIDE = {1: (0, 0, 0), 40: (3, 0, 0)}


class LossesTest(SceneTest):
    def modifier_losses(self) -> list[str]:
        return [line.split('"')[1] for line in notes(self.export()).splitlines() if "its modifier" in line]

    def test_modifiers_that_follow_something_animated(self) -> None:
        handle = add("Handle")
        key(handle, "location", SLIDE)
        add_mesh("Hooked").modifiers.new("Hook", "HOOK").object = handle
        cage = add("Cage", bpy.data.lattices.new("Cage"), parent=handle)
        add_mesh("Squashed").modifiers.new("Lattice", "LATTICE").object = cage
        passing = add_mesh("Passing")
        key(passing, "location", SLIDE)
        passing.modifiers.new("Mirror", "MIRROR").mirror_object = add("Post")
        rig = add_rig("Rig")
        key(rig.pose.bones["Hand"], "location", SLIDE)
        add_mesh("Wrapped", parent=rig).modifiers.new("Wrap", "SHRINKWRAP").target = self.scene.objects["Rig skin"]
        self.assertEqual(self.modifier_losses(), ["Hooked", "Passing", "Squashed", "Wrapped"])

    def test_modifiers_that_keep_one_shape_lose_nothing(self) -> None:
        cart = add("Cart")
        key(cart, "location", SLIDE)
        add_mesh("Carried", parent=cart).modifiers.new("Hook", "HOOK").object = add("Handle", parent=cart)
        unused = add_mesh("Unused").modifiers.new("Hook", "HOOK")
        unused.object = cart
        unused.show_render = False
        self.assertEqual(self.modifier_losses(), [])

    def test_geometry_nodes_that_read_the_time_or_a_moving_object(self) -> None:
        modifiers = {}
        for name in ("Still", "Timed", "Watching"):
            bpy.context.view_layer.objects.active = add_mesh(name)
            bpy.ops.node.new_geometry_nodes_modifier()
            modifiers[name] = self.scene.objects[name].modifiers[0]
        modifiers["Timed"].node_group.nodes.new("GeometryNodeInputSceneTime")
        handle = add("Handle")
        key(handle, "location", SLIDE)
        watching = modifiers["Watching"]
        if bpy.app.version >= (4, 0):
            socket = watching.node_group.interface.new_socket("Target", socket_type="NodeSocketObject")
        else:
            socket = watching.node_group.inputs.new("NodeSocketObject", "Target")
        if hasattr(watching, "properties"):
            getattr(watching.properties.inputs, socket.identifier).value = handle
        else:
            watching[socket.identifier] = handle
        self.assertEqual(self.modifier_losses(), ["Timed", "Watching"])

    def test_a_mesh_that_builds_up_is_exported_whole(self) -> None:
        build = add_mesh("Tower").modifiers.new("Build", "BUILD")
        self.assertEqual(self.modifier_losses(), ["Tower"])
        glb = glb_json(self.folder / "scene.glb")
        self.assertEqual(glb["accessors"][glb["meshes"][0]["primitives"][0]["indices"]]["count"], 4 * 3)
        self.assertTrue(build.show_viewport)

    def test_a_background_scene(self) -> None:
        self.scene.background_set = bpy.data.scenes.new("Set")
        self.assertIn('"Set": this background scene', notes(self.export()))
