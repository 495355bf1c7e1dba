//! What all types of track share.

use std::fmt;
use std::sync::{Arc, LazyLock};

use spark_sequencer::{BlendMode, EventTrack, OnEnd, Track, TrackKind};

use crate::json::{Fields, Node, Writer};
use crate::sequence::codecs::{FLAG, TEXT, worded};
use crate::sequence::table::{Codec, Description, Input, Names, Reader, Rows, Table, Writing, field};
use crate::sequence::variables::when_row;

const ENDINGS: &[(&str, OnEnd)] = &[("keep", OnEnd::Keep), ("restore", OnEnd::Restore)];
pub(crate) const ON_END: Codec<OnEnd> = worded!(ENDINGS, "onEnd", "ending");

/// The fields that every track has, ahead of its own.
static SHARED: LazyLock<Table<Track>> = LazyLock::new(|| {
    let mut rows = Rows::new(Track::new(EventTrack::new()));
    rows.irregular("type", "trackType", "What kind of track it is.")
        .required()
        .write_with(|_, out, track| out.text(track.kind.type_name()));
    rows.defaulted("name", "Name", field!(name), TEXT, "What shots and the game call it.");
    rows.defaulted("enabled", "Enabled", field!(enabled), FLAG, "Whether players start with it on. Default {default}.")
        .shown_last();
    rows.optional("language", "Language", field!(language), TEXT, "If given, it plays only in this language.")
        .shown_last();
    when_row(&mut rows, field!(when), "It plays").shown_last();
    let about = "Whether its values stay at the end, or give way to what was there. Default {default}, \
        or restore if it adds.";
    rows.defaulted("onEnd", "At the end", field!(on_end), ON_END, about)
        .written_if(|_, track| track.on_end != usual_ending(&track.kind))
        .shown_last();
    rows.irregular("folder", "text", "The folder that the editor shows it in. It has no other effect.")
        .read_with(|_, fields, _| {
            fields.read("folder", Node::text);
            Some(())
        })
        .shown("Folder", Input::Name(Names::Folders))
        .shown_last();
    rows.into_table("track", "a track")
});

/// What a track adds is taken away again, so that replays do not creep.
fn usual_ending(kind: &TrackKind) -> OnEnd {
    if kind.layer().is_some_and(|layer| layer.blend == BlendMode::Add) { OnEnd::Restore } else { OnEnd::Keep }
}

type ReadContent = Box<dyn Fn(&Reader<'_>, &Fields<'_>) -> Option<TrackKind> + Send + Sync>;
type WriteContent = Box<dyn Fn(Writing, &mut Writer, &TrackKind) + Send + Sync>;

/// One type of track.
pub struct TrackType {
    /// Its `type` in files.
    pub name: &'static str,
    /// What it is for, in a few words.
    pub purpose: &'static str,
    /// The shared fields and its own.
    pub description: Description,
    read_content: ReadContent,
    write_content: WriteContent,
}

impl TrackType {
    /// `rows` are the track's own fields, and `content` finds what they describe. Messages call the track `noun`.
    pub(super) fn new<T: Clone + Into<Track> + Send + Sync + 'static>(
        noun: &'static str,
        purpose: &'static str,
        rows: Rows<T>,
        content: fn(&TrackKind) -> Option<&T>,
    ) -> Self {
        let name = rows.blank().clone().into().kind.type_name();
        let own = Arc::new(rows.into_table(name, noun));
        let fields = [&SHARED.description.fields[..], &own.description.fields[..]].concat();
        let for_reading = own.clone();
        Self {
            name,
            purpose,
            description: Description::new(format!("{name}Track"), noun, fields),
            read_content: Box::new(move |reader, fields| Some(for_reading.read_fields(reader, fields)?.into().kind)),
            write_content: Box::new(move |writing, out, kind| {
                if let Some(content) = content(kind) {
                    own.write(writing, out, content);
                }
            }),
        }
    }

    pub(super) fn read(&'static self, reader: &Reader<'_>, node: Node<'_>) -> Option<Track> {
        let fields = self.description.check(node)?;
        let mut track = SHARED.read_fields(reader, &fields)?;
        track.kind = (self.read_content)(reader, &fields)?;
        if fields.get("onEnd").is_none() {
            track.on_end = usual_ending(&track.kind);
        }
        Some(track)
    }

    pub(super) fn write(&self, writing: Writing, out: &mut Writer, track: &Track) {
        SHARED.write(writing, out, track);
        (self.write_content)(writing, out, &track.kind);
    }
}

impl fmt::Debug for TrackType {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("TrackType").field("name", &self.name).finish_non_exhaustive()
    }
}

/// Finds the content of one variant of [`TrackKind`].
macro_rules! content {
    ($variant:ident) => {
        |kind| if let spark_sequencer::TrackKind::$variant(content) = kind { Some(content) } else { None }
    };
}

pub(super) use content;
