//! Putting decoded channels on tracks.

use std::array::from_fn;

use spark_sequencer::{CameraTrack, Color, Interp, Key, Keys, PropertyTrack, Time, TransformTrack, Value};

use super::samples::Samples;
use super::scene::full_height;
use super::target::{Reading, Slot};
use crate::json::Node;
use crate::values::degrees;

/// The tracks of one role.
#[derive(Default)]
pub(super) struct Tracks<'d> {
    pub(super) transform: Option<TransformTrack>,
    /// With the object that describes its lens.
    pub(super) camera: Option<(CameraTrack, Node<'d>)>,
    pub(super) properties: Vec<PropertyTrack>,
}

impl Tracks<'_> {
    pub(super) fn hide(&mut self, role: &str, time: Time) {
        let mut track = PropertyTrack::new(role, Slot::visible().to_string());
        track.keys = Keys::from([Key::new(time, Value::Bool(false)).interp(Interp::Step)]);
        self.properties.push(track);
    }

    pub(super) fn drive(&mut self, role: &str, slot: &Slot, samples: &Samples<'_>) {
        fn array<const N: usize>(samples: &Samples<'_>) -> Keys<[f32; N]> {
            samples.keys(|numbers, _| from_fn(|index| numbers[index]))
        }
        let scalar = |convert: fn(f32) -> f32| samples.keys(|numbers, _| convert(numbers[0]));
        let transform = || TransformTrack::new(role);
        match (slot, self.camera.as_mut().map(|(camera, _)| camera)) {
            (Slot::Position, _) => self.transform.get_or_insert_with(transform).position = array(samples).into(),
            (Slot::Rotation, _) => self.transform.get_or_insert_with(transform).quaternion = array(samples),
            (Slot::Scale, _) => self.transform.get_or_insert_with(transform).scale = array(samples).into(),
            (Slot::Fov, Some(camera)) => camera.fov = scalar(degrees),
            (Slot::OrthoHeight, Some(camera)) => camera.ortho_height = scalar(full_height),
            (Slot::Near, Some(camera)) => camera.near = scalar(|near| near),
            (Slot::Far, Some(camera)) => camera.far = scalar(|far| far),
            (Slot::Property(name, reading), _) => {
                let mut track = PropertyTrack::new(role, name);
                track.keys = samples.keys(|numbers, is_tangent| value(*reading, numbers, is_tangent));
                if *reading == Reading::Flag {
                    for key in &mut track.keys.keys {
                        *key = Key::new(key.time, key.value.clone()).interp(Interp::Step);
                    }
                }
                self.properties.push(track);
            }
            // These are joined, and come as all the weights.
            (Slot::Weight(_), _) => {}
            // The camera could not be read, which has been reported.
            (_, None) => {}
        }
    }
}

fn value(reading: Reading, numbers: &[f32], is_tangent: bool) -> Value {
    match (reading, numbers) {
        (Reading::Flag, [flag]) => Value::Bool(*flag != 0.0),
        (Reading::LinearColor, &[red, green, blue, ref alpha @ ..]) => {
            let alpha = alpha.first().copied().unwrap_or(if is_tangent { 0.0 } else { 1.0 });
            Value::Color(Color::from_linear([red, green, blue, alpha]))
        }
        (Reading::Plain, &[number]) => Value::Number(number),
        (Reading::Plain, &[x, y]) => Value::Vec2([x, y]),
        (Reading::Plain, &[x, y, z]) => Value::Vec3([x, y, z]),
        (Reading::Plain, &[x, y, z, w]) => Value::Vec4([x, y, z, w]),
        _ => Value::Weights(numbers.into()),
    }
}
