//! The bars of things that last for a time: children, layers, attachments, spans, spawns, and the roles that are
//! followed, framed or looked at.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use spark_sequencer::__internal::build_child;
use spark_sequencer::{
    AfterAttach, Aim, AttachOffset, Attachment, AudioCue, BlendMode, Draft, Duck, FollowSource, FollowTrack, Framing,
    Keys, OnEnd, Ratio, Repeat, Sequence, SequenceClip, SequenceTrack, SpanCue, Spawn, Time, TrackLayer, VariableValue,
    VoiceClock,
};

use super::cues::Cue;
use super::scale::number;

/// The end of each child, and whether it is endless. Each is built once, however many clips share it.
#[derive(Default)]
pub(super) struct Lengths {
    /// Those of the whole family, which a child's conditions may name.
    variables: BTreeMap<String, VariableValue>,
    known: HashMap<*const Draft, (Time, bool)>,
}

impl Lengths {
    pub(super) fn new(root: &Sequence) -> Self {
        let variables = root.variables().map(|(name, value)| (name.into(), value.clone())).collect();
        Self { variables, ..Self::default() }
    }
}

pub(super) fn child(clip: &SequenceClip, lengths: &mut Lengths) -> Cue {
    let (end, endless) = *lengths.known.entry(Arc::as_ptr(&clip.sequence)).or_insert_with(|| {
        build_child(&clip.sequence, &lengths.variables)
            .map_or((Time::ZERO, false), |child| (child.end(), child.duration().is_none()))
    });
    let mut label = clip.sequence.name.clone();
    match clip.repeat {
        Repeat::ONCE => {}
        Repeat::Times(plays) => label += &format!(" ×{}", number(plays.as_f64() as f32)),
        _ => label += ", repeating",
    }
    if clip.offset > Time::ZERO {
        label += &format!(", offset {} s", number(clip.offset.as_secs_f32()));
    }
    if !clip.rate_curve.is_empty() {
        label += ", warped";
    } else if clip.rate != Ratio::ONE {
        label += &format!(", rate {}", number(clip.rate.as_f64() as f32));
    }
    let end = clip_end(clip, end, endless);
    Cue { blends: [clip.blend_in, clip.blend_out], ..Cue::new(clip.start, Some(end), label) }.when(clip.when.as_deref())
}

/// Asks `build`, with an empty child of the same length, so that trims, warps and repeats have one set of rules.
fn clip_end(clip: &SequenceClip, child_end: Time, is_endless: bool) -> Time {
    let runs_on = is_endless && clip.duration.is_none() && clip.repeat == Repeat::ONCE && clip.rate > Ratio::ZERO;
    if runs_on {
        return Time::MAX;
    }
    let mut stand_in = clip.clone();
    stand_in.sequence = Arc::new(Draft::new("").duration(child_end));
    stand_in.roles.clear();
    stand_in.when = None;
    let alone = Draft::new("").track("", SequenceTrack::new().clip(stand_in)).build();
    alone.ok().and_then(|alone| alone.duration()).unwrap_or(Time::MAX)
}

/// `None` for a track that simply drives its value all the time.
pub(super) fn layer(layer: &TrackLayer, on_end: OnEnd) -> Option<Cue> {
    if *layer == TrackLayer::new().weight(Keys::clone(&layer.weight)) {
        return None;
    }
    let mut label = String::from(if layer.blend == BlendMode::Add { "add" } else { "override" });
    if layer.end.is_some() && layer.blend_out == Time::ZERO && on_end == OnEnd::Keep {
        label += ", then hold";
    }
    let bar = Cue::new(layer.start.unwrap_or_default(), Some(layer.end.unwrap_or(Time::MAX)), label);
    Some(Cue { blends: [layer.blend_in, layer.blend_out], ..bar })
}

pub(super) fn attachment(span: &Attachment) -> Cue {
    let mut label = format!("to {}", span.to);
    if span.offset == AttachOffset::Keep {
        label += ", keep offset";
    }
    if span.end.is_some() {
        label += if span.then == AfterAttach::Return { ", then return" } else { ", then stay" };
    }
    Cue { blends: [span.blend_in, Time::ZERO], ..Cue::new(span.start, Some(span.end.unwrap_or(Time::MAX)), label) }
}

pub(super) fn span(span: &SpanCue) -> Cue {
    let mut label = span.name.clone();
    if !span.params.is_empty() {
        label += &format!("({})", span.params);
    }
    if let Some(target) = &span.target {
        label += &format!(" on {target}");
    }
    Cue { blends: [span.blend_in, span.blend_out], ..Cue::new(span.start, Some(span.end), label) }
        .when(span.when.as_deref())
}

/// An instant, unless the cue says how long it lasts.
pub(super) fn sound(cue: &AudioCue) -> Cue {
    let mut label = cue.sound.clone();
    if cue.looping {
        label += ", looping";
    }
    if cue.offset > Time::ZERO {
        label += &format!(", offset {} s", number(cue.offset.as_secs_f32()));
    }
    if cue.pitch != 1.0 {
        label += &format!(", pitch {}", number(cue.pitch));
    }
    if cue.clock == VoiceClock::Real {
        label += ", real clock";
    }
    let end = cue.duration.map(|duration| cue.time + duration).or(cue.looping.then_some(Time::MAX));
    Cue::new(cue.time, end, label).when(cue.when.as_deref())
}

pub(super) fn duck(duck: &Duck) -> Cue {
    let [attack, release] = [duck.attack, duck.release].map(|time| number(time.as_secs_f32()));
    throughout(format!("to {} under {}, attack {attack} s, release {release} s", number(duck.to), duck.under))
}

pub(super) fn spawn(role: &str, spawn: &Spawn) -> Cue {
    let label = format!("{role}: {}{}", spawn.prefab, if spawn.keep { ", kept" } else { "" });
    Cue::new(spawn.start, Some(spawn.end.unwrap_or(Time::MAX)), label)
}

pub(super) fn throughout(label: impl Into<String>) -> Cue {
    Cue::new(Time::ZERO, Some(Time::MAX), label)
}

pub(super) fn aim(aim: &Aim) -> Cue {
    throughout(point_on(&aim.role, aim.offset) + if aim.upright { ", upright" } else { "" })
}

pub(super) fn follow(track: &FollowTrack) -> Cue {
    let source = |source: &FollowSource| {
        let weight = if source.weight == 1.0 { String::new() } else { format!(" ×{}", number(source.weight)) };
        point_on(&source.role, source.offset) + &weight
    };
    let mut label = format!("follows {}", Vec::from_iter(track.of.iter().map(source)).join(", "));
    if track.damping > Time::ZERO {
        label += &format!(", damping {} s", number(track.damping.as_secs_f32()));
    }
    throughout(label)
}

pub(super) fn framing(framing: &Framing) -> Cue {
    let roles = Vec::from_iter(framing.roles.iter().map(|framed| &*framed.role));
    throughout(format!("{}, fill {}", roles.join(", "), number(framing.fill)))
}

fn point_on(role: &str, offset: [f32; 3]) -> String {
    if offset == [0.0; 3] { role.into() } else { format!("{role} + [{}]", offset.map(number).join(", ")) }
}
