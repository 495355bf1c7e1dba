//! The phases of an update. [`Engine::update`] lists them, and they follow it in order.

use alloc::vec::Vec;

use spark_curves::Time;

use super::cruise::Cruiser;
use super::entry::Entry;
use super::log::{Log, has_output, update_spans};
use super::stack::Stack;
use super::time_scale::ScaleMeter;
use crate::camera::Camera;
use crate::cues::Moment;
use crate::eval::OutputSpace;
use crate::mixer::{Binder, EndOrder, LayerFrame, Mixer, gameplay_camera};

use crate::sink::{AudioSink, CameraSink, Delivery, EntitySink, Event, EventSink, Notice, ScreenSink, SpanSink, Stage};
use crate::value::Fade;

#[derive(Debug, Default)]
pub(crate) struct Engine {
    pub(crate) mixer: Mixer,
    stack: Stack,
    /// Working space for putting their ends in order.
    ends: Vec<EndInStack>,
    log: Log,

    /// While it is, no time passes for any player.
    pub(crate) is_paused: bool,
    meter: ScaleMeter,

    /// How many roles have been spawned.
    spawn_count: u64,
    /// What the entity sink of the last update wanted.
    space: Option<OutputSpace>,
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
        self.advance(entries, step, stage);
        self.read_gameplay_camera(entries, stage);
        let is_bound = self.activate_and_bind(entries, stage);
        self.evaluate_and_mix(entries, is_bound, stage);
        self.finish_camera(stage);
        self.deliver(entries, stage);
        if is_bound {
            self.despawn(entries, stage);
        }
        // A lone player is in the cache anyway.
        if is_bound && entries.len() > 1 {
            self.stack.players.iter().for_each(|busy| entries[busy.entry].try_to_cruise());
        }
    }

    /// Moves every playhead, and measures the game's own step.
    fn advance(&mut self, entries: &mut [Entry], step: Time, stage: &mut dyn Stage) {
        self.mixer.begin_update();
        self.stack.advance(entries, step, self.is_paused, stage);
        self.meter.measure(&self.stack, entries);
        self.log.clear_and_reserve(self.stack.room_for_cues);
    }

    /// For gameplay shots. An evaluation cannot ask, since the entity sink is lent to it then.
    #[inline]
    fn read_gameplay_camera(&self, entries: &mut [Entry], stage: &mut dyn Stage) {
        for staged in &self.stack.staged {
            let inputs = &mut entries[staged.entry].playback.inputs;
            if let Some(live) = inputs.live.as_mut().filter(|_| inputs.sequence.program().has_gameplay_shots) {
                live.gameplay_camera = gameplay_camera(stage);
            }
        }
    }

    /// Settles the bases, and then works out what each layer drives and ties that to slots. Nothing is written yet, so
    /// whatever is read from the sink is the game's or the last update's. Says whether there was an entity sink.
    ///
    /// Each pass is over for all layers before the next begins, since layers share their bases.
    fn activate_and_bind(&mut self, entries: &mut [Entry], stage: &mut dyn Stage) -> bool {
        let sink = stage.entities();
        let space = sink
            .as_ref()
            .map(|sink| if sink.wants_world_transforms() { OutputSpace::World } else { OutputSpace::Parent });

        if self.space != space {
            self.space = space;
            self.stack.recall_cruisers(entries, |_| true);
        }
        for busy in
            self.stack.players.iter().filter(|busy| busy.has_pending || busy.frame.rereads_base || space.is_none())
        {
            entries[busy.entry].layer.recall_sent_properties(&mut self.mixer);
        }
        self.order_ends(entries);
        let Some((sink, space)) = sink.zip(space) else {
            self.activate_unbound(entries);
            return false;
        };
        let binder = &mut Binder { mixer: &mut self.mixer, sink, space };

        for busy in self.stack.players.iter().filter(|busy| busy.has_pending) {
            let Entry { playback, layer, .. } = &mut entries[busy.entry];
            layer.release_for_load(&mut playback.inputs, binder);
        }
        // A load's bases may be those of spawned roles.
        for staged in &self.stack.staged {
            if entries[staged.entry].playback.inputs.origin_role.is_none() {
                entries[staged.entry].cast_roles(&mut self.spawn_count, binder);
            }
        }
        for busy in self.stack.players.iter().filter(|busy| busy.has_pending) {
            let Entry { playback, layer, .. } = &mut entries[busy.entry];
            layer.adopt_saved_bases(&mut playback.inputs, binder);
        }
        for busy in self.stack.players.iter().filter(|busy| busy.reads_game) {
            let Entry { playback, layer, .. } = &mut entries[busy.entry];
            layer.read_game(&mut playback.inputs, binder);
        }
        for end in &self.ends {
            let busy = &mut self.stack.players[end.layer];
            busy.cast_in_turn(entries, &mut self.spawn_count, binder);
            let Entry { playback, layer, .. } = &mut entries[busy.entry];
            layer.commit_end(&mut playback.inputs, &busy.frame, binder);
        }
        for busy in &mut self.stack.players {
            busy.cast_in_turn(entries, &mut self.spawn_count, binder);
            let Entry { playback, layer, .. } = &mut entries[busy.entry];
            layer.activate(&mut playback.inputs, &busy.frame, binder);
        }
        if !self.stack.cruisers.is_empty() && binder.mixer.may_have_company() {
            self.stack.recall_cruisers(entries, |Entry { playback, layer, .. }| {
                let has_company = layer.has_company(binder.mixer);
                if has_company {
                    let frame = LayerFrame::steady(playback.time());
                    layer.activate(&mut playback.inputs, &frame, binder);
                }
                has_company
            });
        }
        true
    }

    fn order_ends(&mut self, entries: &[Entry]) {
        self.ends.clear();
        for (layer, busy) in self.stack.players.iter().enumerate().filter(|(_, busy)| busy.has_pending) {
            let ends = entries[busy.entry].playback.inputs.ends.iter().enumerate();
            self.ends.extend(ends.map(|(index, end)| EndInStack { order: end.order, layer, index }));
        }
        self.ends.sort_unstable();
    }

    fn activate_unbound(&mut self, entries: &mut [Entry]) {
        // The ends that wait keep their order, ahead of all that is to come.
        for (place, end) in self.ends.iter().enumerate() {
            let entry = &mut entries[self.stack.players[end.layer].entry];
            entry.playback.inputs.ends[end.index].order.moment = Moment::Earlier(place as u64);
        }
        for busy in &self.stack.players {
            let Entry { playback, layer, spawner, .. } = &mut entries[busy.entry];
            if let Some(spawner) = spawner {
                spawner.read_steps(playback, false);
            }
            layer.activate_unbound(&mut playback.inputs, &busy.frame, spawner.is_some());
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
        let mut cruisers = &self.stack.cruisers[..];
        for busy in &mut self.stack.players {
            let lower = cruisers.iter().take_while(|cruiser| cruiser.rank < busy.rank).count();
            if lower > 0 {
                reported |= cruise(&cruisers[..lower], entries, &mut self.mixer, stage);
                cruisers = &cruisers[lower..];
            }
            let Entry { playback, layer, .. } = &mut entries[busy.entry];
            match stage.entities().filter(|_| is_bound) {
                Some(sink) => {
                    layer.evaluate(&mut playback.inputs, &busy.frame, &mut self.mixer, sink);
                    reported |= layer.mix_entities(&mut playback.inputs, &busy.frame, &mut self.mixer, sink);
                }
                None => layer.evaluate_unbound(&mut playback.inputs, &busy.frame),
            }
            layer.mix_overlays(&busy.frame, &playback.inputs, &mut self.mixer, stage);
            busy.has_output = has_output(playback);
        }
        if !cruisers.is_empty() {
            reported |= cruise(cruisers, entries, &mut self.mixer, stage);
        }
        if let Some(sink) = stage.entities().filter(|_| is_bound) {
            reported |= self.write(entries, sink);
        }
        for staged in &self.stack.staged {
            entries[staged.entry].layer.end_farewells(&mut self.mixer);
        }
        if reported {
            self.stack.recall_cruisers(entries, |_| true);
            for busy in &mut self.stack.players {
                let Entry { playback, layer, .. } = &mut entries[busy.entry];
                layer.act_on_reports(&mut playback.inputs, &mut self.mixer);
                busy.has_output = has_output(playback);
            }
        }
    }

    /// Says whether the sink reported anything.
    fn write(&mut self, entries: &mut [Entry], sink: &mut dyn EntitySink) -> bool {
        let mut reported = self.mixer.write_transforms(sink);
        if self.mixer.has_due_properties {
            let cruisers = self.stack.cruisers.iter().map(|cruiser| cruiser.entry);
            for entry in self.stack.players.iter().map(|busy| busy.entry).chain(cruisers) {
                reported |= entries[entry].write_properties(&mut self.mixer, sink);
            }
        }
        reported | self.mixer.write_the_rest(sink)
    }

    /// Finishes the blended camera and hands it over, or gives the view back to the game, and likewise the fade.
    fn finish_camera(&mut self, stage: &mut dyn Stage) {
        self.mixer.camera.finish(self.stack.step, stage);
        match stage.camera() {
            Some(sink) => self.mixer.camera.write(sink),
            None => self.mixer.camera.withhold(),
        }
        if let Some(sink) = stage.screen() {
            self.mixer.fade.write(sink);
        }
    }

    /// Sends all players' cues and notices. It comes last, so that a handler sees the pose of this update.
    fn deliver(&mut self, entries: &mut [Entry], stage: &mut dyn Stage) {
        for busy in self.stack.players.iter().filter(|busy| busy.has_output) {
            self.log.collect(entries, busy.entry, busy.pace(self.stack.step), stage);
        }
        self.log.send(entries, stage);
        for staged in &self.stack.staged {
            update_spans(&mut entries[staged.entry].playback, stage);
        }
    }

    /// It comes after the cues, whose targets those roles may be.
    #[inline]
    fn despawn(&mut self, entries: &mut [Entry], stage: &mut dyn Stage) {
        for staged in &self.stack.staged {
            if let Entry { playback, spawner: Some(spawner), .. } = &mut entries[staged.entry]
                && let Some(sink) = stage.entities()
            {
                spawner.despawn(playback, sink);
            }
            // It has not had a sink as a player yet, whether or not a load or a command has made it busy.
            let entry = &mut entries[staged.entry];
            entry.spawner.take_if(|_| entry.playback.is_queued());
        }
    }

    /// Stops every player and ends what it began, in an update that cannot reach any entity.
    pub(crate) fn leave_world(&mut self, entries: &mut [Entry], stage: &mut dyn Stage) {
        entries.iter_mut().for_each(|entry| entry.leave_world());
        self.mixer.forget_entities();
        if let Some(sink) = stage.entities() {
            sink.forget_entities();
        }
        self.update(entries, Time::ZERO, &mut WithoutEntities(stage));
    }

    /// Whether some player is to be dropped after this update.
    pub(crate) fn has_spent_players(&self) -> bool {
        self.stack.has_spent_players
    }

    pub(crate) fn camera(&self) -> Option<&Camera> {
        self.mixer.camera.camera.as_ref()
    }

    pub(crate) fn time_scale(&self) -> Option<f32> {
        self.meter.scale
    }

    pub(crate) fn game_step(&self) -> Time {
        self.meter.game_step
    }

    pub(crate) fn take_camera_jump(&mut self) -> bool {
        core::mem::take(&mut self.mixer.camera.has_jumped)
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

/// Says whether the sink reported anything.
#[inline(never)]
fn cruise(cruisers: &[Cruiser], entries: &mut [Entry], mixer: &mut Mixer, stage: &mut dyn Stage) -> bool {
    let Some(sink) = stage.entities() else { return false };
    let mut reported = false;
    for cruiser in cruisers {
        reported |= entries[cruiser.entry].cruise(cruiser.time, mixer, sink);
    }
    reported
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

    fn spans(&mut self) -> Option<&mut dyn SpanSink> {
        self.0.spans()
    }
}
