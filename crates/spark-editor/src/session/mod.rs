//! One open file with all that follows from it: the editor without its window.

mod actions;
mod actors;
mod children;
mod saving;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use spark_preview::Stamp;
use spark_sequencer::Time;

use crate::builder::{Builder, Built, Job, Problem, Scene};
use crate::document::Document;
use crate::edit::Clipboard;
use crate::files::{Digest, Recovery};
use crate::json::Tree;
use crate::model::{Borrowed, Outline, Selection, Track, TrackId, time};
use crate::transport::Transport;
use crate::worker::Worker;

pub use actors::Viewer;
pub use children::InlineChild;
pub use saving::SaveError;

/// During a drag or typing, the copy for recovery is written this often and not on every frame.
const PROTECT_EVERY: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub struct Session {
    pub selection: Selection,
    pub transport: Transport,
    /// Whether times fall on frames.
    pub snaps: bool,
    /// Something to tell the user, until it is shown.
    pub notice: Option<String>,
    /// How many documents have been opened, so that views know when to start afresh.
    pub opened: u64,
    document: Document,
    outline: Outline,
    /// The revision that the outline and the builder have been given.
    seen: Option<u64>,
    file: File,
    builder: Worker<Job, Built>,
    /// The last that built.
    scene: Option<Scene>,
    /// Whether the scene is older than the document, because nothing of that loads.
    is_stale: bool,
    /// The tracks that the preview plays without the others of their types.
    solos: BTreeSet<TrackId>,
    problems: Vec<Problem>,
    borrowed: Arc<Borrowed>,
    dependencies: Vec<(PathBuf, Stamp)>,
    recovery: Recovery,
    /// When the first change was made that the copy for recovery lacks.
    unprotected_since: Option<Instant>,
    clipboard: Option<Clipboard>,
}

/// The document's place on disk.
#[derive(Debug)]
struct File {
    /// Absolute. References to other files start from its folder.
    path: PathBuf,
    /// False while the path is only a suggestion.
    is_chosen: bool,
    /// What was there when it was last read or written.
    digest: Option<Digest>,
    stamp: Stamp,
    /// Whether it has changed under unsaved edits, and the user has yet to choose.
    is_in_conflict: bool,
}

impl File {
    fn new(path: &Path, is_chosen: bool, digest: Option<Digest>) -> Self {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        // The first check reads the file, and so misses no change since the digest was taken.
        Self { path, is_chosen, digest, stamp: Stamp::UNKNOWN, is_in_conflict: false }
    }
}

fn builder() -> Worker<Job, Built> {
    let mut builder = Builder::default();
    Worker::new(move |job| builder.build(&job))
}

impl Session {
    /// An empty, untitled sequence. Unsaved work is kept in `recovery_folder`.
    pub fn new(recovery_folder: PathBuf) -> Self {
        let mut session = Self {
            selection: Selection::default(),
            transport: Transport::default(),
            snaps: true,
            notice: None,
            opened: 0,
            document: Document::new(Tree::empty()),
            outline: Outline::default(),
            seen: None,
            file: File::new(Path::new("untitled.json"), false, None),
            builder: builder(),
            scene: None,
            is_stale: false,
            solos: BTreeSet::new(),
            problems: Vec::new(),
            borrowed: Arc::default(),
            dependencies: Vec::new(),
            recovery: Recovery::new(recovery_folder),
            unprotected_since: None,
            clipboard: None,
        };
        session.refresh();
        session
    }

    fn start(&mut self, document: Document, file: File) {
        self.document = document;
        self.file = file;
        self.builder = builder();
        let speaker = self.transport.take_speaker();
        self.transport = Transport::default();
        self.transport.set_speaker(speaker);
        self.selection = Selection::default();
        self.seen = None;
        self.solos.clear();
        self.opened += 1;
        self.scene = None;
        self.problems.clear();
        self.borrowed = Arc::default();
        self.dependencies.clear();
        self.refresh();
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn outline(&self) -> &Outline {
        &self.outline
    }

    pub fn path(&self) -> &Path {
        &self.file.path
    }

    pub fn folder(&self) -> &Path {
        self.file.path.parent().unwrap_or(&self.file.path)
    }

    pub fn scene(&self) -> Option<&Scene> {
        self.scene.as_ref()
    }

    /// Errors first, and hints last.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    pub fn has_errors(&self) -> bool {
        self.problems.first().is_some_and(Problem::is_error)
    }

    /// Whether the scene is an earlier one, because the errors leave nothing that loads.
    pub fn is_stale(&self) -> bool {
        self.is_stale
    }

    pub fn is_solo(&self, track: TrackId) -> bool {
        self.solos.contains(&track)
    }

    /// Whether a track is left out of the preview because another of its type is solo.
    pub fn is_silenced(&self, track: &Track) -> bool {
        let mut solos = self.solos.iter().filter_map(|solo| self.outline.track(*solo));
        !self.is_solo(track.id) && solos.any(|solo| solo.kind == track.kind)
    }

    pub fn toggle_solo(&mut self, track: TrackId) {
        if !self.solos.remove(&track) {
            self.solos.insert(track);
        }
        self.rebuild();
    }

    /// Whether the scene and the problems are about to change.
    pub fn is_building(&self) -> bool {
        self.builder.is_busy()
    }

    /// The time that a pointer or a playhead at `time` stands for.
    pub fn snapped(&self, time: Time) -> Time {
        if self.snaps { time::snap(time, self.outline.base.fps) } else { time::from_seconds(time.as_secs_f64()) }
            .max(Time::ZERO)
    }

    /// See [`Document::edit`].
    pub fn edit<T>(&mut self, label: &str, edit: impl FnOnce(&mut Tree, &Outline) -> Option<T>) -> Option<T> {
        let outcome = self.document.edit(label, |tree| edit(tree, &self.outline));
        self.refresh();
        outcome
    }

    /// See [`Document::preview`].
    pub fn preview(&mut self, label: &str, edit: impl FnOnce(&mut Tree) -> Option<()>) {
        self.document.preview(label, edit);
        self.follow();
    }

    pub fn commit(&mut self) {
        self.document.commit();
        self.refresh();
    }

    pub fn cancel(&mut self) {
        self.document.cancel();
        self.refresh();
    }

    pub fn undo(&mut self) {
        self.document.undo();
        self.refresh();
    }

    pub fn redo(&mut self) {
        self.document.redo();
        self.refresh();
    }

    /// Takes in what the other threads have finished. With `wait`, that is everything.
    pub fn poll(&mut self, wait: bool) {
        while let Some(built) = self.builder.take(wait) {
            self.is_stale = built.scene.is_none();
            if let Some(scene) = built.scene {
                self.transport.load(&scene.sequence, scene.soundtrack.clone());
                self.scene = Some(scene);
            }
            (self.problems, self.dependencies) = (built.problems, built.files);
            if !Arc::ptr_eq(&self.borrowed, &built.borrowed) {
                self.borrowed = built.borrowed;
                self.update_outline();
            }
        }
        if self.unprotected_since.is_some_and(|since| wait || since.elapsed() >= PROTECT_EVERY) {
            self.protect();
        }
        if let Some(why) = self.recovery.failure(wait) {
            self.notice = Some(format!("Unsaved work would not survive a crash. {why}"));
        }
    }

    fn refresh(&mut self) {
        self.follow();
        if self.unprotected_since.is_some() {
            self.protect();
        }
    }

    fn follow(&mut self) {
        if self.seen.replace(self.document.revision()) != Some(self.document.revision()) {
            self.update_outline();
            self.rebuild();
            self.unprotected_since.get_or_insert_with(Instant::now);
        }
    }

    fn update_outline(&mut self) {
        self.outline.update(self.document.tree().root(), &self.borrowed);
        self.selection.prune(&self.outline);
    }

    fn rebuild(&mut self) {
        self.builder.send(Job {
            tree: self.document.tree().clone(),
            path: self.file.path.clone(),
            solos: self.solos.clone(),
        });
    }

    fn protect(&mut self) {
        self.unprotected_since = None;
        match self.document.is_modified() {
            true => self.recovery.keep(self.document.tree(), &self.file.path, self.file.digest),
            false => self.recovery.clear(),
        }
    }
}
