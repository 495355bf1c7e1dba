//! The selected actor as it is at the playhead, with a button that keys each value.

use egui::{Button, CollapsingHeader, Id, RichText, Ui, WidgetType};
use spark_sequencer::{Rotation, Transform, Value};

use super::inputs;
use super::row::{apart, row};
use crate::edit::{Actor, TransformField, key_property};
use crate::json::Json;
use crate::model::{Outline, Shape};
use crate::session::Session;
use crate::ui::{theme, widgets, words};

/// A value that is to be keyed.
pub(super) struct Keying {
    /// That of its row.
    pub(super) id: Id,
    role: String,
    what: What,
}

enum What {
    /// With the actor as it is to be, and its angles.
    Transform(TransformField, Transform, [f32; 3]),
    Property(String, Json),
}

impl Keying {
    /// While a field is typed in or dragged, the session shows the key that it has made so far. Each change starts again
    /// from the actor as it was `before`, which is set by the first.
    pub(super) fn apply(self, session: &mut Session, before: &mut Option<Before>) {
        let Some((actor, _)) = session.actor(&self.role) else { return };
        let Before { actor, outline } =
            before.get_or_insert_with(|| Before { actor, outline: session.outline().clone() });
        let at = session.now();
        session.transport.seek(at);
        session.selection.role = Some(self.role.clone());
        match self.what {
            What::Transform(field, goal, angles) => {
                session
                    .preview(&format!("Key {}", field.name()), |tree| actor.key(tree, field, goal, angles).map(drop));
            }
            What::Property(path, value) => {
                session.preview(&format!("Key {path}"), |tree| {
                    key_property(tree, outline, [&self.role, &path], &value, at).map(drop)
                });
            }
        }
    }
}

#[derive(Debug)]
pub(super) struct Before {
    actor: Actor,
    outline: Outline,
}

pub(super) fn show(ui: &mut Ui, session: &mut Session, role: &str) -> Option<Keying> {
    let (actor, _) = session.actor(role)?;
    let poses = session.transport.poses()?;
    let mut properties = poses.world.role(role)?.properties.clone();
    if properties.iter().all(|(path, _)| &**path != "visible") {
        properties.push(("visible".into(), Value::Bool(true)));
    }
    let title = RichText::new(format!("{role} at {}", widgets::seconds(session.now()))).color(theme::ACCENT);
    let mut keying = None;
    CollapsingHeader::new(title).id_salt("actor").default_open(true).show_unindented(ui, |ui| {
        let mut add = |name: &str, show: &dyn Fn(&mut Ui) -> Option<What>| {
            let id = Id::new(("actor", role, name));
            keying = apart(ui, id, show).map(|what| Keying { id, role: role.into(), what }).or(keying.take());
        };
        for field in TransformField::ALL {
            add(field.name(), &|ui| transform_row(ui, &actor, field));
        }
        for (path, value) in &properties {
            add(path, &|ui| property_row(ui, path, value));
        }
    });
    keying
}

fn transform_row(ui: &mut Ui, actor: &Actor, field: TransformField) -> Option<What> {
    let mut goal = actor.present;
    let mut angles = actor.angles();
    let shown = match field {
        TransformField::Position => goal.position,
        TransformField::Rotation => angles,
        TransformField::Scale => goal.scale,
    };
    let refusal = actor.refusal(field);
    let row =
        ui.add_enabled_ui(refusal.is_none(), |ui| value_row(ui, field.name(), &Json::vector(&shown), Shape::Vector(3)));
    row.response.on_disabled_hover_text(refusal.unwrap_or_default());
    let typed = row.inner?.as_numbers()?;
    // The parts that were left alone keep the digits that are not shown.
    let new = [0, 1, 2]
        .map(|axis| if (typed[axis] - f64::from(shown[axis])).abs() < 6e-5 { shown[axis] } else { typed[axis] as f32 });
    match field {
        TransformField::Position => goal.position = new,
        TransformField::Scale => goal.scale = new,
        TransformField::Rotation => {
            angles = new;
            goal.rotation = Rotation::from_euler(new, actor.order()).to_array();
        }
    }
    Some(What::Transform(field, goal, angles))
}

fn property_row(ui: &mut Ui, path: &str, value: &Value) -> Option<What> {
    let (json, shape) = match value {
        Value::Number(number) => (Json::rounded(f64::from(*number)), Shape::Number),
        Value::Bool(flag) => (Json::flag(*flag), Shape::Flag),
        Value::Text(text) => (Json::text(text), Shape::Text),
        Value::Color(color) => (inputs::hex(color.to_srgb().map(|part| (part * 255.0).round() as u8)), Shape::Color),
        other => (Json::vector(other.numbers()), Shape::Vector(other.numbers().len())),
    };
    value_row(ui, path, &json, shape).filter(|new| shape.admits(new)).map(|new| What::Property(path.into(), new))
}

/// Gives the value if it is changed, or if its key button is pressed.
fn value_row(ui: &mut Ui, name: &str, value: &Json, shape: Shape) -> Option<Json> {
    let mut keyed = None;
    let title = words::sentence(name.rsplit('.').next().unwrap_or(name));
    let about = format!("{name}, as it is at the playhead. A change is keyed there.");
    row(ui, &title, Some(&about), false, |ui, label| {
        let button = widgets::named(ui.add(Button::new("    ").small()), WidgetType::Button, &format!("Key {name}"));
        widgets::paint_key(ui.painter(), button.rect.center(), theme::WARNING);
        let is_pressed = button.on_hover_text("Key this value at the playhead").clicked();
        keyed =
            inputs::value(ui, label, &format!("Present {name}"), value, shape).or(is_pressed.then(|| value.clone()));
        None
    });
    keyed
}
