//! Finding a sound's file in a folder, and nowhere else.

use std::fs;
use std::path::{Path, PathBuf};

use spark_sequencer::__internal::sound_files;

use crate::error::{Error, ErrorKind};
use crate::sound::Sound;

pub(crate) fn load(folder: &Path, name: &str) -> Result<Sound, Error> {
    let file = find(folder, name)?;
    let bytes = fs::read(&file).map_err(|error| unreadable(&file, &error))?;
    Sound::decode(&bytes).map_err(|error| error.at(&file))
}

fn find(folder: &Path, name: &str) -> Result<PathBuf, Error> {
    let candidates = sound_files(name).map_err(|cause| Error::new(ErrorKind::OutsideFolder, cause).at(folder))?;
    // The parent of a bare file name is the empty path, which the system does not know.
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let real_folder = folder.canonicalize().map_err(|error| unreadable(folder, &error))?;

    for file in candidates.iter().map(|candidate| folder.join(candidate)) {
        // Only a plain file will do: reading a pipe may never end.
        if !file.is_file() {
            continue;
        }
        let real_file = file.canonicalize().map_err(|error| unreadable(&file, &error))?;
        if !real_file.starts_with(&real_folder) {
            return Err(Error::new(ErrorKind::OutsideFolder, "a link leads out of the folder").at(&file));
        }
        return Ok(file);
    }
    let tried: Vec<_> = candidates.iter().map(|candidate| format!("{candidate:?}")).collect();
    Err(Error::new(ErrorKind::Missing, format!("there is no file {}", tried.join(" or "))).at(folder))
}

fn unreadable(path: &Path, error: &std::io::Error) -> Error {
    Error::new(ErrorKind::Unreadable, format!("cannot read it: {error}")).at(path)
}
