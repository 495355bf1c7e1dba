//! Random cameras that circle their subjects, and every way to blend from one of them to another.

use std::f64::consts::PI;

use glam::{DQuat, DVec2, DVec3};
use proptest::prelude::*;
use spark_sequencer::*;

use super::optics::{floats, from_angles};
use crate::random::{Dice, run};
use crate::support::child;

/// When each blend begins.
const START: f64 = 0.5;
const DURATION: f64 = 5.0;
const FRAMES: u32 = 80;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Route {
    Shot,
    Orbit,
    ToGameplayShot,
    FromGameplayShot,
    ChildIn,
    ChildOut,
    OverPlayer,
    Crossfade,
    OverGameplay,
    BackToGameplay,
    /// A shot to a third camera begins before the first blend is over.
    OverlappingShots,
    /// The same, in a child that is blending in.
    ShotInChild,
    /// The same, beneath that child.
    ShotUnderChild,
}

impl Route {
    pub(super) const BETWEEN_TWO: &[Self] = &[
        Self::Shot,
        Self::Orbit,
        Self::ToGameplayShot,
        Self::FromGameplayShot,
        Self::ChildIn,
        Self::ChildOut,
        Self::OverPlayer,
        Self::Crossfade,
        Self::OverGameplay,
        Self::BackToGameplay,
    ];
    pub(super) const AMONG_THREE: &[Self] = &[Self::OverlappingShots, Self::ShotInChild, Self::ShotUnderChild];
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Subject {
    /// It has keyed rotations.
    None,
    Point(DVec3),
    Hero,
}

/// A camera that goes round its subject at a steady rate. Angles are in radians.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dolly {
    pub(super) subject: Subject,
    /// When the blend begins.
    pub(super) heading: f64,
    pub(super) rate: f64,
    pub(super) distance: f64,
    pub(super) height: f64,
    /// In degrees, at the sequence's start and end.
    pub(super) roll: [f32; 2],
    pub(super) screen: DVec2,
    pub(super) fov: f32,
    pub(super) frames_hero: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Take {
    pub(super) route: Route,
    /// The outgoing, the incoming and the third.
    pub(super) dollies: [Dolly; 3],
    pub(super) length: f64,
    /// How far into the blend the shot to the third camera begins.
    pub(super) overlap: f64,
    pub(super) is_eased: bool,
    pub(super) origin: Option<Transform>,
}

/// One frame of a take.
pub(super) struct Frame {
    /// How much of the blend's time has passed, and the incoming camera's share.
    pub(super) elapsed: f64,
    pub(super) share: f64,
    /// Each dolly's own view.
    pub(super) own: [Camera; 3],
    pub(super) shown: Camera,
}

pub(super) fn takes(seed: u64, routes: &[Route], test: impl Fn(Take) -> Result<(), TestCaseError>) {
    let routes = routes.to_vec();
    run(seed, any::<u64>().no_shrink().prop_map(move |seed| Take::new(&mut Dice(seed), &routes)), test);
}

fn hero_at(time: f64) -> DVec3 {
    DVec3::new(0.4, 0.1, -0.3) * time
}

impl Dolly {
    fn new(dice: &mut Dice) -> Self {
        let point = Subject::Point(dice.point(4.0));
        let subject = dice.pick(&[Subject::None, point]);
        let is_composed = subject != Subject::None && dice.one_in(2);
        Self {
            subject,
            heading: dice.between(-PI, PI),
            rate: dice.between(-1.0, 1.0),
            distance: dice.between(4.0, 8.0),
            height: dice.between(-1.5, 1.5),
            roll: if dice.one_in(2) { [(); 2].map(|()| dice.between(-200.0, 200.0) as f32) } else { [0.0; 2] },
            screen: if is_composed { dice.point(0.6).truncate() } else { DVec2::ZERO },
            fov: dice.between(25.0, 60.0) as f32,
            frames_hero: dice.one_in(5),
        }
    }

    fn track(&self) -> CameraTrack {
        let times = || (0..=20).map(|index| DURATION * f64::from(index) / 20.0);
        let heading = |time: f64| self.heading + self.rate * (time - START);
        let eye = |time: f64| {
            let center = if let Subject::Point(point) = self.subject { point } else { hero_at(time) };
            center + DQuat::from_rotation_y(heading(time)) * DVec3::new(0.0, self.height, self.distance)
        };
        let facing = |time: f64| from_angles(DVec3::new(heading(time), -self.height / self.distance, 0.0));
        let mut track = CameraTrack::new()
            .position(times().map(|time| (time, floats(eye(time)))).collect::<Keys<_>>())
            .roll([(0.0, self.roll[0]), (DURATION, self.roll[1])])
            .fov(self.fov);
        track.frame = self.frames_hero.then(|| Framing::new().role("hero", 1.5));
        let track = match self.subject {
            Subject::None => {
                let keys = times().map(|time| (time, facing(time).to_array().map(|part| part as f32)));
                return track.quaternion(keys.collect::<Keys<_>>());
            }
            Subject::Point(point) => track.look_at(LookAt::point(floats(point))),
            Subject::Hero => track.look_at("hero"),
        };
        track.screen([(0.0, self.screen.to_array().map(|part| part as f32))])
    }
}

impl Take {
    fn new(dice: &mut Dice, routes: &[Route]) -> Self {
        let mut dollies = [(); 3].map(|()| Dolly::new(dice));
        if dice.one_in(2) {
            // Nearly opposed, so that the short way round is likely to change sides.
            dollies[1].heading = dollies[0].heading + PI + dice.between(-0.4, 0.4);
        }
        let origin = Transform::at(floats(dice.point(20.0)))
            .with_rotation(DQuat::from_rotation_y(dice.between(-PI, PI)).to_array().map(|part| part as f32));
        let mut take = Self {
            route: dice.pick(routes),
            dollies,
            length: dice.pick(&[0.5, 1.0, 2.0]),
            overlap: dice.between(0.05, 0.9),
            is_eased: dice.one_in(2),
            origin: dice.one_in(3).then_some(origin),
        };
        if dice.one_in(3) {
            take.share_a_subject(dice);
        }
        take
    }

    fn share_a_subject(&mut self, dice: &mut Dice) {
        let point = Subject::Point(dice.point(4.0));
        let subject = dice.pick(&[point, Subject::Hero]);
        self.dollies.iter_mut().for_each(|dolly| dolly.subject = subject);
    }

    pub(super) fn shares_a_subject(&self) -> bool {
        self.dollies[0].subject != Subject::None && self.dollies[0].subject == self.dollies[1].subject
    }

    /// A child's blend has no easing.
    fn easing(&self) -> Easing {
        let is_child =
            matches!(self.route, Route::ChildIn | Route::ChildOut | Route::ShotInChild | Route::ShotUnderChild);
        if self.is_eased && !is_child { Easing::IN_OUT_SINE } else { Easing::LINEAR }
    }

    /// A sequence with the hero and some of the dollies, each named by its index.
    fn draft(&self, name: &str, dollies: &[usize]) -> Draft {
        let walk = TransformTrack::new("hero").position([0.0, DURATION].map(|time| (time, floats(hero_at(time)))));
        let draft = Draft::new(name).duration(DURATION).track("", walk);
        dollies.iter().fold(draft, |draft, &index| draft.track(index.to_string(), self.dollies[index].track()))
    }

    /// The sequence that plays from the start, if any, and the one that starts with the blend.
    fn drafts(&self) -> (Option<Draft>, Option<Draft>) {
        let blended = |shot: Shot| shot.blend(self.length, self.easing());
        let third = Shot::new(START + self.overlap * self.length, "2").blend(self.length, Easing::IN_OUT_SINE);
        let edit = |shots: &[Shot]| {
            let shots = shots.iter().cloned().fold(ShotsTrack::new(), ShotsTrack::shot);
            self.draft("under", &[0, 1, 2]).track("", shots)
        };
        let entering = |draft: Draft| child(SequenceClip::new(START, draft).offset(START).blend(self.length, 0.0));
        let opening = Shot::new(0.0, "0");
        let incoming = blended(Shot::new(START, "1"));
        let under = match self.route {
            Route::Shot => edit(&[opening, incoming]),
            Route::Orbit => edit(&[opening, incoming.orbit()]),
            Route::ToGameplayShot => edit(&[opening, blended(Shot::gameplay(START))]),
            Route::FromGameplayShot => edit(&[Shot::gameplay(0.0), incoming]),
            Route::OverlappingShots => edit(&[opening, incoming, third]),
            Route::ChildIn => edit(&[opening]).track("", entering(self.draft("child", &[1]))),
            Route::ShotInChild => edit(&[opening]).track("", entering(edit(&[Shot::new(0.0, "1"), third]))),
            Route::ShotUnderChild => edit(&[opening, third]).track("", entering(self.draft("child", &[1]))),
            Route::ChildOut => {
                let clip = SequenceClip::new(0.0, self.draft("child", &[0])).duration(START + self.length);
                self.draft("under", &[1]).track("", child(clip.blend(0.0, self.length)))
            }
            Route::BackToGameplay => self.draft("under", &[0]).duration(START).blend(0.0, self.length),
            Route::OverPlayer | Route::Crossfade => {
                return (Some(self.draft("under", &[0])), Some(self.draft("over", &[1])));
            }
            Route::OverGameplay => return (None, Some(self.draft("over", &[1]))),
        };
        (Some(under), None)
    }

    fn start(&self, draft: &Draft) -> Start {
        let start = Start::of(draft.build().unwrap()).blend_easing(self.easing());
        start.origin(self.origin.unwrap_or(Transform::IDENTITY))
    }

    /// Plays the blend. Its second frame is just after its start, and its last but one just before its end.
    pub(super) fn frames(&self) -> Vec<Frame> {
        let mut references = [0, 1, 2].map(|index| {
            let mut player = Player::new(self.draft("own", &[index]).build().unwrap());
            player.set_origin(self.origin.unwrap_or(Transform::IDENTITY)).play();
            player
        });
        let mut director = Director::new();
        let mut game = Recorder::new();
        let (under, over) = self.drafts();
        let under = under.map(|draft| director.start(self.start(&draft)).unwrap());
        let plays_game = usize::from(matches!(self.route, Route::ToGameplayShot | Route::BackToGameplay));

        let inner = (1..FRAMES).map(|frame| f64::from(frame) / f64::from(FRAMES));
        let mut last_time = Time::ZERO;
        let mut frames = Vec::new();
        for elapsed in [0.0, 1e-6].into_iter().chain(inner).chain([1.0 - 1e-6, 1.0]) {
            let time = (START + elapsed * self.length).into_time().unwrap();
            let step = time - std::mem::replace(&mut last_time, time);
            let own = references.each_mut().map(|player| {
                player.update(step, &mut ());
                player.camera().unwrap().clone()
            });
            game.set_gameplay_camera(Some(own[plays_game].clone()));
            director.update(step, &mut game);
            if elapsed == 0.0 {
                self.begin_blend(&mut director, under, over.as_ref());
                director.update(Time::ZERO, &mut game);
                if self.route == Route::BackToGameplay {
                    // A player that has finished stands still.
                    references[0].pause();
                }
            }
            let shown = game.live_camera().unwrap_or(&own[plays_game]).clone();
            let is_linear = self.easing() == Easing::LINEAR;
            let share = if is_linear { elapsed } else { (1.0 - (PI * elapsed).cos()) / 2.0 };
            frames.push(Frame { elapsed, share, own, shown });
        }
        frames
    }

    fn begin_blend(&self, director: &mut Director, under: Option<PlayerId>, over: Option<&Draft>) {
        let over = over.map(|draft| self.start(draft).from_time(START));
        match (self.route, under, over) {
            (Route::Crossfade, Some(under), Some(over)) => _ = director.crossfade(under, over, self.length).unwrap(),
            (_, _, Some(over)) => _ = director.start(over.blend(self.length, 0.0)).unwrap(),
            _ => {}
        }
    }
}
