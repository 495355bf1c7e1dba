//! What games really play, beside the linear crowd and beside Bevy's own animation. Times are per entity and frame.

use hecs::World;
use spark_benches::{
    Crowd, Everyday, FRAME, Hecs, Motion, Played, Playing, Shape, TWEENS_EACH_FRAME, Tweens, placed_pose,
};
use spark_hecs_adapter::{Adapter, Light, Material, Name, Visible};
use spark_sequencer::{Director, LoopMode, Start, State, Transform};

use crate::Outcome;
use crate::bevy_player::BevyPlayer;
use crate::bevy_scene::BevyScene;
use crate::bevy_tweens::BevyTweens;
use crate::crowds::{TOLERANCE, checked};
use crate::race::{Contender, race, race_all, timed};
use crate::table::{Table, Target};

const COUNT: usize = 1000;
const JOINTS: usize = 25;

/// Room for a blend of rotations, and for `f32` times on keys that are three times as close.
const EVERYDAY_TOLERANCE: f32 = 1e-3;

/// With the most that each may cost, in linear crowds.
const ROWS: [(Everyday, &str, Target); 16] = [
    (Everyday::Smooth, "Smooth keys", Target::AtMost(1.8)),
    (Everyday::MostlyLinear, "One entity in 100 has smooth keys", Target::None),
    (Everyday::Euler, "Euler rotation", Target::AtMost(2.5)),
    (Everyday::Bezier, "Bézier keys on nine axes", Target::AtMost(12.0)),
    (Everyday::Repeating, "A repeating position", Target::AtMost(1.8)),
    (Everyday::OneAxis, "One axis only", Target::AtMost(2.5)),
    (Everyday::LookAt, "Look-at", Target::AtMost(4.0)),
    (Everyday::Origin, "With an origin", Target::AtMost(1.7)),
    (Everyday::HalfWeight, "At half weight", Target::AtMost(2.0)),
    (Everyday::Hierarchy, "Chains of five, in world space", Target::AtMost(3.0)),
    (Everyday::Number, "A number property", Target::AtMost(1.0)),
    (Everyday::Color, "A colour property", Target::AtMost(1.7)),
    (Everyday::Children, "A child sequence each", Target::AtMost(4.0)),
    (Everyday::Additive, "An additive layer each", Target::None),
    (Everyday::Follow, "Half follow with damping", Target::None),
    (Everyday::Attached, "Half are attached", Target::None),
];

fn unchecked<'a>(mut playing: impl Playing + 'a, count: usize) -> Contender<'a> {
    Box::new(move || {
        playing.prepare();
        (timed(|| playing.frame()), count)
    })
}

/// Enters the race only if it writes what the workload should.
fn enter<'a>(workload: Everyday, mut playing: impl Playing + 'a, crowd: &Crowd) -> Result<Contender<'a>, String> {
    const FRAMES: i64 = 77;
    for _ in 0..FRAMES {
        playing.prepare();
        playing.frame();
    }
    let time = Motion::Forwards.time(FRAMES, 0).as_secs_f32();
    let poses = playing.poses();
    if poses.len() != crowd.actors.len() {
        return Err(format!("{workload:?} has {} entities", poses.len()));
    }
    for (index, found) in poses.iter().enumerate() {
        if let Some(expected) =
            workload.expected(crowd, index, time).filter(|own| own.distance(found) > EVERYDAY_TOLERANCE)
        {
            return Err(format!("{workload:?} disagrees on entity {index}: {found:?}, not {expected:?}"));
        }
    }
    Ok(unchecked(playing, crowd.actors.len()))
}

pub fn beside_linear(table: &mut Table) -> Outcome {
    let crowd = &Crowd::new(COUNT, Shape::Linear, 1);
    let in_hecs = |workload: Everyday| enter(workload, workload.play(crowd), crowd);
    for (workload, name, target) in ROWS {
        let [ours, linear] = race([in_hecs(workload)?, in_hecs(Everyday::Linear)?]);
        table.times(name, &ours, "linear keys", &linear, target);
    }
    let placed = |cast: Crowd| {
        let size = cast.actors.len();
        let playing = Played::<Hecs>::placed_players(&cast.sequence("cast"), COUNT / size);
        checked("Spark", playing, (COUNT, EVERYDAY_TOLERANCE), |frame, index| {
            let time = Motion::Staggered.time(frame, index / size).as_secs_f32();
            placed_pose(index / size, cast.actors[index % size].sample(cast.shape, time))
        })
    };
    let [linear, players, skeletons, tweens] = race([
        in_hecs(Everyday::Linear)?,
        placed(Crowd::new(1, Shape::Linear, 1))?,
        placed(Crowd::new(JOINTS, Shape::Baked, 1))?,
        unchecked(Tweens::<Hecs>::default(), TWEENS_EACH_FRAME),
    ]);
    table.times("A player each, with origins", &players, "linear keys", &linear, Target::AtMost(7.0));
    table.times("A tween's whole life", &tweens, "linear keys", &linear, Target::AtMost(500.0));
    table.times("Baked casts of 25, a player each, with origins", &skeletons, "linear keys", &linear, Target::None);
    table.time("A whole update of the harbour", &race_all(&mut [harbour()?])[0]);
    Ok(())
}

/// The example scene, over and over, with its choice made at once.
fn harbour() -> Result<Contender<'static>, String> {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/scenes/harbour.json");
    let sequence = spark_formats::load(file).map_err(|error| error.to_string())?;
    let mut world = World::new();
    for role in sequence.roles() {
        world.spawn((Name::new(role), Transform::IDENTITY, Light::default(), Material::default(), Visible(true)));
    }
    let mut adapter = Adapter::default();
    let mut director = Director::new();
    let id = director.start(Start::of(sequence).looping(LoopMode::Repeat, 0)).map_err(|error| error.to_string())?;
    Ok(Box::new(move || {
        if let Some(player) = director.player_mut(id).filter(|player| player.state() == State::Holding) {
            player.resume();
        }
        (timed(|| director.update(FRAME, &mut adapter.stage(&mut world))), 1)
    }))
}

/// Both write into `bevy_ecs`.
pub fn beside_bevy(table: &mut Table) -> Outcome {
    let workloads = [
        ("Linear keys", Crowd::new(COUNT, Shape::Linear, 1)),
        ("Cubic keys", Crowd::new(COUNT, Shape::Cubic, 1)),
        ("40 skeletons of 25 baked joints", Crowd::new(JOINTS, Shape::Baked, 1)),
        ("1,000 players of one entity", Crowd::new(1, Shape::Linear, 1)),
    ];
    for (name, crowd) in workloads {
        let size = crowd.actors.len();
        let players = COUNT / size;
        let at = |frame, index: usize| {
            crowd.actors[index % size].sample(crowd.shape, Motion::Staggered.time(frame, index / size).as_secs_f32())
        };
        let [ours, bevy] = race([
            checked("Spark", Played::<BevyScene>::players(&crowd.sequence("crowd"), players), (COUNT, TOLERANCE), at)?,
            checked("bevy_animation", BevyPlayer::new(&crowd, players, Motion::Staggered), (COUNT, TOLERANCE), at)?,
        ]);
        table.times(&format!("{name} into bevy_ecs"), &ours, "bevy_animation", &bevy, Target::Faster(10.0));
    }
    let crowd = &Crowd::new(COUNT, Shape::Linear, 1);
    for (name, workload) in [("A number property", Everyday::Number), ("A colour property", Everyday::Color)] {
        let [ours, bevy] = race([
            enter(workload, workload.play_in(BevyScene::with_glows(COUNT), crowd), crowd)?,
            enter(workload, BevyPlayer::of_glows(crowd, workload), crowd)?,
        ]);
        table.times(&format!("{name} into bevy_ecs"), &ours, "bevy_animation", &bevy, Target::Faster(10.0));
    }
    tweens(table)
}

fn tweens(table: &mut Table) -> Outcome {
    let mut ours = Tweens::<BevyScene>::default();
    let mut theirs = BevyTweens::new();
    for frame in 0..50 {
        ours.frame();
        theirs.frame();
        if ours.poses().iter().zip(theirs.poses()).any(|(ours, theirs)| ours.distance(&theirs) > TOLERANCE) {
            return Err(format!("the tweens disagree in frame {frame}"));
        }
    }
    let [ours, theirs] = race([unchecked(ours, TWEENS_EACH_FRAME), unchecked(theirs, TWEENS_EACH_FRAME)]);
    table.times("A tween's whole life into bevy_ecs", &ours, "bevy_tweening", &theirs, Target::Faster(1.0));
    Ok(())
}
