//! The panels put together, and the commands carried out.

use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::{CentralPanel, Context, Frame, Panel, Popup, Ui, ViewportCommand};
use spark_formats::Loader;
use spark_sequencer::Time;

use super::command::Command;
use super::dialogs::{Departure, Dialogs, Leave, SystemDialog};
use super::inspector::Inspector;
use super::retime::Purpose;
use super::timeline::{self, Timeline};
use super::viewport::Viewport;
use super::{console, help, menu, theme};
use crate::edit::{Edge, TransformField};
use crate::model::Selection;
use crate::session::{InlineChild, Session};

const DISK_CHECK: Duration = Duration::from_millis(500);
const NOTICE_SECONDS: f64 = 7.0;

/// The timeline's share of the window's height at first.
const TIMELINE_SHARE: f32 = 0.37;

/// Its height while the viewport is large: the transport and the ruler.
const LEAST_TIMELINE: f32 = 78.0;

/// A sequence whose child is open, as it was left.
#[derive(Debug)]
struct Parent {
    session: Session,
    timeline: Timeline,
    viewport: Viewport,
    inline: Option<InlineChild>,
}

#[derive(Debug)]
pub struct App {
    pub session: Session,
    timeline: Timeline,
    viewport: Viewport,
    /// From the outermost.
    parents: Vec<Parent>,
    is_viewport_large: bool,
    inspector: Inspector,
    dialogs: Dialogs,
    shows_help: bool,
    /// With the time at which it was first shown.
    notice: Option<(String, f64)>,
    title: String,
    /// The session's count of opened documents, as of the views.
    opened: Option<u64>,
    last_frame: f64,
    last_disk_check: f64,
    was_typing: bool,
    /// The window's height, and the timeline's share of it, which stays when that changes.
    split: (f32, f32),
}

impl App {
    /// Opens `file` if there is one, and offers what an earlier run left unsaved in `recovery_folder`.
    pub fn new(recovery_folder: PathBuf, file: Option<(&Path, Loader)>) -> Self {
        let (mut session, mut dialogs) = (Session::new(recovery_folder), Dialogs::default());
        if let Some((path, loader)) = file {
            dialogs.leave(&mut session, Leave::Open(path.into(), loader));
        }
        let mut orphans = session.orphans();
        orphans.sort_by_key(|orphan| orphan.path != session.path());
        dialogs.offer(orphans);
        Self {
            session,
            dialogs,
            timeline: Timeline::default(),
            viewport: Viewport::default(),
            parents: Vec::new(),
            is_viewport_large: false,
            inspector: Inspector::default(),
            shows_help: false,
            notice: None,
            title: String::new(),
            opened: None,
            last_frame: 0.0,
            last_disk_check: 0.0,
            was_typing: false,
            split: (0.0, TIMELINE_SHARE),
        }
    }

    /// Has files chosen in the system's dialogs.
    pub fn use_system_dialog(&mut self, dialog: SystemDialog) {
        self.dialogs.system = Some(dialog);
    }

    /// Waits for the picture that was last asked for.
    pub fn finish_picture(&mut self, ctx: &Context) {
        self.viewport.finish_picture(ctx);
    }

    /// Where the timeline shows a time.
    pub fn x_of(&self, time: Time) -> f32 {
        self.timeline.axis.x(time)
    }

    /// Where the curve view shows a value.
    pub fn y_of(&self, value: f64) -> f32 {
        self.timeline.y(value)
    }

    /// One frame.
    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        self.keep_up(&ctx);
        // Escape takes the focus away before this is asked, and must not deselect as well.
        let is_typing = self.was_typing || ctx.text_edit_focused() || Popup::is_any_open(&ctx);
        // The letters fly the view while the right button is down.
        let is_typing = is_typing || ctx.input(|input| input.pointer.secondary_down());
        let mut commands =
            if self.dialogs.is_open(&self.session) { Vec::new() } else { Command::take_pressed(&ctx, is_typing) };

        self.panels(ui, &mut commands);
        help::show(&ctx, &mut self.shows_help);
        self.dialogs.show(&ctx, &mut self.session);
        self.was_typing = ctx.text_edit_focused();

        for command in commands {
            self.run(command, &ctx);
            ctx.request_repaint();
        }
        self.depart(&ctx);
        self.tell(&ctx);
    }

    fn panels(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let session = &mut self.session;
        let size = ui.ctx().content_rect().size();
        let notice = self.notice.as_ref().map(|(text, _)| &**text);
        let parent =
            self.parents.last().and_then(|parent| parent.session.path().file_name()).map(|name| name.to_string_lossy());
        Panel::top("menu").show(ui, |ui| menu::show(ui, session, notice, parent.as_deref(), commands));
        let frame = Frame::new().fill(theme::PANEL);
        if self.is_viewport_large {
            let timeline = Panel::bottom("transport").exact_size(LEAST_TIMELINE).resizable(false).frame(frame);
            timeline.show(ui, |ui| self.timeline.show(ui, session, commands));
        } else {
            let inspector = Panel::right("inspector").resizable(true).default_size(310.0).size_range(290.0..=600.0);
            inspector.show(ui, |ui| self.inspector.show(ui, session, commands));
            let timeline = Panel::bottom("timeline").resizable(true).size_range(150.0..=(size.y - 140.0).max(150.0));
            let timeline = if size.y == self.split.0 { timeline } else { timeline.exact_size(size.y * self.split.1) };
            let timeline = timeline.frame(frame).show(ui, |ui| self.timeline.show(ui, session, commands));
            self.split = (size.y, (timeline.response.rect.height() / size.y).clamp(0.1, 0.9));
            let console = Panel::left("console").resizable(true).default_size(size.x * 0.17).size_range(140.0..=600.0);
            if console.show(ui, |ui| console::show(ui, session)).inner {
                self.timeline.reveal(session);
            }
        }
        CentralPanel::no_frame().show(ui, |ui| self.viewport.show(ui, session, commands));
    }

    fn open_child(&mut self) {
        match self.session.open_child() {
            Ok((child, inline)) => {
                self.opened = Some(child.opened);
                let session = std::mem::replace(&mut self.session, child);
                let timeline = std::mem::take(&mut self.timeline);
                let viewport = std::mem::take(&mut self.viewport);
                self.parents.push(Parent { session, timeline, viewport, inline });
            }
            Err(why) => self.dialogs.fail("The child cannot be opened", why),
        }
    }

    /// False if there is none.
    fn return_to_parent(&mut self) -> bool {
        let Some(Parent { session, timeline, viewport, inline }) = self.parents.pop() else { return false };
        let child = std::mem::replace(&mut self.session, session);
        self.session.close_child(child, inline);
        self.opened = Some(self.session.opened);
        self.timeline = timeline;
        self.viewport = viewport;
        true
    }

    fn is_in_inline_child(&self) -> bool {
        self.parents.last().is_some_and(|parent| parent.inline.is_some())
    }

    /// An inline child has no file of its own, so whatever concerns a file concerns the one that it is written in.
    fn return_to_file(&mut self) {
        while self.is_in_inline_child() {
            self.return_to_parent();
        }
    }

    fn leave(&mut self, leave: Leave) {
        self.return_to_file();
        self.dialogs.leave(&mut self.session, leave);
    }

    /// Carries out what the user has agreed to. Quitting asks about each parent in turn.
    fn depart(&mut self, ctx: &Context) {
        while let Some(departure) = self.dialogs.departure {
            if !self.return_to_parent() {
                return ctx.send_viewport_cmd(ViewportCommand::Close);
            }
            self.dialogs.departure = None;
            if departure == Departure::Quit {
                self.leave(Leave::Depart(Departure::Quit));
            }
            ctx.request_repaint();
        }
    }

    /// With the clock, the disk, the other threads and the window.
    fn keep_up(&mut self, ctx: &Context) {
        if self.opened.is_none() {
            theme::apply(ctx);
        }
        if self.opened.replace(self.session.opened) != Some(self.session.opened) {
            (self.timeline, self.viewport) = Default::default();
        }
        let now = ctx.input(|input| input.time);
        // Not in the middle of a drag, which counts on the tree that it began with.
        let is_dragging = ctx.input(|input| input.pointer.any_down() || input.pointer.any_released());
        if now - self.last_disk_check >= DISK_CHECK.as_secs_f64() && !is_dragging {
            self.last_disk_check = now;
            self.session.check_disk();
        }
        self.session.poll(false);
        self.session.transport.advance(now - std::mem::replace(&mut self.last_frame, now));

        if ctx.input(|input| input.viewport().close_requested()) && self.dialogs.departure.is_none() {
            self.leave(Leave::Depart(Departure::Quit));
            self.depart(ctx);
            if self.dialogs.departure.is_none() {
                ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            }
        } else if let Some(path) = ctx.input(|input| input.raw.dropped_files.first()?.path.clone()) {
            self.leave(Leave::Open(path, Loader::new()));
        }
    }

    /// Keeps the title and the notice true, and asks for the next frame.
    fn tell(&mut self, ctx: &Context) {
        let name = self.session.path().file_name().unwrap_or_default().to_string_lossy();
        let title = format!("{}{name} - Spark editor", if self.session.has_unsaved_work() { "*" } else { "" });
        if title != self.title {
            self.title.clone_from(&title);
            ctx.send_viewport_cmd(ViewportCommand::Title(title));
        }
        let now = self.last_frame;
        self.notice.take_if(|(_, since)| now - *since > NOTICE_SECONDS);
        if let Some(notice) = self.session.notice.take() {
            self.notice = Some((notice, now));
            ctx.request_repaint();
        }
        ctx.request_repaint_after(match () {
            () if self.session.transport.is_playing() => Duration::ZERO,
            () if self.session.is_building() => Duration::from_millis(25),
            () => DISK_CHECK,
        });
    }

    fn run(&mut self, command: Command, ctx: &Context) {
        use Command::*;
        // A drag holds places in the tree, which an edit could shift.
        let ends_drag = !matches!(command, PlayPause | ZoomIn | ZoomOut | ToggleSnap);
        if ends_drag && (self.timeline.stop_drag() | self.viewport.stop_drag()) {
            if command == Deselect {
                return self.session.cancel();
            }
            self.session.commit();
        }
        if matches!(command, New | Open | Save | SaveAs | Quit) {
            self.return_to_file();
        }
        let is_inline = self.is_in_inline_child();
        let session = &mut self.session;
        let track = session.selection.track.into_iter();
        match command {
            New => self.dialogs.leave(session, Leave::New),
            Open => self.dialogs.open(session),
            Save => self.dialogs.save(session, None),
            SaveAs => self.dialogs.save_as(session, None),
            Include => self.dialogs.include(session),
            Quit => self.dialogs.leave(session, Leave::Depart(Departure::Quit)),
            OpenChild => self.open_child(),
            CloseChild if is_inline => _ = self.return_to_parent(),
            CloseChild if self.parents.is_empty() => {}
            CloseChild => self.dialogs.leave(session, Leave::Depart(Departure::ToParent)),
            InsertTime => self.dialogs.retime(Purpose::Insert, session),
            DeleteTime => self.dialogs.retime(Purpose::Delete, session),
            ScaleTime => self.dialogs.retime(Purpose::Scale, session),
            Undo => session.undo(),
            Redo => session.redo(),
            Cut | Copy => {
                if let Some(text) = session.copy() {
                    ctx.copy_text(text);
                    if command == Cut {
                        session.delete();
                    }
                }
            }
            Paste => session.paste(),
            Duplicate => session.duplicate(),
            Delete => session.delete(),
            SelectAll => session.select_all(),
            Deselect if self.shows_help => self.shows_help = false,
            Deselect => session.selection = Selection::default(),
            NudgeLeft => session.nudge(-1),
            NudgeRight => session.nudge(1),
            AddItem => session.add_at_playhead(),
            KeyCamera => self.viewport.key_camera(session),
            AddMarker => session.add_marker(false),
            AddHold => session.add_marker(true),
            Rename => self.timeline.rename(session),
            Mute => track.for_each(|track| session.toggle_mute(track)),
            Solo => track.for_each(|track| session.toggle_solo(track)),
            NewFolder => self.timeline.new_folder(session),
            Search => ctx.memory_mut(|memory| memory.request_focus(timeline::search_id())),
            MoveUp => track.for_each(|track| session.move_track(track, -1)),
            MoveDown => track.for_each(|track| session.move_track(track, 1)),
            PlayPause if session.transport.is_playing() => session.transport.pause(),
            PlayPause => session.transport.play(),
            PlayBackwards => session.transport.shuttle(-1.0),
            PlayForwards => session.transport.shuttle(1.0),
            Stop => {
                session.transport.pause();
                session.transport.set_speed(1.0);
            }
            RangeStart => session.mark_range(Edge::Start),
            RangeEnd => session.mark_range(Edge::End),
            ClearRange => session.transport.range = None,
            Resume => session.transport.resume(None),
            Skip => session.transport.skip(),
            ToStart => session.transport.seek(Time::ZERO),
            ToEnd => session.transport.seek(session.end()),
            StepBack => session.step(-1),
            StepOn => session.step(1),
            PreviousItem => session.jump_to_item(false),
            NextItem => session.jump_to_item(true),
            Fit => self.timeline.fit(session),
            ZoomIn => self.timeline.zoom(session, 1.5),
            ZoomOut => self.timeline.zoom(session, 1.0 / 1.5),
            ToggleCurves => self.timeline.shows_curves ^= true,
            ToggleView => self.viewport.toggle_view(),
            FrameSelected => self.viewport.frame_selected(session),
            MoveTool => self.viewport.use_tool(TransformField::Position),
            RotateTool => self.viewport.use_tool(TransformField::Rotation),
            ScaleTool => self.viewport.use_tool(TransformField::Scale),
            Maximise => self.is_viewport_large ^= true,
            ToggleSnap => session.snaps ^= true,
            Help => self.shows_help ^= true,
        }
    }
}

#[cfg(feature = "window")]
impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
