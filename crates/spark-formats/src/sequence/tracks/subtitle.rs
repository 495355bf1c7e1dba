//! Subtitle tracks.

use std::sync::LazyLock;

use spark_sequencer::{SubtitleCue, SubtitleTrack, Time, TrackKind};

use super::track_type::{TrackType, content};
use crate::format::Format;
use crate::json::Fields;
use crate::sequence::codecs::{COLOR, TEXT, TIME};
use crate::sequence::table::{Input, Mark, Reader, Request, Rows, Table, field};
use crate::subtitles;
use crate::text::{ENCODING_HELP, encoding_named, quote};

pub(super) fn track() -> TrackType {
    let mut rows = Rows::new(SubtitleTrack::new());
    rows.list("cues", field!(cues), &SUBTITLE_CUE, "The lines. They may overlap.");
    rows.irregular("file", "text", "An SRT or WebVTT file, relative to this one, instead of cues.")
        .read_with(read_file)
        .shown("From file", Input::File);
    let about = "The file's encoding if it is not Unicode, such as windows-1252. Default: a guess.";
    rows.irregular("encoding", "text", about).shown("Encoding", Input::Text);
    TrackType::new("a subtitle track", "lines of dialogue", rows, content!(Subtitle))
}

pub(crate) static SUBTITLE_CUE: LazyLock<Table<SubtitleCue>> = LazyLock::new(|| {
    let mut rows = Rows::new(SubtitleCue::new(Time::ZERO, Time::ZERO, ""));
    rows.required("start", "Start", field!(start), TIME, "When it appears.").marked(Mark::Start);
    rows.required("end", "End", field!(end), TIME, "When it is gone.").starts_as("2").marked(Mark::End);
    let about = "Plain text, which may have several lines.";
    rows.required("text", "Text", field!(text), TEXT.edited_as(Input::Lines), about)
        .starts_as(r#""New line""#)
        .marked(Mark::Caption);
    rows.optional("speaker", "Speaker", field!(speaker), TEXT, "Who says it.");
    rows.optional("color", "Colour", field!(color), COLOR, "The colour of the text.").starts_as(r##""#ffffff""##);
    rows.optional("id", "Text id", field!(id), TEXT, "A key for the game's own translation table.");
    rows.finish_with(|_, fields, cue| warn_if_too_fast(fields, cue));
    rows.into_table("subtitleCue", "a subtitle")
});

/// Reads `file`, in its `encoding`.
fn read_file(reader: &Reader<'_>, fields: &Fields<'_>, track: &mut SubtitleTrack) -> Option<()> {
    let encoding = fields.read("encoding", |node| {
        let label = node.text()?;
        encoding_named(&label)
            .or_else(|| node.fail_with(format_args!("unknown encoding {}", quote(&label)), ENCODING_HELP))
    });
    let Some(file) = fields.get("file") else { return Some(()) };
    if fields.get("cues").is_some() {
        return file.fail_with("a subtitle track has \"cues\" or a \"file\", not both", "make two tracks of it");
    }
    let (mut part, format) = reader.files.open(Request { encoding, ..reader.request(file, None) })?;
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
