//! Where the bytes of files come from, and which paths a file may name.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::limits;

pub(crate) enum Store<'a> {
    Disk,
    Resolver(&'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>),
}

impl Store<'_> {
    /// Reads a file that another refers to.
    pub(crate) fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        match self {
            // Opening a pipe or a device could wait for ever.
            Self::Disk if !fs::metadata(path)?.is_file() => Err(io::Error::other("it is not an ordinary file")),
            Self::Disk => read_file(path),
            Self::Resolver(resolve) => resolve(path).and_then(|bytes| check_size(bytes.len() as u64).map(|()| bytes)),
        }
    }

    /// The file that `reference` names from within `file`, with `.` and `..` worked out.
    pub(crate) fn join(&self, file: &Path, reference: &str) -> PathBuf {
        let mut path = PathBuf::new();
        for part in folder_of(file).join(reference.replace('\\', "/")).components() {
            let is_named = matches!(path.components().next_back(), Some(Component::Normal(_)));
            match part {
                Component::CurDir => {}
                // The parent of a link is not the folder that the link is in.
                Component::ParentDir if is_named && !(matches!(self, Self::Disk) && path.is_symlink()) => {
                    _ = path.pop()
                }
                _ => path.push(part),
            }
        }
        path
    }

    /// What tells a file from others, however it is named.
    pub(crate) fn identity(&self, path: &Path) -> PathBuf {
        let real = if let Self::Disk = self { path.canonicalize().ok() } else { None };
        real.unwrap_or_else(|| self.join(Path::new(""), &path.to_string_lossy()))
    }

    /// Whether `reference` leads out of the folder of `file`, by its spelling or through a link.
    pub(crate) fn leaves_folder(&self, file: &Path, reference: &str) -> bool {
        let depth = reference.split(['/', '\\']).try_fold(0usize, |depth, part| match part {
            ".." => depth.checked_sub(1),
            "" | "." => Some(depth),
            _ => Some(depth + 1),
        });
        let is_absolute = reference.starts_with(['/', '\\']) || reference.as_bytes().get(1) == Some(&b':');
        if depth.is_none() || is_absolute {
            return true;
        }
        // Build systems make folders of nothing but links, so beside the file's own target is inside too.
        let folders = [Path::new(".").join(folder_of(file)), folder_of(&self.identity(file)).into()];
        matches!(self, Self::Disk)
            && self.join(file, reference).canonicalize().is_ok_and(|real| {
                !folders.iter().any(|folder| folder.canonicalize().is_ok_and(|folder| real.starts_with(folder)))
            })
    }

    /// The names of the files in the folder of `path`, for suggestions.
    pub(crate) fn neighbours(&self, path: &Path) -> Vec<String> {
        let entries = if let Self::Disk = self { Path::new(".").join(folder_of(path)).read_dir().ok() } else { None };
        let names =
            entries.into_iter().flatten().take(2000).filter_map(|entry| entry.ok()?.file_name().into_string().ok());
        names.collect()
    }
}

pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

pub(crate) fn is_url(reference: &str) -> bool {
    let is_scheme = |scheme: &str| {
        scheme.len() > 1 && scheme.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte))
    };
    // On Windows, a path that starts with two slashes is on another machine.
    reference.split_once(":/").is_some_and(|(scheme, _)| is_scheme(scheme))
        || matches!(reference.as_bytes(), [b'/' | b'\\', b'/' | b'\\', ..])
}

pub(crate) fn check_size(bytes: u64) -> io::Result<()> {
    if bytes > limits::FILE_BYTES {
        let message = format!("it is larger than the limit of {}", limits::mebibytes(limits::FILE_BYTES));
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(())
}

/// Refuses a file that is too large before reading it.
pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let mut file = File::open(path)?;
    let size = file.metadata()?.len();
    check_size(size)?;
    let mut bytes = Vec::new();
    (&mut file).take(4).read_to_end(&mut bytes)?;
    if size > limits::PARSED_BYTES as u64 && bytes != b"glTF" && path.extension().is_none_or(|ending| ending != "bin") {
        let limit = limits::mebibytes(limits::PARSED_BYTES as u64);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, format!("it is larger than the limit of {limit}")));
    }
    bytes.try_reserve_exact(size as usize)?;
    file.take(limits::FILE_BYTES).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64).map(|()| bytes)
}
