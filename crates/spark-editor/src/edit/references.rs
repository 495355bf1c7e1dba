//! Keeping what refers to names, frames and files true when those change.

use std::path::{Component, Path};

use spark_sequencer::FrameRate;

use crate::json::{Cursor, Json, Tree};
use crate::model::{is_time_field, time};

/// Visits each object in a list field.
fn each(owner: &mut Cursor<'_>, name: &str, mut visit: impl FnMut(Cursor<'_>)) {
    for index in 0..owner.items_of(name).len() {
        owner.fork().field(name).and_then(|list| list.index(index)).into_iter().for_each(&mut visit);
    }
}

fn rename(mut object: Cursor<'_>, field: &str, old: &str, new: &str) {
    if object.text_of(field).as_deref() == Some(old) {
        object.set(field, Json::text(new));
    }
}

pub(super) fn rename_camera(tree: &mut Tree, old: &str, new: &str) {
    each(&mut tree.cursor(), "tracks", |mut track| each(&mut track, "shots", |shot| rename(shot, "camera", old, new)));
}

pub(super) fn rename_marker(tree: &mut Tree, old: &str, new: &str) {
    each(&mut tree.cursor(), "markers", |marker| rename(marker, "goto", old, new));
}

/// Respells times that are counted in frames, so that a new frame rate moves nothing.
pub(super) fn keep_times(mut value: Cursor<'_>, old: FrameRate, new: FrameRate) {
    for index in 0..if old == new { 0 } else { value.entries().len() } {
        let entry = &value.entries()[index];
        let is_time = is_time_field(entry.name());
        let is_handle = entry.name().ends_with("Handle");
        let is_foreign = matches!(entry.name(), "params" | "roles") || entry.value.get("fps").is_some();
        if is_foreign || !(is_time || entry.value.is_list() || entry.value.is_object()) {
            continue;
        }
        let Some(part) = value.fork().index(index) else { continue };
        if !is_time && !is_handle {
            keep_times(part, old, new);
        } else if let Some(mut written) = if is_handle { part.index(0) } else { Some(part) }
            && let Some(time) = time::read(&written, old)
        {
            written.replace(time::write(time, new, Some(&written)));
        }
    }
}

/// The way from a folder to a file, with `/` on every system. Both must be absolute.
pub fn relative(folder: &Path, file: &Path) -> String {
    fn parts(path: &Path) -> Vec<Component<'_>> {
        path.components().fold(Vec::new(), |mut parts, part| {
            match (part, parts.last()) {
                (Component::ParentDir, Some(Component::Normal(_))) => _ = parts.pop(),
                _ => parts.push(part),
            }
            parts
        })
    }
    let (from, to) = (parts(folder), parts(file));
    match from.iter().zip(&to).take_while(|(from, to)| from == to).count() {
        // Another drive.
        0 => file.to_string_lossy().into(),
        shared => {
            let down = to[shared..].iter().map(|part| part.as_os_str().to_string_lossy());
            from[shared..].iter().map(|_| "..".into()).chain(down).collect::<Vec<_>>().join("/")
        }
    }
}

/// Makes references to other files hold for a file that moves from one folder to another.
pub fn rebase(tree: &mut Tree, from: &Path, to: &Path) {
    fn sequence(mut object: Cursor<'_>, moved: &dyn Fn(&mut Cursor<'_>, &str)) {
        each(&mut object, "include", |mut include| moved(&mut include, "file"));
        for index in 0..object.items_of("tracks").len() {
            // Looking first keeps the other tracks shared with the undo history.
            let track = &object.items_of("tracks")[index].value;
            if (track.get("file").is_some() || track.get("clips").is_some())
                && let Some(mut track) = object.fork().field("tracks").and_then(|tracks| tracks.index(index))
            {
                moved(&mut track, "file");
                each(&mut track, "clips", |mut clip| {
                    moved(&mut clip, "sequence");
                    clip.field("sequence").into_iter().for_each(|child| sequence(child, moved));
                });
            }
        }
    }
    sequence(tree.cursor(), &|object, name| {
        let file = object.text_of(name).map(|file| file.replace('\\', "/"));
        if let Some(file) = file.filter(|file| from != to && !file.is_empty() && Path::new(file).is_relative()) {
            object.set(name, Json::text(&relative(to, &from.join(file))));
        }
    });
}

pub fn add_include(tree: &mut Tree, file: &str) -> Option<()> {
    let include = Json::object([("file", Json::text(file))]);
    tree.cursor().field_or("include", Json::list([]))?.insert(usize::MAX, include).map(drop)
}
