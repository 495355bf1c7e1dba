//! A sequence as a whole, and its children.

use spark_sequencer::{
    Draft, FrameRate, Goto, Length, LoopMode, Marker, OnEnd, Ratio, Repeat, Role, SequenceClip, Track, TrackKind,
    Transform,
};

use super::super::names::{ON_END, VERSION, name_of};
use super::values::{Clock, optional, ratio, unless};
use crate::json::Writer;

/// A draft as sequence JSON, with each key on a line of its own. Children are written inline, once for each clip.
///
/// A draft that builds reads back equal, to the bit and to the tick. One that does not is written as it is, and
/// loading it reports what is wrong.
pub fn to_json(draft: &Draft) -> String {
    to_json_within(draft, None)
}

/// Text that is longer than `limit` is incomplete. A child that many clips share could otherwise fill the memory.
pub(crate) fn to_json_within(draft: &Draft, limit: Option<usize>) -> String {
    let mut out = Writer::within(limit);
    out.object(|out| {
        out.field("version").raw(VERSION);
        out.field("name").text(&draft.name);
        sequence(out, draft, FrameRate::default());
    });
    out.finish()
}

fn sequence(out: &mut Writer, draft: &Draft, inherited: FrameRate) {
    let clock = Clock(draft.fps);
    unless(
        out,
        "fps",
        draft.fps,
        inherited,
        |out, fps| if fps.denominator() == 1 { out.raw(fps) } else { out.name(fps) },
    );
    unless(out, "duration", draft.duration, Length::Auto, |out, length| match length {
        Length::Fixed(time) => clock.time(out, time),
        _ => out.text("endless"),
    });
    unless(out, "loop", draft.loop_mode, LoopMode::None, Writer::name);
    unless(out, "loopCount", draft.loop_count, 0, Writer::raw);
    clock.unless_zero(out, "blendIn", draft.blend_in);
    clock.unless_zero(out, "blendOut", draft.blend_out);
    unless(out, "cutscene", draft.cutscene, true, Writer::raw);
    if !draft.roles.is_empty() {
        out.field("roles").object(|out| draft.roles.iter().for_each(|one| role(out, one)));
    }
    if !draft.markers.is_empty() {
        out.field("markers").rows(&draft.markers, |out, marker| clock.marker(out, marker));
    }
    out.field("tracks").list(&draft.tracks, |out, track| out.object(|out| clock.track(out, track)));
}

fn role(out: &mut Writer, role: &Role) {
    let (rest, identity) = (&role.rest, &Transform::IDENTITY);
    out.field(&role.name).row_object(|out| {
        optional(out, "parent", role.parent.as_deref(), Writer::text);
        unless(out, "position", &rest.position[..], &identity.position, Writer::numbers);
        unless(out, "quaternion", &rest.rotation[..], &identity.rotation, Writer::numbers);
        unless(out, "scale", &rest.scale[..], &identity.scale, Writer::numbers);
    });
}

impl Clock {
    fn marker(self, out: &mut Writer, marker: &Marker) {
        self.field(out, "time", marker.time);
        unless(out, "name", &*marker.name, "", Writer::text);
        unless(out, "hold", marker.hold, false, Writer::raw);
        unless(out, "skippable", marker.skippable, true, Writer::raw);
        optional(out, "loopFrom", marker.loop_from, |out, time| self.time(out, time));
        optional(out, "goto", marker.goto.as_ref(), |out, goto| match goto {
            Goto::Marker(name) if name == "end" => out.row_object(|out| out.field("marker").text(name)),
            Goto::Marker(name) => out.text(name),
            _ => out.text("end"),
        });
    }

    fn track(self, out: &mut Writer, track: &Track) {
        out.field("type").text(track.kind.type_name());
        unless(out, "name", &*track.name, "", Writer::text);
        unless(out, "enabled", track.enabled, true, Writer::raw);
        optional(out, "language", track.language.as_deref(), Writer::text);
        unless(out, "onEnd", track.on_end, OnEnd::Keep, |out, on_end| out.text(name_of(ON_END, on_end)));
        match &track.kind {
            TrackKind::Camera(camera) => self.camera(out, camera),
            TrackKind::Transform(transform) => self.transform(out, transform),
            TrackKind::Property(property) => self.property(out, property),
            TrackKind::Shots(track) => out.field("shots").rows(&track.shots, |out, shot| self.shot(out, shot)),
            TrackKind::Audio(track) => out.field("cues").rows(&track.cues, |out, cue| self.audio_cue(out, cue)),
            TrackKind::Event(track) => out.field("cues").rows(&track.cues, |out, cue| self.event_cue(out, cue)),
            TrackKind::Subtitle(track) => out.field("cues").rows(&track.cues, |out, cue| self.subtitle_cue(out, cue)),
            TrackKind::Fade(track) => out.field("keys").rows(&track.keys, |out, key| self.fade_key(out, key)),
            TrackKind::Clip(track) => {
                out.field("target").text(&track.target);
                out.field("clips").rows(&track.clips, |out, clip| self.clip(out, clip));
            }
            TrackKind::Sequence(track) => {
                out.field("clips").list(&track.clips, |out, clip| out.object(|out| self.child(out, clip)));
            }
            // A kind that is newer than this crate makes a file that refuses to load, rather than an empty track.
            _ => out.field("unknown").raw(true),
        }
    }

    fn child(self, out: &mut Writer, clip: &SequenceClip) {
        self.field(out, "start", clip.start);
        unless(out, "rate", clip.rate, Ratio::ONE, ratio);
        optional(out, "duration", clip.duration, |out, time| self.time(out, time));
        unless(out, "repeat", clip.repeat, Repeat::ONCE, |out, repeat| match repeat {
            Repeat::Times(times) => ratio(out, times),
            _ => out.text("endless"),
        });
        if !clip.roles.is_empty() {
            out.field("roles").row_object(|out| clip.roles.iter().for_each(|(from, to)| out.field(from).text(to)));
        }
        out.field("sequence").object(|out| {
            unless(out, "name", &*clip.sequence.name, "", Writer::text);
            sequence(out, &clip.sequence, self.0);
        });
    }
}
