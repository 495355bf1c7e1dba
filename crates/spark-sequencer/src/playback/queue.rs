//! Starting a player, at once or when another has finished.

use spark_curves::Time;

use super::entrance::{Entrance, Queued};
use super::state::Playback;
use crate::cues::{Moment, Step, When};
use crate::sink::NoticeKind;

/// What a queued player has to do, given the player that it waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Wait,
    /// This far into the update's step.
    Start(Time),
    GiveUp,
}

impl Playback {
    pub(crate) fn enter(&mut self, entrance: Entrance) {
        if let Entrance::At(time) = entrance {
            self.seek(time);
        }
        self.play();
        if let Entrance::CatchUp(time) = entrance {
            self.catch_up(time);
        }
    }

    /// Makes what [`enter`](Self::enter) has just done count as done `delay` into the update's step, so that it comes
    /// after the finish that it waited for.
    pub(crate) fn defer_commands(&mut self, delay: Time) {
        for step in &mut self.transport.steps {
            step.when = When::At(Moment::InStep(delay));
        }
        for end in &mut self.inputs.ends {
            end.order.moment = Moment::InStep(delay);
        }
    }

    /// The finishes and stops since the last update.
    pub(crate) fn end_steps(&self) -> impl Iterator<Item = &Step> {
        self.transport
            .steps
            .iter()
            .filter(|step| matches!(step.action.notice(), Some(NoticeKind::Finished | NoticeKind::Stopped)))
    }

    /// For a player that waits for this one, which must have been advanced.
    pub(crate) fn turn_of(&self, queued: Queued) -> Turn {
        let Some(end) = self.end_steps().nth(queued.ends_before) else {
            return if self.transport.run.is_under_way() || self.queued.is_some() { Turn::Wait } else { Turn::GiveUp };
        };
        match self.inputs.ends.last().map(|end| end.order.moment) {
            _ if end.action.notice() == Some(&NoticeKind::Stopped) => Turn::GiveUp,
            Some(Moment::InStep(time)) if !end.is_by_command() => Turn::Start(time),
            _ => Turn::Start(Time::ZERO),
        }
    }
}
