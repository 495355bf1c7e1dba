//! A lone player, whose roles may look at, hang from and carry one another.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use spark_sequencer::*;

use super::world::{TURN, untouched};
use crate::random::{Case, Command, Dice, PROPERTIES, ROLES, SOUNDS, Style, check};
use crate::support::describe;

/// A game in which every value can be read, and which sometimes has no hierarchy.
fn game(seed: u64) -> Recorder {
    let mut game = Recorder::new().with_sound(SOUNDS[0], 0.5).with_sound(SOUNDS[1], 2.75);
    if seed.is_multiple_of(3) {
        game = game.with_world_transforms();
    }
    game.set_gameplay_camera(Some(Camera::new([1.0, 2.0, 3.0], [0.0, 0.0, 0.0, 1.0], Projection::default())));
    for role in ROLES {
        game.entity_mut(role).transform = Transform::new([9.0, 8.0, 7.0], TURN, [2.0; 3]).into();
        game.entity_mut(role).properties = PROPERTIES.map(String::from).into_iter().zip(untouched()).collect();
    }
    game
}

/// All that a game shows, to the bit, but for jump flags and ids.
fn picture(game: &Recorder) -> String {
    let entities = game.recorded_entities().map(|(name, entity)| {
        let clips: Vec<_> = entity.clips.iter().map(|clip| (clip.time, clip.weight)).collect();
        let changed: Vec<_> = entity
            .properties
            .iter()
            .zip(untouched())
            .filter(|((_, now), before)| *now != before)
            .map(|(now, _)| now)
            .collect();
        format!("{name} {:?} {changed:?} {clips:?}\n", entity.transform)
    });
    let camera = game.live_camera().map(|camera| (camera.position, camera.rotation, camera.projection));
    let subtitles: BTreeSet<_> = game.subtitles().iter().map(Subtitle::text).collect();
    format!("{}{camera:?}\n{:?}\n{subtitles:?}", entities.collect::<String>(), game.fade())
}

fn cues(game: &Recorder, wanted: impl Fn(&Delivery) -> bool) -> Result<Vec<String>, TestCaseError> {
    let silent = |delivery: &Delivery| matches!(delivery, Delivery::Notice(notice) if matches!(notice.kind(), NoticeKind::SilentLaps { .. }));
    prop_assume!(!game.log().iter().any(silent), "the guarantees hold below the limit on laps");
    Ok(game.log().iter().filter(|delivery| wanted(delivery)).map(describe).collect())
}

fn started(draft: &Draft) -> Player {
    let mut player = Player::new(draft.build().unwrap());
    player.play();
    player
}

fn run(player: &mut Player, game: &mut impl Stage, commands: &[Command]) {
    for command in commands {
        if let Some(step) = command.apply(player) {
            player.update(step, game);
        }
    }
}

#[test]
fn guarantee_1_frame_rate_does_not_matter() {
    check(1, Style::Ordinary, |Case { draft, commands, seed }| {
        let (mut whole, mut split) = ((started(&draft), game(seed)), (started(&draft), game(seed)));
        let mut dice = Dice(seed);
        for command in &commands {
            command.apply(&mut split.0);
            if let Some(step) = command.apply(&mut whole.0) {
                whole.0.update(step, &mut whole.1);
                dice.split(step).into_iter().for_each(|part| split.0.update(part, &mut split.1));
                // A moving voice is told where it is in every update, however many there are.
                let cues = |game| cues(game, |delivery| !matches!(delivery, Delivery::VoicePosition(_)));
                prop_assert_eq!(cues(&whole.1)?, cues(&split.1)?);
                prop_assert_eq!(
                    (whole.0.state(), whole.0.time(), whole.0.lap()),
                    (split.0.state(), split.0.time(), split.0.lap())
                );
                prop_assert_eq!(picture(&whole.1), picture(&split.1));
            }
        }
        Ok(())
    });
}

#[test]
fn guarantee_2_the_pose_depends_on_the_time_alone() {
    check(2, Style::Ordinary, |Case { draft, commands, .. }| {
        let mut player = started(&draft.blend(0.0, 0.0));
        let (mut sampler, mut stage) = (player.sequence().sampler(), (Blind::default(), Recorder::new()));
        for command in commands.iter().filter(|command| !matches!(command, Command::Weight(_) | Command::Origin(_))) {
            let step = command.apply(&mut player);
            // A new sampler each time has no past that it could share with the player.
            match *command {
                Command::Language(language) => sampler = sampler.language(language),
                Command::Enable(track, on) if track < player.sequence().draft().tracks.len() => {
                    sampler = sampler.track_enabled(track, on).unwrap()
                }
                _ => {}
            }
            stage.0.0 = Recorder::new();
            ROLES.iter().for_each(|role| _ = stage.0.0.id(role));
            player.update(step.unwrap_or_default(), &mut stage);
            if player.state() == State::Stopped {
                continue;
            }
            let pose = sampler.clone().sample(player.time());
            for name in ROLES {
                let (want, got) = (pose.role(name), stage.0.0.entity(name).unwrap());
                let properties: BTreeMap<_, _> = want
                    .iter()
                    .flat_map(|role| &role.properties)
                    .map(|(path, value)| (path.to_string(), value))
                    .collect();
                prop_assert_eq!(
                    format!("{:?}", want.map(|role| role.transform).unwrap_or_default()),
                    format!("{:?}", got.transform)
                );
                prop_assert_eq!(format!("{properties:?}"), format!("{:?}", got.properties));
                prop_assert!(
                    want.iter()
                        .flat_map(|role| &role.clips)
                        .map(|clip| (clip.time, clip.weight))
                        .eq(got.clips.iter().map(|clip| (clip.time, clip.weight)))
                );
            }
            let camera = player.camera().cloned().map(|mut camera| {
                camera.jump = false;
                camera
            });
            prop_assert_eq!(format!("{:?}", (pose.camera, pose.fade)), format!("{:?}", (camera, player.fade())));
            prop_assert_eq!(
                pose.subtitles.iter().map(|cue| &*cue.text).collect::<Vec<_>>(),
                player.subtitles().map(Subtitle::text).collect::<Vec<_>>()
            );
        }
        Ok(())
    });
}

/// Records entities but cannot read them, as `sample` cannot.
#[derive(Default)]
struct Blind(Recorder);

impl Stage for Blind {
    fn entities(&mut self) -> Option<&mut dyn EntitySink> {
        Some(self)
    }
}

impl EntitySink for Blind {
    fn transforms(&mut self, batch: Transforms<'_>) {
        self.0.transforms(batch);
    }

    fn properties(&mut self, batch: Properties<'_>) {
        self.0.properties(batch);
    }

    fn clips(&mut self, clips: &[ActiveClip]) {
        self.0.clips(clips);
    }

    fn find_role(&mut self, role: &str) -> Option<EntityId> {
        self.0.find_role(role)
    }
}

#[test]
fn guarantee_3_skipping_equals_watching() {
    check(3, Style::Ordinary, |Case { mut draft, commands, seed }| {
        if draft.duration == Length::Endless {
            draft.duration = Length::Auto;
        }
        let ending = |skips: bool| {
            let (mut player, mut game) = (started(&draft), game(seed));
            run(&mut player, &mut game, &commands);
            player.set_loop(LoopMode::None, 0).set_passes_holds(true);
            if skips {
                player.skip();
            } else if player.state() != State::Stopped {
                let backwards = player.is_backwards();
                let against = player.speed() < Speed::ZERO;
                player.set_speed(if against { -1.0 } else { 1.0 });
                if player.is_backwards() != backwards {
                    player.set_speed(-1.0);
                }
                player.play();
            }
            for _ in 0..1000 {
                player.update(Time::from_millis(700), &mut game);
                if !player.is_active() {
                    break;
                }
            }
            prop_assert!(!player.is_active());
            let events = cues(&game, |delivery| matches!(delivery, Delivery::Event(event) if !event.is_cosmetic()))?;
            Ok((events, player.time(), picture(&game)))
        };
        prop_assert_eq!(ending(true)?, ending(false)?);
        Ok(())
    });
}

/// The cues of the voices that have started and not stopped.
fn sounding(game: &Recorder) -> Vec<&str> {
    let mut voices = BTreeMap::new();
    for delivery in game.log() {
        match delivery {
            Delivery::VoiceStart(voice) => voices.insert(voice.id(), voice.params()),
            Delivery::VoiceStop(voice, _) => voices.remove(&voice.id()),
            _ => None,
        };
    }
    let mut cues: Vec<_> = voices.into_values().collect();
    cues.sort_unstable();
    cues
}

#[test]
fn guarantee_4_a_snapshot_has_the_same_future() {
    check(4, Style::Ordinary, |Case { draft, commands, seed }| {
        let (past, future) = commands.split_at(commands.len() / 2);
        let (mut first, mut first_game) = (started(&draft), game(seed));
        run(&mut first, &mut first_game, past);
        let is_told = |delivery: &Delivery| matches!(delivery, Delivery::Event(_) | Delivery::Notice(_));
        let told = cues(&first_game, is_told)?.len();

        // The saved game comes back with the same values on entities with other ids.
        let (mut second, mut second_game) = (
            Player::new(first.sequence().clone()),
            Recorder::new().with_sound(SOUNDS[0], 0.5).with_sound(SOUNDS[1], 2.75),
        );
        if first_game.wants_world_transforms() {
            second_game = second_game.with_world_transforms();
        }
        second_game.set_gameplay_camera(first_game.gameplay_camera());
        for role in ROLES.iter().rev() {
            *second_game.entity_mut(role) = first_game.entity(role).unwrap().clone();
            second_game.entity_mut(role).clips.clear();
        }
        prop_assert!(second.restore(&Snapshot::from_bytes(&first.snapshot().to_bytes()).unwrap()).unwrap().is_exact());

        for command in future.iter().chain([&Command::Wait(Time::from_secs(3))]) {
            command.apply(&mut second);
            let step = command.apply(&mut first);
            prop_assert_eq!(
                (first.state(), first.time(), first.lap(), first.hold()),
                (second.state(), second.time(), second.lap(), second.hold())
            );
            let Some(step) = step else { continue };
            first.update(step, &mut first_game);
            second.update(step, &mut second_game);
            prop_assert_eq!(&cues(&first_game, is_told)?[told..], cues(&second_game, is_told)?);
            prop_assert_eq!(picture(&first_game), picture(&second_game));
            if first.state() != State::Paused {
                prop_assert_eq!(sounding(&first_game), sounding(&second_game));
            }
        }
        Ok(())
    });
}

#[test]
fn guarantee_6_a_steady_update_does_not_allocate() {
    check(6, Style::Extreme, |case| {
        // Once it has started, a second of frames costs no allocation, whatever it fires, loops or blends.
        let mut player = started(&case.draft);
        player.set_loop(if case.seed % 2 == 0 { LoopMode::Repeat } else { LoopMode::PingPong }, 0).set_speed(4.0);
        player.update(0.0, &mut Quiet);
        for _ in 0..if player.is_active() { 120 } else { 0 } {
            let allocations = allocation_counter::measure(|| player.update(1.0 / 120.0, &mut Quiet)).count_total;
            let seams = player.notices().map(|notice| match notice.kind() {
                NoticeKind::SilentLaps { count, .. } => 1024 + count,
                kind => u64::from(*kind == NoticeKind::Loop),
            });
            let is_steady = !player.is_finished() && seams.sum::<u64>() <= 1;
            prop_assert!(allocations == 0 || !is_steady, "{allocations} allocations at {}", player.time());
        }
        Ok(())
    });
}

/// Takes and reads entities without allocating.
struct Quiet;

impl Stage for Quiet {
    fn entities(&mut self) -> Option<&mut dyn EntitySink> {
        Some(self)
    }
}

impl EntitySink for Quiet {
    fn transforms(&mut self, _: Transforms<'_>) {}

    fn properties(&mut self, _: Properties<'_>) {}

    fn find_role(&mut self, role: &str) -> Option<EntityId> {
        ROLES.iter().position(|known| *known == role).map(|index| EntityId(index as u64))
    }

    fn read_transform(&mut self, _: EntityId) -> PartialTransform {
        Transform::IDENTITY.into()
    }

    fn read_property(&mut self, _: EntityId, property: &Property) -> Option<Value> {
        (property.kind() == ValueKind::Number).then_some(Value::Number(1.0))
    }
}
