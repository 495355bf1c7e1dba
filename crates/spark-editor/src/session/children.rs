//! Opening a child sequence in a session of its own.

use spark_formats::Loader;
use spark_sequencer::{FrameRate, Ratio, Time};

use super::{File, Session};
use crate::document::Document;
use crate::edit::{self, Change, Subject, Targets};
use crate::json::Tree;
use crate::model::{ItemKind, Selection, time};

/// Where a child that is written inside its parent's file goes back to.
#[derive(Debug)]
pub struct InlineChild {
    clip: Targets,
    /// The parent's rate, if the child states none and was lent it.
    lent_rate: Option<FrameRate>,
}

impl Session {
    pub fn has_child_selected(&self) -> bool {
        self.selection.first(&self.outline).is_some_and(|(_, lane, _)| lane.kind == ItemKind::Child)
    }

    /// A session on the selected child, at the time that the playhead is at in it. The error is ready to show.
    pub fn open_child(&mut self) -> Result<(Self, Option<InlineChild>), String> {
        let first = self.selection.first(&self.outline).filter(|(_, lane, _)| lane.kind == ItemKind::Child);
        let (track, lane, item) = first.ok_or("Select a child sequence first.")?;
        if let Some(file) = &track.source {
            return Err(format!("That child is part of {file}. Open that file to get to it."));
        }
        let clip = lane.object(&item);
        let written = clip.get("sequence").ok_or("That child has no sequence.")?;
        let fps = self.outline.base.fps;
        let mut child = Self::new(self.recovery.folder().into());
        let mut inline = None;
        if let Some(file) = written.as_text() {
            let path = self.folder().join(file.replace('\\', "/"));
            child.open(&path, &Loader::new())?;
            // Any other format is converted, and saved under a name that the parent does not know.
            if child.path() != path {
                child.forget_unsaved_work();
                return Err(format!("{file} is not sequence JSON, so it cannot be edited here."));
            }
        } else {
            let mut tree = Tree::parse(&written.to_string())?;
            let lent_rate = Some(fps).filter(|fps| written.get("fps").is_none() && *fps != FrameRate::default());
            if let Some(rate) = lent_rate {
                tree.cursor().set("fps", time::write_rate(rate));
            }
            let mut only = Selection::default();
            only.add(track.id, item.id);
            inline = Some(InlineChild { clip: Targets::new(&only, &self.outline), lent_rate });
            child.start(Document::new(tree), File::new(&self.folder().join("inline child.json"), false, None));
        }
        let rate = clip.get("rate").and_then(|rate| rate.spelling()?.parse::<Ratio>().ok()).map_or(1.0, Ratio::as_f64);
        let elapsed = (self.transport.playhead().min(item.end) - item.start).max(Time::ZERO).as_secs_f64() * rate;
        let offset = time::field(clip, "offset", fps).unwrap_or_default();
        child.transport.seek(child.snapped(offset + time::from_seconds(elapsed)));
        self.transport.pause();
        child.transport.set_speaker(self.transport.take_speaker());
        child.clipboard = self.clipboard.clone();
        Ok((child, inline))
    }

    /// Ends a child's session. The edits of an inline child become one step here; a file's must have been saved.
    pub fn close_child(&mut self, mut child: Self, inline: Option<InlineChild>) {
        if let Some(InlineChild { clip, lent_rate }) = inline.filter(|_| child.document.is_modified()) {
            let mut tree = child.document.tree().clone();
            if lent_rate == Some(child.outline.base.fps) {
                tree.cursor().unset("fps");
            }
            let subject = Subject::Items { targets: clip, shown: ItemKind::Child };
            let change = Change::Set(tree.root().clone());
            self.edit("Edit child", |tree, _| edit::change(tree, &subject, &["sequence".into()], &change));
        }
        child.forget_unsaved_work();
        self.transport.set_speaker(child.transport.take_speaker());
        self.clipboard = child.clipboard.take();
    }
}
