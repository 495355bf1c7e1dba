//! Writing files so that a failure loses nothing.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use spark_sequencer::Draft;

use crate::error::Error;
use crate::format::Format;
use crate::limits;
use crate::sequence::to_json_within;
use crate::store::folder_of;

/// Saves a draft with [`write_atomically`]: as JSON if `path` ends in `.json`, and as binary if it ends in `.spark`.
///
/// The draft need not build, so unfinished work can be saved.
///
/// # Errors
/// Any other ending, a draft too large to be loaded again, or a failure to write. An existing file is left as it was.
pub fn save(draft: &Draft, path: impl AsRef<Path>) -> Result<(), Error> {
    let path = path.as_ref();
    let bytes = match saved_format(path) {
        Some(Format::Json) => to_json_within(draft, Some(limits::PARSED_BYTES)).into_bytes(),
        Some(Format::Binary) => draft.to_bytes().map_err(|error| Error::about(path, error))?,
        _ => return Err(Error::about(path, "the name of a saved sequence must end in .json or .spark")),
    };
    if bytes.len() > limits::PARSED_BYTES {
        let limit = limits::mebibytes(limits::PARSED_BYTES as u64);
        return Err(Error::about(
            path,
            format_args!("the file would pass the limit of {limit}, and could not be loaded"),
        ));
    }
    write_atomically(path, &bytes)
}

/// What [`save`] writes to a file of this name.
pub fn saved_format(path: &Path) -> Option<Format> {
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "json" | "jsonc" => Some(Format::Json),
        "spark" => Some(Format::Binary),
        _ => None,
    }
}

/// Finds out before long work whether [`write_atomically`] would refuse the path. It leaves nothing behind.
///
/// # Errors
/// Those of that function, but for a full disk.
pub fn check_writable(path: &Path) -> Result<(), Error> {
    probe(path).map_err(|error| Error::io(path, "write", &error))
}

fn probe(path: &Path) -> io::Result<()> {
    let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    match fs::metadata(path) {
        _ if names_folder || path.is_dir() => {
            return Err(io::Error::new(io::ErrorKind::IsADirectory, "it is a folder"));
        }
        // Opening a pipe would wait for its reader.
        Ok(other) if !other.is_file() => return Ok(()),
        Ok(file) => refuse_read_only(&file)?,
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => return Err(error),
    }
    let target = follow_link(path);
    if !folder_of(&target).join(".").exists() {
        return Err(io::Error::new(io::ErrorKind::NotFound, "its folder does not exist"));
    }
    let (temporary, file) = create_beside(&target)?;
    drop(file);
    fs::remove_file(temporary)
}

/// Replaces a file so that readers, and the disk after a crash, have either all the old bytes or all the new.
///
/// It writes a temporary file in the same folder and renames it. An existing file's permissions are kept, and a
/// symbolic link is followed. What is not an ordinary file, such as a pipe, is simply written to.
///
/// # Errors
/// If the folder is missing, or it or the file is read-only, or the disk is full. The file is left as it was.
pub fn write_atomically(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), Error> {
    replace(path.as_ref(), bytes).map_err(|error| Error::io(path.as_ref(), "write", &error))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    match &existing {
        Some(other) if !other.is_file() => return fs::write(path, bytes),
        Some(file) => refuse_read_only(file)?,
        None => {}
    }
    let path = follow_link(path);
    let (temporary, mut file) = create_beside(&path)?;
    let written = existing
        .map_or(Ok(()), |old| file.set_permissions(old.permissions()))
        .and_then(|()| file.write_all(bytes))
        .and_then(|()| file.sync_all());
    // Windows renames no file that is open.
    drop(file);
    written.and_then(|()| fs::rename(&temporary, &path)).inspect_err(|_| _ = fs::remove_file(&temporary))
}

fn refuse_read_only(file: &fs::Metadata) -> io::Result<()> {
    if file.permissions().readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    Ok(())
}

/// Also to a file that is not there yet.
fn follow_link(path: &Path) -> PathBuf {
    let linked = || path.read_link().map(|target| folder_of(path).join(target));
    path.canonicalize().or_else(|_| linked()).unwrap_or_else(|_| path.into())
}

fn create_beside(path: &Path) -> io::Result<(PathBuf, File)> {
    for attempt in 0..1000 {
        let temporary = folder_of(path).join(format!(".spark-{}-{attempt}.tmp", std::process::id()));
        match File::create_new(&temporary) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            created => return created.map(|file| (temporary, file)),
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}
