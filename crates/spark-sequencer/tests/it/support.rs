//! Text in and text out: console lines go to a director, and what its sinks receive comes back as lines.

use spark_sequencer::*;

/// One delivery, without what depends on the frame rate.
pub(crate) fn describe(delivery: &Delivery) -> String {
    let what = match delivery {
        Delivery::Event(event) => format!("event {}", event.name()),
        Delivery::VoiceStart(voice) => format!("start {} +{}", voice.sound(), voice.offset()),
        Delivery::VoiceStop(voice, reason) => format!("stop {} {reason:?}", voice.sound()),
        Delivery::VoicePause(voice) => format!("pause {}", voice.sound()),
        Delivery::VoiceResume(voice) => format!("resume {}", voice.sound()),
        Delivery::VoiceSpeed(voice) => format!("speed {} {}", voice.sound(), voice.speed()),
        Delivery::VoicePosition(voice) => format!("move {} {:?}", voice.sound(), voice.position().unwrap()),
        Delivery::VoiceGain(voice) => format!("gain {} {}", voice.sound(), voice.gain()),
        Delivery::SubtitleShow(subtitle) => format!("show {}", subtitle.text()),
        Delivery::SubtitleHide(subtitle) => format!("hide {}", subtitle.text()),
        Delivery::SpanBegin(span) => format!("begin {} +{}", span.name(), span.time()),
        Delivery::SpanEnd(span) => format!("end {} +{}", span.name(), span.time()),
        Delivery::Spawn(spawn, _) => format!("spawn {} {}", spawn.role(), spawn.prefab()),
        Delivery::Despawn(spawn, _) => format!("despawn {}", spawn.role()),
        Delivery::Keep(spawn, _) => format!("keep {}", spawn.role()),
        Delivery::Notice(notice) => match notice.kind() {
            NoticeKind::Hold { marker, .. } => format!("hold {marker}"),
            NoticeKind::Chosen { choice, by, .. } => format!("chose {choice} by {by}"),
            kind => kind.to_string(),
        },
        other => panic!("{other:?}"),
    };
    format!("{} {what}", delivery.source().time())
}

/// A director with one sequence, named `s`, and a recorder.
pub(crate) struct Bench {
    pub(crate) director: Director,
    pub(crate) game: Recorder,
}

impl Bench {
    pub(crate) fn new(draft: Draft) -> Self {
        let mut director = Director::new();
        director.add(draft.build().unwrap());
        Self { director, game: Recorder::new() }
    }

    /// Runs commands separated by `;`. A time is one update; anything else is a console command for `s`, without its
    /// `seq_`. Gives what the sinks received.
    pub(crate) fn run(&mut self, script: &str) -> Vec<String> {
        for command in script.split(';').map(str::trim) {
            let (name, rest) = command.split_once(' ').unwrap_or((command, ""));
            match Time::parse(command, FrameRate::default()) {
                Ok(step) => {
                    self.game.clear_jumps();
                    self.director.update(step, &mut self.game);
                }
                Err(_) => drop(self.director.console(&format!("seq_{name} s {rest}")).unwrap()),
            }
        }
        self.game.take_log().iter().map(describe).collect()
    }

    pub(crate) fn player(&mut self) -> &mut Playback {
        self.director.players_mut().last().unwrap()
    }

    pub(crate) fn position(&self, role: &str) -> [f32; 3] {
        self.game.entity(role).unwrap().transform.position.unwrap()
    }

    /// The property `glow` of the role `lamp`.
    pub(crate) fn glow(&self) -> Option<f32> {
        self.game.entity("lamp")?.properties.get("glow")?.as_number()
    }

    pub(crate) fn camera(&self) -> &Camera {
        self.game.live_camera().unwrap()
    }
}

#[track_caller]
pub(crate) fn check(draft: Draft, script: &str, expected: &[&str]) {
    assert_eq!(Bench::new(draft).run(script), expected);
}

/// Fails unless `build` has these problems, each given by its beginning.
#[track_caller]
pub(crate) fn problems(draft: Draft, expected: &[&str]) {
    let error = draft.build().unwrap_err();
    let found: Vec<_> = error.problems().iter().map(Problem::to_string).collect();
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(|(got, want)| got.starts_with(want)),
        "{found:#?}"
    );
}

#[track_caller]
pub(crate) fn assert_near<const N: usize>(got: [f32; N], want: [f32; N]) {
    assert!(got.iter().zip(want).all(|(got, want)| (got - want).abs() < 1e-4), "{got:?} is not {want:?}");
}

pub(crate) fn camera_at(draft: &Draft, time: f64) -> Camera {
    draft.build().unwrap().sample(time).camera.unwrap()
}

pub(crate) fn s() -> Draft {
    Draft::new("s")
}

pub(crate) fn events(cues: &[(f64, &str)]) -> EventTrack {
    cues.iter().fold(EventTrack::new(), |track, &(time, name)| track.event(time, name))
}

pub(crate) fn sound(cue: AudioCue) -> AudioTrack {
    AudioTrack::new().cue(cue)
}

pub(crate) fn line(start: f64, end: f64, text: &str) -> SubtitleTrack {
    SubtitleTrack::new().cue(SubtitleCue::new(start, end, text))
}

pub(crate) fn child(clip: SequenceClip) -> SequenceTrack {
    SequenceTrack::new().clip(clip)
}

/// Drives the property `glow` of the role `lamp`.
pub(crate) fn glow(keys: &[(f64, f32)]) -> PropertyTrack {
    keys.iter().fold(PropertyTrack::new("lamp", "glow"), |track, &(time, value)| track.key(time, value))
}

/// Moves a role along X.
pub(crate) fn slide(role: &str, keys: &[(f64, f32)]) -> TransformTrack {
    TransformTrack::new(role).position(keys.iter().map(|&(time, x)| (time, [x, 0.0, 0.0])).collect::<Keys<_>>())
}

pub(crate) fn restoring(track: impl Into<Track>) -> Track {
    Track::new(track).on_end(OnEnd::Restore)
}

/// Where a rotation turns -Z.
pub(crate) fn forward(rotation: [f32; 4]) -> [f32; 3] {
    Rotation::from_array(rotation).rotate([0.0, 0.0, -1.0])
}

/// A game whose lamp has a glow of 3 and stands at x = 3, with its camera at x = 100.
pub(crate) fn lit(draft: Draft) -> Bench {
    let mut bench = Bench::new(draft);
    bench.game.entity_mut("lamp").properties.insert("glow".into(), 3.0.into());
    bench.game.entity_mut("lamp").transform = Transform::at([3.0, 0.0, 0.0]).into();
    bench.game.set_gameplay_camera(Some(Camera::new(
        [100.0, 0.0, 0.0],
        [0.0, 0.0, 0.0, 1.0],
        Projection::Perspective { fov: 80.0 },
    )));
    bench
}

/// Holds the lamp's glow and x at `value` for `seconds`.
pub(crate) fn steady(name: &str, value: f32, seconds: f64, on_end: OnEnd) -> Draft {
    let (glow, slide) = (Track::new(glow(&[(0.0, value)])), Track::new(slide("lamp", &[(0.0, value)])));
    Draft::new(name).duration(seconds).track("Glow", glow.on_end(on_end)).track("Slide", slide.on_end(on_end))
}

#[track_caller]
pub(crate) fn lamp(bench: &mut Bench, script: &str) -> f32 {
    bench.run(script);
    assert_eq!(bench.glow(), Some(bench.position("lamp")[0]));
    bench.position("lamp")[0]
}

impl Bench {
    /// Adds a sequence and starts it.
    pub(crate) fn start(&mut self, draft: Draft) -> PlayerId {
        self.director.add(draft.build().unwrap());
        self.director.start(draft.name).unwrap()
    }

    pub(crate) fn command(&mut self, id: PlayerId) -> &mut Playback {
        self.director.player_mut(id).unwrap()
    }

    /// Saves to bytes, and loads them into a new director that has the same sequences.
    pub(crate) fn save_and_load(&mut self) {
        let saved = Snapshot::from_bytes(&self.director.snapshot().to_bytes()).unwrap();
        let old = std::mem::take(&mut self.director);
        old.sequences().for_each(|sequence| drop(self.director.add(sequence.clone())));
        self.director.restore(&saved, |_| {}).unwrap();
    }

    /// Makes an entity whose glow and x are `value`.
    pub(crate) fn spawn(&mut self, name: &str, value: f32) -> EntityId {
        let entity = self.game.entity_mut(name);
        entity.properties.insert("glow".into(), value.into());
        entity.transform = Transform::at([value, 0.0, 0.0]).into();
        self.game.id(name)
    }

    /// The glow and x of an entity, which must agree.
    #[track_caller]
    pub(crate) fn level(&self, name: &str) -> f32 {
        let x = self.position(name)[0];
        assert_eq!(self.game.entity(name).unwrap().properties["glow"], x.into());
        x
    }
}
