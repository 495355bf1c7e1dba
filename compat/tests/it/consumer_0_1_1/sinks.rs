//! A game that implements every sink method of this release.

use std::collections::BTreeMap;

use spark_sequencer::*;

use super::{Outcome, assert_near, playing, stand, walk};

const HERO: EntityId = EntityId(1);
const ROCK: EntityId = EntityId(2);
const GUARD: EntityId = EntityId(3);

/// Its hero stands on a lift, which is 10 units up.
#[derive(Default)]
struct Game {
    positions: BTreeMap<EntityId, [f32; 3]>,
    spawns: Vec<SpawnId>,
    clips: Vec<(ClipId, bool)>,
    camera: Option<Camera>,
    gain: f32,
    level: f32,
    log: Vec<String>,
}

impl EntitySink for Game {
    fn transforms(&mut self, batch: Transforms<'_>) {
        for item in batch {
            self.positions.extend(item.position().map(|position| (item.entity(), position)));
        }
    }
    fn find_role_for(&mut self, _: PlayerId, role: &str) -> Option<EntityId> {
        match role {
            "hero" => Some(HERO),
            "rock" => Some(ROCK),
            _ => None,
        }
    }
    fn resolve_property(&mut self, _: &str) -> Option<PropertyId> {
        None
    }
    fn takes_origin(&mut self, _: PlayerId, entity: EntityId) -> bool {
        entity != HERO
    }
    fn read_transform(&mut self, entity: EntityId) -> PartialTransform {
        PartialTransform::new(self.positions.get(&entity).copied(), None, None)
    }
    fn read_transforms(&mut self, entities: &[EntityId], found: &mut [PartialTransform]) {
        for (entity, found) in entities.iter().zip(found) {
            *found = self.read_transform(*entity);
        }
    }
    fn has_parents(&mut self) -> bool {
        true
    }
    fn read_parent_transform(&mut self, entity: EntityId) -> Option<Transform> {
        (entity == HERO).then(|| Transform::at([0.0, 10.0, 0.0]))
    }
    fn clips(&mut self, clips: &[ActiveClip]) {
        self.clips = clips.iter().map(|clip| (clip.id, clip.jump)).collect();
    }
    fn takes_clips(&mut self, entity: EntityId) -> bool {
        entity == HERO
    }
    fn has_clip(&mut self, _: EntityId, clip: &str) -> bool {
        clip == "walk"
    }
    fn spawn_role(&mut self, spawn: &RoleSpawn) -> Option<EntityId> {
        if spawn.prefab() != "npc/guard" {
            return None;
        }
        assert_eq!((spawn.parent(), spawn.source().sequence()), (None, "gate"));
        self.positions.extend(spawn.transform().position.map(|position| (GUARD, position)));
        self.spawns.push(spawn.id());
        Some(GUARD)
    }
    fn despawn_role(&mut self, spawn: &RoleSpawn, entity: EntityId) {
        assert!(entity == GUARD && self.spawns.contains(&spawn.id()));
        self.log.push(format!("despawn {}", spawn.role()));
    }
    fn keep_role(&mut self, spawn: &RoleSpawn, _: EntityId) {
        self.log.push(format!("keep {}", spawn.role()));
    }
    fn forget_entities(&mut self) {
        self.positions.clear();
    }
}

impl CameraSink for Game {
    fn set_camera(&mut self, camera: &Camera) {
        self.camera = Some(camera.clone());
    }
    fn release_camera(&mut self, _: bool) {
        self.camera = None;
    }
    fn sweep(&mut self, _from: [f32; 3], _to: [f32; 3], radius: f32) -> Option<f32> {
        assert_eq!(radius, 0.25);
        Some(0.5)
    }
}

impl AudioSink for Game {
    fn start(&mut self, voice: &Voice) {
        self.gain = voice.gain();
    }
    fn stop(&mut self, voice: &Voice, _: StopReason) {
        self.log.push(format!("stop {}", voice.sound()));
    }
    fn set_gain(&mut self, voice: &Voice) {
        self.gain = voice.gain();
    }
    fn length_for(&mut self, _: PlayerId, _: &str) -> Option<Time> {
        Some(Time::from_secs(4))
    }
}

impl SpanSink for Game {
    fn begin_span(&mut self, span: &Span) {
        self.log.push(format!("begin {} at {}", span.name(), span.source().time().as_secs_f64()));
    }
    fn update_span(&mut self, span: &Span) {
        self.level = span.number("level").unwrap_or(self.level);
    }
    fn end_span(&mut self, span: &Span) {
        self.update_span(span);
        self.log.push(format!("end {}", span.name()));
    }
}

impl Stage for Game {
    fn entities(&mut self) -> Option<&mut dyn EntitySink> {
        Some(self)
    }
    fn camera(&mut self) -> Option<&mut dyn CameraSink> {
        Some(self)
    }
    fn audio(&mut self) -> Option<&mut dyn AudioSink> {
        Some(self)
    }
    fn spans(&mut self) -> Option<&mut dyn SpanSink> {
        Some(self)
    }
}

#[test]
fn the_game_places_its_own_entities() -> Outcome {
    let mut player = playing(Draft::new("gate").track("", walk("hero")).track("", walk("rock")))?;
    let mut game = Game::default();
    player.set_origin(Transform::at([0.0, 10.0, 0.0]));
    player.update(2.0, &mut game);
    assert_near(game.positions[&HERO], [2.0, 0.0, 0.0]);
    assert_near(game.positions[&ROCK], [2.0, 10.0, 0.0]);
    player.leave_world(&mut game);
    assert!(game.positions.is_empty());
    Ok(())
}

#[test]
fn a_camera_finds_the_hero_on_his_lift_and_keeps_out_of_walls() -> Outcome {
    let camera = CameraTrack::new().at([0.0, 10.0, 8.0]).look_at("hero").avoid(0.25);
    let mut player = playing(Draft::new("gate").duration(2.0).track("", stand("hero", [0.0; 3])).track("", camera))?;
    let mut game = Game::default();
    player.update(1.0, &mut game);
    assert_near(game.camera.map(|camera| camera.position), [0.0, 10.0, 4.0]);
    Ok(())
}

#[test]
fn spawns_spans_and_gains_reach_their_sinks() -> Outcome {
    let flood = SpanCue::new(1.0, 5.0, "flood").number("level", [(0.0, 0.0), (4.0, 8.0)]);
    let draft = Draft::new("gate")
        .duration(9.0)
        .role(Role::new("guard").spawn(Spawn::new("npc/guard").end(6.0)))
        .role(Role::new("relief").spawn(Spawn::new("npc/guard").start(8.0).keep()))
        .track("", SpanTrack::new().span(flood))
        .track("", AudioTrack::new().cue(AudioCue::new(0.0, "bell").fade(0.0, 2.0)));
    let mut player = playing(draft)?;
    let mut game = Game::default();
    player.update(1.5, &mut game);
    player.update(1.5, &mut Sinks::new(&mut game).with_entities().with_audio().with_spans());
    assert_near([game.gain, game.level], [0.5, 4.0]);
    player.update(4.0, &mut game);
    player.update(4.0, &mut game);
    assert_near([game.level], [8.0]);
    assert_eq!(game.log, ["begin flood at 1", "stop bell", "end flood", "despawn guard", "keep relief"]);

    let mut river = Game::default();
    player.play();
    player.update(2.0, &mut ((), (), (), (), (), Spans(&mut river)));
    assert_near([river.level], [2.0]);
    Ok(())
}

#[test]
fn what_the_game_lacks_is_reported() -> Outcome {
    let draft = Draft::new("gate")
        .role(Role::new("ghost").spawn(Spawn::new("npc/ghost")))
        .track("", ClipTrack::new("hero").clip(Clip::new(0.0, 4.0, "walk")))
        .track("", ClipTrack::new("hero").clip(Clip::new(0.0, 4.0, "fly")))
        .track("", ClipTrack::new("rock").clip(Clip::new(0.0, 4.0, "walk")))
        .track("", PropertyTrack::new("hero", "mood").key(0.0, 1.0));
    let mut player = playing(draft)?;
    let mut game = Game::default();
    player.update(1.0, &mut game);
    let mut notices: Vec<_> = player.notices().filter_map(|notice| lack(notice.kind())).collect();
    notices.sort();
    assert_eq!(notices, ["ghost lacks npc/ghost", "hero lacks fly", "hero lacks mood", "rock lacks clips"]);

    let (id, _) = game.clips[0];
    player.update(1.0, &mut game);
    assert_eq!(game.clips, [(id, false)]);
    player.seek(0.5);
    player.update(0.0, &mut game);
    assert!(matches!(game.clips[..], [(_, true)]));
    Ok(())
}

fn lack(notice: &NoticeKind) -> Option<String> {
    Some(match notice {
        NoticeKind::UnknownPrefab { role, prefab, .. } => format!("{role} lacks {prefab}"),
        NoticeKind::UnknownClip { role, clip, .. } => format!("{role} lacks {clip}"),
        NoticeKind::NoClips { role, .. } => format!("{role} lacks clips"),
        NoticeKind::Missing { role, property: Some(path), cause: MissingCause::UnknownProperty, .. } => {
            format!("{role} lacks {path}")
        }
        _ => return None,
    })
}
