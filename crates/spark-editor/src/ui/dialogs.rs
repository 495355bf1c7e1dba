//! The questions that stand between the user and losing work.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::{Duration, Instant};

use egui::{Align, Context, Frame, Id, Key, Label, Layout, Modal, RichText, ScrollArea, TextEdit, Ui};
use spark_formats::Loader;

use super::browser::{Browser, Choice, ENDINGS, as_json_file};
use super::retime::{Purpose, RetimeForm};
use super::theme;
use crate::files::Orphan;
use crate::session::{SaveError, Session};

/// A system's dialog that is gone sooner than this was never shown, as on a Linux with no desktop portal.
const LEAST_TIME_TO_ANSWER: Duration = Duration::from_millis(400);

/// What the system's file dialog is asked.
#[derive(Clone, Debug)]
pub struct FileRequest {
    pub title: &'static str,
    pub folder: PathBuf,
    pub endings: &'static [&'static str],
    /// With a name, it is for saving.
    pub name: Option<String>,
}

/// Shows the system's file dialog, without waiting for it. The answer is `None` if it is cancelled.
pub type SystemDialog = fn(FileRequest) -> Receiver<Option<PathBuf>>;

/// What would drop the document.
#[derive(Debug)]
pub(super) enum Leave {
    New,
    Open(PathBuf, Loader),
    Depart(Departure),
}

/// What ends a session, which only the app can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Departure {
    Quit,
    ToParent,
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
    Retime(RetimeForm),
    /// The system's file dialog stands in for one of ours, which comes up after all if that cannot be shown.
    System {
        instead_of: Box<Dialog>,
        answer: Receiver<Option<PathBuf>>,
        since: Instant,
    },
}

#[derive(Debug, Default)]
pub(super) struct Dialogs {
    /// The last is the one that shows.
    stack: Vec<Dialog>,
    /// Set once the user has agreed to it.
    pub(super) departure: Option<Departure>,
    pub(super) system: Option<SystemDialog>,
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
        self.ask_for_file(
            Dialog::Open(Browser::new(session.folder(), None), GltfPicks::default()),
            "Open",
            None,
            session,
        );
    }

    pub(super) fn include(&mut self, session: &Session) {
        self.ask_for_file(Dialog::Include(Browser::new(session.folder(), None)), "Include a file", None, session);
    }

    pub(super) fn retime(&mut self, purpose: Purpose, session: &Session) {
        self.stack.push(Dialog::Retime(RetimeForm::new(purpose, session)));
    }

    pub(super) fn fail(&mut self, title: &'static str, why: String) {
        self.stack.push(Dialog::Failure(title, why));
    }

    fn ask_for_file(&mut self, own: Dialog, title: &'static str, name: Option<String>, session: &Session) {
        let endings = if name.is_some() { &ENDINGS[..2] } else { ENDINGS };
        self.stack.push(match self.system {
            Some(show) => {
                let answer = show(FileRequest { title, folder: session.folder().into(), endings, name });
                Dialog::System { instead_of: Box::new(own), answer, since: Instant::now() }
            }
            None => own,
        });
    }

    /// Does with a file from the system's dialog what `own` would have done.
    fn take_file(&mut self, own: Dialog, path: PathBuf, session: &mut Session) {
        match own {
            Dialog::Open(..) => self.leave(session, Leave::Open(path, Loader::new())),
            Dialog::Include(_) => session.include(&path),
            // The system has not warned of a file that has the ending which is added here.
            Dialog::SaveAs(_, then) if as_json_file(&path) != path && as_json_file(&path).exists() => {
                let name = as_json_file(&path).file_name().unwrap_or_default().to_string_lossy().into_owned();
                self.stack.push(Dialog::SaveAs(Browser::new(path.parent().unwrap_or(&path), Some(&name)), then));
            }
            Dialog::SaveAs(_, then) => self.write(session, as_json_file(&path), then),
            _ => {}
        }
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
        let own = Dialog::SaveAs(Browser::new(session.folder(), Some(&name)), then);
        self.ask_for_file(own, "Save as JSON", Some(name.into()), session);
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
            Some(Leave::Depart(departure)) => {
                session.forget_unsaved_work();
                self.departure = Some(departure);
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
            Dialog::System { instead_of, answer, since } => {
                ui.label("Choose the file in the system's dialog.");
                ui.ctx().request_repaint_after(Duration::from_millis(30));
                match answer.try_recv() {
                    Ok(Some(path)) => self.take_file(*instead_of, path, session),
                    Err(TryRecvError::Empty) => {
                        return match buttons(ui, &["Browse here instead", "Cancel"]) {
                            Some(0) => Some(*instead_of),
                            Some(_) => None,
                            None => Some(Dialog::System { instead_of, answer, since }),
                        };
                    }
                    Ok(None) if since.elapsed() >= LEAST_TIME_TO_ANSWER => {}
                    Ok(None) | Err(TryRecvError::Disconnected) => return Some(*instead_of),
                }
            }
            Dialog::Retime(mut form) => {
                form.show(ui, session);
                match (buttons(ui, &[form.verb(), "Cancel"]), form.retiming()) {
                    (Some(0), Some(retiming)) => session.retime(&format!("{} time", form.verb()), retiming),
                    (Some(1), _) => {}
                    (_, None) => {
                        ui.colored_label(theme::WARNING, "That leaves no time to work on.");
                        return Some(Dialog::Retime(form));
                    }
                    _ => return Some(Dialog::Retime(form)),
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
