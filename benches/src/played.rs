//! Spark as a game uses it: a director, its mixer and a sink.

use spark_curves::Time;
use spark_sequencer::{Director, EntityId, Sequence, Start, Transform};

use crate::crowd::Pose;
use crate::motion::{FRAME, Motion, Playing};

/// So long that the share hardly changes during a run, though it differs in every frame.
const CROSSFADE: Time = Time::from_secs(100_000);

/// A world of some ECS, and its way of receiving a director's output.
pub trait Scene {
    /// A world of `count` entities.
    fn new(count: usize) -> Self;

    /// The id of an entity.
    fn id(&self, index: usize) -> EntityId;

    /// Lets the director write to the world.
    fn update(&mut self, director: &mut Director, step: Time);

    /// What the world holds, in order.
    fn poses(&self) -> Vec<Pose>;
}

/// A director that plays into a [`Scene`].
#[derive(Debug)]
pub struct Played<S> {
    director: Director,
    scene: S,
    motion: Motion,
    frame: i64,
}

impl<S: Scene> Played<S> {
    /// One player of a crowd.
    pub fn crowd(sequence: &Sequence, motion: Motion) -> Self {
        Self::crowd_in(S::new(sequence.roles().len()), sequence, motion)
    }

    /// One player of a crowd, in a world that is already there.
    pub fn crowd_in(scene: S, sequence: &Sequence, motion: Motion) -> Self {
        Self::started(scene, sequence, motion, |start| {
            start.speed(if motion == Motion::Backwards { -1.0 } else { 1.0 })
        })
    }

    pub(crate) fn started(scene: S, sequence: &Sequence, motion: Motion, options: impl FnOnce(Start) -> Start) -> Self {
        let mut played = Self { director: Director::new(), scene, motion, frame: 0 };
        let start = options(played.cast(sequence));
        played.director.start(start).expect("the crowd is in the library");
        played
    }

    /// Two crowds of the same entities, a quarter of the way through a crossfade.
    pub fn crossfade(from: &Sequence, to: &Sequence) -> Self {
        let mut played = Self::crowd(from, Motion::Forwards);
        let (start, director) = (played.cast(to), &mut played.director);
        let first = director.top().expect("the first crowd plays").id();
        director.crossfade(first, start, CROSSFADE).expect("the crowd is in the library");
        played.scene.update(director, Time::from_ticks(CROSSFADE.ticks() / 4));
        played
    }

    /// How far a [`crossfade`](Self::crossfade) has got in a frame.
    pub fn share(frame: i64) -> f32 {
        0.25 + (frame * FRAME.ticks()) as f32 / CROSSFADE.ticks() as f32
    }

    /// `count` players of a sequence, each with entities of its own, [staggered](Motion::Staggered).
    pub fn players(sequence: &Sequence, count: usize) -> Self {
        Self::players_in(S::new(count * sequence.roles().len()), sequence, count)
    }

    /// The same, each at an origin of its own.
    pub fn placed_players(sequence: &Sequence, count: usize) -> Self {
        let mut played = Self::players(sequence, count);
        for (index, player) in played.director.players_mut().enumerate() {
            let Pose { position, rotation, .. } = placed_pose(index, Pose::default());
            player.set_origin(Transform::at(position).with_rotation(rotation));
        }
        played
    }

    /// The same, in a world that is already there.
    pub fn players_in(scene: S, sequence: &Sequence, count: usize) -> Self {
        let mut director = Director::new();
        director.add(sequence.clone());
        for index in 0..count {
            let player = director.add_player(sequence.name()).expect("the sequence is in the library");
            for (role, entity) in sequence.roles().zip(index * sequence.roles().len()..) {
                player.bind(role, scene.id(entity)).expect("the sequence has the role");
            }
            player.seek(Motion::Staggered.time(0, index));
            player.play();
        }
        Self { director, scene, motion: Motion::Staggered, frame: 0 }
    }

    /// Plays a frame, and then stops every player without removing it.
    #[must_use]
    pub fn stopped(mut self) -> Self {
        self.frame();
        self.director.stop_all();
        self
    }

    fn cast(&mut self, sequence: &Sequence) -> Start {
        self.director.add(sequence.clone());
        let entity = |role: &str| self.scene.id(role.parse().expect("a role is named by its index"));
        sequence.roles().fold(Start::new(sequence.name()), |start, role| start.bind(role, entity(role)))
    }
}

impl<S: Scene> Playing for Played<S> {
    fn frame(&mut self) {
        self.frame += 1;
        if self.motion == Motion::Random {
            let time = self.motion.time(self.frame, 0);
            self.director.players_mut().for_each(|player| player.seek(time));
            self.scene.update(&mut self.director, Time::ZERO);
        } else {
            self.scene.update(&mut self.director, FRAME);
        }
    }

    fn poses(&self) -> Vec<Pose> {
        self.scene.poses()
    }
}

/// Where the origin of one of the [placed players](Played::placed_players) puts a pose.
pub fn placed_pose(player: usize, pose: Pose) -> Pose {
    let turn = glam::Quat::from_xyzw(0.0, 0.6, 0.0, 0.8);
    let place = glam::Vec3::new(player as f32, 0.0, 3.0);
    Pose { position: place + turn * pose.position, rotation: turn * pose.rotation, ..pose }
}
