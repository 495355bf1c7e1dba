//! The films under every command, through a director.

use spark_sequencer::{
    Camera, Director, Easing, Error, LoopMode, Playback, PlayerId, Projection, Recorder, Sequence, Snapshot, Start,
};

use crate::cameras::camera_film;
use crate::dice::Dice;
use crate::digest::Digest;
use crate::film::{film, placement};
use crate::staging::staged_film;
use crate::story::story_film;
use crate::wall::WalledStage;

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
    let staged = Sequence::from_bytes(&staged_film("staged", 4).to_bytes()?)?;
    digest.bytes(staged.to_bytes());
    let shot = Sequence::from_bytes(&camera_film("shot", 6).to_bytes()?)?;
    digest.bytes(shot.to_bytes());
    let story = Sequence::from_bytes(&story_film("story", 8).to_bytes()?)?;
    digest.bytes(story.to_bytes());
    for sequence in [&first, &staged, &shot, &story] {
        let mut sampler = sequence.sampler().world_space();
        for step in 0..40 {
            digest.pose(&sequence.sample(step as f32 * 0.31));
            digest.voices(&sampler.voices_at(step as f32 * 0.31, |_| None));
            digest.pose(&sampler.sample(f64::from(step * 17 % 40) * 0.29));
        }
    }
    for stage in [Recorder::new(), Recorder::new().with_world_transforms()] {
        let mut director = Director::new();
        director.add(first.clone());
        director.add(second.clone());
        director.add(staged.clone());
        director.add(shot.clone());
        director.add(story.clone());
        let mut show = Show { director, stage: stage.with_sound("bell", 2.5), dice: Dice::new(3), digest: &mut digest };
        show.run()?;
        show.run_staged()?;
        show.run_cameras()?;
        show.run_story()?;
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

    fn run_staged(&mut self) -> Result<(), Error> {
        let staged = self.director.start(Start::new("staged").origin_at("hero"))?;
        let unlisted = Start::of(staged_film("unlisted", 5).build()?).until_removed().speed(1.21_f32);
        let unlisted = self.director.start(unlisted.after(staged).from_time(0.35))?;
        self.play(3.2);
        self.director.set_paused(true);
        self.play(0.3);
        self.director.set_paused(false);
        self.save_and_load()?;
        self.play(7.5);

        // Over another player, backwards, and joining late.
        let lower = self.director.start(Start::new("first").priority(-1))?;
        self.player(unlisted).set_weight(0.63).set_rereads_base(true).catch_up(5.1);
        self.play(1.0);
        self.save_and_load()?;
        self.player(unlisted).set_speed(-1.7);
        self.play(2.0);
        let saved = self.director.snapshot();
        self.director.remove_player(unlisted);
        self.play(0.2);
        let (unlisted, _) = self.director.restore_player(&saved, unlisted, |_| {})?;
        self.play(0.5);
        self.player(unlisted).set_speed(1.0).skip();
        self.player(lower).stop();
        self.play(1.0);
        Ok(())
    }

    fn run_cameras(&mut self) -> Result<(), Error> {
        let shot = self.director.start("shot")?;
        for seconds in [3.3, 2.1, 3.4] {
            self.play(seconds);
            self.save_and_load()?;
        }
        self.play(2.7);

        // Backwards under an origin, and blended with another player.
        self.player(shot).set_speed(-1.3);
        let start = Start::of(camera_film("reshot", 7).build()?).origin(placement(&mut self.dice)).weight(0.58);
        let reshot = self.director.start(start.from_time(2.2))?;
        self.play(2.0);
        self.save_and_load()?;
        self.play(4.0);
        self.player(shot).stop();
        self.player(reshot).seek(10.7);
        self.play(3.0);
        Ok(())
    }

    fn run_story(&mut self) -> Result<(), Error> {
        let story = self.director.start(Start::new("story").voice_language("de").variable("name", "Io"))?;
        for seconds in [3.1, 5.2] {
            self.play(seconds);
            self.save_and_load()?;
        }
        self.player(story).set_variable("gold", 12.3)?.choose("ask")?;
        self.player(story).set_speed(0.77);
        self.play(3.0);
        self.player(story).choose("pay")?;
        self.play(2.3);

        // The timeout runs out, with a pause and a save in it.
        self.player(story).pause();
        self.play(0.4);
        self.player(story).resume();
        self.save_and_load()?;
        self.play(3.5);

        // Sought, and then skipped through its defaults.
        self.player(story).set_voice_language("en").seek(1.6);
        self.play(1.0);
        self.player(story).skip();
        self.play(0.5);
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
            self.director.update(step, &mut WalledStage(&mut self.stage));
            self.digest.stage(&mut self.stage);
            self.digest.pace(&self.director);
            self.director.players().for_each(|player| self.digest.story(player));
            seconds -= step;
        }
    }
}
