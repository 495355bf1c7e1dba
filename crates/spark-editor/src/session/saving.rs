//! Opening, saving, and what happens on disk meanwhile.

use std::io::ErrorKind;
use std::path::Path;

use spark_formats::{Loader, write_atomically};

use spark_preview::Stamp;

use super::{File, Session};
use crate::document::Document;
use crate::edit::rebase;
use crate::files::{self, Digest, Opened, Orphan};
use crate::json::Tree;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveError {
    /// It has no file yet.
    NeedsPath,
    /// The file holds changes that the editor has not taken in.
    ChangedOnDisk,
    /// Ready to show.
    Failed(String),
}

impl Session {
    /// Drops the document, saved or not, for an empty one.
    pub fn close(&mut self) {
        self.start(Document::new(Tree::empty()), File::new(&self.folder().join("untitled.json"), false, None));
    }

    /// Drops the document, saved or not, unless the file cannot be opened.
    pub fn open(&mut self, path: &Path, loader: &Loader) -> Result<(), String> {
        let (tree, file) = match files::open(path, loader)? {
            Opened::Sequence(tree, digest) => (tree, File::new(path, true, Some(digest))),
            Opened::Missing => (Tree::empty(), File::new(path, true, None)),
            Opened::Converted(tree, format) => {
                let from = format.map(|format| format!(" from {format}")).unwrap_or_default();
                self.notice = Some(format!("Converted{from}. Saving writes a new JSON file."));
                let is_json = path.with_extension("json") == path;
                (tree, File::new(&path.with_extension(if is_json { "sequence.json" } else { "json" }), false, None))
            }
        };
        self.start(Document::new(tree), file);
        Ok(())
    }

    pub fn save(&mut self) -> Result<(), SaveError> {
        if !self.file.is_chosen {
            return Err(SaveError::NeedsPath);
        } else if files::read(self.path()).is_ok_and(|bytes| Some(Digest::of(&bytes)) != self.file.digest) {
            return Err(SaveError::ChangedOnDisk);
        }
        self.save_as(&self.file.path.clone()).map_err(SaveError::Failed)
    }

    /// Replaces whatever is there. References to other files are made to hold from the new folder.
    pub fn save_as(&mut self, path: &Path) -> Result<(), String> {
        let mut file = File::new(path, true, None);
        let (from, to) = (self.folder().to_owned(), file.path.parent().unwrap_or(&file.path).to_owned());
        let mut tree = self.document.tree().clone();
        if from != to {
            rebase(&mut tree, &from, &to);
        }
        let text = tree.text();
        write_atomically(&file.path, text.as_bytes()).map_err(|error| error.to_string())?;
        file.digest = Some(Digest::of(text.as_bytes()));
        self.document.commit();
        if from != to {
            self.document.rewrite(|tree| rebase(tree, &from, &to));
        }
        self.document.set_saved(Some(tree));
        (self.file, self.seen) = (file, None);
        self.refresh();
        Ok(())
    }

    /// Looks at the file, and at those that it refers to. A change is taken in, unless there are unsaved edits.
    pub fn check_disk(&mut self) {
        if self.dependencies.iter().any(|(file, stamp)| Stamp::of(file) != *stamp) {
            self.dependencies.clear();
            self.rebuild();
        }
        let stamp = Stamp::of(self.path());
        if !self.file.is_chosen || std::mem::replace(&mut self.file.stamp, stamp) == stamp {
            return;
        }
        let bytes = match files::read(self.path()) {
            Ok(bytes) if Some(Digest::of(&bytes)) != self.file.digest => bytes,
            Err(error) if error.kind() == ErrorKind::NotFound && self.file.digest.is_some() => {
                self.notice = Some("The file is gone from the disk. Save to write it again.".into());
                return;
            }
            _ => return self.file.is_in_conflict = false,
        };
        // Programs empty a file before they fill it.
        if bytes.is_empty() {
        } else if self.document.is_modified() {
            self.file.is_in_conflict = true;
        } else {
            self.reload();
        }
    }

    /// Whether closing now would lose something: edits, or a file that is no longer there.
    pub fn has_unsaved_work(&self) -> bool {
        self.document.is_modified() || (self.file.digest.is_some() && self.file.stamp == Stamp::MISSING)
    }

    pub fn is_in_conflict(&self) -> bool {
        self.file.is_in_conflict
    }

    /// Takes the file as it is on disk, in a step that can be undone.
    pub fn reload(&mut self) {
        self.file.is_in_conflict = false;
        let bytes = files::read(self.path()).map_err(|error| error.to_string());
        match bytes.and_then(|bytes| Ok((files::parse(&bytes)?, Digest::of(&bytes)))) {
            Ok((tree, digest)) => {
                self.file.digest = Some(digest);
                self.replace("Reload from disk", tree);
                // The document's own tree, so that comparing with it later skips all that is shared.
                self.document.set_saved(Some(self.document.tree().clone()));
                self.protect();
                self.notice = Some("The file changed on disk, and was reloaded.".into());
            }
            Err(why) => self.notice = Some(format!("The file changed on disk, but cannot be read: {why}")),
        }
    }

    /// Goes on with the document as it is. Saving will ask before it overwrites the other version.
    pub fn keep_own_version(&mut self) {
        self.file.is_in_conflict = false;
        self.document.set_saved(None);
        self.protect();
    }

    /// Work left by editors that ended without saving.
    pub fn orphans(&self) -> Vec<Orphan> {
        self.recovery.orphans()
    }

    /// Opens an orphan's file with the orphan's work on top, unsaved. Undo shows the file as it is on disk.
    pub fn recover(&mut self, orphan: Orphan) {
        let on_disk = files::read(&orphan.path).ok().filter(|_| orphan.base.is_some());
        let saved = on_disk.as_ref().and_then(|bytes| files::parse(bytes).ok());
        let mut document = Document::new(saved.clone().unwrap_or_else(Tree::empty));
        document.set_saved(saved);
        // With the old digest, a file that has changed since is a conflict like any other.
        self.start(document, File::new(&orphan.path, orphan.base.is_some(), orphan.base));
        self.replace("Recover unsaved work", orphan.tree.clone());
        match self.recovery.failure(true) {
            None => orphan.discard(),
            failure => self.notice = failure,
        }
    }

    /// For leaving on purpose: what was not saved is not offered again.
    pub fn forget_unsaved_work(&mut self) {
        self.unprotected_since = None;
        self.recovery.clear();
        self.recovery.failure(true);
    }

    fn replace(&mut self, label: &str, mut new: Tree) {
        new.adopt_ids(self.document.tree());
        self.seen = None;
        self.edit(label, |tree, _| Some(std::mem::replace(tree, new)));
    }
}
