//! The items of the tracks that are plain lists.

use spark_sequencer::{
    AudioCue, Clip, Color, EventCue, Fade, Key, Shot, SoundPosition, SubtitleCue, SubtitleTrack, Time, TrackKind,
};

use super::super::names::DIRECTIONS;
use super::super::shapes::{AUDIO_CUE, CLIP, EVENT_CUE, FADE_KEY, FADE_SLOPES, SHOT, SUBTITLE_CUE};
use super::reader::{Reader, Request};
use crate::format::Format;
use crate::json::{Fields, Kind, Node};
use crate::text::{ENCODING_HELP, encoding_named, quote};
use crate::{subtitles, values};

impl Reader<'_> {
    pub(super) fn shot(&self, node: Node<'_>) -> Option<Shot> {
        let fields = SHOT.read(node)?;
        let (time, camera) = (fields.read("time", self.time()), fields.read("camera", Node::string));
        let blend = fields.read("blend", self.time()).unwrap_or(Time::ZERO);
        let easing = fields.read("easing", |node| self.easings.read(node)).unwrap_or_default();
        if let Some(node) = fields.get("easing").filter(|_| !easing.is_linear() && fields.get("blend").is_none()) {
            node.warn("an easing on a cut has no effect", "give the shot a \"blend\" time");
        }
        Some(Shot::new(time?, camera?).blend(blend, easing))
    }

    pub(super) fn clip(&self, node: Node<'_>) -> Option<Clip> {
        let fields = CLIP.read(node)?;
        let mut clip = Clip::new(Time::ZERO, Time::ZERO, "");
        fields.set(&mut clip.offset, "offset", self.time());
        fields.set(&mut clip.rate, "rate", values::ratio);
        fields.set(&mut clip.blend_in, "blendIn", self.time());
        fields.set(&mut clip.blend_out, "blendOut", self.time());
        ((clip.start, clip.end), clip.clip) = self.span(&fields).zip(fields.read("clip", Node::string))?;
        Some(clip)
    }

    pub(super) fn audio_cue(&self, node: Node<'_>) -> Option<AudioCue> {
        let fields = AUDIO_CUE.read(node)?;
        let mut cue = AudioCue::new(Time::ZERO, "");
        fields.set(&mut cue.volume, "volume", Node::number);
        cue.duration = fields.read("duration", self.time());
        cue.position = fields.read("position", |node| match node.kind() {
            Kind::Text => node.string().map(SoundPosition::Role),
            _ => node.numbers().map(SoundPosition::Point),
        });
        fields.set(&mut cue.params, "params", params);
        (cue.time, cue.sound) = fields.read("time", self.time()).zip(fields.read("sound", Node::string))?;
        Some(cue)
    }

    pub(super) fn event_cue(&self, node: Node<'_>) -> Option<EventCue> {
        let fields = EVENT_CUE.read(node)?;
        let mut cue = EventCue::new(Time::ZERO, "");
        fields.set(&mut cue.params, "params", params);
        cue.target = fields.read("target", Node::string);
        fields.set(&mut cue.cosmetic, "cosmetic", Node::flag);
        fields.set(&mut cue.direction, "direction", |node| node.choice("direction", DIRECTIONS));
        (cue.time, cue.name) = fields.read("time", self.time()).zip(fields.read("name", Node::string))?;
        Some(cue)
    }

    pub(super) fn subtitles(&self, fields: &Fields<'_>) -> Option<SubtitleTrack> {
        let mut track = SubtitleTrack::new();
        track.cues = fields.list("cues", |node| self.subtitle_cue(node));
        let encoding = fields.read("encoding", |node| {
            let label = node.text()?;
            encoding_named(&label)
                .or_else(|| node.fail_with(format_args!("unknown encoding {}", quote(&label)), ENCODING_HELP))
        });
        let Some(file) = fields.get("file") else { return Some(track) };
        if fields.get("cues").is_some() {
            return file.fail_with("a subtitle track has \"cues\" or a \"file\", not both", "make two tracks of it");
        }
        let (mut part, format) = self.files.open(Request { encoding, ..self.request(file, None) })?;
        match (format, part.draft.tracks.pop().map(|track| track.kind)) {
            (Format::Srt | Format::WebVtt, Some(TrackKind::Subtitle(track))) => Some(track),
            _ => file
                .fail_with(format_args!("this is {format}, not SRT or WebVTT"), "\"include\" takes any kind of file"),
        }
    }

    fn subtitle_cue(&self, node: Node<'_>) -> Option<SubtitleCue> {
        let fields = SUBTITLE_CUE.read(node)?;
        let mut cue = SubtitleCue::new(Time::ZERO, Time::ZERO, "");
        cue.speaker = fields.read("speaker", Node::string);
        cue.color = fields.read("color", values::color);
        cue.id = fields.read("id", Node::string);
        ((cue.start, cue.end), cue.text) = self.span(&fields).zip(fields.read("text", Node::string))?;
        if let Some((message, help)) = subtitles::too_fast(&cue) {
            fields.get("text")?.warn(message, help);
        }
        Some(cue)
    }

    pub(super) fn fade_key(&self, node: Node<'_>) -> Option<Key<Fade>> {
        let fields = FADE_KEY.read(node)?;
        let color = fields.read("color", values::color).unwrap_or(Color::BLACK);
        let fade = fields.read("opacity", Node::number).map(|opacity| Fade::new(opacity, color));
        self.shaped(&fields, fade, fade_slope)
    }

    fn span(&self, fields: &Fields<'_>) -> Option<(Time, Time)> {
        fields.read("start", self.time()).zip(fields.read("end", self.time()))
    }
}

fn fade_slope(node: Node<'_>) -> Option<Fade> {
    if node.kind() != Kind::Object {
        return node.number().map(Fade::black);
    }
    let fields = FADE_SLOPES.read(node)?;
    let (opacity, color) = fields.read("opacity", Node::number).zip(fields.read("color", values::color))?;
    Some(Fade::new(opacity, color))
}

fn params(node: Node<'_>) -> Option<String> {
    let mut compact = String::new();
    match node.as_text() {
        Some(text) => compact = text.into(),
        None => node.push_compact(&mut compact),
    }
    Some(compact)
}
