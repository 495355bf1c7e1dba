//! Keeping what refers to names, frames and files true when those change.

use std::path::{Component, Path};

use spark_sequencer::FrameRate;

use crate::json::{Cursor, Entry, Json, Tree};
use crate::model::{
    at_rate, goto_marker, has_relative_times, is_time_field, marker_named_by, time, with_renamed_marker,
};

fn rename(mut object: Cursor<'_>, field: &str, old: &str, new: &str) {
    if object.text_of(field).as_deref() == Some(old) {
        object.set(field, Json::text(new));
    }
}

pub(super) fn rename_camera(tree: &mut Tree, old: &str, new: &str) {
    tree.cursor()
        .for_each_in("tracks", |mut track| track.for_each_in("shots", |shot| rename(shot, "camera", old, new)));
}

pub(super) fn rename_marker(tree: &mut Tree, old: &str, new: &str) {
    let fps = time::fps_of(tree.root());
    tree.cursor().for_each_in("markers", |marker| redirect(marker, old, new));
    follow_renamed_marker(tree.cursor(), old, new, fps);
}

/// Makes the `goto`s of a marker and of its choices lead to `new` instead of `old`.
pub(super) fn redirect(mut marker: Cursor<'_>, old: &str, new: &str) {
    let redirect = |mut owner: Cursor<'_>| {
        if owner.get("goto").and_then(marker_named_by).as_deref() == Some(old) {
            owner.set("goto", goto_marker(new));
        }
    };
    marker.for_each_in("choices", redirect);
    redirect(marker);
}

/// Makes the times in `value` that are relative to `old` relative to `new`.
pub(super) fn follow_renamed_marker(value: Cursor<'_>, old: &str, new: &str, fps: FrameRate) {
    // A child has markers of its own.
    let is_wanted = |entry: &Entry| entry.name() != "sequence" && has_relative_times(&entry.value);
    respell_times(value, &is_wanted, &|time| with_renamed_marker(time, old, new, fps));
}

/// Respells times that are counted in frames, so that a new frame rate moves nothing.
pub(super) fn keep_times(value: Cursor<'_>, old: FrameRate, new: FrameRate) {
    if old != new {
        respell_times(value, &|entry| entry.value.get("fps").is_none(), &|time| at_rate(time, old, new));
    }
}

/// Offers `respell` every time within `value`, but for those in the entries that `is_wanted` refuses.
fn respell_times(mut value: Cursor<'_>, is_wanted: &dyn Fn(&Entry) -> bool, respell: &dyn Fn(&Json) -> Option<Json>) {
    for index in 0..value.entries().len() {
        let entry = &value.entries()[index];
        if matches!(entry.name(), "params" | "variables" | "set" | "text" | "preview") {
            continue;
        }
        if let Some(name) = ["roles", "values"].into_iter().find(|name| *name == entry.name()) {
            // These hold names of the user's own, which may look like those of fields.
            value.for_each_in(name, |named| respell_times(named, is_wanted, respell));
            continue;
        }
        if entry.name() == "cuts" {
            value.for_each_in("cuts", |cut| respell_time(cut, respell));
            continue;
        }
        let is_time = is_time_field(entry.name());
        let is_handle = entry.name().ends_with("Handle");
        if !(is_time || entry.value.is_list() || entry.value.is_object()) || !is_wanted(entry) {
            continue;
        }
        let Some(part) = value.fork().index(index) else { continue };
        if !is_time && !is_handle {
            respell_times(part, is_wanted, respell);
        } else if let Some(written) = if is_handle { part.index(0) } else { Some(part) } {
            respell_time(written, respell);
        }
    }
}

fn respell_time(mut written: Cursor<'_>, respell: &dyn Fn(&Json) -> Option<Json>) {
    if let Some(respelt) = respell(&written) {
        written.replace(respelt);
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
        object.for_each_in("include", |mut include| moved(&mut include, "file"));
        moved(&mut object, "sounds");
        if let Some(mut preview) = object.fork().field("preview") {
            moved(&mut preview, "set");
            for list in ["models", "prefabs"] {
                let names: Vec<_> = preview.fields_of(list).iter().map(|entry| entry.name().to_owned()).collect();
                if let Some(mut files) = preview.fork().field(list) {
                    names.iter().for_each(|name| moved(&mut files, name));
                }
            }
        }
        for index in 0..object.items_of("tracks").len() {
            // Looking first keeps the other tracks shared with the undo history.
            let track = &object.items_of("tracks")[index].value;
            if ["file", "table", "clips"].iter().any(|field| track.get(field).is_some())
                && let Some(mut track) = object.fork().field("tracks").and_then(|tracks| tracks.index(index))
            {
                moved(&mut track, "file");
                moved(&mut track, "table");
                track.for_each_in("clips", |mut clip| {
                    moved(&mut clip, "sequence");
                    clip.field("sequence").into_iter().for_each(|child| sequence(child, moved));
                });
            }
        }
    }
    sequence(tree.cursor(), &|object, name| {
        let file = object.text_of(name).map(|file| file.replace('\\', "/"));
        if let Some(file) = file.filter(|file| from != to && !file.is_empty() && Path::new(file).is_relative()) {
            let way = relative(to, &from.join(file));
            // Only a folder can be the new folder itself.
            object.set(name, Json::text(if way.is_empty() { "." } else { &way }));
        }
    });
}

/// No time moves.
pub fn set_frame_rate(tree: &mut Tree, rate: FrameRate) {
    let old = time::fps_of(tree.root());
    keep_times(tree.cursor(), old, rate);
    tree.cursor().set("fps", time::write_rate(rate));
}

pub fn add_include(tree: &mut Tree, file: &str) -> Option<()> {
    let include = Json::object([("file", Json::text(file))]);
    tree.cursor().field_or("include", Json::list([]))?.insert(usize::MAX, include).map(drop)
}
