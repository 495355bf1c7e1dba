//! Works the editor as a person does: by pointer and keyboard.

use std::path::PathBuf;

use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2};
use egui_kittest::kittest::{Queryable, by};
use egui_kittest::{Harness, Node};
use spark_editor::session::Session;
use spark_editor::ui::App;
use spark_formats::Loader;
use spark_sequencer::Pose;
use tempfile::TempDir;

use crate::support::{seconds, text};

pub(crate) struct Driver {
    pub(crate) harness: Harness<'static, App>,
    pub(crate) file: PathBuf,
    _folder: TempDir,
}

impl Driver {
    pub(crate) fn open(text: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("scene.json");
        std::fs::write(&file, text).unwrap();
        let mut app = App::new(folder.path().join("recovery"), Some((&file, Loader::new())));
        app.session.poll(true);
        let harness = Harness::builder()
            .with_size([1280.0, 720.0])
            .with_step_dt(0.02)
            .build_ui_state(|ui, app: &mut App| app.show(ui), app);
        let mut driver = Self { harness, file, _folder: folder };
        driver.settle();
        driver
    }

    pub(crate) fn session(&mut self) -> &mut Session {
        &mut self.harness.state_mut().session
    }

    /// Of the document as it is now, which must have no errors.
    #[track_caller]
    pub(crate) fn sample(&mut self, time: f64) -> Pose {
        assert!(!self.session().has_errors(), "{:?}", self.session().problems());
        self.session().scene().unwrap().sequence.sample(time)
    }

    /// The document with no white space.
    pub(crate) fn squeezed(&mut self) -> String {
        self.text().split_whitespace().collect()
    }

    /// Asserts that there is something to undo, and that undoing it all gives the file's bytes.
    #[track_caller]
    pub(crate) fn undo_all(&mut self) {
        let original = std::fs::read_to_string(&self.file).unwrap();
        assert_ne!(self.text(), original);
        for _ in 0..30 {
            if self.session().document().undo_label().is_some() {
                self.press(Modifiers::COMMAND, Key::Z);
            }
        }
        assert_eq!(self.text(), original);
    }

    pub(crate) fn seek(&mut self, time: f64) {
        self.session().transport.seek(seconds(time));
        self.settle();
    }

    pub(crate) fn text(&mut self) -> String {
        text(self.session())
    }

    fn settle(&mut self) {
        self.harness.step();
        self.session().poll(true);
        self.harness.step();
        let context = self.harness.ctx.clone();
        self.harness.state_mut().finish_picture(&context);
        self.harness.step();
    }

    pub(crate) fn wait(&mut self, seconds: f64) {
        self.harness.input_mut().time = Some(self.harness.ctx.input(|input| input.time) + seconds);
        self.harness.step();
        self.harness.input_mut().time = None;
        self.settle();
    }

    /// The last whose name begins so. What pops up comes after what it covers.
    #[track_caller]
    pub(crate) fn find<'a>(&'a self, name: &'a str) -> Node<'a> {
        let exact = self.harness.query_all_by_label(name).last();
        exact
            .or_else(|| self.harness.query_all_by_label_contains(name).last())
            .unwrap_or_else(|| panic!("nothing is named {name}"))
    }

    pub(crate) fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    pub(crate) fn scroll_to(&mut self, name: &str) {
        self.find(name).scroll_to_me();
        self.wait(1.0);
    }

    #[track_caller]
    pub(crate) fn click(&mut self, name: &str) {
        self.click_at(self.find(name).rect().center(), 1);
    }

    pub(crate) fn click_at(&mut self, at: Pos2, times: usize) {
        self.harness.hover_at(at);
        (0..times).for_each(|_| [true, false].into_iter().for_each(|pressed| self.button(at, pressed)));
        self.settle();
        if !self.session().transport.is_playing() {
            self.wait(1.0);
        }
    }

    fn button(&self, pos: Pos2, pressed: bool) {
        self.harness.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
    }

    /// Leaves the button down.
    pub(crate) fn pull(&mut self, from: Pos2, to: Pos2) {
        self.harness.hover_at(from);
        self.button(from, true);
        (1..=4).for_each(|step| self.harness.hover_at(from.lerp(to, step as f32 / 4.0)));
        self.settle();
    }

    pub(crate) fn release(&mut self, at: Pos2) {
        self.button(at, false);
        self.settle();
    }

    pub(crate) fn drag(&mut self, from: Pos2, to: Pos2) {
        self.pull(from, to);
        self.release(to);
    }

    pub(crate) fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub(crate) fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.settle();
    }

    /// A letter at a time, into what has the focus.
    pub(crate) fn write(&mut self, text: &str) {
        text.chars().for_each(|letter| self.harness.event(Event::Text(letter.into())));
        self.settle();
    }

    /// Replaces what a field holds.
    #[track_caller]
    pub(crate) fn fill(&mut self, name: &str, text: &str) {
        let has_lines = self.harness.query_all(by().label(name).role(Role::MultilineTextInput)).next().is_some();
        self.click(name);
        self.write(text);
        self.press(if has_lines { Modifiers::COMMAND } else { Modifiers::NONE }, Key::Enter);
    }

    /// Where a time is in the row of that name.
    #[track_caller]
    pub(crate) fn at(&self, row: &str, time: f64) -> Pos2 {
        pos2(self.harness.state().x_of(seconds(time)), self.find(row).rect().center().y)
    }

    /// Where a time and a value are among the curves.
    pub(crate) fn on_graph(&self, time: f64, value: f64) -> Pos2 {
        pos2(self.harness.state().x_of(seconds(time)), self.harness.state().y_of(value))
    }

    pub(crate) fn add_track(&mut self, purpose: &str) {
        self.click("Add track");
        self.click(purpose);
    }
}
