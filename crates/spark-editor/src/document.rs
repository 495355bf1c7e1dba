//! A tree with its history.

use crate::json::Tree;

/// One side of an edit: what it is called, and the tree there.
#[derive(Clone, Debug)]
struct Step {
    label: String,
    tree: Tree,
}

/// Every state is a whole tree that shares what did not change, so undoing cannot go wrong and needs no limit.
#[derive(Debug)]
pub struct Document {
    tree: Tree,
    /// What the file holds, if there is one.
    saved: Option<Tree>,
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// The tree before the drag or the typing that is under way.
    gesture: Option<Step>,
    revision: u64,
}

impl Document {
    pub fn new(tree: Tree) -> Self {
        Self { saved: Some(tree.clone()), tree, undo: Vec::new(), redo: Vec::new(), gesture: None, revision: 0 }
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// Rises whenever the tree changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_modified(&self) -> bool {
        self.saved.as_ref() != Some(&self.tree)
    }

    /// Says what the file holds now. With `None`, whatever the document holds counts as unsaved.
    pub fn set_saved(&mut self, saved: Option<Tree>) {
        self.saved = saved;
    }

    /// One step of the history, unless it changes nothing. If it gives `None`, it is as if it never ran.
    pub fn edit<T>(&mut self, label: &str, edit: impl FnOnce(&mut Tree) -> Option<T>) -> Option<T> {
        self.commit();
        let outcome = self.preview(label, edit);
        self.commit();
        outcome
    }

    /// Applies an edit to the tree as it was when the gesture began, in place of the previews before it.
    pub fn preview<T>(&mut self, label: &str, edit: impl FnOnce(&mut Tree) -> Option<T>) -> Option<T> {
        let mut tree = self.gesture.as_ref().map_or(&self.tree, |start| &start.tree).clone();
        let outcome = edit(&mut tree)?;
        self.gesture.get_or_insert_with(|| Step { label: label.into(), tree: self.tree.clone() });
        if tree != self.tree {
            self.show(tree);
        }
        Some(outcome)
    }

    /// Ends the gesture, as one step.
    pub fn commit(&mut self) {
        if let Some(start) = self.gesture.take().filter(|start| start.tree != self.tree) {
            self.undo.push(start);
            self.redo.clear();
        }
    }

    /// Ends the gesture, and takes it back.
    pub fn cancel(&mut self) {
        if let Some(start) = self.gesture.take() {
            self.show(start.tree);
        }
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.gesture.as_ref().or(self.undo.last()).map(|step| &*step.label)
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.redo.last().map(|step| &*step.label)
    }

    pub fn undo(&mut self) {
        self.commit();
        if let Some(Step { label, tree }) = self.undo.pop() {
            let tree = self.show(tree);
            self.redo.push(Step { label, tree });
        }
    }

    pub fn redo(&mut self) {
        self.commit();
        if let Some(Step { label, tree }) = self.redo.pop() {
            let tree = self.show(tree);
            self.undo.push(Step { label, tree });
        }
    }

    /// Changes every state alike, past and future too.
    pub fn rewrite(&mut self, rewrite: impl Fn(&mut Tree)) {
        self.commit();
        self.undo.iter_mut().chain(&mut self.redo).map(|step| &mut step.tree).chain([&mut self.tree]).for_each(rewrite);
        self.revision += 1;
    }

    fn show(&mut self, tree: Tree) -> Tree {
        self.revision += 1;
        std::mem::replace(&mut self.tree, tree)
    }
}
