//! Keeping a marker's fields true to each other.

use crate::json::{Cursor, Json, Step};

/// Does what must follow a change at `path` in `marker`, which was `before`. What is not set is removed.
pub(super) fn fit_marker(mut marker: Cursor<'_>, before: &Json, path: &[Step], is_set: bool) {
    let field = path.first().and_then(Step::name).unwrap_or_default();
    if is_set && matches!(field, "loopFrom" | "choices" | "timeout" | "until") {
        marker.set("hold", Json::flag(true));
    }
    match (field, &path[1..]) {
        // They exclude each other.
        ("timeout", []) if is_set => marker.unset("until"),
        ("until", []) if is_set => marker.unset("timeout"),
        ("choices", [Step::Index(index), rest @ ..]) => {
            let id_in = |marker: &Json| marker.items_of("choices").get(*index)?.value.get("id").cloned();
            let was_default = id_in(before).zip(before.get("default")).is_some_and(|(id, default)| id.means(default));
            match id_in(&marker) {
                _ if was_default && rest.is_empty() && !is_set => marker.unset("default"),
                Some(id) if was_default => marker.set("default", id),
                _ => {}
            }
            if marker.items_of("choices").is_empty() {
                marker.unset("choices");
            }
        }
        _ => {}
    }
}
