//! What hot reload needs beyond Bevy's own.
//!
//! Bevy ties an asset only to the files that a *successful* load could *read*. So it misses the mending of an included file
//! after a first load has failed, and the arrival of a file that was missing. While it watches for changes, we look at those
//! files twice a second.
//!
//! Bevy also answers a failed reload by trying the file with no type, which logs a second and misleading error. So after a bad
//! edit the loader succeeds with the last good version, which is kept here.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bevy_asset::io::Reader;
use bevy_asset::{AssetPath, AssetServer};
use bevy_ecs::prelude::*;
use bevy_tasks::{IoTaskPool, Task};
use bevy_time::{Real, Time};

use super::cutscene::Cutscene;

const INTERVAL: Duration = Duration::from_millis(500);

/// A file as a load found it.
#[derive(Clone, Debug)]
pub(super) struct SeenFile {
    path: AssetPath<'static>,
    /// `None` if it could not be read.
    digest: Option<u64>,
}

impl SeenFile {
    pub(super) fn new(path: AssetPath<'static>, bytes: Option<&[u8]>) -> Self {
        Self { path, digest: bytes.map(digest) }
    }

    /// A file outside the assets was refused, and is never read.
    async fn has_changed(&self, server: &AssetServer) -> bool {
        !self.path.is_unapproved() && read(server, &self.path).await.as_deref().map(digest) != self.digest
    }
}

#[derive(Debug, Default)]
struct Watch {
    files: Vec<SeenFile>,
    last_good: Option<Cutscene>,
}

/// By cutscene. The loader shares it, and uses it only while Bevy watches for changes.
#[derive(Resource, Clone, Debug, Default)]
pub(crate) struct Retries(Arc<Mutex<HashMap<AssetPath<'static>, Watch>>>);

impl Retries {
    /// `absent` are the files that it did without.
    pub(super) fn note_success(&self, path: &AssetPath<'static>, cutscene: &Cutscene, absent: Vec<SeenFile>) {
        self.lock().insert(path.clone(), Watch { files: absent, last_good: Some(cutscene.clone()) });
    }

    /// Gives the last good version.
    pub(super) fn note_failure(&self, path: &AssetPath<'static>, files: Vec<SeenFile>) -> Option<Cutscene> {
        let mut watches = self.lock();
        let watch = watches.entry(path.clone()).or_default();
        watch.files = files;
        watch.last_good.clone()
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<AssetPath<'static>, Watch>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn reload_changed(self, server: AssetServer) {
        let all: Vec<_> = self.lock().iter().map(|(path, watch)| (path.clone(), watch.files.clone())).collect();
        for (path, files) in all {
            for file in files {
                if file.has_changed(&server).await {
                    self.lock().entry(path.clone()).or_default().files.clear();
                    server.reload(path);
                    break;
                }
            }
        }
    }
}

#[derive(Default)]
pub(crate) struct LastPoll {
    began: Duration,
    task: Option<Task<()>>,
}

pub(crate) fn retry_loads(
    retries: Res<Retries>,
    server: Res<AssetServer>,
    time: Res<Time<Real>>,
    mut last: Local<LastPoll>,
) {
    let is_due = time.elapsed() >= last.began + INTERVAL && last.task.as_ref().is_none_or(Task::is_finished);
    if !server.watching_for_changes() || !is_due {
        return;
    }
    last.began = time.elapsed();
    retries.lock().retain(|cutscene, _| server.get_path_id(cutscene).is_some());
    last.task = Some(IoTaskPool::get().spawn(retries.clone().reload_changed(server.clone())));
}

async fn read(server: &AssetServer, path: &AssetPath<'static>) -> Option<Vec<u8>> {
    let mut reader = server.get_source(path.source()).ok()?.reader().read(path.path()).await.ok()?;
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).await.ok()?;
    Some(bytes)
}

fn digest(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    hasher.finish()
}
