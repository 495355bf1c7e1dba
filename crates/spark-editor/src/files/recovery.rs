//! Copies of unsaved work, which outlive a crash.
//!
//! Each running editor keeps `NAME.json` up to date and holds a lock on `NAME.lock`. The system frees the lock however
//! the editor ends, so a copy whose lock is free has lost its editor.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use spark_formats::write_atomically;

use super::digest::Digest;
use crate::json::{Json, Tree};
use crate::worker::Worker;

/// Unsaved work, and the file that it is for.
#[derive(Debug)]
struct Copy {
    tree: Tree,
    path: PathBuf,
    /// What the file held when the work began. `None` if it was not saved there yet.
    base: Option<Digest>,
}

#[derive(Debug)]
pub struct Recovery {
    folder: PathBuf,
    writer: Worker<Option<Copy>, Result<(), String>>,
}

/// Work that an editor left behind. No other editor is offered it while this lives.
#[derive(Debug)]
pub struct Orphan {
    pub path: PathBuf,
    pub base: Option<Digest>,
    pub tree: Tree,
    pub written: Option<SystemTime>,
    file: PathBuf,
    lock: File,
}

impl Recovery {
    /// Where this system keeps what programs remember.
    pub fn usual_folder() -> PathBuf {
        let var = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let in_home = if cfg!(target_os = "macos") { "Library/Application Support" } else { ".local/state" };
        let state = var("XDG_STATE_HOME").or_else(|| var("LOCALAPPDATA")).or_else(|| Some(var("HOME")?.join(in_home)));
        state.unwrap_or_else(std::env::temp_dir).join("spark-editor")
    }

    pub fn new(folder: PathBuf) -> Self {
        let started = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
        let (file, mut lock) = (folder.join(format!("{started}-{}.json", std::process::id())), None);
        let writer = Worker::new(move |copy| match copy {
            Some(copy) => write(&file, &mut lock, &copy),
            None => {
                lock.take().into_iter().for_each(|lock| remove(&file, lock));
                Ok(())
            }
        });
        Self { folder, writer }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn keep(&mut self, tree: &Tree, path: &Path, base: Option<Digest>) {
        self.writer.send(Some(Copy { tree: tree.clone(), path: path.into(), base }));
    }

    pub fn clear(&mut self) {
        self.writer.send(None);
    }

    /// Why a copy could not be kept, if one could not. With `wait`, all that was asked for is on disk afterwards.
    pub fn failure(&mut self, wait: bool) -> Option<String> {
        std::iter::from_fn(|| self.writer.take(wait)).last()?.err()
    }

    /// Newest first.
    pub fn orphans(&self) -> Vec<Orphan> {
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut orphans: Vec<_> =
            files.filter(|file| file.extension() == Some("json".as_ref())).filter_map(Orphan::claim).collect();
        orphans.sort_by_key(|orphan| std::cmp::Reverse(orphan.written));
        orphans
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        self.writer.finish();
    }
}

/// The copy is a sequence file, whose first line is a comment that says what it is a copy of.
fn write(file: &Path, lock: &mut Option<File>, Copy { tree, path, base }: &Copy) -> Result<(), String> {
    if lock.is_none() {
        let made =
            file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create(file.with_extension("lock")));
        // Where there are no locks, the copy is still worth having.
        _ = lock.insert(made.map_err(|error| format!("{}: {error}", file.display()))?).try_lock();
    }
    let base = base.map(|base| ("base", Json::text(&format!("{:x}", base.0))));
    let about = Json::object([("path", Json::text(&path.to_string_lossy()))].into_iter().chain(base));
    write_atomically(file, format!("// {about}\n{}", tree.text()).as_bytes()).map_err(|error| error.to_string())
}

fn remove(file: &Path, lock: File) {
    _ = fs::remove_file(file);
    drop(lock);
    _ = fs::remove_file(file.with_extension("lock"));
}

impl Orphan {
    fn claim(file: PathBuf) -> Option<Self> {
        let lock = File::options().create(true).append(true).open(file.with_extension("lock")).ok()?;
        if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
            return None;
        }
        let text = fs::read_to_string(&file).ok()?;
        let (about, text) = text.strip_prefix("// ")?.split_once('\n')?;
        let about = Json::parse(about).ok()?;
        Some(Self {
            path: PathBuf::from(&*about.text_of("path")?),
            base: about.text_of("base").and_then(|base| u64::from_str_radix(&base, 16).ok()).map(Digest),
            tree: Tree::parse(text).ok()?,
            written: fs::metadata(&file).and_then(|file| file.modified()).ok(),
            file,
            lock,
        })
    }

    pub fn discard(self) {
        remove(&self.file, self.lock);
    }
}
