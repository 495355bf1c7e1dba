"""What Spark plays of a whole film, against what Blender evaluates."""

import subprocess
import sys

import bpy
import film
from mathutils import Color, Vector
from support import Json, SceneTest, evaluated, glb_json, notes, sequence_json, sparkcine

from spark_export.versions import all_curves


class FilmTest(SceneTest):
    def setUp(self) -> None:
        super().setUp()
        film.build(self.folder)

    def test_every_frame_is_as_blender_shows_it(self) -> None:
        path = self.export()
        self.assertEqual(notes(path), "")
        cameras = set()
        for pose in self.play(path, "--world"):
            cameras.add(pose["camera"]["name"])
            self.assert_camera(pose)
            self.assert_bone(pose, "Hand", "Captain", "Hand")
            for name in ("Båt", "Crate", "Lantern", "Captain"):
                self.assert_object(pose, name)
            for name in ("Flag", "Proxy"):
                self.assertEqual(
                    pose["entities"][name]["properties"]["visible"], not bpy.data.objects[name].hide_render
                )
            self.assert_properties(pose["entities"])
        self.assertEqual(len(cameras), 5)

    def assert_properties(self, entities: Json) -> None:
        boat = evaluated("Båt")
        got = entities["Båt"]["properties"]
        want = [boat["wake"], boat["crew"], *boat["wind"]]
        self.assert_close([got["wake"], got["crew"], *got["wind"]], want, 1e-3, "custom properties")
        furled = bpy.data.objects["Flag"].data.shape_keys.key_blocks["Furled"]
        self.assert_close(entities["Flag"]["properties"]["weights"], [furled.value], 2e-3, "shape keys")
        paint = bpy.data.materials["Paint"].node_tree.nodes["Principled BSDF"].inputs["Base Color"]
        for role, name, color in [
            ("POINT", "light.color", evaluated("POINT").data.color),
            ("material:Paint", "material.color", paint.default_value[:3]),
        ]:
            linear = Color(entities[role]["properties"][name][:3]).from_srgb_to_scene_linear()
            self.assert_close(linear, color, 2e-3, name)

    def test_what_is_disabled_in_viewports_still_moves(self) -> None:
        path = self.export()
        flag = bpy.data.objects["Flag"]
        next(curve for curve in all_curves(flag) if curve.data_path == "hide_viewport").mute = True
        flag.hide_viewport = False
        for pose in self.play(path, "--world"):
            self.assert_object(pose, "Flag")

    def test_a_light_is_as_bright_as_the_gltf_exporter_makes_a_still_one(self) -> None:
        poses = sparkcine("sample", self.export(), "--at", "30f")
        self.scene.frame_set(film.FIRST + 30)
        still = self.folder / "still.glb"
        bpy.ops.export_scene.gltf(
            filepath=str(still), export_lights=True, export_animations=False, export_current_frame=True
        )
        lights = glb_json(still)["extensions"]["KHR_lights_punctual"]["lights"]
        self.assertEqual(len(lights), 3)
        for light in lights:
            got = poses[0]["entities"][light["name"]]["properties"]["light.intensity"]
            self.assertAlmostEqual(got / light["intensity"], 1, delta=1e-3, msg=light["name"])

    def test_the_rest_pose_has_the_gltf_exporters_axes(self) -> None:
        self.export()
        self.scene.frame_set(film.FIRST)
        still = self.folder / "still.glb"
        options = {"export_lights": True, "export_cameras": True, "export_current_frame": True}
        if bpy.app.version >= (3, 6):
            options["export_rest_position_armature"] = False
        bpy.ops.export_scene.gltf(filepath=str(still), export_animations=False, **options)
        ours = sparkcine("sample", self.folder / "scene.export.json", "--at", 0, "--world")[0]["entities"]
        theirs = sparkcine("sample", still, "--at", 0, "--world")[0]["entities"]
        for name in ("Crate", "SPOT", "Wide", "Arm", "Hand", "Lantern"):
            self.assert_close(ours[name]["position"], theirs[name]["position"], 1e-3, name)
            agreement = Vector(ours[name]["rotation"]).dot(Vector(theirs[name]["rotation"]))
            self.assertAlmostEqual(abs(agreement), 1, delta=1e-5, msg=name)

    def test_cuts_do_not_slide_and_are_flagged(self) -> None:
        path = self.export()
        for pose, frame in zip(sparkcine("sample", path, "--at", "31.9f,58.9f", "--world"), (132, 159), strict=True):
            self.scene.frame_set(frame, subframe=0.9)
            self.assert_object(pose, "Crate")
            self.assert_camera(pose)
        script = "seq_play scene\nseq_time scene 0\ntick 0\n" + "tick 1/24\npose\nseq_resume scene\n" * 95
        poses = [line for line in sparkcine("console", path, script=script) if line["kind"] == "pose"]
        frames = dict(enumerate(poses, film.FIRST + 1))
        self.assertEqual([at for at, pose in frames.items() if pose["camera"]["jump"]], [120, 145, 160, 172, 185])
        jumps = [(at, name) for at, pose in frames.items() for name, role in pose["entities"].items() if role["jump"]]
        self.assertEqual(jumps, [(133, "Crate"), (160, "Close")])

    def test_cues_are_at_their_frames(self) -> None:
        path = self.export()
        trace = {(line["kind"], film.FIRST + round(line["time"] * 24)): line for line in sparkcine("play", path)}
        self.assertEqual(trace["event", 120]["name"], "open_gate")
        self.assertEqual([trace["event", 130][field] for field in ("target", "params")], ["Båt", '{"size": 2}'])
        self.assertEqual(trace["hold", 150]["name"], "choice")
        self.assertEqual([trace["audio_start", 116][field] for field in ("sound", "offset")], ["bell", 0.25])
        self.assertIn(("audio_stop", 152), trace)
        shown = trace["subtitle_show", 107]
        self.assertEqual([shown["speaker"], shown["text"]], ["Captain", "Light the\nlantern!"])
        self.assertIn(("subtitle_hide", 149), trace)
        self.assertNotIn(("subtitle_show", 160), trace)
        self.assertIn(("finished", film.LAST + 1), trace)
        french = sparkcine("sample", path, "--at", "10f", "--language", "fr")[0]
        self.assertEqual([line["text"] for line in french["subtitles"]], ["Allumez le fanal !"])
        info = sparkcine("info", path)[0]
        self.assertEqual([marker["name"] for marker in info["markers"]], ["arrival", "choice", "scene_end"])

    def test_it_writes_few_keys(self) -> None:
        path = self.export()
        glb = glb_json(self.folder / "scene.glb")
        animation = glb["animations"][0]
        counts = {}
        for channel in animation["channels"]:
            times = glb["accessors"][animation["samplers"][channel["sampler"]]["input"]]
            counts[glb["nodes"][channel["target"]["node"]]["name"], channel["target"]["path"]] = times["count"]
        self.assertLessEqual(counts["Båt", "translation"], 6)
        self.assertLess(sum(counts.values()), len(counts) * 96 / 4)
        self.assertNotIn(("Wide", "translation"), counts)
        tracks = {track.get("name"): track for track in sequence_json(path)["tracks"]}
        self.assertEqual([len(tracks["Close"][field]) for field in ("focalLength", "focus")], [2, 3])

    def test_clips_give_the_pose_of_the_nla(self) -> None:
        path = self.export("CLIPS")
        self.assertEqual(notes(path), "")
        self.assertEqual(self.assert_clips(path, "Captain"), {"idle", "wave"})
        for pose in self.play(path, "--world"):
            self.assert_camera(pose)
            self.assert_object(pose, "Captain")
        self.assertNotIn("Hand", sparkcine("sample", path, "--at", "30f")[0]["entities"])

    def test_the_scene_is_left_as_it_was(self) -> None:
        def state() -> list[object]:
            rig = bpy.data.objects["Captain"]
            return [
                (self.scene.frame_current, self.scene.camera, rig.animation_data.action, rig.animation_data.use_nla),
                [(item.name, item.hide_viewport) for item in bpy.data.objects],
                # Blender does not keep what is disabled in viewports up to date.
                [item.matrix_basis.copy() for item in bpy.data.objects if not item.hide_viewport],
                [curve.mute for item in bpy.data.objects for curve in all_curves(item)],
                [bone.matrix_basis.copy() for bone in rig.pose.bones],
            ]

        self.scene.frame_set(130)
        before = state()
        self.export("CLIPS")
        self.assertEqual(state(), before)

    def test_the_command_line_gives_the_same_bytes(self) -> None:
        self.export("CLIPS")
        self.scene.frame_set(133)
        blend = str(self.folder / "film.blend")
        bpy.ops.wm.save_as_mainfile(filepath=blend, copy=True)
        (self.folder / "again").mkdir()
        export = "import bpy; bpy.ops.export_scene.spark(filepath='//again/scene.glb', bones='CLIPS')"
        if bpy.app.binary_path:
            options = ["--background", blend, "--addons", "spark_export", "--python-exit-code", "1"]
            command = [bpy.app.binary_path, *options, "--python-expr", export]
        else:
            enable = "import bpy; bpy.ops.preferences.addon_enable(module='spark_export')"
            command = [sys.executable, "-c", f"{enable}; bpy.ops.wm.open_mainfile(filepath={blend!r}); {export}"]
        subprocess.run(command, check=True, capture_output=True)
        for name in ("scene.export.json", "scene.glb"):
            self.assertEqual((self.folder / "again" / name).read_bytes(), (self.folder / name).read_bytes(), name)

    def test_a_designers_file_survives_a_retime(self) -> None:
        text = """{ "fps": 24, "include": [{ "file": "scene.export.json", "roles": { "Båt": "ferry" } }],
                    "markers": [{ "time": 0, "goto": "arrival" }] }"""
        own = self.folder / "scene.json"
        own.write_text(text, "utf-8")
        self.export()
        self.stretch(1.5)
        self.export()
        self.assertEqual(own.read_text("utf-8"), text)
        sparkcine("check", own, "--deny-warnings")
        self.assertEqual(sparkcine("info", own)[0]["duration"], 6)
        events = [line for line in sparkcine("play", own) if line["kind"] == "event"]
        self.assertEqual(
            [(round(line["time"] * 24), line.get("target")) for line in events], [(28, None), (43, "ferry")]
        )
        for pose in self.play(own):
            self.assert_camera(pose)
        # The cut at frame 160 is now half-way through a frame.
        for pose, subframe in zip(sparkcine("sample", own, "--at", "88.4f,88.6f"), (0.4, 0.6), strict=True):
            self.scene.frame_set(189, subframe=subframe)
            self.assert_camera(pose)

    def test_a_designers_subtitle_and_choice_follow_a_retime(self) -> None:
        text = """{ "fps": 24, "include": [{ "file": "scene.export.json" }],
            "markers": [{ "time": "@choice+4f", "name": "reply", "hold": true, "loopFrom": "@choice+1f",
                          "choices": [{ "id": "stay" }, { "id": "leave", "goto": "end" }], "default": "stay" }],
            "tracks": [{ "type": "subtitle", "cues": [{ "start": "@arrival+2f", "end": "@choice-0.5", "text": "Hi" }] }]
        }"""
        own = self.folder / "scene.json"
        own.write_text(text, "utf-8")
        # Blender's markers are 9 and 49 frames in, and then 18 and 98.
        for factor, shown, hidden, held in [(1, 11, 37, 53), (2, 20, 86, 102)]:
            self.stretch(factor)
            self.export()
            sparkcine("check", own, "--deny-warnings")
            lines = sparkcine("play", own, "--choose", "reply=leave")
            own_lines = [line for line in lines if line.get("text") == "Hi" or line.get("name") == "reply"]
            self.assertEqual(
                [(line["kind"], round(line["time"] * 24)) for line in own_lines],
                [("subtitle_show", shown), ("subtitle_hide", hidden), ("hold", held), ("chosen", held)],
            )

    def stretch(self, factor: float) -> None:
        def later(frame: float) -> float:
            return film.FIRST + (frame - film.FIRST) * factor

        self.scene.frame_end = int(later(film.LAST + 1)) - 1
        for marker in self.scene.timeline_markers:
            marker.frame = int(later(marker.frame))
        for camera in (item for item in self.scene.objects if item.type == "CAMERA"):
            for curve in all_curves(camera) + all_curves(camera.data):
                for point in curve.keyframe_points:
                    for place in (point.co, point.handle_left, point.handle_right):
                        place.x = later(place.x)
                curve.update()
