"""The names by which a game finds the scene's sounds."""

import posixpath
from collections import Counter
from pathlib import PurePosixPath

import bpy

# spark-kira tries each of these after a name, unless the name ends in one.
EXTENSIONS = {".wav", ".ogg", ".flac", ".mp3"}


def sound_names(sounds: set[bpy.types.Sound]) -> dict[bpy.types.Sound, str]:
    """Each one's path from the deepest folder that holds them all, so that a game can load them from one folder."""
    if not sounds:
        return {}
    paths = {sound: _path(sound) for sound in sounds}
    folder = posixpath.commonpath([path.parent for path in paths.values()])
    uses = Counter(path.with_suffix("") for path in set(paths.values()))
    names = {}
    for sound, path in paths.items():
        bare = path.with_suffix("")
        needs_extension = uses[bare] > 1 or bare.suffix.lower() in EXTENSIONS
        names[sound] = str((path if needs_extension else bare).relative_to(folder))
    return names


def _path(sound: bpy.types.Sound) -> PurePosixPath:
    """One spelling for each file, on any system. A Windows drive becomes a folder."""
    # A packed sound may have no path.
    path = bpy.path.abspath(sound.filepath or f"//{sound.name}", library=sound.library)
    rooted = "/" + path.replace("\\", "/").replace(":/", "/").lstrip("/")
    return PurePosixPath(posixpath.normpath(rooted))
