//! What all tracks share.

use std::rc::Rc;

use spark_sequencer::{AudioTrack, ClipTrack, EventTrack, FadeTrack, SequenceTrack, ShotsTrack, Track};

use super::super::names::ON_END;
use super::super::track_shapes::{TRACKS, TrackType};
use super::reader::Reader;
use crate::json::{Fields, Kind, Node};
use crate::places::Places;
use crate::text::{choices, did_you_mean, nearest, quote};

impl Reader<'_> {
    /// The places of a sequence track's children go to `children`.
    pub(super) fn track(&self, node: Node<'_>, children: &mut Vec<Rc<Places>>) -> Option<Track> {
        let (track_type, shape) = type_field(node)?.choice("track type", TRACKS)?;
        let fields = shape.read(node)?;
        let (name, language) = (fields.read("name", Node::string), fields.read("language", Node::string));
        let enabled = fields.read("enabled", Node::flag).unwrap_or(true);
        let on_end = fields.read("onEnd", |node| node.choice("ending", ON_END)).unwrap_or_default();
        let mut track = self.content(track_type, &fields, children)?.enabled(enabled).on_end(on_end);
        (track.name, track.language) = (name.unwrap_or_default(), language);
        Some(track)
    }

    fn content(&self, track_type: TrackType, fields: &Fields<'_>, children: &mut Vec<Rc<Places>>) -> Option<Track> {
        /// A track whose one list is read by `$read`.
        macro_rules! list {
            ($track:expr, $list:ident, $read:expr) => {{
                let items = fields.list(stringify!($list), $read);
                let mut track = $track;
                track.$list = items;
                track.into()
            }};
        }
        Some(match track_type {
            TrackType::Camera => self.camera(fields).into(),
            TrackType::Transform => self.transform(fields)?.into(),
            TrackType::Property => self.property(fields)?.into(),
            TrackType::Subtitle => self.subtitles(fields)?.into(),
            TrackType::Shots => list!(ShotsTrack::new(), shots, |node| self.shot(node)),
            TrackType::Audio => list!(AudioTrack::new(), cues, |node| self.audio_cue(node)),
            TrackType::Event => list!(EventTrack::new(), cues, |node| self.event_cue(node)),
            TrackType::Clip => {
                list!(ClipTrack::new(fields.read("target", Node::string)?), clips, |node| self.clip(node))
            }
            TrackType::Sequence => list!(SequenceTrack::new(), clips, |node| {
                let (clip, child) = self.sequence_clip(node)?;
                children.push(child.places);
                Some(clip)
            }),
            TrackType::Fade => {
                let mut track = FadeTrack::new();
                fields.set(&mut track.keys, "keys", |list| Some(self.keys(list, |node| self.fade_key(node))));
                track.into()
            }
        })
    }
}

fn type_field(track: Node<'_>) -> Option<Node<'_>> {
    if track.kind() != Kind::Object {
        return track.expected("a track in `{ }`");
    }
    track.get("type").or_else(|| {
        let names = track.members().filter_map(|(node, _)| Some((node, node.as_text()?)));
        match { names }.find(|(_, name)| name != "type" && (name == "kind" || nearest(name, ["type"]).is_some())) {
            Some((node, name)) => {
                node.error(format_args!("unknown field {} in a track", quote(&name)), Some(did_you_mean("type")))
            }
            None => {
                let types: Vec<_> = TRACKS.iter().map(|(name, _)| name).collect();
                track.error("a track needs the field \"type\"", choices("", &types));
            }
        }
        None
    })
}
