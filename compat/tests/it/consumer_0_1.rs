//! A program written against 0.1. It is never edited: if a change makes it fail, the change is wrong.
#![allow(deprecated, reason = "what is deprecated must still work")]

use std::error::Error;
use std::time::Duration;

use spark_sequencer::*;

type Outcome = Result<(), Box<dyn Error>>;

#[test]
fn curves() -> Outcome {
    use spark_curves::{
        Animatable, ColorCurve, Cursor, Curve, CurveSet, EulerCurve, Fold, Noise, Spline, StepPosition, Stepped,
    };

    #[derive(Clone, PartialEq)]
    struct Size(f32, f32);
    impl Animatable for Size {
        type Components = [f32; 2];
        fn components(&self) -> [f32; 2] {
            [self.0, self.1]
        }
        fn with_components(&self, [width, height]: [f32; 2]) -> Self {
            Self(width, height)
        }
    }

    let half = Time::from_millis(500);
    assert_eq!(
        [Time::parse("12f", FrameRate::new(24, 1)?)?, Time::from_secs_f32(0.5)?, Duration::from_millis(500).into()],
        [half; 3]
    );
    assert_eq!(
        ("easeInQuad".parse::<Easing>()?.apply(0.5), Easing::steps(2, StepPosition::End)?.apply(0.7)),
        (0.25, 0.5)
    );
    assert!(Easing::cubic_bezier(2.0, 0.0, 0.5, 1.0).is_err());

    let mut ramp = Curve::new(Keys::new().key(0.0, 0.0_f32).key(2.0, 8.0).after(Extend::PingPong))?;
    assert_eq!([ramp.sample(3.0), ramp.sample_with(&mut Cursor::default(), half), ramp.velocity(1.0)], [4.0, 2.0, 4.0]);
    assert_eq!(ramp.insert(Key::new(1.0, 1.0).interp(Interp::Step))?, 1);
    assert_eq!((ramp.remove(1)?.value, ramp.keys().len()), (1.0, 2));
    assert_eq!(Curve::new([(0.0, glam::Vec3::ZERO), (2.0, glam::Vec3::X)])?.sample(1.0).x, 0.5);
    assert_eq!(Curve::new([(0.0, Size(0.0, 0.0)), (2.0, Size(2.0, 4.0))])?.sample(1.0).1, 2.0);
    assert_eq!(Curve::new([(0.0, Stepped("a")), (2.0, Stepped("b"))])?.sample(1.0).0, "a");
    assert_eq!(
        ColorCurve::new([(0.0, Color::BLACK), (2.0, Color::WHITE)], ColorSpace::Srgb)?.sample(1.0).to_srgb()[0],
        0.5
    );
    assert_eq!(EulerCurve::new([(0.0, [0.0; 3])], EulerOrder::Xyz)?.sample(1.0), Rotation::IDENTITY);
    assert!((Spline::new(&[[0.0; 3], [3.0, 4.0, 0.0]], SplineKind::Chordal, false)?.length() - 5.0).abs() < 1e-3);
    assert!(
        Noise::new(1).sample(half, 3.0).abs() <= 1.0
            && Fold::new(Time::from_secs(3), Time::from_secs(2), true).backwards
    );

    let (mut builder, mut numbers) = (CurveSet::builder(), [0.0]);
    builder.push_number(&ramp);
    let set = builder.build();
    set.sample(&mut set.cursor(), half, &mut numbers, &mut [], &mut []);
    assert_eq!(numbers, [2.0]);
    Ok(())
}

#[test]
fn timeline() -> Outcome {
    use spark_timeline::{Channel, Clock, Playhead, Timeline};

    let channel = Channel::builder().delay(1.0).duration(4.0).rate(Ratio::new(1, 2)?).repeat(3).build()?;
    let mut timeline = Timeline::new();
    let outer = timeline.add_channel(channel);
    let inner = timeline.add_child(outer, Channel::builder().rate(2).build()?)?;
    timeline.play();
    timeline.advance(7.0);
    assert_eq!((timeline.channel_time(inner)?, timeline.is_finished(outer)?), (Time::from_secs(2), false));
    assert!(channel.windows(Time::ZERO, timeline.time()).map(|window| window.lap).eq([0, 1]));
    timeline.remove_channel(outer)?;
    assert_eq!(timeline.channel_time(inner).map_err(|error| error.kind()), Err(spark_timeline::ErrorKind::StaleHandle));

    let mut playhead = Playhead::new(Some(Time::from_secs(2)));
    playhead.set_loop(LoopMode::PingPong, 2);
    let window = playhead.travel(Clock::new(Speed::from_f32(3.0)?).advance(Time::from_secs(1)));
    assert!(window.contains(Time::ZERO) && playhead.next_lap() && playhead.is_backwards());
    Ok(())
}

fn scene() -> Draft {
    let wave = Draft::new("wave").track("", PropertyTrack::new("actor", "arm").key(0.0, 0.0).key(1.0, 1.0));
    let rail =
        Path::new([[0.0, 1.0, 0.0], [4.0, 1.0, 0.0]], [(0.0, 0.0), (4.0, 1.0)]).spline(SplineKind::Uniform).orient();
    Draft::new("scene")
        .duration(4.0)
        .blend(0.0, 0.5)
        .role(Role::new("hat").parent("hero").rest(Transform::at([0.0, 2.0, 0.0])))
        .marker(Marker::new(2.0, "choice").unskippable())
        .marker(Marker::new(2.5, "left").goto_end())
        .marker(Marker::new(3.0, "right"))
        .track("Wide", CameraTrack::new().key(CameraKey::new(0.0).position([0.0, 5.0, 9.0]).fov(50.0)).look_at("hat"))
        .track("Rail", CameraTrack::new().path(rail).planes(0.1, 90.0).shake(Shake::new(Keys::constant(1.0)).seed(3)))
        .track("", ShotsTrack::new().cut(0.0, "Wide").shot(Shot::new(3.0, "Rail").blend(0.5, Easing::EASE)))
        .track(
            "",
            TransformTrack::new("hero")
                .position([(0.0, [0.0; 3]), (4.0, [8.0, 0.0, 0.0])])
                .rotation(VectorKeys::y([(0.0, 90.0)])),
        )
        .track("Glow", Track::new(PropertyTrack::new("hero", "light.intensity").key(0.0, 2.0)).on_end(OnEnd::Restore))
        .track("", ClipTrack::new("hero").clip(Clip::new(0.0, 4.0, "walk").rate(2)))
        .track("", AudioTrack::new().cue(AudioCue::new(0.0, "theme").volume(0.5).at_role("hero")))
        .track(
            "",
            EventTrack::new()
                .cue(EventCue::new(3.5, "reward").params("gold").target("hero").direction(Direction::Forward)),
        )
        .track(
            "",
            Track::new(SubtitleTrack::new().cue(SubtitleCue::new(1.0, 3.0, "Well?").speaker("Boss"))).language("en"),
        )
        .track("", FadeTrack::new().key(0.0, 1.0).key(1.0, 0.0))
        .track(
            "",
            SequenceTrack::new().clip(SequenceClip::new(0.0, wave).repeat(Repeat::Endless).rename("actor", "hero")),
        )
}

/// Implements only what 0.1 requires, and a few things that it offers.
#[derive(Default)]
struct Game {
    hero: [f32; 3],
    log: Vec<String>,
}

impl EntitySink for Game {
    fn transforms(&mut self, batch: Transforms<'_>) {
        for item in batch {
            self.hero = item.position().filter(|_| item.entity() == EntityId(7)).unwrap_or(self.hero);
        }
    }
}

impl CameraSink for Game {
    fn set_camera(&mut self, _: &Camera) {}
    fn release_camera(&mut self, _: bool) {
        self.log.push("release".into());
    }
}

impl AudioSink for Game {
    fn start(&mut self, voice: &Voice) {
        self.log.push(format!("{} at {}", voice.sound(), voice.volume()));
    }
    fn stop(&mut self, _: &Voice, reason: StopReason) {
        self.log.push(if reason == StopReason::Skip { "cut" } else { "stop" }.into());
    }
}

impl EventSink for Game {
    fn event(&mut self, event: &Event) {
        self.log.push(format!("{} {} for {}", event.name(), event.params(), event.source().tag()));
    }
    fn notice(&mut self, notice: &Notice) {
        if let NoticeKind::Hold { marker, .. } = notice.kind() {
            self.log.push(marker.to_string());
        }
    }
}

impl ScreenSink for Game {
    fn show_subtitle(&mut self, subtitle: &Subtitle) {
        self.log.push(subtitle.text().into());
    }
}

impl Stage for Game {
    fn camera(&mut self) -> Option<&mut dyn CameraSink> {
        Some(self)
    }
    fn entities(&mut self) -> Option<&mut dyn EntitySink> {
        Some(self)
    }
    fn audio(&mut self) -> Option<&mut dyn AudioSink> {
        Some(self)
    }
    fn events(&mut self) -> Option<&mut dyn EventSink> {
        Some(self)
    }
    fn screen(&mut self) -> Option<&mut dyn ScreenSink> {
        Some(self)
    }
}

#[test]
fn director() -> Outcome {
    let (mut director, mut game) = (Director::new(), Game::default());
    director.add(Sequence::from_bytes(&scene().to_bytes()?)?);
    let id = director
        .start(Start::new("scene").bind("hero", 7).tag(5).priority(1).origin(Transform::at([1.0, 0.0, 0.0])))?;
    director.update(Duration::from_secs(9), &mut game);
    assert_eq!((game.hero, director.top().and_then(Playback::hold)), ([5.0, 0.0, 0.0], Some("choice")));
    assert_eq!(director.camera().and_then(|camera| camera.projection.fov()), Some(50.0));
    assert!(matches!(director.console("seq_info scene")?, Reply::Info(Info { state: State::Holding, .. })));

    let saved = Snapshot::from_bytes(&director.snapshot().to_bytes())?;
    assert!(director.restore(&saved, |player| _ = player.bind("hero", 7))?.is_exact());
    director.update(0.0_f32, &mut game);
    let player = director.player_mut(id).ok_or("no player")?;
    player.set_speed(2.0).set_language("en").set_track_enabled("Glow", false)?.resume_at("right")?;
    director.players_of("scene").for_each(Playback::skip);
    director.update(1.0, &mut (&mut game, ()));
    assert_eq!(
        game.log,
        ["theme at 0.5", "Well?", "choice", "stop", "theme at 0.5", "release", "cut", "reward gold for 5"]
    );
    assert!(!director.is_cutscene_active() && director.remove_player(id));
    Ok(())
}

#[test]
fn player_and_sampling() -> Outcome {
    let sequence = scene().build()?;
    let pose = sequence.sampler().world_space().sample(1.0);
    assert_eq!(pose.role("hat").and_then(|hat| hat.transform.position), Some([2.0, 2.0, 0.0]));
    assert!(matches!(&sequence.cues_between(3.0, 4.0)[..], [TimedCue { cue: Cue::Event(_), .. }]));
    assert_eq!(sequence.draft(), scene());

    let (mut player, mut recorder) = (Player::new(sequence), Recorder::new().with_sound("theme", 9.0));
    player.set_passes_holds(true).set_loop(LoopMode::Repeat, 2).play();
    player.update(0.5, &mut recorder);
    let hero = recorder.entity("hero").ok_or("no hero")?;
    assert_eq!(
        (&hero.properties["arm"], hero.clips[0].time, player.fade()),
        (&Value::Number(0.5), Time::from_secs(1), Some(Fade::black(0.5)))
    );

    let error = Draft::new("bad").track("", FadeTrack::new().key(-1.0, 0.0)).build().err().ok_or("it built")?;
    assert_eq!((error.kind(), error.problems()[0].track()), (ErrorKind::Draft, Some(0)));
    assert_eq!(presets::fade_in(Color::BLACK, 2.0).build()?.sample(1.0).fade, Some(Fade::black(0.5)));
    Ok(())
}

#[test]
fn formats() -> Outcome {
    use spark_formats::{Format, Loader, Severity};

    let load = |name: &str, text: &str| {
        Loader::new().load_bytes(name, text.as_bytes(), |_| Err(std::io::ErrorKind::NotFound.into()))
    };
    assert_eq!(*load("scene.json", &spark_formats::to_json(&scene()))?.draft(), scene());
    let lines = load("a.srt", "1\n00:00:01,000 --> 00:00:03,000\nHello\n")?;
    assert_eq!((lines.format(), lines.into_sequence().duration()), (Format::Srt, Some(Time::from_secs(3))));
    let error = load("bad.json", "{\n\"trakcs\": []}").err().ok_or("it loaded")?;
    assert_eq!((error.diagnostics()[0].severity(), error.diagnostics()[0].line()), (Severity::Error, Some(2)));
    Ok(())
}

#[test]
fn adapter() -> Outcome {
    use spark_hecs_adapter::{Activator, Adapter, Light, Name, SceneSnapshot, Trigger, entity_id};

    struct Arm(f32);
    let (mut world, mut director) = (hecs::World::new(), Director::new());
    let hero = world.spawn((
        Name::new("hero"),
        Transform::IDENTITY,
        Light::new(Color::WHITE, 1.0),
        Arm(0.0),
        Activator::default(),
    ));
    world.spawn((Transform::IDENTITY, Trigger::sphere(1.0, "scene").bind_activator("hero")));
    let mut adapter = Adapter::default().property("arm", |arm: &mut Arm| &mut arm.0);
    director.add(scene().build()?);
    adapter.run_triggers(&mut world, &mut director)?;
    director.update(0.5, &mut adapter.stage(&mut world).on_event(|_, _| {}));
    assert_eq!(
        (world.get::<&Transform>(hero)?.position[0], world.get::<&Light>(hero)?.intensity, world.get::<&Arm>(hero)?.0),
        (1.0, 2.0, 0.5)
    );
    assert_eq!(director.top().and_then(|player| player.entity("hero")), Some(entity_id(hero)));
    SceneSnapshot::from_bytes(&adapter.snapshot(&world, &director).to_bytes())?;
    Ok(())
}
