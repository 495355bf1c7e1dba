"""Small scenes, each with one thing that is awkward."""

import math
import struct
import wave

import bpy
from mathutils import Matrix
from support import (
    SAMPLE_RATE,
    Y_UP,
    SceneTest,
    add,
    add_camera,
    add_mesh,
    add_rig,
    add_text,
    evaluated,
    glb_json,
    key,
    mark,
    notes,
    push_down,
    sequence_json,
    skinned_points,
    sparkcine,
    strips,
    write_wave,
)


class SettingsTest(SceneTest):
    def test_an_empty_scene_exports(self) -> None:
        self.assertIn("the live camera", notes(self.export()))

    def test_one_frame_at_an_ntsc_rate_in_a_tall_picture(self) -> None:
        self.scene.frame_end = 1
        render = self.scene.render
        render.fps = 30
        render.fps_base = 1.001
        render.resolution_x = 600
        render.pixel_aspect_x = 1.5
        add_camera("Another")
        self.scene.camera = add_camera("Tall")
        path = self.export()
        self.assertEqual(sequence_json(path)["fps"], "30000/1001")
        self.assertAlmostEqual(sparkcine("info", path)[0]["duration"], 1001 / 30000)
        self.assert_camera(next(self.play(path)))

    def test_a_file_that_it_did_not_write_is_not_replaced(self) -> None:
        own = self.folder / "scene.export.json"
        own.write_text("{}")
        with self.assertRaisesRegex(RuntimeError, "was not written by this add-on"):
            self.export()
        self.assertEqual([(path, path.read_text()) for path in self.folder.iterdir()], [(own, "{}")])

    def test_a_model_of_the_same_name_is_not_replaced(self) -> None:
        model = self.folder / "scene.glb"
        model.write_text("a model")
        with self.assertRaisesRegex(RuntimeError, "scene.glb is not part of an export"):
            self.export()
        self.assertEqual([(path, path.read_text()) for path in self.folder.iterdir()], [(model, "a model")])

    def test_a_missing_folder_is_named(self) -> None:
        with self.assertRaisesRegex(RuntimeError, "no folder .*absent"):
            bpy.ops.export_scene.spark(filepath=str(self.folder / "absent" / "scene.glb"))

    def test_the_animator_stays_in_pose_mode(self) -> None:
        rig = add_rig("Rig")
        key(rig.pose.bones["Hand"], "location", {1: (0, 0, 0), 40: (0, 1, 0)})
        bpy.ops.object.mode_set(mode="POSE")
        path = self.export()
        self.assertEqual(rig.mode, "POSE")
        for pose in self.play(path, "--world"):
            self.assert_bone(pose, "Hand", "Rig", "Hand")

    def test_collections_hide_what_a_render_would_not_show(self) -> None:
        for name in ("Excluded", "Unrendered", "Out of the way"):
            collection = bpy.data.collections.new(name)
            self.scene.collection.children.link(collection)
            item = add_mesh(name, location=(1, 2, 3))
            self.scene.collection.objects.unlink(item)
            collection.objects.link(item)
        bpy.context.view_layer.layer_collection.children["Excluded"].exclude = True
        bpy.data.collections["Unrendered"].hide_render = True
        bpy.data.collections["Out of the way"].hide_viewport = True
        entities = next(self.play(self.export(), "--world"))["entities"]
        shown = {name: role for name, role in entities.items() if role.get("properties", {}).get("visible", True)}
        self.assertEqual(set(shown), {"Out of the way", "Timeline"})
        self.assertEqual(shown["Out of the way"]["position"], [1, 3, -2])

    def test_losses_are_reported(self) -> None:
        self.scene.camera = add_camera("Shifted")
        self.scene.camera.data.shift_x = 0.1
        add("Panel", bpy.data.lights.new("Panel", "AREA"))
        key(add("Cone", bpy.data.lights.new("Cone", "SPOT")).data, "spot_size", {1: 1, 9: 2})
        add_mesh("Child", parent=add_mesh("Parent", hide_render=True))
        key(add_mesh("Blink"), "hide_viewport", {1: False, 9: True})
        skewed = add_mesh("Skewed", parent=add("Stretched", scale=(3, 1, 1)), rotation_euler=(0, 0, 1))
        skewed.matrix_parent_inverse = Matrix.Diagonal((1 / 3, 1, 1, 1))
        for name, frame in [("twice", 2), ("twice", 3), ("late", 99), ("event:", 4), ("event:hit@Nobody", 5)]:
            mark(name, frame)
        lines = notes(self.export()).splitlines()
        subjects = [
            "Blink",
            "Child",
            "Cone",
            "Panel",
            "Shifted",
            "Skewed",
            "event:",
            "event:hit@Nobody",
            "late",
            "twice",
        ]
        self.assertEqual([line.split('"')[1] for line in lines], subjects)


class MotionTest(SceneTest):
    def test_two_armatures_share_their_bones_names(self) -> None:
        for index, name in enumerate(["Ann", "Bo"]):
            rig = add_rig(name, location=(index, 0, 0))
            key(rig.pose.bones["Hand"], "location", {1: (0, 0, 0), 40: (index, 1, 0)})
        self.scene.objects["Bo skin"].name = "Arm"
        for pose in self.play(self.export(), "--world"):
            self.assert_bone(pose, "Ann/Hand", "Ann", "Hand")
            self.assert_bone(pose, "Bo/Hand", "Bo", "Hand")
            self.assert_object(pose, "Arm")

    def test_scaling_through_zero_and_mirroring(self) -> None:
        parent = add_mesh("Parent", rotation_euler=(0.3, 0.4, 0.5))
        key(parent, "scale", {5: (0, 0, 0), 20: (1, 1, 1), 40: (0, 0, 0)})
        add_mesh("Child", parent=parent, location=(1, 2, 0))
        mirrored = add_mesh("Mirrored", scale=(-1, 1, 1))
        key(mirrored, "rotation_euler", {1: (0, 0, 0), 48: (0, 20, 0)}, "LINEAR")
        for pose in self.play(self.export(), "--world"):
            for name in ("Parent", "Child", "Mirrored"):
                self.assert_object(pose, name)

    def test_a_rotation_that_turns_and_cuts(self) -> None:
        top = add_mesh("Top")
        key(top, "rotation_euler", {1: (0, 0, 0), 48: (0, 1, 5)})
        key(top, "delta_rotation_euler", {1: (0, 0, 0), 20: (3, 0, 0), 48: (1, 0, 0)}, "CONSTANT")
        for pose in self.play(self.export(), "--world"):
            self.assert_object(pose, "Top")

    def test_fast_motion_is_not_a_cut(self) -> None:
        for easing in ("LINEAR", "EXPO", "CIRC", "BOUNCE", "ELASTIC"):
            key(add_mesh(easing), "location", {10: (0, 0, 0), 11: (9, 0, 0), 30: (0, 5, 0)}, easing)
        path = self.export()
        self.assertEqual([track["target"] for track in sequence_json(path)["tracks"]], [])

    def test_smooth_motion_is_right_between_frames(self) -> None:
        key(add_mesh("Ball"), "location", {1: (0, 0, 0), 17: (3, 1, 0), 48: (0, 2, 4)})
        path = self.export()
        for frame, pose in enumerate(sparkcine("sample", path, "--world", "--at", "0.5f,1.5f,2.5f,3.5f"), 1):
            self.scene.frame_set(frame, subframe=0.5)
            self.assert_object(pose, "Ball")

    def test_instances_of_a_collection_get_lasting_names(self) -> None:
        kit = bpy.data.collections.new("Kit")
        barrel = add_mesh("Barrel")
        kit.objects.link(barrel)
        self.scene.collection.objects.unlink(barrel)
        for name in ("Left", "Right"):
            key(
                add(name, instance_type="COLLECTION", instance_collection=kit), "location", {1: (0, 0, 0), 9: (1, 0, 0)}
            )
        path = self.export()
        self.assertLessEqual({"Left/Barrel", "Right/Barrel"}, set(next(self.play(path, "--world"))["entities"]))

    def test_a_camera_rides_a_path(self) -> None:
        bpy.ops.curve.primitive_bezier_circle_add(radius=6)
        path = bpy.context.object
        key(path.data, "eval_time", {1: 0, 48: 70})
        self.scene.camera = add_camera("Dolly")
        follow = self.scene.camera.constraints.new("FOLLOW_PATH")
        follow.target = path
        follow.use_curve_follow = True
        for pose in self.play(self.export(), "--world"):
            self.assert_camera(pose)

    def test_a_rigid_body_falls_as_it_does_in_blender(self) -> None:
        stone = add_mesh("Stone", location=(0, 0, 20))
        bpy.context.view_layer.objects.active = stone
        bpy.ops.rigidbody.object_add()
        path = self.export()
        self.assertEqual(sequence_json(path)["tracks"], [], "it has no cuts")
        for pose in self.play(path, "--world"):
            self.assert_object(pose, "Stone")
        self.assertLess(stone.matrix_world.translation.z, 5)


class MeshTest(SceneTest):
    def test_a_skin_bends_as_in_blender(self) -> None:
        rig = add_rig("Rig", location=(1, 2, 0), rotation_euler=(0, 0, 0.7), scale=(2, 2, 2))
        # The first frame is not the rest pose.
        key(rig.pose.bones["Hand"], "rotation_quaternion", {1: (0.9, 0.4, 0, 0), 48: (0.7, 0, 0.1, 0.7)})
        key(rig.pose.bones["Arm"], "location", {1: (0.5, 0, 0), 48: (0, 0, 1)})
        key(rig, "location", {1: (1, 2, 0), 48: (3, 0, 0)})
        for pose in self.play(self.export(), "--world"):
            skin = evaluated("Rig skin")
            want = [Y_UP @ skin.matrix_world @ vertex.co for vertex in skin.data.vertices]
            for point in skinned_points(self.folder / "scene.glb", pose):
                self.assert_close(point, min(want, key=lambda other: (other - point).length), 4e-3, "a vertex")

    def test_a_skin_keeps_its_shape_keys_beside_a_mesh_with_a_modifier(self) -> None:
        add_rig("Rig")
        skin = self.scene.objects["Rig skin"]
        skin.shape_key_add(name="Basis")
        smile = skin.shape_key_add(name="Smile")
        smile.data[3].co.x = 1
        key(smile, "value", {1: 0, 30: 1})
        add_mesh("Fence").modifiers.new("Array", "ARRAY").count = 3
        for pose in self.play(self.export()):
            self.assert_close(pose["entities"]["Rig skin"]["properties"]["weights"], [smile.value], 2e-3, "the smile")
        glb = glb_json(self.folder / "scene.glb")
        fence = next(glb["meshes"][node["mesh"]] for node in glb["nodes"] if node["name"] == "Fence")
        self.assertEqual(glb["accessors"][fence["primitives"][0]["indices"]]["count"], 3 * 4 * 3)

    def test_shape_keys_that_a_modifier_loses_are_reported(self) -> None:
        face = add_mesh("Face")
        face.shape_key_add(name="Basis")
        key(face.shape_key_add(name="Smile"), "value", {1: 0, 30: 1})
        face.modifiers.new("Subdivision", "SUBSURF")
        self.assertIn('"Face": its shape keys', notes(self.export()))

    def test_a_glow_that_starts_dark_has_its_colour(self) -> None:
        material = bpy.data.materials.new("Glass")
        material.use_nodes = True
        add_mesh("Bulb").data.materials.append(material)
        inputs = material.node_tree.nodes["Principled BSDF"].inputs
        (inputs.get("Emission Color") or inputs["Emission"]).default_value = (1, 0.5, 0.25, 1)
        inputs["Alpha"].default_value = 0.5
        key(inputs["Emission Strength"], "default_value", {1: 0, 20: 4})
        got = sparkcine("sample", self.export(), "--at", 1)[0]["entities"]["material:Glass"]["properties"]
        self.assertEqual(got, {"material.emissiveStrength": 4, "material.opacity": 0.5})
        exported = glb_json(self.folder / "scene.glb")["materials"][0]
        self.assertEqual(exported["emissiveFactor"], [1, 0.5, 0.25])
        self.assertEqual(exported["extensions"]["KHR_materials_emissive_strength"], {"emissiveStrength": 0})


class LightTest(SceneTest):
    def test_a_still_light_has_its_colour_whatever_the_render_engine(self) -> None:
        self.scene.render.engine = "CYCLES"
        light = bpy.data.lights.new("Lamp", "POINT")
        light.use_nodes = True
        light.color = (1, 0.5, 0.25)
        light.energy = 4 * math.pi
        light.node_tree.nodes["Emission"].inputs["Strength"].default_value = 2
        add("Lamp", light)
        self.export()
        exported = glb_json(self.folder / "scene.glb")["extensions"]["KHR_lights_punctual"]["lights"][0]
        self.assertEqual((exported["color"], exported["intensity"]), ([1, 0.5, 0.25], 2 * 683))


class ClipsTest(SceneTest):
    def add_action(self, rig: bpy.types.Object, reach: float) -> None:
        arm, hand = rig.pose.bones
        key(arm, "location", {0: (reach, 0, 0), 10: (0, reach, 0)})
        key(hand, "rotation_quaternion", {0: (1, 0, 0, 0), 10: (math.cos(reach), math.sin(reach), 0, 0)})

    def test_strips_that_hold_touch_and_repeat_a_part(self) -> None:
        rig = add_rig("Rig")
        self.add_action(rig, 0.5)
        first = push_down(rig, "first", 5)
        rig.animation_data.nla_tracks[0].strips.new("again", 15, first.action).extrapolation = "HOLD_FORWARD"
        self.add_action(rig, 0.2)
        push_down(rig, "part", 30, action_frame_start=2, action_frame_end=6, repeat=2.5, extrapolation="HOLD_FORWARD")
        self.assertEqual(self.assert_clips(self.export("CLIPS"), "Rig"), {"first", "part"})

    def test_strips_that_clips_cannot_play_are_baked(self) -> None:
        rig = add_rig("Rig")
        self.add_action(rig, 0.5)
        push_down(rig, "base", 1)
        self.add_action(rig, 0.2)
        push_down(rig, "extra", 5, blend_type="ADD")
        path = self.export("CLIPS")
        self.assertIn('"extra" does not blend by Replace', notes(path))
        self.assertEqual(len(glb_json(self.folder / "scene.glb")["animations"]), 1)
        for pose in self.play(path, "--world"):
            self.assert_bone(pose, "Hand", "Rig", "Hand")


class StripsTest(SceneTest):
    def add_ramp(self) -> bpy.types.bpy_struct:
        """A sound of four seconds, whose level says how far in it is."""
        write_wave(self.folder / "ramp.wav", (index / (4 * SAMPLE_RATE) for index in range(4 * SAMPLE_RATE)))
        return strips().new_sound("Ramp", str(self.folder / "ramp.wav"), 1, -20)

    def mix_down(self) -> list[float]:
        settings = self.scene.render.ffmpeg
        settings.audio_channels = "MONO"
        settings.audio_mixrate = SAMPLE_RATE
        mixed = str(self.folder / "mixed.wav")
        options = {"container": "WAV", "codec": "PCM", "format": "S16"}
        if "channels" in bpy.ops.sound.mixdown.get_rna_type().properties:
            options["channels"] = "MONO"
        bpy.ops.sound.mixdown(filepath=mixed, **options)
        with wave.open(mixed) as file:
            self.assertEqual((file.getnchannels(), file.getframerate()), (1, SAMPLE_RATE))
            return [level / 32767 for (level,) in struct.iter_unpack("<h", file.readframes(file.getnframes()))]

    def test_a_trimmed_sound_is_as_blender_mixes_it(self) -> None:
        strip = self.add_ramp()
        strip.animation_offset_start = 12
        strip.frame_final_start = -5
        strip.frame_final_end = 40
        strip.volume = 0.8
        if hasattr(strip, "sound_offset"):
            strip.sound_offset = 0.25
        path = self.export()
        levels = self.mix_down()
        start = next(line for line in sparkcine("play", path) if line["kind"] == "audio_start")
        for index, pose in enumerate(self.play(path)):
            # Half-way through the frame, clear of the strip's edges.
            time = (index + 0.5) / 24
            into_sound = start["offset"] + time - start["time"]
            level = sum(into_sound / 4 * voice["gain"] for voice in pose.get("voices", []))
            self.assert_close([level], [levels[round(time * SAMPLE_RATE)]], 1e-3, "the level")

    def test_the_gain_follows_the_volume_curve(self) -> None:
        strip = self.add_ramp()
        key(strip, "volume", {-9: 0.5, 15: 1, 40: 0.3})
        for pose in self.play(self.export()):
            self.assert_close([pose["voices"][0]["gain"]], [strip.volume], 3e-3, "the gain")

    def test_channels_of_one_name_are_one_bus(self) -> None:
        self.add_ramp()
        strips().new_sound("Again", str(self.folder / "ramp.wav"), 2, 5)
        for channel in (1, 2):
            self.scene.sequence_editor.channels[channel].name = "voice:pt-BR"
        info = sparkcine("info", self.export())[0]
        self.assertEqual((info["buses"], info["languages"]), (["voice"], ["pt-BR"]))

    def test_text_is_cropped_to_the_range_and_muted_with_its_channel(self) -> None:
        add_text("Early", 'Say "hi" // \\ 你好', 1, -10, 30)
        add_text("Muted", "No", 2, 1, 30)
        self.scene.sequence_editor.channels[2].mute = True
        shown = [[line["text"] for line in pose.get("subtitles", [])] for pose in self.play(self.export())]
        self.assertEqual(shown, [['Say "hi" // \\ 你好']] * 29 + [[]] * 19)
