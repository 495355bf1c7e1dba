"""The manual's recipes for exporting without the add-on."""

import bpy
from support import SceneTest, add_mesh, add_rig, key, push_down, sparkcine


class PlainGltfTest(SceneTest):
    def test_a_character_idles_and_then_walks(self) -> None:
        rig = add_rig("Rig")
        hand = rig.pose.bones["Hand"]
        key(hand, "location", {1: (0, 0, 0), 11: (1, 0, 0)})
        push_down(rig, "Idle", 1)
        key(hand, "location", {1: (0, 0, 0), 11: (0, 1, 0)})
        push_down(rig, "Walk", 25, extrapolation="HOLD_FORWARD")
        key(add_mesh("Cart"), "location", {1: (0, 0, 0), 48: (3, 0, 0)})
        frames = range(1, 49)
        wanted = []
        for frame in frames:
            self.scene.frame_set(frame)
            wanted.append([hand.head.x, hand.head.z, -hand.head.y])

        if bpy.app.version < (3, 6):
            rig.select_set(state=True)
            options = {"only_selected": False, "visual_keying": True, "bake_types": {"POSE"}}
            bpy.ops.nla.bake(frame_start=1, frame_end=48, **options)
            settings = {"export_nla_strips": False}
        else:
            settings = {"export_animation_mode": "SCENE", "export_anim_scene_split_object": False}
        path = self.folder / "plain.glb"
        bpy.ops.export_scene.gltf(filepath=str(path), **settings)

        sparkcine("check", path, "--deny-warnings")
        poses = sparkcine("sample", path, "--world", "--at", ",".join(str(frame / 24) for frame in frames))
        for frame, pose, want in zip(frames, poses, wanted, strict=True):
            self.scene.frame_set(frame)
            self.assert_close(pose["entities"]["Hand"]["position"], want, 1e-3, "the hand")
            self.assert_object(pose, "Cart")
