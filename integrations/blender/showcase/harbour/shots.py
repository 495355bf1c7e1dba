"""The four cameras, the cuts between them, and the markers."""

from collections.abc import Mapping

import bpy

from .model import Point
from .objects import key, place
from .timing import ANSWER, BOAT_DOCKED, END, HAIL, LAMP_LIT, NIGHTFALL, PIER_SHOT, TALK_SHOT, WAITING, WALK_END

MARKERS = {
    "hail": HAIL,
    "greeting": WALK_END,
    "plea": TALK_SHOT,
    "waiting": WAITING,
    "answer": ANSWER,
    "nightfall": NIGHTFALL,
    "lit": LAMP_LIT,
    "event:boat_docked@Boat": BOAT_DOCKED,
    "event:lamp_lit@Lighthouse": LAMP_LIT,
}


def build() -> None:
    scene = bpy.context.scene
    wide = _camera("Wide", 30, {0: (27, -19, 8.5), PIER_SHOT + 30: (21, -16, 5.5)}, {0: (0, 8, 3.6)})

    # It backs along the pier ahead of the keeper, and keeps him sharp.
    route = {PIER_SHOT - 30: (3.2, -0.6, 2.2), WALK_END + 24: (6.2, 0.1, 2.4)}
    pier = _camera("Dolly", 36, route, {PIER_SHOT - 40: (-3.2, 0.6, 2.3), WALK_END + 6: (1.7, 0.6, 2.25)})
    pier.data.dof.use_dof = True
    pier.data.dof.focus_object = scene.objects["Keeper"]
    pier.data.dof.aperture_fstop = 1.4

    # Over his shoulder, the focus goes from him to the skipper, on to the dark lighthouse, and back.
    talk = _camera("Shoulder", 30, {TALK_SHOT: (2.5, -2.8, 2.3), WAITING: (2.5, -2.5, 2.3)}, {0: (2.6, 3, 2.7)})
    talk.data.dof.use_dof = True
    talk.data.dof.aperture_fstop = 0.7
    pull = {TALK_SHOT + 6: 2.9, TALK_SHOT + 28: 5.3, WAITING - 26: 5.3, WAITING: 28, ANSWER: 28, ANSWER + 14: 5.2}
    key(talk.data.dof, "focus_distance", pull)

    route = {NIGHTFALL: (12, 5, 9), END + 10: (17, -20, 7)}
    tower = _camera("Tower", 32, route, {NIGHTFALL: (6, 27, 10), END: (1, 22, 5)})
    key(tower.data, "lens", {NIGHTFALL + 20: 40, END: 26})

    scene.camera = wide
    for frame, camera in {0: wide, PIER_SHOT: pier, TALK_SHOT: talk, NIGHTFALL: tower}.items():
        scene.timeline_markers.new(camera.name, frame=frame).camera = camera
    for name, frame in MARKERS.items():
        scene.timeline_markers.new(name, frame=frame)


def _camera(name: str, lens: float, route: Mapping[int, Point], aims: Mapping[int, Point]) -> bpy.types.Object:
    camera = place(name, bpy.data.cameras.new(name))
    camera.data.lens = lens
    camera.data.clip_start = 0.3
    camera.data.clip_end = 800
    key(camera, "location", route)
    target = place(f"{name} aim")
    key(target, "location", aims)
    camera.constraints.new("TRACK_TO").target = target
    return camera
