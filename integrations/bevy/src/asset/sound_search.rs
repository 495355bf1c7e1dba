//! Finds the files of a cutscene's sounds.

use std::path::PathBuf;

use bevy_asset::LoadContext;
use spark_sequencer::__internal::sound_files;
use tracing::warn;

use super::cutscene::Cutscene;
use super::files::{read_file, sibling};
use super::retry::SeenFile;

/// Gives the files in which a sound was sought and never found.
pub(super) async fn load_sounds(
    cutscene: &mut Cutscene,
    first_folders: &[PathBuf],
    own_folders: &[PathBuf],
    context: &mut LoadContext<'_>,
) -> Vec<SeenFile> {
    let mut folders = first_folders.to_vec();
    for folder in own_folders {
        if !folders.contains(folder) {
            folders.push(folder.clone());
        }
    }
    let mut absent = Vec::new();
    let sequence = cutscene.sequence().clone();
    for sound in sequence.assets().sounds {
        let names = match sound_files(sound) {
            Ok(names) => names,
            Err(cause) => {
                warn!("{}: the sound {sound:?} will be silent: {cause}", context.path());
                continue;
            }
        };
        let paths: Vec<_> = folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name))).collect();
        if let Some(found) = first_readable(&paths, context).await {
            let path = sibling(context, found);
            cutscene.sounds.insert(sound.into(), context.load(path));
        } else {
            warn!(
                "{}: the sound {sound:?} will be silent: there is none of {paths:?} among the assets. Add one, or name its folder in \"sounds\" or in `CutsceneLoaderSettings`",
                context.path()
            );
            absent.extend(paths.iter().map(|path| SeenFile::new(sibling(context, path), None)));
        }
    }
    absent
}

async fn first_readable<'a>(paths: &'a [PathBuf], context: &mut LoadContext<'_>) -> Option<&'a PathBuf> {
    for path in paths {
        if read_file(context, path).await.is_ok() {
            return Some(path);
        }
    }
    None
}
