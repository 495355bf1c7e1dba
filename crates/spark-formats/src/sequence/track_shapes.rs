//! The fields of each type of track.

use crate::json::{Shape, shape};

macro_rules! track {
    ($noun:literal; $($own:tt)*) => {
        shape! { $noun;
            required "type": "trackType", "What kind of track it is.";
            optional "name": "text", "What shots and the game call it.";
            optional "enabled": "flag", "Whether players start with it on. Default true.";
            optional "language": "text", "If given, it plays only in this language.";
            optional "onEnd": "onEnd", "Whether its values stay at the end, or give way to what was there. Default keep.";
            $($own)*
        }
    };
}

#[derive(Clone, Copy, Debug)]
pub(super) enum TrackType {
    Camera,
    Shots,
    Transform,
    Property,
    Clip,
    Audio,
    Event,
    Subtitle,
    Fade,
    Sequence,
}

pub(super) static TRACKS: &[(&str, (TrackType, &Shape))] = &[
    ("camera", (TrackType::Camera, &CAMERA)),
    ("shots", (TrackType::Shots, &SHOTS)),
    ("transform", (TrackType::Transform, &TRANSFORM)),
    ("property", (TrackType::Property, &PROPERTY)),
    ("clip", (TrackType::Clip, &CLIP)),
    ("audio", (TrackType::Audio, &AUDIO)),
    ("event", (TrackType::Event, &EVENT)),
    ("subtitle", (TrackType::Subtitle, &SUBTITLE)),
    ("fade", (TrackType::Fade, &FADE)),
    ("sequence", (TrackType::Sequence, &SEQUENCE)),
];

static CAMERA: Shape = track! { "a camera track";
    optional "keys": "[cameraKey]", "Position, look-at point, field of view and roll, keyed together.";
    optional "position": "vectorCurve", "Where it stands, in the space of the role that it is attached to.";
    optional "path": "path", "A spline to travel along, instead of a position.";
    optional "lookAt": "lookAt", "A role's name, or a curve of the point to look at.";
    optional "quaternion": "quaternionCurve", "Its orientation, if it looks at nothing.";
    optional "fov": "numberCurve", "The vertical field of view, in degrees. Default 60.";
    optional "roll": "numberCurve", "Degrees about its line of sight.";
    optional "orthoHeight": "numberCurve", "The height of the view, which makes the camera orthographic.";
    optional "near": "numberCurve", "The distance of the near plane.";
    optional "far": "numberCurve", "The distance of the far plane.";
    optional "attach": "text", "The role that carries it.";
    optional "shake": "shake", "Noise added to its orientation.";
};

static SHOTS: Shape = track! { "a shots track";
    optional "shots": "[shot]", "Which camera is live from when.";
};

static TRANSFORM: Shape = track! { "a transform track";
    required "target": "text", "The role that it moves.";
    optional "position": "vectorCurve", "In its parent's space.";
    optional "path": "path", "A spline to travel along, instead of a position.";
    optional "rotation": "vectorCurve", "Euler angles in degrees, about X, Y and Z.";
    optional "order": "order", "The intrinsic order of the Euler angles. Default YXZ.";
    optional "quaternion": "quaternionCurve", "Instead of rotation.";
    optional "lookAt": "lookAt", "A role's name, or a curve of the point, that it turns -Z towards.";
    optional "scale": "scaleCurve", "Along its own axes. One number scales all three.";
};

static PROPERTY: Shape = track! { "a property track";
    required "target": "text", "The role that has the property.";
    required "property": "text", "A path that the game understands, such as light.intensity.";
    optional "valueType": "valueType", "What the values are, where they leave doubt.";
    optional "colorSpace": "colorSpace", "The space in which colours mix. Default linear.";
    optional "keys": "valueCurve", "The keys, all of one type.";
    optional "before": "extend", "How it goes on before its first key. Default hold.";
    optional "after": "extend", "How it goes on after its last key. Default hold.";
    optional "count": "count", "The total number of plays, if it repeats after its keys. Default 0, which is endless.";
};

static CLIP: Shape = track! { "a clip track";
    required "target": "text", "The role that plays the clips.";
    optional "clips": "[clip]", "The game's own animation clips. They may overlap.";
};

static AUDIO: Shape = track! { "an audio track";
    optional "cues": "[audioCue]", "The sounds.";
};

static EVENT: Shape = track! { "an event track";
    optional "cues": "[eventCue]", "The events. Those at one time fire as written.";
};

static SUBTITLE: Shape = track! { "a subtitle track";
    optional "cues": "[subtitleCue]", "The lines. They may overlap.";
    optional "file": "text", "An SRT or WebVTT file, relative to this one, instead of cues.";
    optional "encoding": "text", "The file's encoding if it is not Unicode, such as windows-1252. Default: a guess.";
};

static FADE: Shape = track! { "a fade track";
    optional "keys": "[fadeKey]", "How much of the screen is covered, and in what colour.";
};

static SEQUENCE: Shape = track! { "a sequence track";
    optional "clips": "[sequenceClip]", "Child sequences. They may overlap.";
};
