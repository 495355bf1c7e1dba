//! The way from the root to some files, through folders and links.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, Metadata};
use std::path::{Component, Path, PathBuf};

/// More links than this on one path are a loop. It is Linux's own limit.
const MOST_LINKS: usize = 40;

/// What a path depends on: whichever of these entries changes, the path may lead to other bytes.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Route {
    /// Every entry on the way but the files themselves, spelt through no link.
    waypoints: BTreeMap<PathBuf, Entry>,
    /// Each real file, or else the first entry on its way that is missing, spelt as events spell it.
    ends: BTreeSet<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Entry {
    Folder(FolderId),
    Link(PathBuf),
    File,
    Missing,
}

/// Tells a folder from another that has taken its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct FolderId {
    #[cfg(unix)]
    device: u64,
    #[cfg(unix)]
    inode: u64,
    created: Option<std::time::SystemTime>,
}

impl FolderId {
    fn of(metadata: &Metadata) -> Self {
        Self {
            #[cfg(unix)]
            device: std::os::unix::fs::MetadataExt::dev(metadata),
            #[cfg(unix)]
            inode: std::os::unix::fs::MetadataExt::ino(metadata),
            created: metadata.created().ok(),
        }
    }
}

impl Entry {
    fn at(path: &Path) -> Self {
        match fs::symlink_metadata(path) {
            Ok(metadata) if metadata.is_symlink() => path.read_link().map_or(Self::Missing, Self::Link),
            Ok(metadata) if metadata.is_dir() => Self::Folder(FolderId::of(&metadata)),
            Ok(_) => Self::File,
            Err(_) => Self::Missing,
        }
    }
}

impl Route {
    pub(super) fn to(files: &[PathBuf]) -> Self {
        let mut route = Self::default();
        for file in files {
            let mut path = std::path::absolute(file).ok();
            for _ in 0..=MOST_LINKS {
                path = path.and_then(|path| route.walk(&path));
            }
        }
        route
    }

    /// Goes along an absolute path. At a link it stops, and gives the path that is left to walk.
    fn walk(&mut self, path: &Path) -> Option<PathBuf> {
        let mut folder = PathBuf::new();
        let mut parts = path.components();
        while let Some(part) = parts.next() {
            let Component::Normal(name) = part else {
                match part {
                    Component::ParentDir => _ = folder.pop(),
                    Component::CurDir => {}
                    _ => folder.push(part),
                }
                continue;
            };
            let next = folder.join(name);
            let entry = self.waypoints.get(&next).cloned().unwrap_or_else(|| Entry::at(&next));
            if entry != Entry::File {
                self.waypoints.insert(next.clone(), entry.clone());
            }
            match entry {
                Entry::Folder(_) => folder = next,
                Entry::Link(target) => return Some(folder.join(target).join(parts.as_path())),
                Entry::File | Entry::Missing => {
                    // Where case is ignored, only the system knows how a name is really spelt.
                    let real = next.canonicalize().or_else(|_| folder.canonicalize().map(|real| real.join(name)));
                    self.ends.insert(real.unwrap_or(next));
                    return None;
                }
            }
        }
        None
    }

    /// Whether a folder or link on the way is no longer what it was.
    pub(super) fn has_moved(&self) -> bool {
        self.waypoints.iter().any(|(path, entry)| Entry::at(path) != *entry)
    }

    /// Whether one of the files is at `path` or beneath it.
    pub(super) fn ends_under(&self, path: &Path) -> bool {
        self.ends.iter().any(|end| end.starts_with(path))
    }

    /// The folders that hold the files. Editors save by replacing a file, which only a watch on its folder survives.
    pub(super) fn folders(&self) -> BTreeSet<&Path> {
        self.ends.iter().filter_map(|end| end.parent()).collect()
    }
}
