//! Plain sequences whose values are known by hand: what they leave behind, and that each of their cuts is flagged.

use proptest::collection::vec;
use proptest::prelude::*;
use spark_sequencer::*;

use super::entity::{Entity, property_index};
use super::model::{Channel, Layer, Model, Plan, Ramp};
use super::theatre::Theatre;
use super::world::Motion;
use crate::random::{
    Act, Command, Dice, ENTITIES, Entrance, Load, Offer, Options, ROLES, Script, Show, Who, run, seeds,
};

struct Case {
    plans: Vec<Plan>,
    acts: Vec<Act>,
}

/// A line for each plan and act.
impl std::fmt::Debug for Case {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.plans.iter().try_for_each(|plan| write!(f, "\n{plan:?}"))?;
        self.acts.iter().try_for_each(|act| write!(f, "\n{act:?}"))
    }
}

#[test]
fn what_is_left_is_what_was_kept_in_the_order_of_the_ends() {
    run(21, cases(), |case| {
        let show = case.show();
        let mut theatre = Theatre::new(&show);
        let values = (0..ENTITIES.len()).flat_map(|index| {
            [Channel::X, Channel::Number].map(|channel| ((index, channel), read(&Entity::new(index), channel)))
        });
        let mut model = Model::new(&case.plans, values.collect());
        let mut has_switched_a_track = false;
        for (index, act) in show.acts.iter().enumerate() {
            // An end that is loaded against an edited sequence has the tracks that its player has on by then.
            let edits_a_save = matches!(show.acts[index..], [Act::Save, Act::Edit { .. }, ..]) && has_switched_a_track;
            if edits_a_save || theatre.would_name_a_loaded_entity(act) || theatre.would_drop_a_pose(act) {
                theatre.perform(&Act::SETTLE);
                model.perform(&Act::SETTLE);
            }
            match act {
                Act::Command(_, Command::Enable(..)) => has_switched_a_track = true,
                Act::Update(_, Offer::Everything) => has_switched_a_track = false,
                _ => {}
            }
            theatre.perform(act);
            model.perform(act);
        }
        for act in (0..model.player_count()).map(|index| Act::Remove(Who(index))).chain([Act::SETTLE]) {
            theatre.perform(&act);
            model.perform(&act);
        }

        for (&(index, channel), &want) in &model.values {
            if let Some(entity) = &theatre.world.entities[index]
                && !theatre.stranded.contains(&index)
            {
                let got = read(entity, channel);
                prop_assert!((got - want).abs() < 1e-3, "the {channel:?} of {} is {got}, not {want}", ENTITIES[index]);
            }
        }
        Ok(())
    });
}

/// With level tracks, full weights and no blends, an entity can move only by a cut.
#[test]
fn every_cut_is_flagged_in_its_own_update() {
    run(22, cases(), |mut case| {
        for ramp in case.plans.iter_mut().flat_map(|plan| &mut plan.tracks) {
            ramp.slope = 0.0;
            ramp.layer.blend_in = 0.0;
        }
        // A game may change a weight or a priority in every frame, so neither is a cut.
        case.acts.retain(|act| !matches!(act, Act::Priority(..) | Act::Command(_, Command::Weight(_))));
        for act in &mut case.acts {
            if let Act::Start(options) = act {
                options.weight = 1.0;
                options.blend = None;
            }
        }
        let show = case.show();
        let mut theatre = Theatre::new(&show);
        for act in &show.acts {
            let places = |theatre: &Theatre<'_>| -> Vec<_> {
                theatre.world.entities.iter().map(|entity| Some(entity.as_ref()?.transform)).collect()
            };
            let before = places(&theatre);
            theatre.perform(act);
            if let Act::Update(..) = act {
                for (index, place) in places(&theatre).into_iter().enumerate() {
                    let is_flagged = theatre.world.motions.entities[index] == Motion::Jump;
                    prop_assert!(place == before[index] || is_flagged, "{} cut in {act:?}", ENTITIES[index]);
                }
            }
        }
        Ok(())
    });
}

fn read(entity: &Entity, channel: Channel) -> f64 {
    match channel {
        Channel::X => entity.transform.position[0].into(),
        Channel::Number => entity.properties[property_index("number")].as_number().unwrap().into(),
    }
}

impl Case {
    fn show(&self) -> Show {
        let scripts = self.plans.iter().enumerate().map(|(index, plan)| script(index, plan));
        Show { scripts: scripts.collect(), acts: self.acts.clone(), midpoint: 0, seed: 1 }
    }
}

/// The edit empties the tracks that restore.
fn script(index: usize, plan: &Plan) -> Script {
    let mut original = Draft::new(format!("s{index}")).duration(plan.length);
    original.roles.extend(ROLES.map(Role::new));
    original.tracks.extend(plan.tracks.iter().map(track));
    let mut edited = original.clone();
    for (track, ramp) in edited.tracks.iter_mut().zip(&plan.tracks) {
        if ramp.on_end == OnEnd::Restore {
            *track = EventTrack::new().into();
        }
    }
    Script { original, edited }
}

fn track(ramp: &Ramp) -> Track {
    // Longer than any plan with any offset.
    const SPAN: f64 = 4.0;
    let first = ramp.first as f32;
    let last = (ramp.first + ramp.slope * SPAN) as f32;
    let role = ROLES[ramp.role];
    let mut track: Track = match ramp.channel {
        Channel::X => TransformTrack::new(role).position([(0.0, [first, 0.0, 0.0]), (SPAN, [last, 0.0, 0.0])]).into(),
        Channel::Number => PropertyTrack::new(role, "number").key(0.0, first).key(SPAN, last).into(),
    };
    *track.kind.layer_mut().unwrap() = track_layer(&ramp.layer);
    if ramp.start == 0.0 {
        return track.on_end(ramp.on_end);
    }
    let mut child = SequenceClip::new(ramp.start, Draft::new("child").track("", track)).offset(ramp.offset);
    if let Some(after) = ramp.slows_after {
        child = child.rate_curve(Keys::new().with(Key::new(0.0, 1.0).interp(Interp::Step)).key(after, 0.25));
    }
    Track::new(SequenceTrack::new().clip(child)).on_end(ramp.on_end)
}

fn track_layer(layer: &Layer) -> TrackLayer {
    let mut built = if layer.adds { TrackLayer::additive() } else { TrackLayer::new() }.blend_in(layer.blend_in);
    if layer.start > 0.0 {
        built = built.start(layer.start);
    }
    if let Some(end) = layer.end {
        built = built.end(end);
    }
    if layer.weight < 1.0 { built.weight([(0.0, layer.weight as f32)]) } else { built }
}

fn cases() -> impl Strategy<Value = Case> {
    let plans = vec((any::<u64>().no_shrink(), seeds(1..5)), 1..4);
    (plans, seeds(1..5), seeds(0..24)).prop_map(|(plans, starts, rest)| {
        let plans = plans.into_iter().map(|(seed, tracks)| Plan {
            length: Dice(seed).pick(&[0.5, 1.0, 1.0, 1.25, 2.0, 3.0]),
            tracks: tracks.into_iter().map(|seed| ramp(&mut Dice(seed))).collect(),
        });
        let starts = starts.into_iter().map(|seed| Act::Start(options(&mut Dice(seed))));
        let rest = rest.into_iter().flat_map(|seed| acts(&mut Dice(seed)));
        Case { plans: plans.collect(), acts: starts.chain(rest).collect() }
    })
}

fn ramp(dice: &mut Dice) -> Ramp {
    let start = dice.pick(&[0.0, 0.0, 0.0, 0.25, 1.0]);
    let is_child = start > 0.0;
    Ramp {
        role: dice.pick(&[0, 0, 0, 1]),
        channel: dice.pick(&[Channel::X, Channel::Number]),
        start,
        first: dice.below(16) as f64,
        slope: dice.pick(&[0.0, 1.0, -2.0]),
        on_end: dice.pick(&[OnEnd::Keep, OnEnd::Keep, OnEnd::Restore]),
        offset: if is_child { dice.pick(&[0.0, 0.5]) } else { 0.0 },
        slows_after: (is_child && dice.one_in(3)).then(|| dice.pick(&[0.25, 0.5])),
        layer: layer(dice),
    }
}

fn layer(dice: &mut Dice) -> Layer {
    if dice.one_in(2) {
        return Layer { start: 0.0, end: None, blend_in: 0.0, weight: 1.0, adds: false };
    }
    let start = dice.pick(&[0.0, 0.0, 0.25, 1.0]);
    Layer {
        start,
        end: dice.one_in(3).then(|| start + dice.pick(&[0.25, 1.0])),
        blend_in: dice.pick(&[0.0, 0.0, 0.5, 2.0]),
        weight: dice.pick(&[1.0, 1.0, 0.5, 0.0]),
        adds: dice.one_in(3),
    }
}

/// The first two roles have an understudy each, so that no entity plays two roles of one player.
fn understudy(role: usize) -> usize {
    ROLES.len() + role
}

fn options(dice: &mut Dice) -> Options {
    Options {
        sequence: dice.below(6),
        priority: dice.pick(&[0, 0, -1, 1]),
        weight: dice.pick(&[1.0, 1.0, 0.5, 0.25]),
        speed: dice.pick(&[1.0, 1.0, 2.0, 0.5, -1.0]),
        origin: dice.one_in(4).then(|| Transform::at([100.0, 0.0, 0.0])),
        blend: dice.one_in(4).then(|| (Time::ZERO, dice.time(6))),
        easing: "linear",
        plays_once: true,
        fire_and_forget: false,
        binding: dice.one_in(5).then(|| (0, understudy(0))),
        is_unlisted: dice.one_in(6),
        after: None,
        entrance: Entrance::Beginning,
    }
}

fn acts(dice: &mut Dice) -> Vec<Act> {
    let who = Who(dice.below(12));
    let role = dice.pick(&[0, 0, 0, 1]);
    let sequence = dice.below(6);
    let step = Time::from_millis(250 * dice.pick(&[0, 1, 1, 2, 4, 12]));
    let act = match dice.below(33) {
        0..9 => Act::Update(step, Offer::Everything),
        9..12 => Act::Update(step, Offer::NoEntities),
        12..14 => Act::Start(options(dice)),
        14..20 => Act::Command(who, dice.pick(&[Command::Play, Command::Skip, Command::Stop])),
        20 => Act::Command(who, dice.pick(&[Command::Pause, Command::Weight(0.0), Command::Weight(0.5)])),
        21 => Act::Command(who, Command::Enable(dice.below(4), dice.one_in(3))),
        22 => Act::Remove(who),
        23 if dice.one_in(4) => Act::Despawn { entity: understudy(role) },
        23 => Act::Priority(who, dice.pick(&[-1, 0, 1])),
        24..27 => Act::Bind { who, role, entity: dice.pick(&[None, Some(understudy(role)), Some(understudy(role))]) },
        27 | 28 => Act::Reload { sequence },
        29 => Act::Edit { sequence },
        30 => return vec![Act::Save, Act::Load(dice.pick(&Load::ALL))],
        31 => Act::Menu { is_open: dice.one_in(2) },
        _ => return vec![Act::Save, Act::Edit { sequence }, Act::Load(dice.pick(&Load::ALL))],
    };
    vec![act]
}
