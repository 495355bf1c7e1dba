//! The fields of each kind of object, as the inspector offers them.

use super::kinds::{ItemKind, Shape, TrackType};

#[derive(Debug)]
pub struct Form {
    /// Its name in the JSON Schema, which has a description of each field.
    pub schema: &'static str,
    pub fields: &'static [Field],
}

#[derive(Debug)]
pub struct Field {
    pub name: &'static str,
    pub label: &'static str,
    pub input: Input,
    pub need: Need,
    /// As JSON: what its absence means, or what it starts as.
    pub default: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Required,
    /// Left out, it has its default.
    Defaulted,
    /// Left out, it has no value.
    Optional,
}

#[derive(Clone, Copy, Debug)]
pub enum Input {
    Text,
    Lines,
    /// Text, with suggestions.
    Name(Names),
    File,
    Number,
    /// From 0 to 1.
    Fraction,
    Count,
    Flag,
    Time,
    Vector,
    Color,
    Choice(&'static [&'static str]),
    Easing,
    /// Of the lane's own shape.
    Value,
    /// A number, or a word such as `endless`.
    Word,
    /// Any JSON, or else text.
    Raw,
    /// A constant or keys. A property's shape depends on the track.
    Curve(Option<Shape>),
    Points,
    Group(&'static Form),
}

/// Where suggestions come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Names {
    Roles,
    Cameras,
    Markers,
}

macro_rules! form {
    ($schema:literal: $($need:ident $name:literal $label:literal $input:expr, $default:literal;)*) => {
        Form {
            schema: $schema,
            fields: &[$(Field { name: $name, label: $label, input: $input, need: Need::$need, default: $default }),*],
        }
    };
}

macro_rules! track {
    ($schema:literal: $($own:tt)*) => {
        form! { $schema:
            Defaulted "name" "Name" Text, r#""""#;
            $($own)*
            Defaulted "enabled" "Enabled" Flag, "true";
            Defaulted "language" "Language" Text, r#""""#;
            Defaulted "onEnd" "At the end" Choice(&["keep", "restore"]), r#""keep""#;
        }
    };
}

use Input::*;

const INTERP: Input = Choice(&["step", "linear", "smooth", "catmullRom", "hermite", "bezier"]);
const EXTEND: Input = Choice(&["hold", "linear", "repeat", "pingpong", "offset"]);
const ROLE_NAME: Input = Name(Names::Roles);
const NUMBERS: Input = Curve(Some(Shape::Number));
const VECTORS: Input = Curve(Some(Shape::Vector(3)));
const QUATERNIONS: Input = Curve(Some(Shape::Quaternion));

pub static SEQUENCE: Form = form! { "":
    Defaulted "name" "Name" Text, r#""""#;
    Defaulted "fps" "Frame rate" Word, "30";
    Optional "duration" "Duration" Word, "10";
    Defaulted "loop" "Loop" Choice(&["none", "repeat", "pingpong"]), r#""none""#;
    Defaulted "loopCount" "Plays" Count, "0";
    Defaulted "blendIn" "Blend in" Time, "0";
    Defaulted "blendOut" "Blend out" Time, "0";
    Defaulted "cutscene" "Cutscene" Flag, "true";
};

pub static INCLUDE: Form = form! { "include":
    Required "file" "File" File, r#""""#;
    Defaulted "animation" "Animation" Word, r#""""#;
    Defaulted "start" "Start" Time, "0";
    Optional "roles" "Renames" Raw, "{}";
};

pub static ROLE: Form = form! { "role":
    Defaulted "parent" "Parent" ROLE_NAME, r#""""#;
    Optional "position" "Position" Vector, "[0, 0, 0]";
    Optional "quaternion" "Quaternion" Vector, "[0, 0, 0, 1]";
    Optional "scale" "Scale" Vector, "[1, 1, 1]";
};

static ENDS: Form = form! { "propertyTrack":
    Defaulted "before" "Before keys" EXTEND, r#""hold""#;
    Defaulted "after" "After keys" EXTEND, r#""hold""#;
    Defaulted "count" "Plays" Count, "0";
};

static PATH: Form = form! { "path":
    Required "points" "Points" Points, "[[0, 0, 0], [2, 0, 2], [4, 0, 0]]";
    Defaulted "spline" "Spline" Choice(&["centripetal", "chordal", "uniform"]), r#""centripetal""#;
    Defaulted "closed" "Closed" Flag, "false";
    Defaulted "orient" "Face ahead" Flag, "false";
    Required "progress" "Path progress" NUMBERS, r#"[{ "time": 0, "value": 0 }, { "time": 3, "value": 1 }]"#;
};

static SHAKE: Form = form! { "shake":
    Required "amplitude" "Shake angle" NUMBERS, "1";
    Defaulted "frequency" "Frequency" Number, "10";
    Defaulted "seed" "Seed" Count, "0";
};

impl Form {
    /// How a curve goes on outside its keys.
    pub fn ends() -> &'static Self {
        &ENDS
    }
}

impl TrackType {
    pub fn form(self) -> &'static Form {
        static CAMERA: Form = track! { "cameraTrack":
            Optional "position" "Position" VECTORS, "[0, 2, 8]";
            Optional "path" "Path" Group(&PATH), "{}";
            Defaulted "lookAt" "Follow" ROLE_NAME, r#""""#;
            Optional "lookAt" "Look at" VECTORS, "[0, 0, 0]";
            Optional "quaternion" "Quaternion" QUATERNIONS, "[0, 0, 0, 1]";
            Optional "fov" "Field of view" NUMBERS, "60";
            Optional "roll" "Roll" NUMBERS, "0";
            Optional "orthoHeight" "Ortho height" NUMBERS, "10";
            Optional "near" "Near" NUMBERS, "0.1";
            Optional "far" "Far" NUMBERS, "1000";
            Defaulted "attach" "Attach to" ROLE_NAME, r#""""#;
            Optional "shake" "Shake" Group(&SHAKE), "{}";
        };
        static TRANSFORM: Form = track! { "transformTrack":
            Required "target" "Role" ROLE_NAME, r#""actor""#;
            Optional "position" "Position" VECTORS, "[0, 0, 0]";
            Optional "path" "Path" Group(&PATH), "{}";
            Optional "rotation" "Rotation" VECTORS, "[0, 0, 0]";
            Defaulted "order" "Euler order" Choice(&["XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX"]), r#""YXZ""#;
            Optional "quaternion" "Quaternion" QUATERNIONS, "[0, 0, 0, 1]";
            Defaulted "lookAt" "Face role" ROLE_NAME, r#""""#;
            Optional "lookAt" "Look at" VECTORS, "[0, 0, 0]";
            Optional "scale" "Scale" VECTORS, "[1, 1, 1]";
        };
        static PROPERTY: Form = track! { "propertyTrack":
            Required "target" "Role" ROLE_NAME, r#""light""#;
            Required "property" "Property" Text, r#""light.intensity""#;
            Defaulted "valueType" "Value type"
                Choice(&["auto", "number", "vector", "quaternion", "color", "bool", "text", "weights"]), r#""auto""#;
            Optional "colorSpace" "Colour space" Choice(&["linear", "srgb", "oklab"]), r#""linear""#;
            Optional "keys" "Value" Curve(None), "0";
            Defaulted "before" "Before keys" EXTEND, r#""hold""#;
            Defaulted "after" "After keys" EXTEND, r#""hold""#;
            Defaulted "count" "Plays" Count, "0";
        };
        static CLIP: Form = track! { "clipTrack": Required "target" "Role" ROLE_NAME, r#""actor""#; };
        static SUBTITLE: Form = track! { "subtitleTrack":
            Defaulted "file" "From file" File, r#""""#;
            Defaulted "encoding" "Encoding" Text, r#""""#;
        };
        static PLAIN: Form = track! { "eventTrack": };
        static UNKNOWN: Form = form! { "eventTrack": Required "type" "Type" Text, r#""""#; };
        static MARKERS: Form = form! { "": };
        match self {
            Self::Camera => &CAMERA,
            Self::Transform => &TRANSFORM,
            Self::Property => &PROPERTY,
            Self::Clip => &CLIP,
            Self::Subtitle => &SUBTITLE,
            Self::Shots | Self::Audio | Self::Event | Self::Fade | Self::Sequence => &PLAIN,
            Self::Markers => &MARKERS,
            Self::Unknown => &UNKNOWN,
        }
    }
}

impl ItemKind {
    pub fn form(self) -> &'static Form {
        static KEY: Form = form! { "numberKey":
            Required "time" "Time" Time, "0";
            Required "value" "Value" Value, "0";
            Defaulted "interp" "Interpolation" INTERP, r#""linear""#;
            Defaulted "easing" "Easing" Easing, r#""linear""#;
        };
        static CAMERA_KEY: Form = form! { "cameraKey":
            Required "time" "Time" Time, "0";
            Optional "position" "Position" Vector, "[0, 2, 8]";
            Optional "lookAt" "Look at" Vector, "[0, 0, 0]";
            Optional "fov" "Field of view" Number, "60";
            Optional "roll" "Roll" Number, "0";
            Defaulted "interp" "Interpolation" Choice(&["step", "linear", "smooth", "catmullRom"]), r#""catmullRom""#;
            Defaulted "easing" "Easing" Easing, r#""linear""#;
        };
        static FADE_KEY: Form = form! { "fadeKey":
            Required "time" "Time" Time, "0";
            Required "opacity" "Opacity" Fraction, "1";
            Defaulted "color" "Colour" Color, r##""#000000""##;
            Defaulted "interp" "Interpolation" INTERP, r#""linear""#;
            Defaulted "easing" "Easing" Easing, r#""linear""#;
        };
        static SHOT: Form = form! { "shot":
            Required "time" "Time" Time, "0";
            Required "camera" "Camera" Name(Names::Cameras), r#""Camera""#;
            Defaulted "blend" "Blend" Time, "0";
            Defaulted "easing" "Easing" Easing, r#""linear""#;
        };
        static CLIP: Form = form! { "clip":
            Required "start" "Start" Time, "0";
            Required "end" "End" Time, "2";
            Required "clip" "Clip" Text, r#""idle""#;
            Defaulted "offset" "Offset" Time, "0";
            Defaulted "rate" "Rate" Word, "1";
            Defaulted "blendIn" "Blend in" Time, "0";
            Defaulted "blendOut" "Blend out" Time, "0";
        };
        static AUDIO: Form = form! { "audioCue":
            Required "time" "Time" Time, "0";
            Required "sound" "Sound" Text, r#""sound""#;
            Defaulted "volume" "Volume" Number, "1";
            Optional "duration" "Duration" Time, "1";
            Defaulted "position" "At role" ROLE_NAME, r#""""#;
            Optional "position" "At point" Vector, "[0, 0, 0]";
            Defaulted "params" "Parameters" Raw, r#""""#;
        };
        static EVENT: Form = form! { "eventCue":
            Required "time" "Time" Time, "0";
            Required "name" "Name" Text, r#""event""#;
            Defaulted "params" "Parameters" Raw, r#""""#;
            Defaulted "target" "Role" ROLE_NAME, r#""""#;
            Defaulted "cosmetic" "Cosmetic" Flag, "false";
            Defaulted "direction" "Direction" Choice(&["both", "forward", "backward"]), r#""both""#;
        };
        static SUBTITLE: Form = form! { "subtitleCue":
            Required "start" "Start" Time, "0";
            Required "end" "End" Time, "2";
            Required "text" "Text" Lines, r#""New line""#;
            Defaulted "speaker" "Speaker" Text, r#""""#;
            Optional "color" "Colour" Color, r##""#ffffff""##;
            Defaulted "id" "Text id" Text, r#""""#;
        };
        static CHILD: Form = form! { "sequenceClip":
            Defaulted "start" "Start" Time, "0";
            Required "sequence" "File" File, r#"{ "duration": 2, "tracks": [] }"#;
            Defaulted "animation" "Animation" Word, r#""""#;
            Defaulted "rate" "Rate" Word, "1";
            Optional "duration" "Duration" Time, "2";
            Defaulted "repeat" "Repeat" Word, "1";
            Optional "roles" "Renames" Raw, "{}";
        };
        static MARKER: Form = form! { "marker":
            Required "time" "Time" Time, "0";
            Defaulted "name" "Name" Text, r#""""#;
            Defaulted "hold" "Hold" Flag, "false";
            Defaulted "skippable" "Skippable" Flag, "true";
            Optional "loopFrom" "Loop from" Time, "0";
            Defaulted "goto" "Go to" Name(Names::Markers), r#""""#;
        };
        match self {
            Self::Key(_) => &KEY,
            Self::CameraKey => &CAMERA_KEY,
            Self::FadeKey => &FADE_KEY,
            Self::Shot => &SHOT,
            Self::Clip => &CLIP,
            Self::Audio => &AUDIO,
            Self::Event => &EVENT,
            Self::Subtitle => &SUBTITLE,
            Self::Child => &CHILD,
            Self::Marker => &MARKER,
        }
    }
}
