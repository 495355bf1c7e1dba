"""What the names of markers, strips, channels and files become."""

import csv
import json

import bpy
from support import (
    Json,
    SceneTest,
    add_camera,
    add_mesh,
    add_text,
    key,
    mark,
    notes,
    sequence_json,
    sparkcine,
    strips,
    write_wave,
)


class MarkersTest(SceneTest):
    def test_one_file_includes_two_exports(self) -> None:
        self.scene.camera = add_camera("Camera")
        add_text("Text", "A quay", 1, 1, 40)
        wall = add_mesh("Wall")
        self.export(name="set")
        self.scene.camera.name = "Close"
        wall.name = "Hero"
        key(wall, "location", {1: (0, 0, 0), 72: (3, 0, 0)})
        self.scene.frame_end = 72
        self.export(name="hero")
        both = self.folder / "both.json"
        includes = [{"file": "set.export.json"}, {"file": "hero.export.json"}]
        both.write_text(json.dumps({"fps": 24, "include": includes}))
        sparkcine("check", both, "--deny-warnings")
        info = sparkcine("info", both)[0]
        self.assertEqual({marker["name"]: marker["time"] for marker in info["markers"]}, {"set_end": 2, "hero_end": 3})
        self.assertEqual(info["duration"], 3)
        for pose in self.play(both, "--world"):
            self.assert_object(pose, "Hero")
            self.assertIn("Wall", pose["entities"])
        table = self.folder / "lines.csv"
        sparkcine("strings", self.folder / "set.export.json", self.folder / "hero.export.json", "--output", table)
        rows = csv.DictReader(table.read_text("utf-8-sig").splitlines())
        self.assertEqual(sorted(row["id"] for row in rows), ["hero/Text", "set/Text"])

    def test_a_second_hold_on_a_frame_is_a_plain_marker(self) -> None:
        for name, frame in [("hold:a", 10), ("hold:b", 10), ("hold:c", 11)]:
            mark(name, frame)
        path = self.export()
        self.assertEqual([line["name"] for line in sparkcine("play", path) if line["kind"] == "hold"], ["a", "c"])
        self.assertIn("b", [marker["name"] for marker in sparkcine("info", path)[0]["markers"]])
        self.assertIn('"hold:b": its hold', notes(path))

    def test_a_target_may_have_brackets(self) -> None:
        add_mesh("Barrel")
        add_mesh("Barrel (old)")
        cases = {
            "Barrel (old)": ("Barrel (old)", ""),
            'Barrel (old)({"a": 1})': ("Barrel (old)", '{"a": 1}'),
            "Barrel (new)": ("Barrel", "new"),
            "Barrel(a@b (c))": ("Barrel", "a@b (c)"),
            "Barrels(1)": (None, "1"),
        }
        for frame, text in enumerate(cases, 2):
            mark(f"event:explode@{text}", frame)
        events = [line for line in sparkcine("play", self.export()) if line["kind"] == "event"]
        self.assertEqual([(line.get("target"), line.get("params")) for line in events], list(cases.values()))


class SequencerTest(SceneTest):
    def add_sounds(self, *files: str) -> None:
        for channel, file in enumerate(files, 1):
            path = self.folder / file
            path.parent.mkdir(parents=True, exist_ok=True)
            write_wave(path, [0.0] * 48_000)
            strips().new_sound(file, str(path), channel, 1)

    def cues(self) -> list[Json]:
        return [cue for track in sequence_json(self.export())["tracks"] for cue in track["cues"]]

    def test_only_a_language_tag_is_a_language(self) -> None:
        words = ["SFX: doors", "SFX: car", "Subs: Ann", "Subs: Bo", "music: lo-fi", "voice:French"]
        tags = ["voice: fr", ":zh-Hant-TW", "voice:es-419", "voice:fil", "Subs: Ann:pt_BR"]
        self.add_sounds(*["bell.wav"] * len(words + tags))
        for channel, name in enumerate(words + tags, 1):
            self.scene.sequence_editor.channels[channel].name = name
        path = self.export()
        labels = [(track.get("bus"), track.get("language")) for track in sequence_json(path)["tracks"]]
        tagged = [("voice", "fr"), (None, "zh-Hant-TW"), ("voice", "es-419"), ("voice", "fil"), ("Subs: Ann", "pt_BR")]
        self.assertEqual(labels, [(word, None) for word in words] + tagged)
        doubtful = [line.split('"')[1] for line in notes(path).splitlines() if "a language" in line]
        self.assertEqual(doubtful, ["Subs: Bo", "music: lo-fi", "voice:French"])

    def test_a_time_is_not_a_speaker(self) -> None:
        cases = {"10:30 title": None, "Day 2, 10:30": None, "3: title": None, "Guard 2: 10:30": "Guard 2", "李:a": "李"}
        for channel, name in enumerate(cases, 1):
            add_text(name, "Hello", channel, 1, 40)
        self.assertEqual([cue.get("speaker") for cue in self.cues()], list(cases.values()))

    def test_a_line_has_its_colour(self) -> None:
        add_text("Plain", "Hello", 1, 1, 40)
        gold = add_text("Gold", "Hello", 2, 1, 40)
        gold.color = (1, 0.5, 0, 0.75)
        self.assertEqual(gold.bl_rna.properties["color"].subtype, "COLOR_GAMMA")
        fade = {1: (0, 1, 0, 0), 9: (0, 1, 0, 1), 30: (0, 1, 0, 1), 39: (0, 1, 0, 0)}
        key(add_text("Fading", "Hello", 3, 1, 40), "color", fade)
        self.assertEqual([cue.get("color") for cue in self.cues()], [None, [1, 0.5, 0, 0.75], [0, 1, 0, 1]])

    def test_sounds_are_named_from_the_folder_that_holds_them_all(self) -> None:
        cases = {
            "sounds/en/l1.wav": "en/l1",
            "sounds/fr/l1.wav": "fr/l1",
            "sounds/en/l2.wav": "en/l2",
            "sounds/bell.wav": "bell",
            "sounds/en/../bell.wav": "bell",
            "sounds/gull.wav": "gull.wav",
            "sounds/gull.ogg": "gull.ogg",
            "sounds/take.mp3.wav": "take.mp3.wav",
        }
        self.add_sounds(*cases)
        bpy.ops.wm.save_as_mainfile(filepath=str(self.folder / "scene.blend"))
        strips()["sounds/fr/l1.wav"].sound.filepath = "//sounds\\fr\\l1.wav"
        self.assertEqual([cue["sound"] for cue in self.cues()], list(cases.values()))
