use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use spark_formats::Loaded;
use spark_sequencer::__internal::count_keys;
use spark_sequencer::{
    Assets, AudioTrack, BlendMode, CameraTrack, Choice, Draft, Goto, LoopMode, Marker, OnEnd, Ratio, Sequence,
    ShakeCenter, ShakeTrack, Time, Track, TrackKind, TrackLayer,
};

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
        let choices =
            marker.choices.iter().map(|choice| Object::default().with("id", &*choice.id).and(effects(choice)));
        let fields = start.with("hold", marker.hold).with("skippable", marker.skippable).and(jumps(marker));
        fields.maybe("choices", (!marker.choices.is_empty()).then(|| Json::list(choices)))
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
        .maybe("aspect", draft.aspect.map(Ratio::as_f64))
        .with("animations", Json::list(loaded.animations().iter().map(String::as_str)))
        .with("languages", Json::list(sequence.languages()))
        .with("variables", Object::of_fields(sequence.variables()))
        .with("buses", Json::list(sequence.buses()))
        .with("assets", Object::of_fields(assets(sequence).map(|(kind, names)| (kind, Json::list(names)))))
        .with("roles", Json::list(sequence.roles()))
        .with("virtualRoles", Json::list(sequence.virtual_roles()))
        .with(
            "spawns",
            Json::list(spawns(draft).map(|(role, fields)| Object::default().with("role", role).and(fields))),
        )
        .with("markers", Json::list(markers))
        .with("tracks", Json::list(tracks))
        .with("files", Json::list(loaded.files().iter().map(PathBuf::as_path)))
}

fn assets(sequence: &Sequence) -> [(&'static str, Vec<&str>); 6] {
    let Assets { sounds, clips, events, properties, prefabs, spans, .. } = sequence.assets();
    [
        ("sounds", sounds),
        ("clips", clips),
        ("events", events),
        ("properties", properties),
        ("prefabs", prefabs),
        ("spans", spans),
    ]
}

fn print_words(loaded: &Loaded, out: &mut Output) {
    let (sequence, draft) = (loaded.sequence(), loaded.draft());
    let mut facts = vec![sequence.duration().map_or("endless".into(), |duration| duration.to_string())];
    facts.push(format!("{} fps", sequence.fps()));
    facts.extend(draft.aspect.map(|aspect| format!("aspect {aspect}")));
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
    let animation_words = |(index, name): (usize, &String)| format!("{index} {}", text::quote(name));
    section("Animations", loaded.animations().iter().enumerate().map(animation_words).collect());
    section("Roles", sequence.roles().map(text::escape).collect());
    section("Virtual roles", sequence.virtual_roles().map(text::escape).collect());
    let spawn_words = |(role, fields): (&str, Object)| format!("{}, {}", text::quote(role), fields.to_words());
    section("Spawns", spawns(draft).map(spawn_words).collect());
    section("Variables", sequence.variables().map(|variable| Object::of_fields([variable]).to_words()).collect());
    section("Markers", sequence.markers().iter().map(marker_words).collect());
    let choices =
        sequence.markers().iter().flat_map(|hold| hold.choices.iter().map(|choice| choice_words(hold, choice)));
    section("Choices", choices.collect());
    section("Buses", sequence.buses().map(text::escape).collect());
    let named = assets(sequence).into_iter().flat_map(|(kind, names)| names.into_iter().map(move |name| (kind, name)));
    section("Assets", named.map(|(kind, name)| format!("{kind:<10} {}", text::escape(name))).collect());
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

/// It begins as `--choose` is written.
fn choice_words(hold: &Marker, choice: &Choice) -> String {
    format!("{}={}, {}", text::escape(&hold.name), text::escape(&choice.id), effects(choice).to_words())
}

fn jumps(marker: &Marker) -> Object {
    Object::default()
        .maybe("loopFrom", marker.loop_from)
        .maybe("goto", marker.goto.as_ref().map(destination))
        .maybe("when", marker.when.as_deref())
        .maybe("default", marker.default.as_deref())
        .maybe("timeout", marker.timeout)
        .maybe("until", marker.until.as_deref())
}

fn destination(goto: &Goto) -> &str {
    if let Goto::Marker(name) = goto { name } else { "end" }
}

/// What a choice says and does.
fn effects(choice: &Choice) -> Object {
    let translations = Object::of_fields(choice.translations.iter().map(|(language, text)| (language, &**text)));
    Object::default()
        .maybe("text", (!choice.text.is_empty() || choice.translations.is_empty()).then_some(&*choice.text))
        .maybe("translations", (!choice.translations.is_empty()).then_some(translations))
        .maybe("when", choice.when.as_deref())
        .maybe("set", (!choice.set.is_empty()).then(|| Object::of_fields(&choice.set)))
        .maybe("goto", choice.goto.as_ref().map(destination))
}

/// Each role that the sequence itself spawns, and how. A child's are in its own time, and are left to its own file.
fn spawns(draft: &Draft) -> impl Iterator<Item = (&str, Object)> {
    draft.roles.iter().filter_map(|role| {
        let spawn = role.spawn.as_ref()?;
        let fields = Object::default().with("prefab", &*spawn.prefab).with("start", spawn.start);
        Some((&*role.name, fields.maybe("end", spawn.end).maybe("keep", spawn.keep.then_some(true))))
    })
}

fn camera_settings(camera: &CameraTrack) -> Object {
    let framed = camera.frame.as_ref().map(|frame| Json::list(frame.roles.iter().map(|framed| &*framed.role)));
    Object::default()
        .maybe("attach", camera.attach.as_deref())
        .maybe("frame", framed)
        .maybe("focus", camera.focus_role.as_deref())
        .maybe("aspect", camera.aspect.map(Ratio::as_f64))
        .maybe("avoid", camera.avoid)
}

fn shake_settings(shake: &ShakeTrack) -> Object {
    let center = match &shake.at {
        Some(ShakeCenter::Point(point)) => Some(Json::from(*point)),
        Some(ShakeCenter::Role(role)) => Some(Json::from(&**role)),
        _ => None,
    };
    Object::default().with("frequency", shake.frequency).maybe("at", center).maybe("radius", shake.radius)
}

fn audio_settings(audio: &AudioTrack) -> Object {
    let duck = audio.duck.as_ref().map(|duck| {
        let level = Object::default().with("under", &*duck.under).with("to", duck.to);
        level.with("attack", duck.attack).with("release", duck.release)
    });
    Object::default().maybe("bus", audio.bus.as_deref()).maybe("duck", duck)
}

fn layer_settings(layer: &TrackLayer) -> Object {
    let unless_zero = |time: Time| (time > Time::ZERO).then_some(time);
    Object::default()
        .maybe("blend", (layer.blend == BlendMode::Add).then_some("add"))
        .maybe("start", layer.start)
        .maybe("end", layer.end)
        .maybe("blendIn", unless_zero(layer.blend_in))
        .maybe("blendOut", unless_zero(layer.blend_out))
}

fn settings(track: &Track) -> Object {
    let fields = Object::default();
    let fields = match &track.kind {
        TrackKind::Camera(camera) => camera_settings(camera),
        TrackKind::Shake(shake) => shake_settings(shake),
        TrackKind::Audio(audio) => audio_settings(audio),
        TrackKind::Follow(follow) => fields
            .with("target", &*follow.target)
            .with("of", Json::list(follow.of.iter().map(|source| &*source.role)))
            .with("damping", follow.damping),
        TrackKind::Transform(transform) => fields.with("target", &*transform.target),
        TrackKind::Property(property) => fields.with("target", &*property.target).with("property", &*property.property),
        TrackKind::Clip(clips) => fields.with("target", &*clips.target),
        TrackKind::Attach(attach) => fields.with("target", &*attach.target),
        _ => fields,
    };
    let fields = fields.and(track.kind.layer().map(layer_settings).unwrap_or_default());
    let restores = track.on_end == OnEnd::Restore;
    fields
        .maybe("language", track.language.as_deref())
        .maybe("when", track.when.as_deref())
        .maybe("onEnd", restores.then_some("restore"))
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
        TrackKind::Attach(it) => (it.spans.len(), "span"),
        TrackKind::Span(it) => (it.spans.len(), "span"),
        TrackKind::Follow(it) => (it.of.len(), "source"),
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
