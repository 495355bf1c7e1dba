//! Values, to and from JavaScript's.

use js_sys::{Array, Map};
use spark_sequencer::{
    Camera, Color, EntityId, Fade, LoopMode, PartialTransform, PlayerId, Projection, Transform, Value, ValueKind,
    VariableValue,
};
use spark_web_common::{Record, failure, list};
use wasm_bindgen::prelude::*;

/// In the order of `VALUE_KINDS` in `src/core/pose.ts`.
const KINDS: [ValueKind; 9] = [
    ValueKind::Number,
    ValueKind::Bool,
    ValueKind::Text,
    ValueKind::Color,
    ValueKind::Vec2,
    ValueKind::Vec3,
    ValueKind::Vec4,
    ValueKind::Quaternion,
    ValueKind::Weights,
];

pub fn kind_code(kind: ValueKind) -> u8 {
    KINDS.iter().position(|known| *known == kind).map_or(u8::MAX, |place| place as u8)
}

/// The page numbers its entities from 0.
pub fn entity_number(entity: EntityId) -> u32 {
    entity.0 as u32
}

pub fn entity_id(number: u32) -> EntityId {
    EntityId(number.into())
}

pub fn player_number(player: PlayerId) -> f64 {
    player.to_bits() as f64
}

pub fn player_id(number: f64) -> PlayerId {
    PlayerId::from_bits(number as u64)
}

pub fn numbers(all: &[f32]) -> Array {
    list(all.iter().copied())
}

pub fn map<'a>(entries: impl IntoIterator<Item = (&'a str, impl Into<JsValue>)>) -> Map {
    entries.into_iter().fold(Map::new(), |map, (key, value)| map.set(&key.into(), &value.into()))
}

pub fn color(color: Color) -> Array {
    numbers(&color.to_srgb())
}

pub fn value(value: &Value) -> JsValue {
    match value {
        Value::Number(number) => (*number).into(),
        Value::Bool(flag) => (*flag).into(),
        Value::Text(text) => (&**text).into(),
        Value::Color(own) => color(*own).into(),
        _ => numbers(value.numbers()).into(),
    }
}

pub fn read_value(given: &JsValue, kind: ValueKind) -> Option<Value> {
    let parts =
        || -> Option<Vec<f32>> { given.dyn_ref::<Array>()?.iter().map(|part| Some(part.as_f64()? as f32)).collect() };
    Some(match kind {
        ValueKind::Number => Value::Number(given.as_f64()? as f32),
        ValueKind::Bool => Value::Bool(given.as_bool()?),
        ValueKind::Text => Value::Text(given.as_string()?.into()),
        ValueKind::Color => Value::Color(Color::from_srgb(parts()?.try_into().ok()?)),
        ValueKind::Vec2 => Value::Vec2(parts()?.try_into().ok()?),
        ValueKind::Vec3 => Value::Vec3(parts()?.try_into().ok()?),
        ValueKind::Vec4 => Value::Vec4(parts()?.try_into().ok()?),
        ValueKind::Quaternion => Value::Quaternion(parts()?.try_into().ok()?),
        ValueKind::Weights => Value::Weights(parts()?),
        _ => return None,
    })
}

pub fn variable(value: &VariableValue) -> JsValue {
    match value {
        VariableValue::Bool(flag) => (*flag).into(),
        VariableValue::Number(number) => (*number).into(),
        _ => value.as_text().into(),
    }
}

pub fn read_variable(name: &str, given: &JsValue) -> Result<VariableValue, JsValue> {
    (given.as_bool().map(VariableValue::Bool))
        .or_else(|| given.as_f64().map(VariableValue::Number))
        .or_else(|| given.as_string().map(|text| VariableValue::Text(text.into())))
        .ok_or_else(|| failure(format_args!("the variable {name:?} takes a boolean, a number or text")))
}

pub fn transform(transform: PartialTransform) -> Record {
    Record::default()
        .with("position", transform.position.map(|own| numbers(&own)))
        .with("rotation", transform.rotation.map(|own| numbers(&own)))
        .with("scale", transform.scale.map(|own| numbers(&own)))
}

/// The `N` numbers from `start` on, if they are all finite.
fn finite<const N: usize>(given: &[f32], start: usize) -> Option<[f32; N]> {
    let own: [f32; N] = *given.get(start..)?.first_chunk()?;
    own.iter().all(|part| part.is_finite()).then_some(own)
}

pub fn read_transform(given: &[f32]) -> PartialTransform {
    PartialTransform::new(finite(given, 0), finite(given, 3), finite(given, 7))
}

pub fn read_whole_transform(given: &[f32]) -> Transform {
    read_transform(given).unwrap_or(Transform::IDENTITY)
}

pub fn projection(size: f32, is_orthographic: bool) -> Projection {
    if is_orthographic { Projection::Orthographic { height: size } } else { Projection::Perspective { fov: size } }
}

pub fn read_camera(given: &[f32]) -> Option<Camera> {
    let perspective = finite(given, 10).map(|[fov]| projection(fov, false));
    let orthographic = finite(given, 11).map(|[height]| projection(height, true));
    let mut camera =
        Camera::new(finite(given, 0)?, finite(given, 3)?, orthographic.or(perspective).unwrap_or_default());
    camera.look_at = finite(given, 7).unwrap_or(camera.look_at);
    camera.near = finite(given, 12).map(|[near]| near);
    camera.far = finite(given, 13).map(|[far]| far);
    camera.aspect = finite(given, 14).map(|[aspect]| aspect);
    Some(camera)
}

pub fn camera(camera: &Camera) -> Record {
    Record::default()
        .with("name", camera.name.as_deref())
        .with("position", numbers(&camera.position))
        .with("rotation", numbers(&camera.rotation))
        .with("lookAt", numbers(&camera.look_at))
        .with("roll", camera.roll)
        .with("fov", camera.projection.fov())
        .with("orthoHeight", camera.projection.ortho_height())
        .with("near", camera.near)
        .with("far", camera.far)
        .with("focus", camera.focus)
        .with("fStop", camera.f_stop)
        .with("aspect", camera.aspect)
        .with("jump", camera.jump)
}

pub fn fade(fade: Fade) -> Record {
    Record::default().with("opacity", fade.opacity).with("color", color(fade.color))
}

pub fn read_loop_mode(name: &str) -> Result<LoopMode, JsValue> {
    match name {
        "none" => Ok(LoopMode::None),
        "repeat" => Ok(LoopMode::Repeat),
        "pingpong" => Ok(LoopMode::PingPong),
        _ => Err(failure(format_args!("unknown loop mode {name:?}; the modes are none, repeat and pingpong"))),
    }
}
