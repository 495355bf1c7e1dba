//! Choosing a file where the system has no dialog for it, as on a Linux with no desktop portal.

use std::path::{Path, PathBuf};

use egui::{Align, Button, Frame, Key, Label, Layout, RichText, ScrollArea, TextEdit, Ui, vec2};

use super::{theme, widgets};

/// Those of sequence JSON come first.
pub(super) const ENDINGS: &[&str] = &["json", "jsonc", "spark", "gltf", "glb", "srt", "vtt"];

#[derive(Debug)]
pub(super) struct Browser {
    folder: PathBuf,
    /// Folders first. Each is a name, and whether it is a folder's.
    entries: Result<Vec<(String, bool)>, String>,
    name: String,
    is_saving: bool,
    is_fresh: bool,
    /// The existing file that the user has been warned about.
    warned: Option<PathBuf>,
}

pub(super) enum Choice {
    File(PathBuf),
    Cancel,
}

impl Browser {
    /// With a name, it is for saving.
    pub(super) fn new(folder: &Path, name: Option<&str>) -> Self {
        let (is_saving, name) = (name.is_some(), name.unwrap_or_default().into());
        Self { folder: folder.into(), entries: list(folder), name, is_saving, is_fresh: true, warned: None }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, verb: &str, extra: impl FnOnce(&mut Ui)) -> Option<Choice> {
        let (mut enter, mut accept) = (None, false);
        ui.horizontal(|ui| {
            if ui.add_enabled(self.folder.parent().is_some(), Button::new("⬆ Up")).clicked() {
                enter = self.folder.parent().map(PathBuf::from);
            }
            ui.add(Label::new(RichText::new(self.folder.to_string_lossy()).weak()).truncate());
        });
        Frame::new().fill(theme::CANVAS).inner_margin(4).show(ui, |ui| {
            ui.set_height(240.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            let entries =
                self.entries.as_deref().map_err(|why| drop(ui.colored_label(theme::ERROR, why))).unwrap_or_default();
            ScrollArea::vertical().auto_shrink(false).show_rows(ui, 20.0, entries.len(), |ui, rows| {
                for (name, is_folder) in &entries[rows] {
                    let label = format!("{} {name}", if *is_folder { "🗀" } else { "🗋" });
                    let row = ui.add(
                        Button::selectable(*name == self.name, label)
                            .right_text("")
                            .min_size(vec2(ui.available_width(), 20.0)),
                    );
                    if row.clicked() && *is_folder {
                        enter = Some(self.folder.join(name));
                    } else if row.clicked() {
                        accept = row.double_clicked() && *name == self.name;
                        self.name.clone_from(name);
                    }
                }
            });
        });
        ui.horizontal(|ui| {
            let label = ui.label("File name");
            let field = ui
                .add(TextEdit::singleline(&mut self.name).hint_text("or a whole path").desired_width(f32::INFINITY))
                .labelled_by(label.id);
            accept |= field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if !ui.is_sizing_pass() && std::mem::take(&mut self.is_fresh) {
                field.request_focus();
                widgets::select_text(ui, field.id, &self.name);
            }
        });
        extra(ui);

        let mut path = self.folder.join(self.name.trim());
        if self.is_saving && !path.is_dir() {
            path = as_json_file(&path);
        }
        let is_warned = self.warned.as_ref() == Some(&path);
        let mut choice = None;
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                choice = ui.button("Cancel").clicked().then_some(Choice::Cancel);
                accept |= ui
                    .add_enabled(!self.name.trim().is_empty(), Button::new(if is_warned { "Replace" } else { verb }))
                    .clicked();
                if is_warned {
                    ui.colored_label(theme::WARNING, "That file exists already.");
                }
            });
        });
        if accept && path.is_dir() {
            (enter, self.name, self.is_fresh) = (Some(path), String::new(), true);
        } else if accept && self.is_saving && path.exists() && !is_warned {
            self.warned = Some(path);
        } else if accept {
            choice = Some(Choice::File(path));
        }
        if let Some(folder) = enter {
            (self.entries, self.folder) = (list(&folder), folder);
        }
        choice
    }
}

/// With `.json` added, unless it ends like sequence JSON.
pub(super) fn as_json_file(path: &Path) -> PathBuf {
    let is_json =
        path.extension().is_some_and(|ending| ENDINGS[..2].iter().any(|known| ending.eq_ignore_ascii_case(known)));
    if is_json { path.into() } else { path.with_added_extension("json") }
}

fn list(folder: &Path) -> Result<Vec<(String, bool)>, String> {
    let entries = folder.read_dir().map_err(|error| error.to_string())?.flatten();
    let mut entries: Vec<_> =
        entries.filter_map(|entry| Some((entry.file_name().into_string().ok()?, entry.path().is_dir()))).collect();
    let is_ours =
        |name: &str| name.rsplit_once('.').is_some_and(|(_, ending)| ENDINGS.contains(&&*ending.to_lowercase()));
    entries.retain(|(name, is_folder)| !name.starts_with('.') && (*is_folder || is_ours(name)));
    entries.sort_by_cached_key(|(name, is_folder)| (!is_folder, name.to_lowercase()));
    Ok(entries)
}
