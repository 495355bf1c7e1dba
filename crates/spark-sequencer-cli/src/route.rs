//! The way through a sequence that a render takes: where the playhead is at each time, and which menus it meets.

use std::ops::Range;
use std::rc::Rc;

use anyhow::{Result, ensure};
use spark_preview::Menu;
use spark_sequencer::{Delivery, NoticeKind, Playback, Player, Time, VariableValue};

use crate::playthrough::Playthrough;

const MOST_LEGS: usize = 200_000;

pub(crate) type Variables = Rc<[(String, VariableValue)]>;

/// All that a picture depends on.
#[derive(Clone)]
pub(crate) struct Moment {
    pub(crate) playhead: Time,
    pub(crate) variables: Variables,
    pub(crate) menu: Option<Menu>,
}

impl Moment {
    /// It shares `before` if the player's variables are still those.
    fn of(player: &Playback, before: &Variables) -> Self {
        let is_same = player.variables().eq(before.iter().map(|(name, value)| (&**name, value)));
        let variables = if is_same { before.clone() } else { variables_of(player) };
        Self { playhead: player.time(), variables, menu: Menu::of(player) }
    }
}

fn variables_of(player: &Playback) -> Variables {
    player.variables().map(|(name, value)| (name.to_owned(), value.clone())).collect()
}

/// A stretch over which the playhead runs straight on.
struct Leg {
    /// Since the route's start.
    begins: Time,
    first: Moment,
    is_backwards: bool,
}

pub(crate) struct Route {
    /// In order, and at least one.
    legs: Vec<Leg>,
    /// Each hold that has open choices, after the time since the route's start. In order.
    menus: Vec<(Time, Moment)>,
    pub(crate) length: Time,
}

impl Route {
    /// Along the timeline from start to end, through every branch.
    pub(crate) fn straight(mut player: Player) -> Self {
        let sequence = player.sequence().clone();
        let first = Moment { playhead: Time::ZERO, variables: variables_of(&player), menu: None };
        let mut menus = Vec::new();
        for marker in sequence.markers().iter().filter(|marker| !marker.choices.is_empty()) {
            player.seek(marker.time);
            player.play();
            player.update(Time::ZERO, &mut ());
            let moment = Moment::of(&player, &first.variables);
            if moment.playhead == marker.time && moment.menu.is_some() {
                menus.push((marker.time, moment));
            }
        }
        Self { legs: vec![Leg { begins: Time::ZERO, first, is_backwards: false }], menus, length: sequence.end() }
    }

    /// As it plays, until it finishes or `limit` has passed.
    pub(crate) fn played(play: &mut Playthrough, limit: Time) -> Result<Self> {
        let mut route = Self { legs: Vec::new(), menus: Vec::new(), length: Time::ZERO };
        let mut variables = variables_of(play.player());
        play.update(Time::ZERO);
        loop {
            while play.player().hold().is_some() {
                let mut moment = Moment::of(play.player(), &variables);
                play.recorder.take_log();
                play.leave_hold()?;
                if let Some(menu) = &mut moment.menu {
                    menu.taken = play.recorder.log().iter().find_map(chosen);
                    route.menus.push((route.length, moment));
                }
            }
            play.recorder.take_log();

            let first = Moment::of(play.player(), &variables);
            variables = first.variables.clone();
            route.legs.push(Leg { begins: route.length, first, is_backwards: play.player().is_backwards() });
            if play.is_over() || route.length >= limit {
                return Ok(route);
            }
            ensure!(route.legs.len() <= MOST_LEGS, "the play passes over {MOST_LEGS} markers and laps; use --to");
            let step = play.time_to_next_marker().min(limit - route.length);
            play.update(step);
            route.length += step;
        }
    }

    /// The moment at `time`, which has a menu if one is met on that very tick.
    pub(crate) fn at(&self, time: Time) -> Moment {
        if let Some(menu) = self.menus_in(time..time + Time::from_ticks(1)).next() {
            return menu.clone();
        }
        let leg = &self.legs[self.legs.partition_point(|leg| leg.begins <= time).saturating_sub(1)];
        let travelled = time - leg.begins;
        let playhead = if leg.is_backwards { leg.first.playhead - travelled } else { leg.first.playhead + travelled };
        Moment { playhead, ..leg.first.clone() }
    }

    pub(crate) fn menus_in(&self, times: Range<Time>) -> impl Iterator<Item = &Moment> {
        let from_start = &self.menus[self.menus.partition_point(|(time, _)| *time < times.start)..];
        from_start.iter().take_while(move |(time, _)| *time < times.end).map(|(_, moment)| moment)
    }
}

fn chosen(delivery: &Delivery) -> Option<String> {
    let Delivery::Notice(notice) = delivery else { return None };
    let NoticeKind::Chosen { choice, .. } = notice.kind() else { return None };
    Some(choice.to_string())
}
