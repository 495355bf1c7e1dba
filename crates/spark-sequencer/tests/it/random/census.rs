//! A guarantee is only as well tested as its cases are varied, so this counts what the generator draws.

use std::collections::{BTreeMap, BTreeSet};

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use spark_sequencer::*;

use super::acts::{Act, Entrance, Options};
use super::commands::Command;
use super::filming::KEYED_ROLES;
use super::maker::{ROLES, Style};
use super::shows::{Show, shows};

const SHOWS: usize = 1000;

/// Whether one show has each feature. One that is asked about is listed, even if no show has it.
#[derive(Default)]
struct Census(BTreeMap<String, bool>);

#[test]
fn every_feature_is_drawn_in_at_least_one_show_in_twenty() {
    for style in [Style::Ordinary, Style::Shared, Style::Extreme] {
        let mut runner = TestRunner::deterministic();
        let mut counts = BTreeMap::new();
        for _ in 0..SHOWS {
            let show = shows(style).new_tree(&mut runner).unwrap().current();
            for (feature, is_drawn) in Census::of(&show).0 {
                *counts.entry(feature).or_insert(0) += usize::from(is_drawn);
            }
        }
        counts.retain(|_, count| *count < SHOWS / 20);
        assert!(counts.is_empty(), "these are rare in {SHOWS} {style:?} shows: {counts:#?}");
    }
}

impl Census {
    fn of(show: &Show) -> Self {
        let mut census = Self::default();
        show.scripts.iter().for_each(|script| census.draft(&script.original, false));
        let mut has_saved = false;
        for act in &show.acts {
            has_saved |= *act == Act::Save;
            census.note("a pause of the director", *act == Act::Menu { is_open: true });
            census.note("a catch-up", matches!(act, Act::Command(_, Command::CatchUp(_))));
            census.note("a variable that is set", matches!(act, Act::Command(_, Command::Set(..))));
            census.note("a choice that is made", matches!(act, Act::Command(_, Command::Choose(_))));
            census.note("a voice language", matches!(act, Act::Command(_, Command::Voice(_))));
            census.note("a load of one player", has_saved && matches!(act, Act::LoadPlayer(_)));
            if let Act::Start(options) = act {
                census.start(options, &show.scripts[options.sequence % show.scripts.len()].original);
            }
        }
        census
    }

    fn note(&mut self, feature: impl Into<String>, is_drawn: bool) {
        *self.0.entry(feature.into()).or_default() |= is_drawn;
    }

    fn start(&mut self, options: &Options, draft: &Draft) {
        self.note("an unlisted sequence", options.is_unlisted);
        self.note("a start after another", options.after.is_some());
        self.note("a start from a time", matches!(options.entrance, Entrance::From(_)));
        self.note("a start that catches up", matches!(options.entrance, Entrance::CatchUp(_)));
        let is_spawned = |name| draft.roles.iter().any(|role| role.name == name && role.spawn.is_some());
        self.note("a spawned role bound by hand", options.binding.is_some_and(|(role, _)| is_spawned(ROLES[role])));
    }

    fn draft(&mut self, draft: &Draft, is_child: bool) {
        let spawns = || draft.roles.iter().filter_map(|role| role.spawn.as_ref());
        self.note("a sequence with no spawn", !is_child && spawns().next().is_none());
        self.note("a spawn in a child", is_child && spawns().next().is_some());
        self.note("a spawn that starts late", spawns().any(|spawn| spawn.start > Time::ZERO));
        self.note("a spawn that ends", spawns().any(|spawn| spawn.end.is_some()));
        self.note("a spawn that is kept", spawns().any(|spawn| spawn.keep));
        self.note("a virtual role", draft.roles.iter().any(|role| role.is_virtual));
        self.note("a sequence's aspect", draft.aspect.is_some());
        self.note("two roles that look at each other", has_mutual_look_at(draft));
        self.note("a sequence with no variables", !is_child && draft.variables.is_empty());
        self.note("a child's variable", is_child && !draft.variables.is_empty());
        draft.markers.iter().for_each(|marker| self.marker(marker, &draft.markers));

        let is_spawned = |target: &Option<String>| {
            draft.roles.iter().any(|role| role.spawn.is_some() && Some(&role.name) == target.as_ref())
        };
        for track in &draft.tracks {
            for kind in ["attach", "span", "timeScale", "follow", "shots"] {
                self.note(format!("a {kind} track"), track.kind.type_name() == kind);
                self.note(format!("a {kind} track in a child"), is_child && track.kind.type_name() == kind);
            }
            self.note("a layer in a child", is_child && track.kind.layer().is_some_and(is_layered));
            self.note("a conditional track", track.when.is_some());
            self.note("a dub", track.language.is_some() && track.kind.type_name() == "audio");
            match &track.kind {
                TrackKind::Audio(track) => self.audio(track, is_child),
                TrackKind::Subtitle(track) => {
                    self.note("a conditional line", track.cues.iter().any(|line| line.when.is_some()));
                    self.note("a line that is filled in", track.cues.iter().any(|line| line.text.contains('{')));
                }
                TrackKind::Transform(track) => {
                    self.layer("a transform", &track.layer);
                    self.note("a layered look-at", track.look_at.is_some() && is_layered(&track.layer));
                    self.motion("a role", track.look_at.as_ref(), track.path.as_ref());
                }
                TrackKind::Camera(track) => self.camera(track),
                TrackKind::Shots(track) => track.shots.iter().for_each(|shot| self.shot(shot)),
                TrackKind::Follow(track) => self.follow(track),
                TrackKind::Shake(track) => self.shake(track),
                TrackKind::Property(track) => self.layer("a property", &track.layer),
                TrackKind::Attach(track) => self.attachments(&track.spans),
                TrackKind::Event(track) => {
                    self.note("a conditional event", track.cues.iter().any(|cue| cue.when.is_some()));
                    self.note("an event for a spawned role", track.cues.iter().any(|cue| is_spawned(&cue.target)));
                }
                TrackKind::Span(track) => {
                    self.note("a span for a spawned role", track.spans.iter().any(|span| is_spawned(&span.target)));
                    track.spans.iter().for_each(|span| self.span(span));
                }
                TrackKind::Sequence(track) => track.clips.iter().for_each(|clip| self.child(clip)),
                _ => {}
            }
        }
    }

    fn marker(&mut self, marker: &Marker, all: &[Marker]) {
        let gotos = all.iter().filter(|other| other.time == marker.time && other.goto.is_some());
        let repeats = marker.loop_from.is_some();
        self.note("two gotos on a tick", gotos.count() > 1);
        self.note("a conditional goto", marker.when.is_some() && marker.goto.is_some());
        self.note("a conditional hold", marker.when.is_some() && marker.hold);
        self.note("a timeout", marker.timeout.is_some());
        self.note("a quick-time event", marker.timeout.is_some() && repeats);
        self.note("a wait for a bus", marker.until.is_some());
        self.note("a default", marker.default.is_some());
        self.note("choices with no default", marker.default.is_none() && !marker.choices.is_empty());
        for choice in &marker.choices {
            let destination = all.iter().find(|other| choice.goto == Some(Goto::Marker(other.name.clone())));
            self.note("a conditional choice", choice.when.is_some());
            self.note("a choice that sets a variable", !choice.set.is_empty());
            self.note("a choice that just resumes", choice.goto.is_none());
            self.note("a choice that leads forwards", destination.is_some_and(|to| to.time > marker.time));
            self.note("a menu that repeats", destination.is_some_and(|to| to.time <= marker.time));
        }
    }

    fn audio(&mut self, track: &AudioTrack, is_child: bool) {
        self.note("a duck", track.duck.is_some());
        for cue in &track.cues {
            let is_real = cue.clock == VoiceClock::Real;
            self.note("a real-clock voice on a bus", is_real && track.bus.is_some());
            self.note("a real-clock voice in a child", is_real && is_child);
            self.note("a conditional sound", cue.when.is_some());
            self.note("a trimmed sound", cue.offset > Time::ZERO);
            self.note("a pitch", cue.pitch != 1.0);
            self.note("a sound that loops", cue.looping);
            self.note("a sound that fades", cue.fade_in > Time::ZERO && cue.fade_out > Time::ZERO);
            self.note("a volume curve", cue.volume_curve.keys.len() > 1);
        }
    }

    fn layer(&mut self, owner: &str, layer: &TrackLayer) {
        self.note(format!("{owner} that starts"), layer.start.is_some());
        self.note(format!("{owner} that ends"), layer.end.is_some());
        self.note(format!("{owner} that blends in"), layer.blend_in > Time::ZERO);
        self.note(format!("{owner} that blends out"), layer.blend_out > Time::ZERO);
        self.note(format!("{owner} with an easing"), layer.blend_easing != Easing::LINEAR);
        self.note(format!("{owner} with a weight curve"), layer.weight.keys.len() > 1);
        self.note(format!("{owner} that adds"), layer.blend == BlendMode::Add);
    }

    fn motion(&mut self, owner: &str, look_at: Option<&LookAt>, path: Option<&Path>) {
        let aim = if let Some(LookAt::Aim(aim)) = look_at { Some(aim) } else { None };
        self.note(format!("{owner} that aims with an offset"), aim.is_some_and(|aim| aim.offset != [0.0; 3]));
        self.note(format!("{owner} that aims upright"), aim.is_some_and(|aim| aim.upright));
        self.note(format!("{owner} on a path that is not upright"), path.is_some_and(|path| !path.upright));
    }

    fn camera(&mut self, camera: &CameraTrack) {
        self.motion("a camera", camera.look_at.as_ref(), camera.path.as_ref());
        self.note("a screen position", !camera.screen.is_empty());
        self.note("a framed group", camera.frame.as_ref().is_some_and(|frame| frame.roles.len() > 1));
        self.note("a focal length", !camera.focal_length.is_empty());
        self.note("a sensor's width", !camera.focal_length.is_empty() && camera.sensor_width.is_some());
        self.note("a focus distance", !camera.focus.is_empty());
        self.note("a focus on a role", camera.focus_role.is_some());
        self.note("an f-stop", !camera.f_stop.is_empty());
        self.note("a camera's aspect", camera.aspect.is_some());
        self.note("a camera that avoids walls", camera.avoid.is_some());
    }

    fn shot(&mut self, shot: &Shot) {
        self.note("an orbit", shot.path == ShotPath::Orbit && shot.blend > Time::ZERO);
        self.note("a blend to a gameplay shot", shot.gameplay && shot.blend > Time::ZERO);
    }

    fn follow(&mut self, follow: &FollowTrack) {
        let is_damped = follow.damping > Time::ZERO;
        let is_keyed = follow.of.iter().all(|source| KEYED_ROLES.contains(&source.role.as_str()));
        self.note("a follow with no damping", !is_damped);
        self.note("a damped follow of keyed roles", is_damped && is_keyed);
        self.note("a damped follow that may be live", is_damped && !is_keyed);
        self.note("a follow of several roles", follow.of.len() > 1);
        self.note("a follow with an offset", follow.of.iter().any(|source| source.offset != [0.0; 3]));
    }

    fn shake(&mut self, shake: &ShakeTrack) {
        self.note("a shake that moves the camera", !shake.position.is_empty());
        self.note("a shake that is felt everywhere", shake.at.is_none());
        self.note("a shake at a point", matches!(shake.at, Some(ShakeCenter::Point(_))));
        self.note("a shake at a role", matches!(shake.at, Some(ShakeCenter::Role(_))));
    }

    fn attachments(&mut self, spans: &[Attachment]) {
        let carriers: BTreeSet<_> = spans.iter().map(|span| &span.to).collect();
        self.note("a change of hands", carriers.len() > 1);
        for span in spans {
            let is_kept = span.offset == AttachOffset::Keep;
            self.note("a kept offset", is_kept);
            self.note("a stated offset", !is_kept && span.offset != AttachOffset::default());
            self.note("an attachment that blends in", span.blend_in > Time::ZERO);
            self.note("an attachment with no end", span.end.is_none());
            self.note("an attachment that stays", span.end.is_some() && span.then == AfterAttach::Stay);
            self.note("an attachment that returns", span.end.is_some() && span.then == AfterAttach::Return);
        }
    }

    fn span(&mut self, span: &SpanCue) {
        self.note("a conditional span", span.when.is_some());
        self.note("a cosmetic span", span.cosmetic);
        self.note("a span that is not cosmetic", !span.cosmetic);
        self.note("a span with values", !span.values.is_empty());
        self.note("a span with blends", span.blend_in > Time::ZERO && span.blend_out > Time::ZERO);
    }

    fn child(&mut self, clip: &SequenceClip) {
        let is_trimmed = clip.offset > Time::ZERO;
        self.note("a conditional child", clip.when.is_some());
        self.note("a trimmed child", is_trimmed);
        self.note("a trimmed child that runs backwards", is_trimmed && clip.rate.numerator() < 0);
        self.note("a trimmed child that repeats", is_trimmed && clip.repeat != Repeat::ONCE);
        self.note("a child that blends in", clip.blend_in > Time::ZERO);
        self.note("a child that blends out", clip.blend_out > Time::ZERO);
        self.note("a warped child", clip.rate_curve.keys.len() > 1);
        self.draft(&clip.sequence, true);
    }
}

fn is_layered(layer: &TrackLayer) -> bool {
    *layer != TrackLayer::new()
}

fn has_mutual_look_at(draft: &Draft) -> bool {
    let looks = draft.tracks.iter().filter_map(|track| match &track.kind {
        TrackKind::Transform(track) => match track.look_at.as_ref()? {
            LookAt::Role(role) | LookAt::Aim(Aim { role, .. }) => Some((&track.target, role)),
            _ => None,
        },
        _ => None,
    });
    let looks: BTreeSet<_> = looks.collect();
    looks.iter().any(|&(role, target)| looks.contains(&(target, role)))
}
