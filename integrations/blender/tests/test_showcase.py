"""The harbour in `examples/scenes`, against the script that builds it."""

from pathlib import Path

import bpy
from harbour import scene, timing
from support import SceneTest, glb_json, matrix, notes, sequence_json, sparkcine

SCENES = Path(__file__).resolve().parents[3] / "examples" / "scenes"
DESIGNED = SCENES / "harbour.json"
EXPORT = SCENES / "harbour" / "harbour.export.json"
GLB = SCENES / "harbour" / "harbour.glb"


class ShowcaseTest(SceneTest):
    def test_the_committed_export_plays_as_the_script_builds_it(self) -> None:
        """If this fails after a change to the script, run `cargo xtask blender --showcase`."""
        scene.build(EXPORT.parent)
        self.scene = bpy.context.scene
        self.assertEqual(notes(EXPORT), "")
        cameras = set()
        for pose in self.play(DESIGNED, "--world"):
            cameras.add(pose["camera"]["name"])
            self.assert_camera(pose)
            for name in ("Boat", "Keeper", "Skipper", "Sea", "Turntable"):
                self.assert_object(pose, name)
            for name in ("Beam 1", "Sunset", "Wake"):
                is_visible = pose["entities"][name]["properties"]["visible"]
                self.assertEqual(is_visible, not self.scene.objects[name].hide_render)
        self.assertEqual(len(cameras), 4)
        self.assertLessEqual(set(self.scene.objects.keys()), set(pose["entities"]))

    def test_the_choice_waits_in_a_loop_with_no_seam(self) -> None:
        marks = {marker["name"]: marker["time"] for marker in sequence_json(EXPORT)["markers"]}
        hold = sequence_json(DESIGNED)["markers"][0]
        self.assertEqual((hold["loopFrom"], hold["time"]), ("@waiting", "@answer"))
        start, end = sparkcine("sample", DESIGNED, "--world", "--at", f"{marks['waiting']},{marks['answer']}")
        self.assertEqual(start["camera"]["focus"], end["camera"]["focus"])
        for name, entity in start["entities"].items():
            # The gulls are above the picture.
            if "position" in entity and not name.startswith(("Gull", "Thermal")):
                self.assert_placed(matrix(entity), matrix(end["entities"][name]), name)
        for name in ("Keeper", "Skipper"):
            (before,), (after,) = start["entities"][name]["clips"], end["entities"][name]["clips"]
            length = sparkcine("info", GLB, "--animation", before["clip"])[0]["duration"]
            self.assertAlmostEqual(after["time"] - before["time"], length, delta=1e-5)
            self.assertAlmostEqual(length, timing.PERIOD / timing.RATE)

    def test_the_glb_asks_nothing_unusual_of_an_engine(self) -> None:
        glb = glb_json(GLB)
        self.assertLessEqual(set(glb.get("extensionsRequired", [])), {"KHR_lights_punctual"})
        paths = {channel["target"]["path"] for animation in glb["animations"] for channel in animation["channels"]}
        self.assertLessEqual(paths, {"translation", "rotation", "scale"})
        self.assertLessEqual({"idle", "walk", "talk"}, {animation["name"] for animation in glb["animations"]})
