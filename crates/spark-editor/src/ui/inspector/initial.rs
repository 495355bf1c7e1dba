//! What a field is given when it is added.

use crate::edit::{USUAL_LENGTH, unused};
use crate::json::Json;
use crate::model::{Control, Input, ItemKind, Names, Need, Outline, Shape, Track, has_relative_times};

/// What is being inspected.
#[derive(Clone, Copy)]
pub(super) struct Initial<'a> {
    pub(super) outline: &'a Outline,
    pub(super) track: Option<&'a Track>,
    /// That of the key, if it is one.
    pub(super) shape: Option<Shape>,
}

impl Initial<'_> {
    /// For a field of `object`.
    pub(super) fn value(self, field: &Control, object: &Json) -> Json {
        match (field.input, object.get(field.name)) {
            (Input::Time, _) if field.name == "end" => {
                let base = &self.outline.base;
                let like = object.get("start").filter(|start| has_relative_times(start));
                base.write(base.field(object, "start").unwrap_or_default() + USUAL_LENGTH, like)
            }
            (Input::Group(form), _) => {
                let required = form().controls.iter().filter(|own| own.need == Need::Required);
                Json::object(required.map(|own| (own.name, self.value(own, &Json::object([])))))
            }
            (Input::Name(Names::Cameras), _) => self.first_camera(),
            (Input::Roles(_), _) => Json::list([Json::text(&self.likely_role())]),
            (Input::NumbersByRole, _) => Json::object([(&*self.likely_role(), Json::number(1.0))]),
            (Input::Curve(None), _) => self.track_shape().zero(),
            // The curve takes the place of a number, and starts from it.
            (Input::Curve(_), Some(number)) => {
                Json::list([Json::object([("time", Json::number(0.0)), ("value", number.clone())])])
            }
            (Input::Value, _) => self.shape.unwrap_or(Shape::Number).zero(),
            _ => Json::literal(&field.default),
        }
    }

    pub(super) fn first_camera(self) -> Json {
        Json::text(self.outline.camera_names().next().as_deref().unwrap_or("Camera"))
    }

    fn likely_role(self) -> String {
        let own = self.track.and_then(|track| track.json.text_of("target"));
        self.outline.moving_role(own.as_deref()).unwrap_or_else(|| "actor".into())
    }

    pub(super) fn track_shape(self) -> Shape {
        match self.track.and_then(|track| track.lanes.first()).map(|lane| lane.kind) {
            Some(ItemKind::Key(shape)) => shape,
            _ => Shape::Number,
        }
    }
}

/// Another choice for `marker`. Its id has no space, so that a console can name it.
pub(super) fn new_choice(marker: &Json) -> Json {
    let taken = marker.items_of("choices").iter().filter_map(|choice| choice.value.text_of("id"));
    let id = unused("choice", taken.map(|id| id.replace('-', " "))).replace(' ', "-");
    Json::object([("id", Json::text(&id)), ("text", Json::text("New choice"))])
}
