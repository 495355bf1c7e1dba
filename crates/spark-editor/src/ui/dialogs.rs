//! The questions that stand between the user and losing work.

use std::path::PathBuf;

use egui::{Align, Context, Frame, Id, Key, Label, Layout, Modal, RichText, ScrollArea, TextEdit, Ui, ViewportCommand};
use spark_formats::Loader;

use super::browser::{Browser, Choice};
use crate::files::Orphan;
use crate::session::{SaveError, Session};

/// What would drop the document.
#[derive(Debug)]
pub(super) enum Leave {
    New,
    Open(PathBuf, Loader),
    Quit,
}

#[derive(Debug)]
enum Dialog {
    Unsaved(Leave),
    Overwrite(Option<Leave>),
    SaveAs(Browser, Option<Leave>),
    Open(Browser, GltfPicks),
    Include(Browser),
    Failure(&'static str, String),
    Recover(Vec<Orphan>),
}

#[derive(Debug, Default)]
pub(super) struct Dialogs {
    /// The last is the one that shows.
    stack: Vec<Dialog>,
    /// Set once the user has agreed to close the window.
    pub(super) is_quitting: bool,
}

impl Dialogs {
    pub(super) fn is_open(&self, session: &Session) -> bool {
        !self.stack.is_empty() || session.is_in_conflict()
    }

    pub(super) fn offer(&mut self, orphans: Vec<Orphan>) {
        if !orphans.is_empty() {
            self.stack.push(Dialog::Recover(orphans));
        }
    }

    pub(super) fn open(&mut self, session: &Session) {
        self.stack.push(Dialog::Open(Browser::new(session.folder(), None), GltfPicks::default()));
    }

    pub(super) fn include(&mut self, session: &Session) {
        self.stack.push(Dialog::Include(Browser::new(session.folder(), None)));
    }

    /// Asks first if there is unsaved work.
    pub(super) fn leave(&mut self, session: &mut Session, leave: Leave) {
        self.stack.retain(|dialog| !matches!(dialog, Dialog::Unsaved(_)));
        if session.has_unsaved_work() { self.stack.push(Dialog::Unsaved(leave)) } else { self.go(session, Some(leave)) }
    }

    pub(super) fn save(&mut self, session: &mut Session, then: Option<Leave>) {
        match session.save() {
            Ok(()) => self.go(session, then),
            Err(SaveError::NeedsPath) => self.save_as(session, then),
            Err(SaveError::ChangedOnDisk) => self.stack.push(Dialog::Overwrite(then)),
            Err(SaveError::Failed(why)) => self.stack.push(Dialog::Failure("The file was not saved", why)),
        }
    }

    pub(super) fn save_as(&mut self, session: &Session, then: Option<Leave>) {
        let name = session.path().file_name().unwrap_or_default().to_string_lossy();
        self.stack.push(Dialog::SaveAs(Browser::new(session.folder(), Some(&name)), then));
    }

    fn write(&mut self, session: &mut Session, path: PathBuf, then: Option<Leave>) {
        match session.save_as(&path) {
            Ok(()) => self.go(session, then),
            Err(why) => self.stack.push(Dialog::Failure("The file was not saved", why)),
        }
    }

    fn go(&mut self, session: &mut Session, leave: Option<Leave>) {
        match leave {
            Some(Leave::New) => session.close(),
            Some(Leave::Open(path, loader)) => {
                self.stack.extend(
                    session.open(&path, &loader).err().map(|why| Dialog::Failure("The file cannot be opened", why)),
                );
            }
            Some(Leave::Quit) => {
                session.forget_unsaved_work();
                self.is_quitting = true;
            }
            None => {}
        }
    }

    pub(super) fn show(&mut self, ctx: &Context, session: &mut Session) {
        if let Some(dialog) = self.stack.pop() {
            let is_escaped = ctx.input(|input| input.key_pressed(Key::Escape));
            let kept = modal(ctx, Id::new(std::mem::discriminant(&dialog)), |ui| self.dialog(ui, dialog, session));
            match kept.filter(|_| !is_escaped) {
                Some(kept) => self.stack.push(kept),
                None => ctx.request_repaint(),
            }
        } else if session.is_in_conflict() {
            modal(ctx, Id::new("conflict"), |ui| {
                let text = "Another program changed it while you have unsaved edits. If you reload, Undo brings your edits back.";
                match ask(ui, "The file changed on disk", text, &["Reload", "Keep my version"]) {
                    Some(0) => session.reload(),
                    Some(_) => session.keep_own_version(),
                    None => {}
                }
            });
        }
        if self.is_quitting {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    /// Gives the dialog back if it stays open.
    fn dialog(&mut self, ui: &mut Ui, dialog: Dialog, session: &mut Session) -> Option<Dialog> {
        let name = session.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
        match dialog {
            Dialog::Unsaved(leave) => {
                match ask(
                    ui,
                    &format!("Save {name}?"),
                    "It has changes that are not saved.",
                    &["Save", "Don't save", "Cancel"],
                ) {
                    Some(0) => self.save(session, Some(leave)),
                    Some(1) => self.go(session, Some(leave)),
                    Some(_) => {}
                    None => return Some(Dialog::Unsaved(leave)),
                }
            }
            Dialog::Overwrite(then) => {
                let text = "Another program changed it. Overwriting it loses those changes.";
                match ask(ui, &format!("Overwrite {name}?"), text, &["Overwrite", "Save as…", "Cancel"]) {
                    Some(0) => self.write(session, session.path().into(), then),
                    Some(1) => self.save_as(session, then),
                    Some(_) => {}
                    None => return Some(Dialog::Overwrite(then)),
                }
            }
            Dialog::SaveAs(mut browser, then) => {
                ui.heading("Save as JSON");
                match browser.show(ui, "Save", |_| {}) {
                    Some(Choice::File(path)) => self.write(session, path, then),
                    Some(Choice::Cancel) => {}
                    None => return Some(Dialog::SaveAs(browser, then)),
                }
            }
            Dialog::Open(mut browser, mut picks) => {
                ui.heading("Open a sequence, glTF or subtitles");
                match browser.show(ui, "Open", |ui| picks.show(ui)) {
                    Some(Choice::File(path)) => self.leave(session, Leave::Open(path, picks.loader())),
                    Some(Choice::Cancel) => {}
                    None => return Some(Dialog::Open(browser, picks)),
                }
            }
            Dialog::Include(mut browser) => {
                ui.heading("Include a file");
                ui.weak("Its tracks stay in that file, and follow it when it is exported again.");
                match browser.show(ui, "Include", |_| {}) {
                    Some(Choice::File(path)) => session.include(&path),
                    Some(Choice::Cancel) => {}
                    None => return Some(Dialog::Include(browser)),
                }
            }
            Dialog::Failure(title, why) => {
                ui.heading(title);
                ScrollArea::vertical()
                    .max_height(320.0)
                    .show(ui, |ui| ui.add(Label::new(RichText::new(&why).monospace()).wrap().selectable(true)));
                return buttons(ui, &["OK"]).is_none().then_some(Dialog::Failure(title, why));
            }
            Dialog::Recover(mut orphans) => {
                let age =
                    orphans.first()?.written.and_then(|written| written.elapsed().ok()).unwrap_or_default().as_secs()
                        / 60;
                let age = if age < 120 { format!("{} min", age.max(1)) } else { format!("{} h", age / 60) };
                let text = format!(
                    "The editor ended with unsaved changes, from {age} ago, to\n{}",
                    orphans.first()?.path.display()
                );
                match ask(ui, "Recover unsaved work?", &text, &["Recover", "Discard it", "Ask me next time"]) {
                    // The others are offered again next time, as one document is open at once.
                    Some(0) => session.recover(std::mem::take(&mut orphans).remove(0)),
                    Some(1) => orphans.remove(0).discard(),
                    Some(_) => drop(orphans.remove(0)),
                    None => {}
                }
                return (!orphans.is_empty()).then_some(Dialog::Recover(orphans));
            }
        }
        None
    }
}

fn modal<T>(ctx: &Context, id: Id, content: impl FnOnce(&mut Ui) -> T) -> T {
    let shown = Modal::new(id).frame(Frame::popup(&ctx.global_style()).inner_margin(14)).show(ctx, |ui| {
        ui.set_width(520.0);
        ui.spacing_mut().item_spacing.y = 8.0;
        content(ui)
    });
    shown.inner
}

fn ask(ui: &mut Ui, title: &str, text: &str, answers: &[&str]) -> Option<usize> {
    ui.heading(title);
    ui.label(text);
    buttons(ui, answers)
}

fn buttons(ui: &mut Ui, answers: &[&str]) -> Option<usize> {
    let row = |ui: &mut Ui| (0..answers.len()).rev().filter(|index| ui.button(answers[*index]).clicked()).min();
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), row).inner).inner
}

/// What to read of a glTF file, each by name or index.
#[derive(Debug, Default)]
struct GltfPicks {
    animation: String,
    scene: String,
}

impl GltfPicks {
    fn show(&mut self, ui: &mut Ui) {
        for (label, text) in [("Animation", &mut self.animation), ("Scene", &mut self.scene)] {
            ui.horizontal(|ui| {
                let label = ui.label(label);
                ui.add(TextEdit::singleline(text).hint_text("for glTF; all if empty")).labelled_by(label.id);
            });
        }
    }

    fn loader(self) -> Loader {
        let mut loader = Loader::new();
        if !self.animation.is_empty() {
            loader = loader.animation(self.animation);
        }
        if !self.scene.is_empty() {
            loader = loader.scene(self.scene);
        }
        loader
    }
}
