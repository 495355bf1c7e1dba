//! The objects of a sequence file, other than tracks: their fields, types and descriptions.

use crate::json::{Shape, shape};

pub(super) static SEQUENCE: Shape = shape! { "a sequence";
    optional "$schema": "text", "Where editors find this schema.";
    optional "version": "version", "The format's version. Default 1.";
    optional "name": "text", "What the game and the console call it. Default: the file's stem.";
    optional "fps": "frameRate", "The rate of times given in frames or timecode. Default 30, or an inline child's parent's.";
    optional "duration": "length", "How long it lasts. Default: until the last key, cue or marker.";
    optional "loop": "loopMode", "How a player starts out looping.";
    optional "loopCount": "count", "The total number of plays when looping. Default 0, which is endless.";
    optional "blendIn": "time", "How long a player takes to blend in from what the game shows.";
    optional "blendOut": "time", "How long it takes to blend back, after the finish.";
    optional "cutscene": "flag", "False for doors and ambience, which should not lock input. Default true.";
    optional "include": "[include]", "Other files' tracks, roles and markers, which go ahead of this file's own.";
    optional "roles": "roles", "The parent and rest pose of each role that needs them, by name.";
    optional "markers": "[marker]", "Named times, holds and branches.";
    optional "tracks": "[track]", "Where two drive one value, the later wins.";
};

pub(super) static INCLUDE: Shape = shape! { "an include";
    required "file": "text", "A file of any kind, relative to this one.";
    optional "animation": "animation", "Which animation of a glTF file, by name or index. Default: all together.";
    optional "start": "time", "How much later everything in it happens.";
    optional "roles": "renames", "From the file's name for a role to the name that it has here.";
};

pub(super) static ROLE: Shape = shape! { "a role";
    optional "parent": "text", "The role in whose space it moves.";
    optional "position": "vector", "Its position at rest.";
    optional "quaternion": "quaternion", "Its rotation at rest.";
    optional "scale": "scale", "Its scale at rest.";
};

pub(super) static MARKER: Shape = shape! { "a marker";
    required "time": "time", "Where it is.";
    optional "name": "text", "What commands and goto call it.";
    optional "hold": "flag", "Whether playback waits here until it is resumed. Default false.";
    optional "skippable": "flag", "Whether a skip may pass the hold. Default true.";
    optional "loopFrom": "time", "While holding, the range from this earlier time to the marker repeats.";
    optional "goto": "goto", "Sends playback on to a later marker, by name, or to \"end\".";
};

pub(super) static GOTO: Shape = shape! { "a destination";
    required "marker": "text", "A marker's name, even if that is \"end\".";
};

/// In the schema, `*` stands for the type of the curve's values.
pub(super) static KEY: Shape = shape! { "a key";
    required "time": "time", "When the curve has this value.";
    required "value": "*", "The value.";
    optional "interp": "interp", "The path of the segment that starts here. Default linear.";
    optional "easing": "easing", "How time is reshaped in the segment that starts here.";
    optional "inTangent": "*", "For hermite: the slope on arriving, per second.";
    optional "outTangent": "*", "For hermite: the slope on leaving, per second.";
    optional "inHandle": "handle", "For bezier: the handle before the key, as an absolute [time, value].";
    optional "outHandle": "handle", "For bezier: the handle after the key, as an absolute [time, value].";
};

pub(super) static CURVE: Shape = shape! { "a curve";
    required "keys": "[*Key]", "The keys, in any order.";
    optional "before": "extend", "How it goes on before its first key. Default hold.";
    optional "after": "extend", "How it goes on after its last key. Default hold.";
    optional "count": "count", "The total number of plays, if it repeats after its keys. Default 0, which is endless.";
};

pub(super) static AXES: Shape = shape! { "a curve by axes";
    optional "x": "numberCurve", "The X axis. One that is left out is not driven.";
    optional "y": "numberCurve", "The Y axis. One that is left out is not driven.";
    optional "z": "numberCurve", "The Z axis. One that is left out is not driven.";
};

pub(super) static PATH: Shape = shape! { "a path";
    required "points": "[vector]", "What the spline passes through.";
    optional "spline": "spline", "How it bends between them. Default centripetal.";
    optional "closed": "flag", "Whether it returns to the first point.";
    required "progress": "numberCurve", "The fraction of its length that is reached at each time.";
    optional "orient": "flag", "Whether -Z is turned along the path.";
};

pub(super) static SHAKE: Shape = shape! { "a shake";
    required "amplitude": "numberCurve", "The greatest angle, in degrees.";
    optional "frequency": "number", "In hertz. Default 10.";
    optional "seed": "count", "Picks the noise. Default 0.";
};

pub(super) static CAMERA_KEY: Shape = shape! { "a camera key";
    required "time": "time", "When the camera has these values. One that is left out is not keyed here.";
    optional "position": "vector", "Where it stands.";
    optional "lookAt": "vector", "The point that it looks at.";
    optional "fov": "number", "The vertical field of view, in degrees.";
    optional "roll": "number", "Degrees about its line of sight.";
    optional "interp": "interp", "The path of the segments that start here. Default catmullRom.";
    optional "easing": "easing", "How time is reshaped in the segments that start here.";
};

pub(super) static FADE_KEY: Shape = shape! { "a fade key";
    required "time": "time", "When the screen has this cover.";
    required "opacity": "number", "From 0 (clear) to 1 (covered).";
    optional "color": "color", "What covers the screen. Default black.";
    optional "interp": "interp", "The path of the segment that starts here. Default linear.";
    optional "easing": "easing", "How time is reshaped in the segment that starts here.";
    optional "inTangent": "fadeSlope", "For hermite: the opacity's slope on arriving, per second.";
    optional "outTangent": "fadeSlope", "For hermite: the opacity's slope on leaving, per second.";
    optional "inHandle": "handle", "For bezier: the handle before the key, as an absolute [time, opacity].";
    optional "outHandle": "handle", "For bezier: the handle after the key, as an absolute [time, opacity].";
};

pub(super) static FADE_SLOPES: Shape = shape! { "a fade's slopes";
    required "opacity": "number", "The slope of the opacity.";
    required "color": "color", "Kept, but without effect.";
};

pub(super) static SHOT: Shape = shape! { "a shot";
    required "time": "time", "When the change of camera begins.";
    required "camera": "text", "The name of a camera track, which may be an included one.";
    optional "blend": "time", "How long the change takes. Default 0, a cut.";
    optional "easing": "easing", "The pace of the blend. Default linear.";
};

pub(super) static CLIP: Shape = shape! { "a clip";
    required "start": "time", "When it begins.";
    required "end": "time", "When it ends.";
    required "clip": "text", "The game's name for the animation.";
    optional "offset": "time", "The clip's own time at its start.";
    optional "rate": "ratio", "How fast its own time runs. Default 1.";
    optional "blendIn": "time", "How long its weight takes to rise from 0.";
    optional "blendOut": "time", "How long its weight takes to fall to 0 at its end.";
};

pub(super) static AUDIO_CUE: Shape = shape! { "an audio cue";
    required "time": "time", "When it starts.";
    required "sound": "text", "The game's name for the sound.";
    optional "volume": "number", "Linear. Default 1, as recorded.";
    optional "duration": "time", "How long it lasts. Default: as long as the game says.";
    optional "position": "place", "A point or a role, which makes it spatial.";
    optional "params": "params", "Passed on to the game: a bus, looping and the like.";
};

pub(super) static EVENT_CUE: Shape = shape! { "an event cue";
    required "time": "time", "When it fires.";
    required "name": "text", "What the game knows it by.";
    optional "params": "params", "Passed on to the game: text, or any JSON as compact text.";
    optional "target": "text", "The role that it concerns.";
    optional "cosmetic": "flag", "Whether a skip leaves it out. Default false.";
    optional "direction": "direction", "Which way time must run for it to fire. Default both.";
};

pub(super) static SUBTITLE_CUE: Shape = shape! { "a subtitle";
    required "start": "time", "When it appears.";
    required "end": "time", "When it is gone.";
    required "text": "text", "Plain text, which may have several lines.";
    optional "speaker": "text", "Who says it.";
    optional "color": "color", "The colour of the text.";
    optional "id": "text", "A key for the game's own translation table.";
};

pub(super) static SEQUENCE_CLIP: Shape = shape! { "a sequence clip";
    optional "start": "time", "When it begins. Default 0.";
    required "sequence": "child", "A file of any kind, relative to this one, or a sequence written here.";
    optional "animation": "animation", "Which animation of a glTF file, by name or index. Default: all together.";
    optional "rate": "ratio", "How fast it runs. Default 1; a negative rate plays it backwards.";
    optional "duration": "time", "The length of one play in this sequence's time. Default: the child's, over the rate.";
    optional "repeat": "repeat", "How many times it plays, or \"endless\". Default 1.";
    optional "roles": "renames", "From the child's name for a role to the name that it has here.";
};
