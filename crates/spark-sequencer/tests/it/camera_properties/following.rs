//! A damped follow of keyed roles is a function of time.

use glam::{DQuat, DVec3};
use proptest::prelude::*;
use spark_sequencer::*;

use super::optics::{floats, vector};
use crate::random::{Dice, run};
use crate::support::{child, s};

const TICK: Time = Time::from_ticks(1);
const FRAME: i64 = Time::TICKS_PER_SECOND / 60;
/// In radians.
const CART_YAW: f64 = 0.7;

/// Straight lines and steps between some points. Each key says whether a step follows it.
#[derive(Clone, Debug)]
struct Walk(Vec<(Time, DVec3, bool)>);

/// A child that takes the hero over, and plays twice.
#[derive(Clone, Debug)]
struct Stunt {
    start: Time,
    length: Time,
    walk: Walk,
}

/// `aim` follows the hero, who rides a cart, and may follow Mara too.
#[derive(Clone, Debug)]
struct Chase {
    duration: Time,
    damping: Time,
    cart: Walk,
    hero: Walk,
    stunt: Option<Stunt>,
    offset: DVec3,
    /// With her weight.
    mara: Option<(Walk, f64)>,
    is_follow_in_child: bool,
    seed: u64,
}

impl Walk {
    fn new(dice: &mut Dice) -> Self {
        let mut time = Time::ZERO;
        let keys = (0..2 + dice.below(4)).map(|_| {
            // Some are so close that several cuts fall between two samples.
            time += if dice.one_in(4) { Time::from_millis(5) } else { dice.time(3).max(Time::from_millis(1)) };
            (time, dice.point(9.0), dice.one_in(3))
        });
        Self(keys.collect())
    }

    fn track(&self, role: &str) -> TransformTrack {
        let keys = self.0.iter().map(|&(time, point, steps)| {
            Key::new(time, floats(point)).interp(if steps { Interp::Step } else { Interp::Linear })
        });
        TransformTrack::new(role).position(keys.collect::<Keys<_>>())
    }

    fn at(&self, time: Time) -> DVec3 {
        let Some(index) = self.0.iter().rposition(|key| key.0 <= time) else { return self.0[0].1 };
        match (self.0[index], self.0.get(index + 1)) {
            ((start, from, false), Some(&(end, to, _))) => {
                from.lerp(to, (time - start).ticks() as f64 / (end - start).ticks() as f64)
            }
            ((_, point, _), _) => point,
        }
    }

    fn cuts(&self) -> impl Iterator<Item = Time> {
        self.0.windows(2).filter(|pair| pair[0].2).map(|pair| pair[1].0)
    }
}

impl Chase {
    fn new(seed: u64) -> Self {
        let dice = &mut Dice(seed);
        let stunt = Stunt { start: dice.time(6), length: dice.time(4) + Time::from_millis(100), walk: Walk::new(dice) };
        Self {
            duration: dice.time(8) + Time::from_secs(1),
            damping: Time::from_millis(dice.pick(&[1, 40, 100, 260, 500, 1000])),
            cart: Walk::new(dice),
            hero: Walk::new(dice),
            stunt: dice.one_in(2).then_some(stunt),
            offset: dice.point(2.0),
            mara: dice.one_in(2).then(|| (Walk::new(dice), dice.between(0.1, 3.0))),
            is_follow_in_child: dice.one_in(3),
            seed: dice.next(),
        }
    }

    fn sequence(&self) -> Sequence {
        let turn = DQuat::from_rotation_y(CART_YAW).to_array().map(|part| part as f32);
        let mut draft = s()
            .duration(self.duration)
            .role(Role::new("hero").parent("cart"))
            .track("", self.cart.track("cart").quaternion([(0.0, turn)]))
            .track("", self.hero.track("hero"));
        if let Some(stunt) = &self.stunt {
            let take = s().duration(stunt.length).track("", stunt.walk.track("hero"));
            draft = draft.track("", child(SequenceClip::new(stunt.start, take).repeat(2)));
        }
        let hero = FollowSource::new("hero").offset(floats(self.offset));
        let mut follow = FollowTrack::new("aim").of(hero).damping(self.damping);
        if let Some((walk, weight)) = &self.mara {
            draft = draft.track("", walk.track("mara"));
            follow = follow.of(FollowSource::new("mara").weight(*weight as f32));
        }
        let draft = if self.is_follow_in_child {
            draft.track("", child(SequenceClip::new(0.0, s().duration(self.duration).track("", follow))))
        } else {
            draft.track("", follow)
        };
        draft.build().unwrap()
    }

    fn hero_at(&self, time: Time) -> DVec3 {
        let on_cart = match self.stunt.as_ref().filter(|stunt| time >= stunt.start) {
            Some(stunt) if time < stunt.start + stunt.length => stunt.walk.at(time - stunt.start),
            Some(stunt) => stunt.walk.at((time - stunt.start - stunt.length).min(stunt.length)),
            None => self.hero.at(time),
        };
        self.cart.at(time) + DQuat::from_rotation_y(CART_YAW) * (on_cart + self.offset)
    }

    fn hero_cuts(&self) -> Vec<Time> {
        // A track's cut flags a jump, and so counts, even under a later track.
        let mut cuts: Vec<_> = self.cart.cuts().chain(self.hero.cuts()).collect();
        if let Some(stunt) = &self.stunt {
            for start in [stunt.start, stunt.start + stunt.length] {
                cuts.push(start);
                cuts.extend(stunt.walk.cuts().filter(|cut| *cut <= stunt.length).map(|cut| start + cut));
            }
        }
        cuts
    }

    /// The manual's formula.
    fn damped(&self, now: Time, source: impl Fn(Time) -> DVec3, cuts: &[Time]) -> DVec3 {
        let first = cuts.iter().copied().filter(|cut| *cut <= now).fold(Time::ZERO, Time::max);
        let last = cuts.iter().filter(|cut| **cut > now).map(|cut| *cut - TICK).fold(self.duration, Time::min);
        // The exception: no lag between two cuts that no sample parts.
        let cell = |time: Time| (time - TICK).ticks().div_euclid(FRAME);
        if cuts.contains(&first) && cuts.contains(&(last + TICK)) && cell(first) == cell(last + TICK) {
            return source(now);
        }
        let x = |j: i64| source(Time::from_ticks(j * FRAME).clamp(first, last));
        let n = (self.damping.ticks() as f64 / FRAME as f64).round().max(2.0);
        let w = |k: i64| (k as f64 / n) * (1.0 - k as f64 / n).powi(3);
        let total: f64 = (0..n as i64).map(w).sum();
        let y = |j: i64| (0..n as i64).map(|k| w(k) * x(j - k)).sum::<DVec3>() / total;

        let j = now.ticks() / FRAME;
        let u = (now.ticks() % FRAME) as f64 / FRAME as f64;
        let basis = [
            (1.0 - u).powi(3),
            3.0 * u.powi(3) - 6.0 * u * u + 4.0,
            -3.0 * u.powi(3) + 3.0 * u * u + 3.0 * u + 1.0,
            u.powi(3),
        ];
        (j - 1..).zip(basis).map(|(j, share)| y(j) * share / 6.0).sum()
    }

    fn aim_at(&self, now: Time) -> DVec3 {
        let hero = self.damped(now, |time| self.hero_at(time), &self.hero_cuts());
        let Some((walk, weight)) = &self.mara else { return hero };
        let mara = self.damped(now, |time| walk.at(time), &walk.cuts().collect::<Vec<_>>());
        (hero + mara * *weight) / (1.0 + weight)
    }

    /// Half of them are on a cut, or near one.
    fn time(&self, dice: &mut Dice) -> Time {
        let cuts = self.hero_cuts();
        let time = if cuts.is_empty() || dice.one_in(2) {
            Time::from_ticks(dice.below(self.duration.ticks() as usize) as i64)
        } else {
            dice.pick(&cuts) + Time::from_ticks(dice.pick(&[-FRAME * 3 / 2, -1, 0, 1, FRAME, 5 * FRAME]))
        };
        time.clamp(TICK, self.duration - TICK)
    }
}

fn chases() -> impl Strategy<Value = Chase> {
    any::<u64>().no_shrink().prop_map(Chase::new)
}

#[test]
fn a_damped_follow_agrees_with_the_formula() {
    run(39, chases(), |chase| {
        let dice = &mut Dice(chase.seed);
        let mut sampler = chase.sequence().sampler();
        for time in (0..8).map(|_| chase.time(dice)).chain([Time::ZERO, chase.duration]) {
            let got = vector(sampler.sample(time).role("aim").unwrap().transform.position.unwrap());
            let want = chase.aim_at(time);
            prop_assert!(got.distance(want) < 1e-4, "{got} for {want} at {time}");
        }
        Ok(())
    });
}

/// A player, in a game that can read every role.
struct Viewer {
    player: Player,
    game: Recorder,
}

impl Viewer {
    fn new(sequence: &Sequence, origin: Option<Transform>, has_hierarchy: bool) -> Self {
        let mut game = if has_hierarchy { Recorder::new() } else { Recorder::new().with_world_transforms() };
        for role in sequence.roles() {
            game.entity_mut(role).transform = Transform::at([50.0; 3]).into();
        }
        let mut player = Player::new(sequence.clone());
        if let Some(origin) = origin {
            player.set_origin(origin);
        }
        player.set_loop(LoopMode::Repeat, 0).play();
        Self { player, game }
    }

    fn play(&mut self, mut left: Time, mut frame: impl FnMut() -> Time) -> &mut Self {
        while left > Time::ZERO {
            let step = frame().min(left);
            self.player.update(step, &mut self.game);
            left -= step;
        }
        self
    }

    fn seek(&mut self, time: Time) -> &mut Self {
        self.player.seek(time);
        self.player.update(Time::ZERO, &mut self.game);
        self
    }

    fn bits(&self) -> [u32; 3] {
        self.game.entity("aim").unwrap().transform.position.unwrap().map(f32::to_bits)
    }
}

#[test]
fn a_damped_follow_has_the_same_bits_played_at_any_rate_sought_or_rewound() {
    run(40, chases(), |chase| {
        let dice = &mut Dice(chase.seed);
        let sequence = chase.sequence();
        let time = chase.time(dice);
        let origin = dice.one_in(2).then(|| Transform::new(floats(dice.point(9.0)), [0.0, 0.6, 0.0, 0.8], [2.0; 3]));
        let has_hierarchy = dice.one_in(2);
        let viewer = || Viewer::new(&sequence, origin, has_hierarchy);
        let sought = viewer().seek(time).bits();
        if origin.is_none() {
            let sampled = sequence.sample(time).role("aim").unwrap().transform.position.unwrap();
            prop_assert_eq!(sampled.map(f32::to_bits), sought, "sampled at {}", time);
        }

        let frame = Time::from_ticks(Time::TICKS_PER_SECOND / dice.pick(&[7, 24, 60, 144]));
        prop_assert_eq!(viewer().play(time, || frame).bits(), sought, "in steps of {} to {}", frame, time);
        let mut uneven = || Time::from_ticks(dice.below(20 * FRAME as usize) as i64);
        prop_assert_eq!(viewer().play(chase.duration + time, &mut uneven).bits(), sought, "in a later lap at {}", time);

        let mut rewound = viewer();
        rewound.seek(chase.duration - TICK).player.set_speed(-1.0);
        prop_assert_eq!(rewound.play(chase.duration - TICK - time, &mut uneven).bits(), sought, "back to {}", time);
        Ok(())
    });
}
