//! Two films under every command, through a director.

use spark_sequencer::{
    Camera, Director, Easing, Error, LoopMode, Playback, PlayerId, Projection, Recorder, Sequence, Snapshot, Start,
};

use crate::dice::Dice;
use crate::digest::Digest;
use crate::film::{film, placement};

struct Show<'a> {
    director: Director,
    stage: Recorder,
    dice: Dice,
    digest: &'a mut Digest,
}

pub(crate) fn perform() -> Result<Digest, Error> {
    let mut digest = Digest::new();
    let first = film("first", 1).build()?;
    let second = Sequence::from_bytes(&film("second", 2).to_bytes()?)?;
    digest.bytes(second.to_bytes());
    let mut sampler = first.sampler().world_space();
    for step in 0..40 {
        digest.pose(&first.sample(step as f32 * 0.31));
        digest.pose(&sampler.sample(f64::from(step * 17 % 40) * 0.29));
    }
    for stage in [Recorder::new(), Recorder::new().with_world_transforms()] {
        let mut director = Director::new();
        director.add(first.clone());
        director.add(second.clone());
        Show { director, stage: stage.with_sound("bell", 2.5), dice: Dice::new(3), digest: &mut digest }.run()?;
    }
    Ok(digest)
}

impl Show<'_> {
    fn run(&mut self) -> Result<(), Error> {
        for role in ["cart", "rider", "plain1", "eased2", "hold", "repeat"] {
            self.stage.entity_mut(role).transform = placement(&mut self.dice).into();
        }
        let first = self.director.start("first")?;
        self.play(7.0);
        self.player(first).resume();
        self.play(2.5);

        let start = Start::new("second").origin(placement(&mut self.dice)).language("fr").speed(1.37_f32);
        let start = start.looping(LoopMode::PingPong, 0).blend_easing(Easing::IN_OUT_EXPO);
        let second = self.director.crossfade(first, start, 2.0)?;
        self.player(second).set_passes_holds(true);
        self.play(1.0);
        self.save_and_load()?;
        self.play(9.0);

        let start = Start::new("first").weight(0.37).priority(1).speed(-2.0 / 3.0).looping(LoopMode::Repeat, 0);
        let third = self.director.start(start)?;
        self.play(1.5);
        self.player(third).set_track_enabled("Cart", false)?.set_rereads_base(true).seek(0.4);
        self.player(second).set_speed(-0.81).pause();
        self.play(1.0);
        self.player(second).resume();
        self.play(0.5);
        self.director.update(40.0, &mut self.stage);
        self.save_and_load()?;
        self.play(0.5);
        self.player(third).stop();
        self.player(second).skip();
        self.play(1.5);
        Ok(())
    }

    fn player(&mut self, id: PlayerId) -> &mut Playback {
        self.director.player_mut(id).expect("no player is removed")
    }

    fn save_and_load(&mut self) -> Result<(), Error> {
        let bytes = self.director.snapshot().to_bytes();
        self.digest.bytes(&bytes);
        self.director.restore(&Snapshot::from_bytes(&bytes)?, |_| {}).map(drop)
    }

    /// Uneven frames, while the game moves its hero and its own camera.
    fn play(&mut self, mut seconds: f32) {
        while seconds > 0.0 {
            let (step, dice) = (self.dice.number(0.004, 0.1), &mut self.dice);
            self.stage.entity_mut("hero").transform = placement(dice).into();
            let lens = Projection::Perspective { fov: dice.number(50.0, 70.0) };
            self.stage.set_gameplay_camera(Some(Camera::new(dice.numbers(9.0), dice.numbers(1.0), lens)));
            self.director.update(step, &mut self.stage);
            self.digest.stage(&mut self.stage);
            seconds -= step;
        }
    }
}
