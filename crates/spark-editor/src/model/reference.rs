//! A reference to a role: its name alone, or an object that has the name as its `role`, with options.

use crate::json::Json;

/// The name in a reference. `None` for anything else that its field may hold, such as a curve.
pub fn name_in(value: &Json) -> Option<&Json> {
    value.get("role").or_else(|| value.as_text().map(|_| value))
}

/// The shortest reference to a role. A name that is like a number needs the object, or a focus takes it for a distance.
pub fn to_role(name: &str) -> Json {
    let is_like_a_number = name.trim().replace(',', "").parse().is_ok_and(f32::is_finite);
    if is_like_a_number { Json::object([("role", Json::text(name))]) } else { Json::text(name) }
}
