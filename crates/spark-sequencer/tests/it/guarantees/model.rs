//! What is left on the entities once every player has ended, worked out from the manual's rules alone.
//!
//! The model has no slots, layers or updates. It keeps one number for each value, and at each end, in the order in
//! which they happen, mixes into it what the keeping tracks give. Its sequences are plain enough to be sampled by hand,
//! and all their times are exact in an `f64`.

use std::collections::BTreeMap;

use spark_sequencer::OnEnd;

use crate::random::{Act, Command, Options, Who};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Channel {
    /// The X of the position.
    X,
    /// The property `number`.
    Number,
}

/// A sequence with no loops, holds or blend-in.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub(super) length: f64,
    pub(super) tracks: Vec<Ramp>,
}

/// A track whose value is `first` at its own time 0, and rises by `slope` in a second. One that starts late is a child.
#[derive(Clone, Debug)]
pub(super) struct Ramp {
    pub(super) role: usize,
    pub(super) channel: Channel,
    pub(super) start: f64,
    pub(super) first: f64,
    pub(super) slope: f64,
    pub(super) on_end: OnEnd,
    /// The child's own time at `start`.
    pub(super) offset: f64,
    /// From this long after `start`, the child runs at a quarter of its pace.
    pub(super) slows_after: Option<f64>,
    pub(super) layer: Layer,
}

/// In the track's own time.
#[derive(Clone, Debug)]
pub(super) struct Layer {
    pub(super) start: f64,
    pub(super) end: Option<f64>,
    pub(super) blend_in: f64,
    pub(super) weight: f64,
    pub(super) adds: bool,
}

impl Ramp {
    /// The time at which its value and its weight are taken, if it drives at the root's `time`.
    fn own_time(&self, time: f64) -> Option<f64> {
        let elapsed = time - self.start;
        let slow = self.slows_after.map_or(0.0, |after| (elapsed - after).max(0.0));
        let own = self.offset + (elapsed - slow) + slow / 4.0;
        (elapsed >= 0.0 && own >= self.layer.start).then(|| own.min(self.layer.end.unwrap_or(own)))
    }

    /// What it makes of the value `under` it at its own `time`. An origin moves a position, but not one that is added.
    fn mix(&self, under: f64, time: f64, origin: f64) -> f64 {
        let Layer { start, blend_in, weight, adds, .. } = self.layer;
        let risen = if time < start + blend_in { (time - start) / blend_in } else { 1.0 };
        let value = self.first + self.slope * time;
        under + weight * risen * if adds { value } else { origin + value - under }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Life {
    Playing,
    Paused,
    Stopped,
    Removed,
}

struct Player<'a> {
    plan: &'a Plan,
    options: Options,
    life: Life,
    time: f64,
    /// The playhead at the last update of this play, which is the pose that a stop leaves.
    shown: Option<f64>,
    /// When it last started, counted in acts.
    started: usize,
    bindings: BTreeMap<usize, usize>,
    disabled: Vec<bool>,
}

impl Player<'_> {
    fn first_time(&self) -> f64 {
        if self.options.speed < 0.0 { self.plan.length } else { 0.0 }
    }

    fn last_time(&self) -> f64 {
        self.plan.length - self.first_time()
    }

    /// In the game's time.
    fn time_left(&self) -> f64 {
        ((self.last_time() - self.time) / self.options.speed).abs()
    }

    fn is_running(&self) -> bool {
        matches!(self.life, Life::Playing | Life::Paused)
    }

    /// What the tracks that keep give at `time`, by entity. Each lies over the earlier ones, and those over `bases`.
    fn kept(&self, time: f64, bases: &BTreeMap<(usize, Channel), f64>) -> BTreeMap<(usize, Channel), f64> {
        let mut kept = bases.clone();
        for (ramp, disabled) in self.plan.tracks.iter().zip(&self.disabled) {
            if *disabled || ramp.on_end == OnEnd::Restore {
                continue;
            }
            let Some(own_time) = ramp.own_time(time) else { continue };
            let origin = self.options.origin.filter(|_| ramp.channel == Channel::X);
            let origin = origin.map_or(0.0, |origin| f64::from(origin.position[0]));
            let entity = self.bindings.get(&ramp.role).copied().unwrap_or(ramp.role);
            let value = kept.get_mut(&(entity, ramp.channel)).unwrap();
            *value = ramp.mix(*value, own_time, origin);
        }
        kept
    }
}

pub(super) struct Model<'a> {
    plans: &'a [Plan],
    players: Vec<Player<'a>>,
    acts: usize,
    is_paused: bool,
    /// By entity.
    pub(super) values: BTreeMap<(usize, Channel), f64>,
}

impl<'a> Model<'a> {
    pub(super) fn new(plans: &'a [Plan], values: BTreeMap<(usize, Channel), f64>) -> Self {
        Self { plans, players: Vec::new(), acts: 0, is_paused: false, values }
    }

    pub(super) fn player_count(&self) -> usize {
        self.players.len()
    }

    pub(super) fn perform(&mut self, act: &Act) {
        self.acts += 1;
        match act {
            Act::Update(..) if self.is_paused => self.pass(0.0),
            Act::Update(step, _) => self.pass(step.as_secs_f64()),
            Act::Start(options) => self.start(options),
            Act::Command(who, command) => self.command(self.index(*who), command),
            Act::Remove(who) => {
                let index = self.index(*who);
                self.stop(index);
                self.players[index].life = Life::Removed;
            }
            Act::Priority(who, priority) => self.player(*who).options.priority = *priority,
            Act::Bind { who, role, entity } => _ = self.player(*who).bindings.insert(*role, entity.unwrap_or(*role)),
            // An edit touches only tracks that restore, and a load is of the save just made, so neither leaves a trace.
            Act::Reload { .. } | Act::Edit { .. } | Act::Save | Act::Load(_) | Act::Despawn { .. } => {}
            Act::Menu { is_open } => self.is_paused = *is_open,
            Act::Crossfade(..) | Act::StopAll | Act::LoadPlayer(_) => panic!("the model has no {act:?}"),
        }
    }

    fn index(&self, who: Who) -> usize {
        who.0 % self.players.len()
    }

    fn player(&mut self, who: Who) -> &mut Player<'a> {
        let index = self.index(who);
        &mut self.players[index]
    }

    fn start(&mut self, options: &Options) {
        let plan = &self.plans[options.sequence % self.plans.len()];
        self.players.push(Player {
            plan,
            options: options.clone(),
            life: Life::Stopped,
            time: 0.0,
            shown: None,
            started: 0,
            bindings: options.binding.into_iter().collect(),
            disabled: vec![false; plan.tracks.len()],
        });
        self.command(self.players.len() - 1, &Command::Play);
    }

    fn command(&mut self, index: usize, command: &Command) {
        let player = &mut self.players[index];
        match (command, player.life) {
            (Command::Play, Life::Stopped) => {
                player.life = Life::Playing;
                player.time = player.first_time();
                player.started = self.acts;
            }
            (Command::Play, Life::Paused) => player.life = Life::Playing,
            (Command::Pause, Life::Playing) => player.life = Life::Paused,
            (Command::Skip, Life::Playing | Life::Paused) => self.finish(index),
            (Command::Stop, Life::Playing | Life::Paused) => self.stop(index),
            (Command::Play | Command::Pause | Command::Skip | Command::Stop, _) => {}
            (Command::Weight(weight), _) => player.options.weight = *weight,
            (Command::Enable(track, enabled), _) => {
                if let Some(disabled) = player.disabled.get_mut(*track) {
                    *disabled = !enabled;
                }
            }
            _ => panic!("the model has no {command:?}"),
        }
    }

    fn pass(&mut self, step: f64) {
        let finishes = |player: &Player<'_>| player.life == Life::Playing && player.time_left() <= step;
        let mut finishing: Vec<_> = (0..self.players.len()).filter(|index| finishes(&self.players[*index])).collect();
        finishing.sort_by(|left, right| {
            let [left, right] = [left, right].map(|index| &self.players[*index]);
            let by_time = left.time_left().total_cmp(&right.time_left());
            by_time.then(left.options.priority.cmp(&right.options.priority)).then(left.started.cmp(&right.started))
        });
        finishing.into_iter().for_each(|index| self.finish(index));

        for player in self.players.iter_mut().filter(|player| player.is_running()) {
            if player.life == Life::Playing {
                player.time += step * player.options.speed;
            }
            player.shown = Some(player.time);
        }
    }

    fn finish(&mut self, index: usize) {
        self.players[index].shown = Some(self.players[index].last_time());
        self.stop(index);
    }

    fn stop(&mut self, index: usize) {
        let player = &mut self.players[index];
        player.life = Life::Stopped;
        let Some(time) = player.shown.take() else { return };
        for (key, kept) in player.kept(time, &self.values) {
            let value = self.values.get_mut(&key).unwrap();
            *value += (kept - *value) * f64::from(player.options.weight);
        }
    }
}
