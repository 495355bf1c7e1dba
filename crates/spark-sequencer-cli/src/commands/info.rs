use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use spark_formats::Loaded;
use spark_sequencer::__internal::count_keys;
use spark_sequencer::{Goto, LoopMode, Marker, OnEnd, Time, Track, TrackKind};

use crate::input::Input;
use crate::json::{Json, Object};
use crate::output::Output;
use crate::text;

#[derive(Args)]
pub(crate) struct Info {
    /// A file of any kind
    file: PathBuf,
    #[command(flatten)]
    input: Input,
}

impl Info {
    pub(crate) fn run(self, out: &mut Output) -> Result<()> {
        let loaded = self.input.load(&self.file, out)?;
        if out.is_json() {
            out.line(describe(&loaded));
        } else {
            print_words(&loaded, out);
        }
        Ok(())
    }
}

fn describe(loaded: &Loaded) -> Object {
    let (sequence, draft) = (loaded.sequence(), loaded.draft());
    let tracks = draft.tracks.iter().map(|track| {
        let (count, noun) = contents(track);
        let start = Object::default().with("type", track.kind.type_name()).with("name", &*track.name);
        start.with("enabled", track.enabled).and(settings(track)).with(&format!("{noun}s"), count)
    });
    let markers = sequence.markers().iter().map(|marker| {
        let start = Object::default().with("time", marker.time).with("name", &*marker.name);
        start.with("hold", marker.hold).with("skippable", marker.skippable).and(jumps(marker))
    });
    Object::of_kind("info")
        .with("name", sequence.name())
        .with("duration", sequence.duration())
        .with("format", loaded.format().to_string())
        .with("fps", sequence.fps().as_f64())
        .with("loop", draft.loop_mode.to_string())
        .with("loopCount", u64::from(draft.loop_count))
        .with("blendIn", draft.blend_in)
        .with("blendOut", draft.blend_out)
        .with("cutscene", draft.cutscene)
        .with("languages", Json::list(sequence.languages()))
        .with("roles", Json::list(sequence.roles()))
        .with("markers", Json::list(markers))
        .with("tracks", Json::list(tracks))
        .with("files", Json::list(loaded.files().iter().map(PathBuf::as_path)))
}

fn print_words(loaded: &Loaded, out: &mut Output) {
    let (sequence, draft) = (loaded.sequence(), loaded.draft());
    let mut facts = vec![sequence.duration().map_or("endless".into(), |duration| duration.to_string())];
    facts.push(format!("{} fps", sequence.fps()));
    match (draft.loop_mode, draft.loop_count) {
        (LoopMode::None, _) => {}
        (mode, 0) => facts.push(format!("{mode} for ever")),
        (mode, plays) => facts.push(format!("{mode} for {}", text::count(plays as usize, "play"))),
    }
    let blends = [("in", draft.blend_in), ("out", draft.blend_out)].into_iter().filter(|(_, time)| *time > Time::ZERO);
    facts.extend(blends.map(|(way, time)| format!("blends {way} for {time}")));
    facts.extend((!draft.cutscene).then(|| "not a cutscene".into()));
    out.line(format_args!("{} ({}): {}", text::quote(sequence.name()), loaded.format(), facts.join(", ")));

    let mut section = |title: &str, lines: Vec<String>| {
        if !lines.is_empty() {
            out.line(format_args!("\n{title} ({})", lines.len()));
            lines.iter().for_each(|line| out.line(format_args!("  {line}")));
        }
    };
    section("Tracks", draft.tracks.iter().map(track_words).collect());
    section("Roles", sequence.roles().map(text::escape).collect());
    section("Markers", sequence.markers().iter().map(marker_words).collect());
    section("Languages", sequence.languages().map(text::escape).collect());
    section("Other files", loaded.files().iter().skip(1).map(|file| text::path(file)).collect());
}

fn track_words(track: &Track) -> String {
    let (count, noun) = contents(track);
    let name = if track.name.is_empty() { String::new() } else { text::quote(&track.name) };
    let parts = [name, settings(track).to_words(), text::count(count, noun)];
    let parts = parts.into_iter().filter(|part| !part.is_empty()).chain((!track.enabled).then(|| "disabled".into()));
    format!("{:<10} {}", track.kind.type_name(), parts.collect::<Vec<_>>().join(", "))
}

fn marker_words(marker: &Marker) -> String {
    let hold = match (marker.hold, marker.skippable) {
        (false, _) => "",
        (true, true) => "hold",
        (true, false) => "unskippable hold",
    };
    let parts = [&*text::quote(&marker.name), hold, &jumps(marker).to_words()].map(str::to_owned);
    format!(
        "{:>9.3}  {}",
        marker.time,
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    )
}

fn jumps(marker: &Marker) -> Object {
    let goto = marker.goto.as_ref().map(|goto| if let Goto::Marker(name) = goto { name } else { "end" });
    Object::default().maybe("loopFrom", marker.loop_from).maybe("goto", goto)
}

fn settings(track: &Track) -> Object {
    let fields = Object::default();
    let fields = match &track.kind {
        TrackKind::Camera(camera) => fields.maybe("attach", camera.attach.as_deref()),
        TrackKind::Transform(transform) => fields.with("target", &*transform.target),
        TrackKind::Property(property) => fields.with("target", &*property.target).with("property", &*property.property),
        TrackKind::Clip(clips) => fields.with("target", &*clips.target),
        _ => fields,
    };
    let restores = track.on_end == OnEnd::Restore;
    fields.maybe("language", track.language.as_deref()).maybe("onEnd", restores.then_some("restore"))
}

/// How many things a track holds, and what they are. Keys are counted over all its curves.
fn contents(track: &Track) -> (usize, &'static str) {
    match &track.kind {
        TrackKind::Shots(it) => (it.shots.len(), "shot"),
        TrackKind::Clip(it) => (it.clips.len(), "clip"),
        TrackKind::Sequence(it) => (it.clips.len(), "clip"),
        TrackKind::Audio(it) => (it.cues.len(), "cue"),
        TrackKind::Event(it) => (it.cues.len(), "cue"),
        TrackKind::Subtitle(it) => (it.cues.len(), "cue"),
        _ => (count_keys(track), "key"),
    }
}

#[cfg(test)]
mod tests {
    use spark_sequencer::__internal::specimen;

    use super::*;

    #[test]
    fn no_kind_of_track_is_counted_as_empty() {
        for track in specimen().tracks {
            assert!(contents(&track).0 > 0, "{}", track.kind.type_name());
        }
    }
}
