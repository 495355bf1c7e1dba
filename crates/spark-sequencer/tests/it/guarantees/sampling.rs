//! Guarantee 2, for a lone player.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;
use spark_sequencer::*;

use super::heard::describe_span;
use super::live::leave_out_live;
use super::solo::{Solo, assert_same_but_for_live_turns};
use crate::random::{ALL_ROLES, Case, Command, Style, check};

#[test]
fn guarantee_2_the_pose_depends_on_the_time_alone() {
    check(2, Style::Ordinary, |Case { draft, commands, .. }| {
        let mut player = Player::new(draft.blend(0.0, 0.0).build().unwrap());
        player.play();
        let mut sampler = player.sequence().sampler();
        let mut stage = (Blind::default(), Recorder::new());
        for command in commands.iter().filter(|command| !matches!(command, Command::Weight(_) | Command::Origin(_))) {
            let step = command.apply(&mut player);
            match *command {
                Command::Language(language) => sampler = sampler.language(language),
                Command::Voice(language) => sampler = sampler.voice_language(language),
                Command::Enable(track, on) if track < player.sequence().draft().tracks.len() => {
                    sampler = sampler.track_enabled(track, on).unwrap()
                }
                _ => {}
            }
            stage.0.forget_values();
            player.update(step.unwrap_or_default(), &mut stage);
            if player.state() == State::Stopped {
                continue;
            }
            for (name, value) in player.variables() {
                sampler = sampler.variable(name, value.clone()).unwrap();
            }
            // A new sampler each time has no past that it could share with the player.
            let pose = sampler.clone().sample(player.time());
            for name in ALL_ROLES {
                assert_same_role(pose.role(name), &stage.0, player.entity(name), name)?;
            }
            assert_same_scene(&pose, &player)?;
        }
        Ok(())
    });
}

fn assert_same_role(want: Option<&RolePose>, game: &Blind, entity: Option<EntityId>, name: &str) -> TestCaseResult {
    let prefab = entity.and_then(|entity| game.prefabs.get(&entity)).map(String::as_str);
    prop_assert_eq!(want.and_then(|role| role.prefab.as_deref()), prefab, "the prefab of {}", name);
    let nobody = RecordedEntity::default();
    let got = entity.and_then(|entity| game.written.entity(&entity.0.to_string())).unwrap_or(&nobody);
    let transform = want.map(|role| role.transform).unwrap_or_default();
    prop_assert_eq!(format!("{transform:?}"), format!("{:?}", got.transform), "the transform of {}", name);
    let properties = want.iter().flat_map(|role| &role.properties).map(|(path, value)| (path, value));
    let properties: BTreeMap<_, _> = properties.collect();
    prop_assert_eq!(format!("{properties:?}"), format!("{:?}", got.properties), "the properties of {}", name);
    let clips = want.iter().flat_map(|role| &role.clips).map(|clip| (clip.time, clip.weight));
    prop_assert!(clips.eq(got.clips.iter().map(|clip| (clip.time, clip.weight))), "the clips of {}", name);
    Ok(())
}

fn assert_same_scene(pose: &Pose, player: &Player) -> TestCaseResult {
    let mut camera = player.camera().cloned();
    camera.iter_mut().for_each(|camera| camera.jump = false);
    prop_assert_eq!(format!("{:?}", (&pose.camera, pose.fade)), format!("{:?}", (camera, player.fade())));
    prop_assert_eq!(
        pose.subtitles.iter().map(|cue| &*cue.text).collect::<Vec<_>>(),
        player.subtitles().map(Subtitle::text).collect::<Vec<_>>()
    );
    prop_assert_eq!(
        pose.spans.iter().map(describe_span).collect::<Vec<_>>(),
        player.spans().map(|span| describe_span(span)).collect::<Vec<_>>()
    );
    let slows_the_game = matches!(player.state(), State::Playing | State::Holding);
    prop_assert_eq!(pose.time_scale.filter(|_| slows_the_game).unwrap_or(1.0), player.time_scale());
    Ok(())
}

/// `sample` reads nothing. This has layers and attachments rest on values that are read, and that the player itself
/// overwrites meanwhile.
#[test]
fn guarantee_2_any_way_to_a_time_equals_a_seek_over_the_same_bases() {
    check(23, Style::Ordinary, |Case { draft, commands, seed }| {
        let mut draft = draft.blend(0.0, 0.0);
        leave_out_live(&mut draft);
        let mut wanderer = Solo::placed(&draft, seed);
        let mut settings = Vec::new();
        for command in &commands {
            wanderer.perform(command);
            if wanderer.player.state() == State::Stopped {
                // What it keeps changes the bases.
                break;
            }
            match command {
                Command::Language(_) | Command::Enable(..) | Command::Weight(_) | Command::Origin(_) => {
                    settings.push(command);
                }
                Command::Wait(_) if wanderer.player.state() == State::Playing => {
                    let mut seeker = Solo::placed(&draft, seed);
                    settings.iter().for_each(|setting| seeker.perform(setting));
                    for (name, value) in wanderer.player.variables() {
                        seeker.player.set_variable(name, value.clone()).unwrap();
                    }
                    seeker.player.seek(wanderer.player.time());
                    seeker.player.set_speed(0.0);
                    seeker.update(Time::ZERO);
                    // The wanderer may be going backwards on a tick from which the seeker finishes or is sent on.
                    let has_gone_on =
                        seeker.player.state() == State::Stopped || seeker.player.time() != wanderer.player.time();
                    // Or the seeker may meet a hold there that makes its choice at once.
                    let has_chosen = seeker.player.variables().ne(wanderer.player.variables());
                    if !has_gone_on && !has_chosen {
                        assert_same_but_for_live_turns(&wanderer, &seeker)?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    });
}

/// Records entities but cannot read them, as `sample` cannot. It keeps only the last update's values.
#[derive(Default)]
struct Blind {
    written: Recorder,
    /// Of those that are spawned now.
    prefabs: BTreeMap<EntityId, String>,
    spawn_count: u64,
}

const ROOM: u64 = 64;

impl Blind {
    fn forget_values(&mut self) {
        self.written = Recorder::new();
        // Each is named by its id. An update spawns far fewer than there is room for.
        (0..ROOM + self.spawn_count).for_each(|id| _ = self.written.id(&id.to_string()));
    }
}

impl Stage for Blind {
    fn entities(&mut self) -> Option<&mut dyn EntitySink> {
        Some(self)
    }
}

impl EntitySink for Blind {
    fn transforms(&mut self, batch: Transforms<'_>) {
        self.written.transforms(batch);
    }

    fn properties(&mut self, batch: Properties<'_>) {
        self.written.properties(batch);
    }

    fn clips(&mut self, clips: &[ActiveClip]) {
        self.written.clips(clips);
    }

    fn find_role(&mut self, role: &str) -> Option<EntityId> {
        ALL_ROLES.iter().position(|known| *known == role).map(|index| EntityId(index as u64))
    }

    fn spawn_role(&mut self, spawn: &RoleSpawn) -> Option<EntityId> {
        let entity = EntityId(ALL_ROLES.len() as u64 + self.spawn_count);
        self.spawn_count += 1;
        self.prefabs.insert(entity, spawn.prefab().into());
        Some(entity)
    }

    fn despawn_role(&mut self, _: &RoleSpawn, entity: EntityId) {
        self.prefabs.remove(&entity);
    }

    fn keep_role(&mut self, spawn: &RoleSpawn, entity: EntityId) {
        self.despawn_role(spawn, entity);
    }
}
