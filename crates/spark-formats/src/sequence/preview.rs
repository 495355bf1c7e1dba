//! The fields that name models and a folder of sounds. They leave no trace in a draft.

use std::sync::LazyLock;

use super::table::{Input, Names, Reader, Rows, Table};
use crate::gltf::Pick;
use crate::json::{Fields, Node};
use crate::media::{Media, ModelSource, ModelUse};

pub(super) static PREVIEW: LazyLock<Table<()>> = LazyLock::new(|| {
    let mut rows = Rows::new(());
    let about = "A glTF file to draw around the action. A node of it follows the role of its name, if there is one.";
    rows.irregular("set", "text", about).shown("Set", Input::File);
    let about = "The one scene of the set to draw, by name or index. Default: its default scene.";
    rows.irregular("scene", "nameOrIndex", about).shown("Its scene", Input::Word);
    let about = "A glTF file for each of some roles. Their clip tracks play its animations.";
    rows.irregular("models", "files", about).shown("Models", Input::FilesByName(Names::Roles));
    let about = "A glTF file for each of some prefabs. A prefab that is named after a glTF file needs none.";
    rows.irregular("prefabs", "files", about).shown("Prefabs", Input::FilesByName(Names::Prefabs));
    rows.into_table("preview", "the preview's models")
});

/// `fields` are those of a sequence.
pub(super) fn read_media(reader: &Reader<'_>, fields: &Fields<'_>) -> Media {
    let mut media = Media::default();
    media.sound_folders.extend(fields.read("sounds", |folder| reader.files.path_of(folder)));
    let Some(preview) = fields.read("preview", |node| PREVIEW.description.check(node)) else { return media };

    let scene = preview.read("scene", |node| Pick::read(node, "a scene's name or index"));
    if let Some(file) = preview.read("set", |file| reader.files.path_of(file)) {
        media.models.push(ModelSource::new(file, ModelUse::Set).with_scene(scene.as_ref()));
    }
    if let Some(pick) = scene.and_then(|scene| scene.written).filter(|_| preview.get("set").is_none()) {
        pick.warn("this has no effect, as there is no \"set\" to pick a scene of", "name the set's glTF file");
    }
    let mut add = |field, usage: fn(String) -> ModelUse| {
        for (name, file) in preview.read(field, Node::object).into_iter().flat_map(Node::members) {
            if let Some((name, file)) = name.string().zip(reader.files.path_of(file)) {
                media.models.push(ModelSource::new(file, usage(name)));
            }
        }
    };
    add("models", ModelUse::Role);
    add("prefabs", ModelUse::Prefab);
    media
}
