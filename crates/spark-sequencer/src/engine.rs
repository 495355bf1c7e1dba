//! One update of some players through one mixer. A lone player and a director both run this.

use alloc::vec::Vec;

use spark_curves::Time;
use spark_timeline::Clock;

use crate::binding::Cast;
use crate::cues::{Context, Performer, Timed, When};
use crate::draft::{AudioCue, SoundPosition};
use crate::ids::{EntityId, PlayerId};
use crate::mixer::{Directions, Layer, Mixer, Showing};
use crate::playback::Playback;
use crate::pose::{Space, narrow, widen};
use crate::sequence::{Program, Sequence};
use crate::sink::{Delivery, Event, Notice, Stage};

#[derive(Debug)]
pub(crate) struct Entry {
    pub(crate) playback: Playback,
    pub(crate) layer: Layer,
}

impl Entry {
    pub(crate) fn new(sequence: Sequence, id: PlayerId) -> Self {
        Self { playback: Playback::new(sequence, id), layer: Layer::default() }
    }
}

/// A player that has something to do in this update.
#[derive(Debug)]
struct Busy {
    rank: (i32, u64, PlayerId),
    entry: usize,
    showing: Showing,
    /// As it was before the step.
    clock: Clock,
    has_output: bool,
}

#[derive(Debug)]
struct Logged {
    /// When, in the game's time, and the order of logging.
    order: (When, usize),
    delivery: Delivery,
}

#[derive(Debug, Default)]
pub(crate) struct Engine {
    pub(crate) mixer: Mixer,
    busy: Vec<Busy>,
    log: Vec<Logged>,
}

impl Engine {
    /// Says whether some player is spent.
    pub(crate) fn update(&mut self, entries: &mut [Entry], step: Time, stage: &mut dyn Stage) -> bool {
        self.mixer.begin();
        self.log.clear();
        self.busy.clear();
        let (mut spent, mut room) = (false, 0);
        for (entry, Entry { playback, layer }) in entries.iter_mut().enumerate() {
            if !(playback.is_idle() && layer.is_idle()) {
                let clock = playback.transport.clock;
                let (rank, showing) = (playback.rank(), playback.advance(step));
                self.busy.push(Busy { rank, entry, showing, clock, has_output: false });
                room += Performer::room(&playback.sequence().0) + 2;
            }
            spent |= playback.is_spent();
        }
        self.log.reserve(room);
        self.busy.sort_unstable_by_key(|busy| busy.rank);

        for busy in &self.busy {
            let Entry { playback, layer } = &mut entries[busy.entry];
            layer.prepare(&mut playback.directions, &busy.showing, &mut self.mixer, stage);
        }
        let mut reported = false;
        for busy in &mut self.busy {
            let Entry { playback, layer } = &mut entries[busy.entry];
            reported |= layer.lay(&mut playback.directions, &busy.showing, playback.id, &mut self.mixer, stage);
            busy.has_output = has_output(playback);
        }
        reported |= self.mixer.flush(stage);

        for busy in self.busy.iter().filter(|busy| reported || busy.has_output) {
            let Entry { playback, layer } = &mut entries[busy.entry];
            if reported {
                layer.absorb(&mut playback.directions, &mut self.mixer);
            }
            if has_output(playback) {
                perform(playback, layer, (busy.clock, step), stage, &mut self.log);
            }
        }
        self.log.sort_unstable_by_key(|logged| logged.order);
        for logged in &self.log {
            logged.delivery.send(stage);
        }
        spent
    }

    pub(crate) fn deliveries(&self) -> impl Iterator<Item = &Delivery> {
        self.log.iter().map(|logged| &logged.delivery)
    }

    pub(crate) fn events(&self) -> impl Iterator<Item = &Event> {
        self.deliveries().filter_map(|delivery| if let Delivery::Event(event) = delivery { Some(event) } else { None })
    }

    pub(crate) fn notices(&self) -> impl Iterator<Item = &Notice> {
        self.deliveries()
            .filter_map(|delivery| if let Delivery::Notice(notice) = delivery { Some(notice) } else { None })
    }
}

#[inline]
fn has_output(playback: &Playback) -> bool {
    !playback.transport.steps.is_empty()
        || !playback.directions.cast.reports.is_empty()
        || playback.sequence().0.has_spatial_sounds
}

fn perform(
    playback: &mut Playback,
    layer: &Layer,
    (clock, step): (Clock, Time),
    stage: &mut dyn Stage,
    log: &mut Vec<Logged>,
) {
    let source = playback.source();
    let Directions { sequence, cast, origin, .. } = &mut playback.directions;
    let (program, origin) = (&*sequence.0, origin.as_deref());
    let mut game = Game { program, cast, origin, layer, stage, log, clock, step, latest: When::Command(0) };
    playback.performer.perform(program, &playback.transport.steps, &source, &mut game);
    playback.transport.steps.clear();
    if program.has_spatial_sounds {
        playback.performer.follow(&source, &mut game);
    }
    for kind in core::mem::take(&mut game.cast.reports) {
        game.deliver((When::Played(Time::MAX), Delivery::Notice(Notice { source: source.clone(), kind })));
    }
}

/// Answers one performer's questions, and logs what it delivers.
struct Game<'a> {
    program: &'a Program,
    cast: &'a mut Cast,
    origin: Option<&'a Space>,
    layer: &'a Layer,
    stage: &'a mut dyn Stage,
    log: &'a mut Vec<Logged>,
    clock: Clock,
    step: Time,
    /// When this player's last delivery happened, which the next may not precede.
    latest: When,
}

impl Context for Game<'_> {
    fn length(&mut self, sound: &str) -> Option<Time> {
        self.stage.audio()?.length(sound)
    }

    fn entity(&mut self, role: u32) -> Option<EntityId> {
        match self.stage.entities() {
            Some(sink) => self.cast.require(self.program, role, sink),
            None => self.cast.entity(role),
        }
    }

    fn position(&mut self, cue: &AudioCue, role: Option<u32>) -> Option<[f32; 3]> {
        match (cue.position.as_ref()?, self.origin) {
            (SoundPosition::Point(point), None) => Some(*point),
            (SoundPosition::Point(point), Some(origin)) => Some(narrow(origin.point(widen(*point)))),
            (SoundPosition::Role(_), origin) => Some(self.layer.position_of(role?, origin)),
        }
    }

    fn deliver(&mut self, (when, mut delivery): Timed) {
        self.latest = self.latest.max(match when {
            When::Played(distance) => {
                When::Played(self.clock.step_to_cover(distance).unwrap_or(self.step).min(self.step))
            }
            command => command,
        });
        delivery.source_mut().late = if let When::Played(time) = self.latest { self.step - time } else { Time::ZERO };
        self.log.push(Logged { order: (self.latest, self.log.len()), delivery });
    }
}
