//! The phases of an update. [`Engine::update`] lists them, and they follow it in order.

use alloc::vec::Vec;

use spark_curves::Time;
use spark_timeline::Clock;

use super::entry::Entry;
use super::log::{Log, Pace, has_output};
use crate::camera::Camera;
use crate::cues::{CueDispatcher, Moment};
use crate::eval::OutputSpace;
use crate::mixer::{Binder, EndOrder, LayerFrame, Mixer, Rank};
use crate::sink::{AudioSink, CameraSink, Delivery, Event, EventSink, Notice, ScreenSink, Stage};
use crate::value::Fade;

/// Beside a player's cues: those of its start and its end.
const ROOM_FOR_NOTICES: usize = 2;

#[derive(Debug, Default)]
pub(crate) struct Engine {
    pub(crate) mixer: Mixer,
    /// The players that have something to do in this update, from the lowest layer up.
    stack: Vec<Busy>,
    /// Working space for putting their ends in order.
    ends: Vec<EndInStack>,
    log: Log,
    /// Whether some player is to be dropped after this update.
    pub(crate) has_spent_players: bool,
}

/// A player that has something to do. The flags spare the rarer passes a look at every player.
#[derive(Debug)]
struct Busy {
    rank: Rank,
    /// Its place among the entries.
    entry: usize,
    frame: LayerFrame,
    /// As it was before the step.
    clock: Clock,
    has_pending: bool,
    reads_game: bool,
    has_output: bool,
}

/// One pending end. The fields are in the order that ends are committed in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct EndInStack {
    order: EndOrder,
    /// Its player's place in the stack, and its own among that player's ends.
    layer: usize,
    index: usize,
}

impl Engine {
    pub(crate) fn update(&mut self, entries: &mut [Entry], step: Time, stage: &mut dyn Stage) {
        self.advance(entries, step);
        let is_bound = self.activate_and_bind(entries, stage);
        self.evaluate_and_mix(entries, is_bound, stage);
        self.finish_camera(stage);
        self.deliver(entries, step, stage);
    }

    /// Moves every playhead, and stacks the players that have something to do. No sink is asked anything.
    fn advance(&mut self, entries: &mut [Entry], step: Time) {
        self.mixer.begin_update();
        self.stack.clear();
        self.has_spent_players = false;
        let mut room_for_cues = 0;
        for (entry, Entry { playback, layer }) in entries.iter_mut().enumerate() {
            if !(playback.is_idle() && layer.is_idle()) {
                let clock = playback.transport.clock;
                let frame = playback.advance(step);
                let has_pending = playback.inputs.has_pending();
                let reads_game = layer.reads_game(&playback.inputs);
                let rank = playback.rank();
                self.stack.push(Busy { rank, entry, frame, clock, has_pending, reads_game, has_output: false });
                room_for_cues += CueDispatcher::room(playback.sequence().program()) + ROOM_FOR_NOTICES;
            }
            self.has_spent_players |= playback.is_spent();
        }
        self.stack.sort_unstable_by_key(|busy| busy.rank);
        self.log.clear_and_reserve(room_for_cues);
    }

    /// Settles the bases, and then works out what each layer drives and ties that to slots. Nothing is written yet, so
    /// whatever is read from the sink is the game's or the last update's. Says whether there was an entity sink.
    ///
    /// Each pass is over for all layers before the next begins, since layers share their bases.
    fn activate_and_bind(&mut self, entries: &mut [Entry], stage: &mut dyn Stage) -> bool {
        self.order_ends(entries);
        let Some(sink) = stage.entities() else {
            self.activate_unbound(entries);
            return false;
        };
        let space = if sink.wants_world_transforms() { OutputSpace::World } else { OutputSpace::Parent };
        let binder = &mut Binder { mixer: &mut self.mixer, sink, space };

        for busy in self.stack.iter().filter(|busy| busy.has_pending) {
            let Entry { playback, layer } = &mut entries[busy.entry];
            layer.release_for_load(&mut playback.inputs, binder);
        }
        for busy in self.stack.iter().filter(|busy| busy.has_pending) {
            let Entry { playback, layer } = &mut entries[busy.entry];
            layer.adopt_saved_bases(&mut playback.inputs, binder);
        }
        for busy in self.stack.iter().filter(|busy| busy.reads_game) {
            let Entry { playback, layer } = &mut entries[busy.entry];
            layer.read_game(&mut playback.inputs, binder);
        }
        for end in &self.ends {
            let busy = &self.stack[end.layer];
            let Entry { playback, layer } = &mut entries[busy.entry];
            layer.commit_end(&mut playback.inputs, &busy.frame, binder);
        }
        for busy in &self.stack {
            let Entry { playback, layer } = &mut entries[busy.entry];
            layer.activate(&mut playback.inputs, &busy.frame, binder);
        }
        true
    }

    fn order_ends(&mut self, entries: &[Entry]) {
        self.ends.clear();
        for (layer, busy) in self.stack.iter().enumerate().filter(|(_, busy)| busy.has_pending) {
            let ends = entries[busy.entry].playback.inputs.ends.iter().enumerate();
            self.ends.extend(ends.map(|(index, end)| EndInStack { order: end.order, layer, index }));
        }
        self.ends.sort_unstable();
    }

    fn activate_unbound(&mut self, entries: &mut [Entry]) {
        // The ends that wait keep their order, ahead of all that is to come.
        for (place, end) in self.ends.iter().enumerate() {
            let entry = &mut entries[self.stack[end.layer].entry];
            entry.playback.inputs.ends[end.index].order.moment = Moment::Earlier(place as u64);
        }
        for busy in &self.stack {
            let Entry { playback, layer } = &mut entries[busy.entry];
            layer.activate_unbound(&mut playback.inputs, &busy.frame);
            playback.pose_dirty = true;
        }
    }

    /// Evaluates each layer's pose and blends it over those beneath, and then writes the result to the entities.
    ///
    /// These two phases take turns layer by layer. A layer that writes directly has then done so before the next is
    /// evaluated, so a camera that follows what a lower player moves is not a frame behind.
    fn evaluate_and_mix(&mut self, entries: &mut [Entry], is_bound: bool, stage: &mut dyn Stage) {
        if is_bound {
            self.mixer.begin_blending_entities();
        }
        let mut reported = false;
        for busy in &mut self.stack {
            let Entry { playback, layer } = &mut entries[busy.entry];
            match stage.entities().filter(|_| is_bound) {
                Some(sink) => {
                    layer.evaluate(&mut playback.inputs, &busy.frame, &self.mixer, sink);
                    reported |=
                        layer.mix_entities(&mut playback.inputs, &busy.frame, playback.id, &mut self.mixer, sink);
                }
                None => layer.evaluate_unbound(&mut playback.inputs, &busy.frame),
            }
            layer.mix_overlays(&busy.frame, &mut self.mixer, stage);
            busy.has_output = has_output(playback);
        }
        if let Some(sink) = stage.entities().filter(|_| is_bound) {
            reported |= self.mixer.write(sink);
        }
        if reported {
            for busy in &mut self.stack {
                let Entry { playback, layer } = &mut entries[busy.entry];
                layer.act_on_reports(&mut playback.inputs, &mut self.mixer);
                busy.has_output = has_output(playback);
            }
        }
    }

    /// Hands over the blended camera, or gives the view back to the game, and likewise the fade.
    fn finish_camera(&mut self, stage: &mut dyn Stage) {
        match stage.camera() {
            Some(sink) => self.mixer.camera.write(sink),
            None => self.mixer.camera.withhold(),
        }
        if let Some(sink) = stage.screen() {
            self.mixer.fade.write(sink);
        }
    }

    /// Sends all players' cues and notices. It comes last, so that a handler sees the pose of this update.
    fn deliver(&mut self, entries: &mut [Entry], step: Time, stage: &mut dyn Stage) {
        for busy in self.stack.iter().filter(|busy| busy.has_output) {
            self.log.collect(&mut entries[busy.entry], Pace { clock: busy.clock, step }, stage);
        }
        self.log.send(stage);
    }

    /// Stops every player and ends what it began, in an update that cannot reach any entity.
    pub(crate) fn leave_world(&mut self, entries: &mut [Entry], stage: &mut dyn Stage) {
        entries.iter_mut().for_each(Entry::leave_world);
        self.mixer.forget_entities();
        if let Some(sink) = stage.entities() {
            sink.forget_entities();
        }
        self.update(entries, Time::ZERO, &mut WithoutEntities(stage));
    }

    pub(crate) fn camera(&self) -> Option<&Camera> {
        self.mixer.camera.camera.as_ref()
    }

    pub(crate) fn fade(&self) -> Option<Fade> {
        self.mixer.fade.fade
    }

    pub(crate) fn events(&self) -> impl Iterator<Item = &Event> {
        self.log
            .deliveries()
            .filter_map(|delivery| if let Delivery::Event(event) = delivery { Some(event) } else { None })
    }

    pub(crate) fn notices(&self) -> impl Iterator<Item = &Notice> {
        self.log
            .deliveries()
            .filter_map(|delivery| if let Delivery::Notice(notice) = delivery { Some(notice) } else { None })
    }
}

struct WithoutEntities<'a>(&'a mut dyn Stage);

impl Stage for WithoutEntities<'_> {
    fn camera(&mut self) -> Option<&mut dyn CameraSink> {
        self.0.camera()
    }

    fn audio(&mut self) -> Option<&mut dyn AudioSink> {
        self.0.audio()
    }

    fn events(&mut self) -> Option<&mut dyn EventSink> {
        self.0.events()
    }

    fn screen(&mut self) -> Option<&mut dyn ScreenSink> {
        self.0.screen()
    }
}
