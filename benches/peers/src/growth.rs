//! Jobs at one size and at ten times it. Each time is for one item of the job, so work that grows no faster than the
//! job has a ratio near 1, and quadratic work has one near 10.

use std::hint::black_box;

use hecs::World;
use spark_benches::FRAME;
use spark_hecs_adapter::{Activator, Adapter, Name, Trigger};
use spark_sequencer::{
    CameraTrack, Director, Draft, EventTrack, LookAt, OnEnd, Player, Sequence, SequenceClip, SequenceTrack, Track,
    TrackRef, Transform, TransformTrack,
};

use crate::Outcome;
use crate::race::{Contender, race, timed};
use crate::table::{Table, Target};

/// Leaves room for a logarithm, and for the caches that the larger job outgrows.
const GROWTH: Target = Target::AtMost(2.5);
/// A look-at straight down, beside an ordinary one.
const DOWNWARDS: Target = Target::AtMost(4.0);
const UPDATES: usize = 50;

/// What is timed, what its size counts, the smaller size, and the job at a size.
type Job = (&'static str, &'static str, usize, fn(usize) -> Contender<'static>);

const JOBS: [Job; 12] = [
    ("An update of a film with one cast", "finished scenes", 10, |size| film(size, Cast::Same, OnEnd::Keep)),
    ("An update of a film whose scenes restore their own casts", "finished scenes", 10, |size| {
        film(size, Cast::Own, OnEnd::Restore)
    }),
    ("A role of a film whose scenes keep their own casts", "finished scenes", 10, |size| {
        film(size, Cast::Own, OnEnd::Keep)
    }),
    ("Disabling each track by name", "tracks", 100, |size| disabling(size, |index| name(index).as_str().into())),
    ("Disabling each track by index", "tracks", 100, |size| disabling(size, TrackRef::from)),
    ("Restoring a player", "newer players", 300, restoring),
    ("`Director::add`", "players", 300, adding),
    ("`Pose::role`", "roles", 300, finding_roles),
    ("A trigger volume", "volumes and activators", 100, volumes),
    ("An event trigger", "triggers and events", 100, event_triggers),
    ("An update that starts a child while a role is absent", "named entities", 300, absent_role),
    ("An absent role at a player's start", "absent roles and named entities", 100, absent_cast),
];

pub fn run(table: &mut Table) -> Outcome {
    for (what, unit, size, job) in JOBS {
        let [large, small] = race([job(10 * size), job(size)]);
        table.times(&format!("{what}, with {} {unit}", 10 * size), &large, &format!("with {size}"), &small, GROWTH);
    }
    // A step of seconds leaves little of the last search for a heading to use again, so that row has no target.
    for (seconds, step, target) in [(60.0, 0.1, DOWNWARDS), (600.0, 0.1, DOWNWARDS), (600.0, 1.0, Target::None)] {
        for (how, last_height) in [("still", 90.0), ("falling", 10.0)] {
            let [down, aslant] = race([0.0, 30.0].map(|x| looking_down(x, last_height, seconds, step)));
            let workload = format!("A {how} camera that looks straight down for {seconds} s, in steps of {step} s");
            table.times(&workload, &down, "looking aslant", &aslant, target);
        }
    }
    Ok(())
}

fn name(index: usize) -> String {
    format!("name {index}")
}

fn build(draft: &Draft) -> Sequence {
    draft.build().expect("a benchmark's draft is valid")
}

fn playing(draft: &Draft) -> Player {
    let mut player = Player::new(build(draft));
    player.play();
    player
}

fn walk(role: &str, seconds: f64) -> TransformTrack {
    TransformTrack::new(role).position([(0.0, [0.0; 3]), (seconds, [9.0; 3])])
}

/// A track for each of `roles`, named after it.
fn walks(roles: std::ops::Range<usize>, seconds: f64) -> Draft {
    roles.map(name).fold(Draft::new("walks"), |draft, role| draft.track(&role, walk(&role, seconds)))
}

fn named_world(count: usize) -> World {
    let mut world = World::new();
    for index in 0..count {
        world.spawn((Name(name(index)), Transform::IDENTITY));
    }
    world
}

#[derive(Clone, Copy, PartialEq)]
enum Cast {
    Same,
    Own,
}

/// Plays the scene that follows `finished` others.
fn film(finished: usize, cast: Cast, on_end: OnEnd) -> Contender<'static> {
    const ROLES: usize = 10;
    const SECONDS: f64 = 100_000.0;
    let scenes = (0..=finished).fold(SequenceTrack::new(), |scenes, index| {
        let first = if cast == Cast::Own { index * ROLES } else { 0 };
        scenes.clip(SequenceClip::new(index as f64 * SECONDS, walks(first..first + ROLES, SECONDS)))
    });
    let mut player = playing(&Draft::new("film").track("", Track::new(scenes).on_end(on_end)));
    let mut world = named_world((finished + 1) * ROLES);
    let mut adapter = Adapter::default();
    player.update(finished as f64 * SECONDS + 1.0, &mut adapter.stage(&mut world));
    // A value that a finished scene keeps is still written in every update, so those roles are part of the job.
    let items = if cast == Cast::Own && on_end == OnEnd::Keep { (finished + 1) * ROLES } else { 1 };
    Box::new(move || {
        let time = timed(|| (0..UPDATES).for_each(|_| player.update(FRAME, &mut adapter.stage(&mut world))));
        assert!(player.is_active(), "the scene outlasts the race");
        (time, UPDATES * items)
    })
}

/// Disables every track, one by one, and then updates.
fn disabling(tracks: usize, refer_to: fn(usize) -> TrackRef) -> Contender<'static> {
    let sequence = build(&walks(0..tracks, 9.0));
    let mut world = named_world(tracks);
    let mut adapter = Adapter::default();
    Box::new(move || {
        let mut player = Player::new(sequence.clone());
        player.play();
        player.update(FRAME, &mut adapter.stage(&mut world));
        let time = timed(|| {
            for track in 0..tracks {
                player.set_track_enabled(refer_to(track), false).expect("the track exists");
            }
            player.update(FRAME, &mut adapter.stage(&mut world));
        });
        (time, tracks)
    })
}

fn start_players(director: &mut Director, count: usize) {
    for _ in 0..count {
        director.start("idle").expect("the sequence was added");
    }
}

fn idle_director(players: usize) -> Director {
    let mut director = Director::new();
    director.add(build(&Draft::new("idle").endless()));
    start_players(&mut director, players);
    director
}

/// Loads a save whose players have all been replaced by as many newer ones.
fn restoring(players: usize) -> Contender<'static> {
    Box::new(move || {
        let mut director = idle_director(players);
        let saved = director.snapshot();
        let sequence = director.remove("idle").expect("the sequence was added");
        director.update(FRAME, &mut ());
        director.add(sequence);
        start_players(&mut director, players);
        let time = timed(|| drop(director.restore(&saved, |_| {}).expect("the sequence was added")));
        assert_eq!(director.players().count(), players);
        (time, players)
    })
}

/// Adds sequences that none of the players plays.
fn adding(players: usize) -> Contender<'static> {
    let sequences: Vec<_> = (0..100).map(|index| build(&Draft::new(name(index)))).collect();
    let mut director = idle_director(players);
    Box::new(move || {
        let time = timed(|| sequences.iter().for_each(|sequence| drop(director.add(sequence.clone()))));
        sequences.iter().for_each(|sequence| drop(director.remove(sequence.name())));
        (time, sequences.len())
    })
}

/// Asks a pose for every role.
fn finding_roles(roles: usize) -> Contender<'static> {
    let pose = build(&walks(0..roles, 9.0)).sample(1.0);
    let names: Vec<_> = (0..roles).map(name).collect();
    Box::new(move || (timed(|| assert!(names.iter().all(|name| black_box(pose.role(name)).is_some()))), roles))
}

/// Runs triggers of which none fires.
fn triggering(mut world: World, mut director: Director, triggers: usize) -> Contender<'static> {
    let mut adapter = Adapter::default();
    let players = director.players().count();
    Box::new(move || {
        let time = timed(|| adapter.run_triggers(&mut world, &mut director).expect("every trigger has a place"));
        assert_eq!(director.players().count(), players);
        (time, triggers)
    })
}

/// Volumes on a square grid, with an activator in each gap.
fn volumes(count: usize) -> Contender<'static> {
    let mut world = World::new();
    for index in 0..count {
        let [x, z] = [index % count.isqrt(), index / count.isqrt()].map(|cell| 10.0 * cell as f32);
        world.spawn((Transform::at([x, 0.0, z]), Trigger::sphere(2.0, "idle")));
        world.spawn((Transform::at([x + 5.0, 0.0, z + 5.0]), Activator::default()));
    }
    triggering(world, idle_director(0), count)
}

/// Triggers that each wait for an event of their own, after an update with as many others.
fn event_triggers(count: usize) -> Contender<'static> {
    let mut world = World::new();
    for index in 0..count {
        world.spawn((Trigger::on_event(name(index), "idle"),));
    }
    let events = (count..2 * count).fold(EventTrack::new(), |events, index| events.event(0.0, name(index)));
    let mut director = idle_director(0);
    director.add(build(&Draft::new("noise").track("", events)));
    director.start("noise").expect("the sequence was added");
    director.update(FRAME, &mut ());
    assert_eq!(director.events().count(), count);
    triggering(world, director, count)
}

/// One track drives a role that nobody plays, while a child for another role starts in every update.
fn absent_role(entities: usize) -> Contender<'static> {
    let starts = (0..UPDATES).map(|second| SequenceClip::new(second as f64 + 0.5, walks(0..1, 1.0)));
    let children = starts.fold(SequenceTrack::new(), SequenceTrack::clip);
    let mut player = playing(&Draft::new("film").endless().track("", walk("nobody", 9.0)).track("", children));
    let mut world = named_world(entities);
    let mut adapter = Adapter::default();
    Box::new(move || {
        player.seek(0.0);
        player.update(0.0, &mut adapter.stage(&mut world));
        (timed(|| (0..UPDATES).for_each(|_| player.update(1.0, &mut adapter.stage(&mut world)))), UPDATES)
    })
}

/// Starts a player none of whose roles is in the world.
fn absent_cast(count: usize) -> Contender<'static> {
    let sequence = build(&walks(count..2 * count, 9.0));
    let mut world = named_world(count);
    let mut adapter = Adapter::default();
    Box::new(move || {
        let mut player = Player::new(sequence.clone());
        player.play();
        let time = timed(|| player.update(FRAME, &mut adapter.stage(&mut world)));
        assert_eq!(player.notices().count(), count);
        (time, count)
    })
}

/// Plays through a shot of the origin from `x`, which sinks from a height of 90 to `last_height`.
fn looking_down(x: f32, last_height: f32, seconds: f64, step: f64) -> Contender<'static> {
    let frames = (seconds / step) as usize - 1;
    let path = [(0.0, [x, 90.0, 0.0]), (seconds, [x, last_height, 0.0])];
    let camera = CameraTrack::new().position(path).look_at(LookAt::point([0.0; 3]));
    let mut player = playing(&Draft::new("shot").track("", camera));
    Box::new(move || {
        player.seek(0.0);
        let time = timed(|| (0..frames).for_each(|_| player.update(step, &mut ())));
        assert!(player.camera().is_some());
        (time, frames)
    })
}
