//! The fields that name a file for each role or prefab.

use egui::Ui;

use super::row::row;
use super::story::{Part, members};
use super::{inputs, names};
use crate::edit::Change;
use crate::files;
use crate::json::Json;
use crate::model::{Control, Names};
use crate::session::Session;

/// The glTF files in and under the sequence's folder.
pub(super) fn nearby(session: &Session) -> Vec<String> {
    files::list(session.folder(), &["glb", "gltf"])
}

/// `value` is the field's, if it is there.
pub(super) fn files_by_name(
    ui: &mut Ui,
    session: &Session,
    field: &Control,
    kind: Names,
    value: Option<&Json>,
) -> Option<Part> {
    let is_new = |name: &String| value.is_none_or(|files| files.get(name).is_none());
    let mut added = None;
    row(ui, field.label, Some(&field.about), false, |ui, label| {
        let others = || names::suggestions(session, kind, &Json::object([])).into_iter().filter(is_new).collect();
        added =
            inputs::new_name(ui, label, if kind == Names::Roles { "role's model" } else { "prefab's model" }, others);
        None
    });
    let added = added.filter(is_new).map(|name| {
        // One that is named like the role is the likeliest.
        let files = nearby(session);
        let alike = files.iter().find(|file| file.to_lowercase().contains(&name.to_lowercase()));
        Part::member(&name, Change::Set(Json::text(alike.unwrap_or(&format!("{name}.glb")))))
    });
    members(ui, value, |ui, label, _, file| inputs::name(ui, label, file, || nearby(session))).or(added)
}
