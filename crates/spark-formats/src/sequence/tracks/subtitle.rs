//! Subtitle tracks.

use std::sync::LazyLock;

use encoding_rs::Encoding;
use spark_sequencer::{SubtitleCue, SubtitleTrack, Time, TrackKind};

use super::track_type::{TrackType, content};
use crate::format::Format;
use crate::gltf::Selection;
use crate::json::{Fields, Node};
use crate::sequence::codecs::{COLOR, INSTANT, TEXT};
use crate::sequence::table::{Input, Mark, Reader, Request, Rows, Table, field};
use crate::sequence::variables::when_row;
use crate::subtitles;
use crate::text::{ENCODING_HELP, encoding_named, quote};

pub(super) fn track() -> TrackType {
    let mut rows = Rows::new(SubtitleTrack::new());
    rows.list("cues", field!(cues), &SUBTITLE_CUE, "The lines. They may overlap.");
    rows.irregular("file", "text", "An SRT or WebVTT file, relative to this one, instead of cues.")
        .read_with(read_file)
        .shown("From file", Input::File);
    let about = "Instead of cues: a table from `sparkcine strings`, relative to this file. The track then has the \
        sequence's subtitles in the words of its language's column, and the choices get those too.";
    rows.irregular("table", "text", about)
        .read_with(|_, fields, _| check_table(fields))
        .shown("From table", Input::File);
    let about = "The language of the lines that the table translates. Default: the first subtitle track's.";
    rows.irregular("from", "text", about).shown("Translates", Input::Text);
    let about = "The encoding of the file or table if it is not Unicode, such as windows-1252. Default: a guess.";
    rows.irregular("encoding", "text", about).shown("Encoding", Input::Text);
    TrackType::new("a subtitle track", "lines of dialogue", rows, content!(Subtitle))
}

pub(crate) static SUBTITLE_CUE: LazyLock<Table<SubtitleCue>> = LazyLock::new(|| {
    let mut rows = Rows::new(SubtitleCue::new(Time::ZERO, Time::ZERO, ""));
    rows.required("start", "Start", field!(start), INSTANT, "When it appears.").marked(Mark::Start);
    rows.required("end", "End", field!(end), INSTANT, "When it is gone.").starts_as("2").marked(Mark::End);
    let about = "Plain text, which may have several lines. {name} stands for the value of a declared variable.";
    rows.required("text", "Text", field!(text), TEXT.edited_as(Input::Lines), about)
        .starts_as(r#""New line""#)
        .marked(Mark::Caption);
    rows.optional("speaker", "Speaker", field!(speaker), TEXT, "Who says it.");
    rows.optional("color", "Colour", field!(color), COLOR, "The colour of the text.").starts_as(r##""#ffffff""##);
    rows.optional("id", "Text id", field!(id), TEXT, "A key for the game's own translation table.");
    when_row(&mut rows, field!(when), "It is shown");
    rows.finish_with(|_, fields, cue| warn_if_too_fast(fields, cue));
    rows.into_table("subtitleCue", "a subtitle")
});

pub(crate) fn read_encoding(node: Node<'_>) -> Option<&'static Encoding> {
    let label = node.text()?;
    encoding_named(&label).or_else(|| node.fail_with(format_args!("unknown encoding {}", quote(&label)), ENCODING_HELP))
}

/// The table itself is read once the sequence has all the lines that it translates.
fn check_table(fields: &Fields<'_>) -> Option<()> {
    fields.read("table", Node::text);
    fields.read("from", Node::text);
    match (fields.get("table"), fields.get("from")) {
        (Some(table), _) if fields.get("cues").or(fields.get("file")).is_some() => {
            let message = "a subtitle track has only one of \"cues\", \"file\" and \"table\"";
            return table.fail_with(message, "keep the source lines in a track of their own");
        }
        (None, Some(from)) => from.warn("this has no effect, as the track has no \"table\"", "remove it"),
        _ => {}
    }
    Some(())
}

/// Reads `file`, in its `encoding`.
fn read_file(reader: &Reader<'_>, fields: &Fields<'_>, track: &mut SubtitleTrack) -> Option<()> {
    let encoding = fields.read("encoding", read_encoding);
    let Some(file) = fields.get("file") else { return Some(()) };
    if fields.get("cues").is_some() {
        return file.fail_with("a subtitle track has \"cues\" or a \"file\", not both", "make two tracks of it");
    }
    let everything = Selection::default();
    let request = Request { encoding, ..reader.request(file, &everything, reader.placement) };
    let (mut part, format) = reader.files.open(request)?;
    let content = part.draft.tracks.pop().map(|track| track.kind);
    let (Format::Srt | Format::WebVtt, Some(TrackKind::Subtitle(read))) = (format, content) else {
        let help = "\"include\" takes any kind of file";
        return file.fail_with(format_args!("this is {format}, not SRT or WebVTT"), help);
    };
    track.cues = read.cues;
    Some(())
}

fn warn_if_too_fast(fields: &Fields<'_>, cue: &SubtitleCue) {
    let is_read = |name| fields.get(name).is_some_and(|node| !node.is_faulty());
    if let Some((message, help)) = subtitles::too_fast(cue)
        && let Some(text) = fields.get("text")
        && ["start", "end", "text"].into_iter().all(is_read)
    {
        text.warn(message, help);
    }
}
