//! Hot reload.

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::error::Error;
use crate::loaded::Loaded;
use crate::loader::Loader;
use crate::store::folder_of;

/// How long files must be left alone before they are read, since one save is often several writes.
const SETTLE: Duration = Duration::from_millis(60);

/// Loads a file again whenever it changes, or any file that it refers to does. Needs the `watch` feature.
///
/// A broken save gives its error once, and [`last_good`](Self::last_good) stays as it was.
///
/// ```no_run
/// use spark_formats::{Loader, Watcher};
///
/// let mut watcher = Watcher::new(Loader::new(), "assets/intro.json")?;
/// // Once a frame:
/// match watcher.poll() {
///     Some(Ok(loaded)) => println!("now playing the new {}", loaded.sequence().name()),
///     Some(Err(error)) => eprintln!("{error}"),
///     None => {}
/// }
/// # Ok::<(), spark_formats::Error>(())
/// ```
pub struct Watcher {
    loader: Loader,
    path: PathBuf,
    notifier: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    /// The files that matter, spelt as events spell them.
    files: BTreeSet<PathBuf>,
    /// Editors save by replacing a file, which only a watch on its folder survives.
    folders: BTreeSet<PathBuf>,
    due: Option<Instant>,
    last_good: Option<Loaded>,
}

impl Watcher {
    /// Starts watching. The first [`poll`](Self::poll) gives the first load, so the file may be broken or missing.
    ///
    /// # Errors
    /// If the system cannot watch the file's folder.
    pub fn new(loader: Loader, path: impl Into<PathBuf>) -> Result<Self, Error> {
        let (path, (sender, events)) = (path.into(), channel());
        let notifier = notify::recommended_watcher(sender).map_err(|error| cannot_watch(&path, &error))?;
        let (files, folders, due) = (BTreeSet::new(), BTreeSet::new(), Some(Instant::now()));
        let mut watcher = Self { loader, path: path.clone(), notifier, events, files, folders, due, last_good: None };
        watcher.follow(&[path])?;
        Ok(watcher)
    }

    /// The outcome of loading again, if anything has changed. It never waits, but it loads on the caller's thread.
    pub fn poll(&mut self) -> Option<Result<&Loaded, Error>> {
        self.wait(Duration::ZERO)
    }

    /// Like [`poll`](Self::poll), but waits up to `timeout` for a change.
    pub fn wait(&mut self, timeout: Duration) -> Option<Result<&Loaded, Error>> {
        let start = Instant::now();
        loop {
            let left = timeout.saturating_sub(start.elapsed());
            let until_due = self.due.map(|due| due.saturating_duration_since(Instant::now()));
            match self.events.recv_timeout(until_due.map_or(left, |until_due| until_due.min(left))) {
                Ok(event) if self.matters(&event) => self.due = Some(Instant::now() + SETTLE),
                Ok(_) => {}
                Err(_) if until_due.is_some_and(|until_due| until_due <= left) => return Some(self.reload()),
                Err(_) => return None,
            }
        }
    }

    /// The latest load that succeeded.
    pub fn last_good(&self) -> Option<&Loaded> {
        self.last_good.as_ref()
    }

    fn matters(&self, event: &notify::Result<Event>) -> bool {
        // After a failure or an overflow, anything may have changed.
        let Some(event) = event.as_ref().ok().filter(|event| !event.need_rescan()) else { return true };
        let is_reading = matches!(event.kind, EventKind::Access(kind) if kind != AccessKind::Close(AccessMode::Write));
        !is_reading && event.paths.iter().any(|changed| self.files.iter().any(|file| file.starts_with(changed)))
    }

    fn reload(&mut self) -> Result<&Loaded, Error> {
        self.due = None;
        let mut outcome = self.loader.load(&self.path);
        // A file that was not yet watched may have changed since it was read.
        for _ in 0..4 {
            if !self.follow(outcome.as_ref().map_or_else(Error::files, Loaded::files))? {
                break;
            }
            outcome = self.loader.load(&self.path);
        }
        Ok(self.last_good.insert(outcome?))
    }

    /// Watches just these files. True if that takes a folder that was not watched before.
    fn follow(&mut self, files: &[PathBuf]) -> Result<bool, Error> {
        let linked = files.iter().filter_map(|file| file.canonicalize().ok());
        self.files = files.iter().map(|file| spelt_out(file)).chain(linked).collect();
        // For a folder that is missing, the nearest above it tells when it appears.
        let nearest = self.files.iter().filter_map(|file| folder_of(file).ancestors().find(|folder| folder.is_dir()));
        let folders: BTreeSet<PathBuf> = nearest.map(PathBuf::from).collect();
        for stale in self.folders.difference(&folders) {
            _ = self.notifier.unwatch(stale);
        }
        let has_new = !folders.is_subset(&self.folders);
        self.folders = folders;
        // All of them, as a folder that was deleted and made again has lost its watch.
        for folder in &self.folders {
            self.notifier.watch(folder, RecursiveMode::NonRecursive).map_err(|error| cannot_watch(folder, &error))?;
        }
        Ok(has_new)
    }
}

/// The path from the root, through no linked folder, whether or not the file exists.
fn spelt_out(file: &Path) -> PathBuf {
    let file = std::path::absolute(file).unwrap_or_else(|_| file.into());
    let real = file
        .ancestors()
        .skip(1)
        .find_map(|folder| Some(folder.canonicalize().ok()?.join(file.strip_prefix(folder).ok()?)));
    real.unwrap_or(file)
}

fn cannot_watch(path: &Path, error: &notify::Error) -> Error {
    Error::about(path, format_args!("cannot watch for changes: {error}"))
}

impl fmt::Debug for Watcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watcher").field("path", &self.path).field("files", &self.files).finish_non_exhaustive()
    }
}
