//! Hot reload.
//!
//! The system reports changes in the folders that hold the files. It says nothing when a link on the way is repointed
//! or a folder above is swapped, and watching every folder up to the root is costly or forbidden on some systems. So
//! the watcher looks at those few entries itself, several times a second.

mod route;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use self::route::Route;
use crate::error::Error;
use crate::loaded::Loaded;
use crate::loader::Loader;

/// How long files must be left alone before they are read, since one save is often several writes.
const SETTLE: Duration = Duration::from_millis(60);
/// How often the folders and links on the way to the files are looked at.
const CHECK_EVERY: Duration = Duration::from_millis(200);
/// How many times one reload loads, if each load finds files that were not yet watched.
const MOST_LOADS: usize = 5;

/// Loads a file again whenever it changes, or any file that it refers to does. Needs the `watch` feature.
///
/// A broken save gives its error once, and [`last_good`](Self::last_good) stays as it was. It follows the paths, so
/// it goes on working when a link is repointed, or a file or any folder above it is deleted or replaced.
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
    /// What the last load read or looked for.
    files: Vec<PathBuf>,
    route: Route,
    route_checked: Instant,
    /// When to load again, if a change has been seen.
    due: Option<Instant>,
    last_good: Option<Loaded>,
}

impl Watcher {
    /// Starts watching. The first [`poll`](Self::poll) gives the first load, so the file may be broken or missing.
    ///
    /// # Errors
    /// If the system cannot watch the file's folder.
    pub fn new(loader: Loader, path: impl Into<PathBuf>) -> Result<Self, Error> {
        let path = path.into();
        let (sender, events) = channel();
        let mut watcher = Self {
            notifier: notify::recommended_watcher(sender).map_err(|error| cannot_watch(&path, &error))?,
            events,
            files: vec![path.clone()],
            route: Route::default(),
            route_checked: Instant::now(),
            due: Some(Instant::now()),
            last_good: None,
            loader,
            path,
        };
        watcher.watch(Route::to(&watcher.files))?;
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
            self.check_route();
            let left = timeout.saturating_sub(start.elapsed());
            let next = self.due.unwrap_or(self.route_checked + CHECK_EVERY);
            match self.events.recv_timeout(left.min(next.saturating_duration_since(Instant::now()))) {
                Ok(event) if self.matters(&event) => self.due = Some(Instant::now() + SETTLE),
                Ok(_) => {}
                Err(_) if self.due.is_some_and(|due| due <= Instant::now()) => return Some(self.reload()),
                Err(RecvTimeoutError::Timeout) if !left.is_zero() => {}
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
        !is_reading && event.paths.iter().any(|changed| self.route.ends_under(changed))
    }

    fn check_route(&mut self) {
        if self.due.is_none() && self.route_checked.elapsed() >= CHECK_EVERY {
            self.route_checked = Instant::now();
            self.due = self.route.has_moved().then(|| Instant::now() + SETTLE);
        }
    }

    /// Watches before it reads, so that no change falls between the two.
    fn reload(&mut self) -> Result<&Loaded, Error> {
        self.due = None;
        let mut route = Route::to(&self.files);
        let mut loads = 0;
        loop {
            let watched = self.watch(route);
            let outcome = self.loader.load(&self.path);
            loads += 1;
            self.files = outcome.as_ref().map_or_else(Error::files, Loaded::files).to_vec();
            route = Route::to(&self.files);
            if route != self.route {
                if loads < MOST_LOADS {
                    continue;
                }
                self.due = Some(Instant::now() + SETTLE);
            }
            watched?;
            return Ok(self.last_good.insert(outcome?));
        }
    }

    /// Every watch is made afresh, as an old one stays with its folder when another takes the name.
    fn watch(&mut self, route: Route) -> Result<(), Error> {
        for folder in self.route.folders() {
            _ = self.notifier.unwatch(folder);
        }
        self.route = route;
        let mut outcome = Ok(());
        for folder in self.route.folders() {
            let watched = self.notifier.watch(folder, RecursiveMode::NonRecursive);
            outcome = outcome.and(watched.map_err(|error| cannot_watch(folder, &error)));
        }
        outcome
    }
}

fn cannot_watch(path: &Path, error: &notify::Error) -> Error {
    Error::about(path, format_args!("cannot watch for changes: {error}"))
}

impl fmt::Debug for Watcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watcher").field("path", &self.path).field("files", &self.files).finish_non_exhaustive()
    }
}
