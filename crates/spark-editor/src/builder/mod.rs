//! Loading a tree as a game would, with its models and sounds, away from the window's thread.

mod lender;
mod problem;
mod salvage;
mod solo;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use spark_formats::{Diagnostic, Loaded, Loader};
use spark_preview::{Library, Soundtrack, Stagehand, Stamp};
use spark_sequencer::Sequence;

use self::lender::{Lender, markers_of_includes, track_ids};
pub use self::problem::Problem;
use crate::files;
use crate::json::{Json, Tree};
use crate::model::{Borrowed, TrackId};

#[derive(Debug)]
pub struct Job {
    pub tree: Tree,
    pub path: PathBuf,
    pub solos: BTreeSet<TrackId>,
}

#[derive(Debug)]
pub struct Built {
    /// If there are errors, it lacks what they are about. `None` if even so nothing loads.
    pub scene: Option<Scene>,
    pub problems: Vec<Problem>,
    pub borrowed: Arc<Borrowed>,
    /// The other files that were read or looked for, as they were just before.
    pub files: Vec<(PathBuf, Stamp)>,
}

#[derive(Debug)]
pub struct Scene {
    pub sequence: Sequence,
    pub stagehand: Arc<Stagehand>,
    pub soundtrack: Arc<Soundtrack>,
    pub sound_folders: Vec<PathBuf>,
    /// The names of its models' animations.
    pub animations: Vec<String>,
}

#[derive(Debug, Default)]
pub struct Builder {
    borrowed: Arc<Borrowed>,
    lender: Lender,
    library: Library,
}

impl Builder {
    pub fn build(&mut self, Job { tree, path, solos }: &Job) -> Built {
        let mut files = Vec::new();
        let outcome = Loader::new().hints(true).load_bytes(path, tree.text().as_bytes(), |file| {
            files.push((file.to_owned(), Stamp::of(file)));
            files::read(file)
        });
        let mut diagnostics = match &outcome {
            Ok(loaded) => [loaded.warnings(), loaded.hints()].concat(),
            Err(error) => error.diagnostics().to_vec(),
        };
        let usable = match outcome {
            Ok(loaded) => Some((tree.clone(), loaded)),
            Err(error) => salvage::salvage(tree, path, &error),
        };
        let scene = match usable {
            Some((tree, loaded)) => Some(self.stage(tree.root(), &loaded, solos, &mut diagnostics, &mut files)),
            None => {
                self.keep_markers(tree.root(), path);
                None
            }
        };
        let mut problems: Vec<_> = diagnostics.iter().map(|fault| Problem::new(fault, tree.root(), path)).collect();
        problems.sort_by_key(|problem| (!problem.is_error(), problem.is_hint()));
        Built { scene, problems, borrowed: self.borrowed.clone(), files }
    }

    /// Adds what is wrong with the models and sounds to `diagnostics`, and their files to `files`.
    fn stage(
        &mut self,
        root: &Json,
        loaded: &Loaded,
        solos: &BTreeSet<TrackId>,
        diagnostics: &mut Vec<Diagnostic>,
        files: &mut Vec<(PathBuf, Stamp)>,
    ) -> Scene {
        let whole = loaded.sequence();
        self.lender.variables = whole.variables().map(|(name, value)| (name.into(), value.clone())).collect();
        let borrowed = self.lender.borrow(root, loaded.draft(), loaded.provenances(), whole.end());
        let mut borrowed = borrowed.unwrap_or_else(|| Borrowed::clone(&self.borrowed));
        let ids = track_ids(root, loaded.provenances(), &borrowed);
        let sequence = solo::soloed(loaded, &ids, solos).unwrap_or_else(|| whole.clone());

        let scenery = self.library.scenery(&Loader::new(), loaded);
        let soundtrack = self.library.soundtrack(whole, loaded.sound_folders());
        let stagehand = Stagehand::with_scenery(&sequence, &scenery).timecode(false);
        diagnostics.extend(scenery.warnings.iter().chain(stagehand.warnings()).chain(&soundtrack.warnings).cloned());
        files.extend(scenery.files.iter().chain(&soundtrack.files).cloned());

        let recordings = soundtrack.recordings.iter();
        borrowed.sound_lengths =
            recordings.map(|(name, recording)| (name.clone(), recording.sound().length())).collect();
        let bones = whole.roles().filter_map(|role| Some((role.into(), stagehand.skeleton_of(role)?.into())));
        borrowed.skeletons = bones.collect();
        if borrowed != *self.borrowed {
            self.borrowed = Arc::new(borrowed);
        }
        Scene {
            sequence,
            stagehand: stagehand.into(),
            soundtrack: soundtrack.into(),
            sound_folders: loaded.sound_folders().into(),
            animations: scenery.animations().into_iter().map(String::from).collect(),
        }
    }

    fn keep_markers(&mut self, root: &Json, path: &Path) {
        if let Some(markers) = markers_of_includes(root, path).filter(|markers| *markers != *self.borrowed.markers) {
            self.borrowed = Arc::new(Borrowed { markers: markers.into(), ..Borrowed::clone(&self.borrowed) });
        }
    }
}
