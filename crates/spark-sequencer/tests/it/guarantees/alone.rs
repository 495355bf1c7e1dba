//! A lone player, whose roles may look at, hang from and carry one another.

use std::collections::BTreeMap;

use proptest::prelude::*;
use spark_sequencer::*;

use super::exceptions::{may_hold_a_pull, writes_to_a_kept_role};
use super::heard::{describe_story, describe_voices, is_essential, is_event_or_notice, is_span};
use super::live::leave_out_live;
use super::skipping::play_on;
use super::solo::{Solo, assert_same_but_for_live_turns, assert_same_picture};
use crate::random::{ALL_ROLES, Case, Command, Dice, Style, check_with_stories};

#[test]
fn guarantee_1_frame_rate_does_not_matter() {
    check_with_stories(1, Style::Ordinary, |Case { mut draft, commands, seed }| {
        leave_out_live(&mut draft);
        let mut whole = Solo::placed(&draft, seed);
        let mut split = Solo::placed(&draft, seed);
        let mut dice = Dice(seed);
        for command in &commands {
            whole.perform(command);
            let Command::Wait(step) = *command else {
                split.perform(command);
                continue;
            };
            let mut game_time = Time::ZERO;
            for part in dice.split(step) {
                split.update(part);
                game_time += split.player.game_step();
            }
            prop_assert_eq!(whole.player.game_step(), game_time, "the game's step");
            prop_assert_eq!(whole.take_cues(|_| true)?, split.take_cues(|_| true)?);
            prop_assert_eq!((whole.player.state(), whole.player.lap()), (split.player.state(), split.player.lap()));
            prop_assert_eq!(describe_story(&whole.player), describe_story(&split.player));
            prop_assert_eq!(describe_voices(&whole.player), describe_voices(&split.player));
            assert_same_but_for_live_turns(&whole, &split)?;
        }
        Ok(())
    });
}

#[test]
fn guarantee_3_skipping_equals_watching() {
    check_with_stories(3, Style::Ordinary, |Case { mut draft, commands, seed }| {
        leave_out_live(&mut draft);
        if draft.duration == Length::Endless {
            draft.duration = Length::Auto;
        }
        let [mut skipped, mut watched] = ready_to_skip(&draft, &commands, seed);
        skipped.player.skip();
        play_on(&mut watched.player);
        for solo in [&mut skipped, &mut watched] {
            for _ in 0..1000 {
                solo.update(Time::from_millis(700));
                if !solo.player.is_active() {
                    break;
                }
            }
            prop_assert!(!solo.player.is_active());
        }
        prop_assert_eq!(skipped.take_cues(is_essential)?, watched.take_cues(is_essential)?);
        assert_same_but_for_live_turns(&skipped, &watched)
    });
}

#[test]
fn guarantee_3_catching_up_equals_watching_until_then() {
    check_with_stories(24, Style::Ordinary, |Case { mut draft, mut commands, seed }| {
        // Watching lets time pass, which blends count. And a `goto` may lead past the time, where there is no stopping.
        draft = draft.blend(0.0, 0.0);
        for marker in &mut draft.markers {
            marker.goto = None;
            marker.choices.iter_mut().for_each(|choice| choice.goto = None);
        }
        commands.retain(|command| match command {
            Command::Speed(speed) => *speed >= 0.0,
            Command::Loop(mode, _) => *mode != LoopMode::PingPong,
            _ => true,
        });
        draft.loop_mode = LoopMode::None;
        leave_out_live(&mut draft);

        let [mut skipped, mut watched] = ready_to_skip(&draft, &commands, seed);
        // Short of the end, where a span that the arrival begins would be over at once.
        let left = skipped.player.sequence().duration().map_or(Time::MAX, |end| end - skipped.player.time());
        let ahead = (Dice(seed).time(8) + Time::from_ticks(1)).min(left - Time::from_ticks(1));
        if ahead <= Time::ZERO {
            return Ok(());
        }
        play_on(&mut skipped.player);
        let destination = skipped.player.time() + ahead;
        skipped.player.catch_up(destination);
        skipped.update(Time::ZERO);
        play_on(&mut watched.player);
        watched.update(ahead);
        prop_assert_eq!(take_what_is_over(&mut skipped)?, take_what_is_over(&mut watched)?);
        assert_same_but_for_live_turns(&skipped, &watched)
    });
}

/// A skip begins a span that covers its destination on arrival, part-way.
fn take_what_is_over(solo: &mut Solo) -> Result<Vec<String>, TestCaseError> {
    let running: Vec<_> = solo.player.spans().map(Span::id).collect();
    let still_runs =
        |delivery: &Delivery| matches!(delivery, Delivery::SpanBegin(span) if running.contains(&span.id()));
    solo.take_cues(|delivery| is_essential(delivery) && !still_runs(delivery))
}

/// Two players with the same past, which no longer loop or hold.
fn ready_to_skip(draft: &Draft, commands: &[Command], seed: u64) -> [Solo; 2] {
    [(); 2].map(|()| {
        let mut solo = Solo::placed(draft, seed);
        commands.iter().for_each(|command| solo.perform(command));
        solo.player.set_loop(LoopMode::None, 0).set_passes_holds(true);
        solo
    })
}

/// The cues of the voices that have started and not stopped.
#[derive(Default)]
struct Sounding(BTreeMap<VoiceId, String>);

impl Sounding {
    fn listen(&mut self, solo: &Solo) -> Vec<String> {
        for delivery in solo.world.recorder.log() {
            match delivery {
                Delivery::VoiceStart(voice) => self.0.insert(voice.id(), voice.params().into()),
                Delivery::VoiceStop(voice, _) => self.0.remove(&voice.id()),
                _ => None,
            };
        }
        let mut cues: Vec<_> = self.0.values().cloned().collect();
        cues.sort_unstable();
        cues
    }
}

#[test]
fn guarantee_4_a_snapshot_has_the_same_future() {
    check_with_stories(4, Style::Ordinary, |Case { draft, commands, seed }| {
        let (past, future) = commands.split_at(commands.len() / 2);
        let mut first = Solo::placed(&draft, seed);
        past.iter().for_each(|command| first.perform(command));
        let pause = may_hold_a_pull(&first.world).then_some(Command::Wait(Time::ZERO));
        pause.iter().for_each(|command| first.perform(command));
        if first.player.state() == State::Stopped && first.world.spawns.has_kept_any() {
            // A stop in the blend-out has yet to restore an entity that is the game's by now, and that no snapshot reaches.
            first.update(Time::ZERO);
        }
        if writes_to_a_kept_role(&first.player) {
            return Ok(());
        }
        let mut first_voices = Sounding::default();
        first_voices.listen(&first);
        first.take_cues(|_| false)?;

        // The saved game comes back with the same values on entities with other ids.
        let mut second = Solo { player: Player::new(first.player.sequence().clone()), world: first.world.clone() };
        second.world.replace_entities(&first.world);
        second.world.restart();
        let mut second_voices = Sounding::default();
        let snapshot = Snapshot::from_bytes(&first.player.snapshot().to_bytes()).unwrap();
        prop_assert!(second.player.restore(&snapshot).unwrap().is_exact());

        // The first update begins again the spans that were running.
        let mut is_settled = false;
        for command in pause.iter().chain(future).chain([&Command::Wait(Time::from_secs(3))]) {
            first.perform(command);
            second.perform(command);
            let playhead = |Solo { player, .. }: &Solo| (player.state(), player.time(), player.lap());
            prop_assert_eq!(playhead(&first), playhead(&second));
            prop_assert_eq!(describe_story(&first.player), describe_story(&second.player));
            if !matches!(command, Command::Wait(_)) {
                continue;
            }
            let voices = [first_voices.listen(&first), second_voices.listen(&second)];
            prop_assert!(first.player.state() == State::Paused || voices[0] == voices[1], "{voices:?}");
            let gains = [&first, &second].map(|solo| describe_voices(&solo.player));
            prop_assert!(first.player.state() == State::Paused || gains[0] == gains[1], "{gains:?}");
            let wanted = |delivery: &Delivery| is_event_or_notice(delivery) || (is_settled && is_span(delivery));
            prop_assert_eq!(first.take_cues(wanted)?, second.take_cues(wanted)?);
            assert_same_picture(&first, &second)?;
            is_settled = true;
        }
        Ok(())
    });
}

#[test]
fn guarantee_6_a_steady_update_does_not_allocate() {
    check_with_stories(6, Style::Extreme, |mut case| {
        // Filling in a line may allocate, as may a choice.
        case.draft.variables.remove("name");
        // Once it has started, a second of frames costs no allocation, whatever it fires, loops or blends.
        let mut player = Solo::new(&case.draft, case.seed).player;
        let mut game = Quiet::default();
        player.set_loop(if case.seed % 2 == 0 { LoopMode::Repeat } else { LoopMode::PingPong }, 0).set_speed(4.0);
        player.update(0.0, &mut game);
        for _ in 0..if player.is_active() { 120 } else { 0 } {
            game.has_cast_changed = false;
            let allocations = allocation_counter::measure(|| player.update(1.0 / 120.0, &mut game)).count_total;
            let seams = player.notices().map(|notice| match notice.kind() {
                NoticeKind::SilentLaps { count, .. } => 1024 + count,
                kind => u64::from(*kind == NoticeKind::Loop),
            });
            let has_chosen = player.notices().any(|notice| matches!(notice.kind(), NoticeKind::Chosen { .. }));
            let is_steady = !player.is_finished() && !game.has_cast_changed && !has_chosen && seams.sum::<u64>() <= 1;
            prop_assert!(allocations == 0 || !is_steady, "{allocations} allocations at {}", player.time());
        }
        Ok(())
    });
}

/// Takes and reads entities and the camera without allocating.
#[derive(Default)]
struct Quiet {
    /// Whether it has spawned or despawned, for which an update may allocate.
    has_cast_changed: bool,
}

impl CameraSink for Quiet {
    fn set_camera(&mut self, _: &Camera) {}

    fn gameplay_camera(&mut self) -> Option<Camera> {
        Some(Camera::default())
    }

    fn sweep(&mut self, _: [f32; 3], to: [f32; 3], _: f32) -> Option<f32> {
        (to[0] < 0.0).then_some(0.5)
    }
}

impl Stage for Quiet {
    fn camera(&mut self) -> Option<&mut dyn CameraSink> {
        Some(self)
    }

    fn entities(&mut self) -> Option<&mut dyn EntitySink> {
        Some(self)
    }
}

impl EntitySink for Quiet {
    fn transforms(&mut self, _: Transforms<'_>) {}

    fn properties(&mut self, _: Properties<'_>) {}

    fn find_role(&mut self, role: &str) -> Option<EntityId> {
        ALL_ROLES.iter().position(|known| *known == role).map(|index| EntityId(index as u64))
    }

    fn spawn_role(&mut self, spawn: &RoleSpawn) -> Option<EntityId> {
        self.has_cast_changed = true;
        self.find_role(spawn.role())
    }

    fn despawn_role(&mut self, _: &RoleSpawn, _: EntityId) {
        self.has_cast_changed = true;
    }

    fn read_transform(&mut self, _: EntityId) -> PartialTransform {
        Transform::IDENTITY.into()
    }

    fn read_property(&mut self, _: EntityId, property: &Property) -> Option<Value> {
        (property.kind() == ValueKind::Number).then_some(Value::Number(1.0))
    }
}
